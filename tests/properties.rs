//! What holds of every battle, checked on generated ones.

mod support;

use fray::{
    balance::{Batch, Watch},
    battle::Headless,
    play::{File, Replay},
    rules::{Event, Outcome, Place, Side},
    scenario::Origin,
    sim::Snapshot,
};
use std::collections::{BTreeMap, HashSet};
use support::{
    Folder,
    generate::{Generator, Words, battles},
    scenario, text,
};

fn check_invariants(events: &[Event], end: &Snapshot) {
    let mut at_zero = HashSet::new();
    let mut dead = HashSet::new();
    for event in events {
        match event {
            Event::Turn { fighter } | Event::Used { fighter, .. } | Event::Declared { fighter, .. } => {
                assert!(!at_zero.contains(fighter), "{event:?}")
            }
            Event::Healed { target, .. } => {
                assert!(!dead.contains(target), "{event:?}");
                at_zero.remove(target);
            }
            Event::Applied { target, .. } => assert!(!dead.contains(target), "{event:?}"),
            Event::Died { fighter, .. } => assert!(at_zero.contains(fighter) && dead.insert(*fighter)),
            Event::Revived { target, .. } => assert!(at_zero.remove(target) && dead.remove(target)),
            _ => {}
        }
        if let Event::Strike { harm, .. } | Event::Hurt { harm, .. } = event {
            assert!(harm.hp >= 0 && (0..=harm.damage).contains(&(harm.removed + harm.absorbed)), "{event:?}");
            assert!(!at_zero.contains(&harm.target), "{event:?}");
            at_zero.extend((harm.hp == 0).then_some(harm.target));
        }
        if let Event::Strike { harm, breakdown, .. } = event {
            assert_eq!(breakdown.all().iter().map(|part| part.1).sum::<i64>(), harm.damage);
        }
    }
    assert!(matches!(events.last(), Some(Event::End { .. })));
    assert_eq!(at_zero, dead);
    for fighter in end.fighters() {
        assert!((0..=fighter.health.max_hp()).contains(&fighter.health.hp()));
        assert_eq!(fighter.place == Place::Dead, dead.contains(&fighter.fighter.id));
    }
}

#[test]
fn the_ecs_and_sim_give_the_same_events_over_the_whole_vocabulary() {
    let mut kinds = HashSet::new();
    for seed in 0..battles() {
        let ais: &[_] =
            if seed % 20 == 0 { &["Lookahead", "Greedy"] } else { &["Classic", "Classic", "Random", "Greedy"] };
        let text = Generator::new(seed).anything(ais);
        let setup = scenario(&text).setup;
        let (ecs, mut flat): (Vec<_>, _) = (Headless::new(setup.clone(), seed).collect(), Snapshot::new(setup, seed));
        assert!(ecs == flat.finish(), "seed {seed}:\n{text}");
        check_invariants(&ecs, &flat);
        kinds.extend(ecs.iter().map(std::mem::discriminant));
    }
    // All but `Left`, which only an outside system causes.
    assert_eq!(kinds.len(), 34);
}

#[test]
fn every_ai_gives_legal_commands_and_caches_rebuilt_from_the_components_change_nothing() {
    for seed in 0..battles() {
        let generator = Generator::new(seed);
        let text = generator.anything(&["Classic", "Random", "Greedy"]);
        let setup = scenario(&text).setup;
        let mut battle = Snapshot::new(setup.clone(), seed);
        let mut events = battle.advance();
        while let Some(asked) = battle.chooser() {
            let lines = Side::BOTH.map(|side| battle.line(side));
            battle.rebuild_caches();
            assert_eq!(Side::BOTH.map(|side| battle.line(side)), lines, "seed {seed}");
            let side = battle.fighters().iter().find(|each| each.fighter.id == asked).unwrap().fighter.side;
            let command = battle.suggest(setup.team(side).ai).unwrap();
            let commands = battle.commands();
            assert!(commands.contains(&command), "seed {seed}: {command:?}");
            assert!(battle.clone().apply_command(&generator.one(&commands)).is_ok(), "seed {seed}");
            events.extend(battle.apply_command(&command).unwrap());
            events.extend(battle.advance());
        }
        assert!(events == Snapshot::new(setup, seed).finish(), "seed {seed}:\n{text}");
    }
}

#[test]
fn a_batch_is_the_sum_of_the_ecs_battles_on_its_seeds() {
    for seed in 0..200 {
        let chance = Generator::new(seed);
        // Each of these is played by another build of the rules.
        let plain = chance.plain(chance.one(&[1, 2, 5, 30]));
        let text = match seed % 5 {
            0 => plain,
            4 => {
                let modifiers = r#"Times("health", 1.5), Plus("roll_min", 2), Times("attack", 0.7), Plus("speed", 1), Plus("evasion", 0.2)"#;
                let with_trait = plain.replace("speed: 2", r#"speed: 2, traits: ["Big"]"#);
                with_trait.replace("rules:", &format!(r#"statuses: {{"Big": (modifiers: [{modifiers}])}}, rules:"#))
            }
            1 => plain
                .replace("speed: 2", "speed: 2, evasion: 0.3, crit_chance: 0.4")
                .replace("ties", "damage: Heroes3, ties"),
            2 => plain.replace("speed: 2", "speed: 2, targeting: HighestHp"),
            _ => chance.anything(&["Classic", "Random"]),
        };
        let (setup, batch) = (scenario(&text).setup, Batch { seed, ..Batch::of(4) });
        let summary = batch.run(&setup, &Watch::default()).unwrap();
        let (mut wins, mut all_rounds, mut damage) = (0, 0, BTreeMap::<_, i64>::new());
        let mut sides = BTreeMap::new();
        for event in (0..4).flat_map(|run| Headless::new(setup.clone(), batch.seed_of(run))) {
            match event {
                Event::End { outcome, rounds } => {
                    (wins, all_rounds) = (wins + u64::from(outcome == Outcome::Win(Side::First)), all_rounds + rounds)
                }
                Event::Joined { fighter, side, .. } => drop(sides.insert(fighter, side)),
                Event::Strike { attacker: by, harm, .. } | Event::Hurt { by, harm }
                    if sides[&by] != sides[&harm.target] =>
                {
                    *damage.entry(by).or_default() += harm.removed
                }
                _ => {}
            }
        }
        assert_eq!((summary.wins[0], summary.mean_rounds * 4.0), (wins, all_rounds as f64), "{text}");
        for (id, share) in summary.fighters.iter().filter_map(|share| Some((share.id?, share))) {
            assert_eq!(share.damage * 4.0, damage.get(&id).copied().unwrap_or(0) as f64, "{text}");
        }
    }
}

#[test]
fn a_saved_replay_gives_its_events_again() {
    let folder = Folder::new();
    for seed in 0..40 {
        let (scenario, path) =
            (scenario(&Generator::new(seed).anything(&["Classic", "Random"])), folder.path().join("a.replay.ron"));
        let mut battle = Headless::new(scenario.setup.clone(), seed).recorded();
        let events: Vec<_> = battle.by_ref().collect();
        Replay { scenario, seed, commands: battle.commands().into(), events: events.clone() }.save(&path).unwrap();
        let Ok(File::Replay(replay)) = File::open(Origin::File(path)) else { panic!("seed {seed} does not load") };
        assert!(replay.events == events && replay.verify().failure.is_none(), "seed {seed}");
    }
}

#[test]
fn any_formula_has_a_value_that_every_effect_can_take() {
    let effects = [
        r#"Move(by: "y")"#,
        r#"Delay(by: "y")"#,
        r#"Change(stat: "team.focus", by: "y")"#,
        r#"Set(stat: "speed", to: "min(y, 500)")"#,
        r#"Change(stat: "health", by: "y")"#,
        r#"Apply(status: "Bad", turns: "y")"#,
        r#"On(target: Fallen(), effects: [Revive(amount: "y")])"#,
        r#"Shield(amount: "y")"#,
    ];
    for seed in 0..battles() {
        let generator = Generator::new(seed);
        let fields = format!(
            r#"rules: (order: Timeline, max_rounds: 2), stats: ["mana"], team_stats: ["focus"], statuses: {{"Bad": ()}},
            abilities: {{"X": (tags: ["Fire"], effects: [Let(name: "x", be: "d6 - 3"), Let(name: "y", be: "{}"),
                Strike(damage: Formula("{}")), {}])}},"#,
            generator.formula(0, Words::default()),
            generator.formula(0, Words { has_strike: true, has_each: false }),
            generator.one(&effects),
        );
        let team = r#"(health: 99, attack: 3, roll: (0, 9), speed: 100, crit_chance: 0.5, basic: "X"),"#.repeat(2);
        let mut battle = Snapshot::new(scenario(&text(&fields, &team, &team)).setup, seed);
        let events = battle.finish();
        check_invariants(&events, &battle);
    }
}
