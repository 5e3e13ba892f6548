//! What a preview says that a command may do.

mod support;

use fray::{
    rules::{Event, FighterId, Fixed},
    sim::{Forecast, Snapshot},
};
use std::collections::{BTreeMap, HashSet};
use support::{paused, scenario, text, use_on};

/// The forecast for one foe of a fighter that strikes them all.
fn forecast(user: &str, foes: &str, foe: u32) -> Forecast {
    let fields = r#"abilities: {"X": (target: Foes(), effects: [Strike()])},"#;
    let battle = paused(fields, &format!(r#"(health: 9, speed: 9, abilities: ["X"], {user})"#), foes);
    let preview = battle.preview(&use_on(1, "X", None)).unwrap();
    preview[&FighterId(foe)].clone()
}

#[test]
fn the_chances_and_the_mean_are_those_of_every_throw() {
    // It lands 3 times in 4, for 5 to 8, or for twice that 1 time in 10. It takes 8 to kill.
    let user = "attack: 5, roll: (0, 3), crit_chance: 0.1, crit_multiplier: 2";
    let forecast = forecast(user, "(health: 8, attack: 1, evasion: 0.25)", 2);
    assert!(forecast.is_exact);
    assert_eq!(forecast.to_hit, Some(0.75.into()));
    assert!((f64::from(forecast.to_kill) - 0.75 * (0.1 + 0.9 / 4.0)).abs() < 0.0001, "{forecast:?}");
    assert!((forecast.mean_damage - 0.75 * 6.5 * 1.1).abs() < 1e-9, "{forecast:?}");
}

#[test]
fn the_chance_to_hit_is_that_of_the_first_try_on_one_who_is_picked() {
    let foes = "(health: 99, attack: 1, evasion: 0.2), (health: 99, attack: 1)";
    let ability = "target: Foes(count: 1, prefer: Random), effects: [Strike(), Strike()]";
    let battle = paused(
        &format!(r#"abilities: {{"X": (target: Me, effects: [On({ability})])}},"#),
        r#"(health: 9, attack: 4, speed: 9, abilities: ["X"])"#,
        foes,
    );
    let forecast = &battle.preview(&use_on(1, "X", None)).unwrap()[&FighterId(2)];
    assert_eq!((forecast.to_hit, forecast.damage.to_string()), (Some(0.8.into()), "0–8".into()));
    assert!((forecast.mean_damage - 0.5 * 0.8 * 8.0).abs() < 1e-9, "{forecast:?}");
}

#[test]
fn too_many_ways_are_sampled_and_still_give_the_true_ends() {
    let foes = "(health: 1500, attack: 1, evasion: 0.5),".repeat(3);
    let forecast = forecast("attack: 1000, roll: (0, 999)", &foes, 4);
    assert!(!forecast.is_exact);
    assert_eq!(forecast.damage.to_string(), "1000–1999");
    assert!((f64::from(forecast.to_hit.unwrap()) - 0.5).abs() < 0.03, "{forecast:?}");
    assert!((f64::from(forecast.to_kill) - 0.25).abs() < 0.03, "{forecast:?}");
    assert!((forecast.mean_damage - 750.0).abs() < 50.0, "{forecast:?}");
}

#[test]
fn a_kill_that_a_sample_never_sees_fail_is_still_not_certain() {
    let forecast = forecast("attack: 1, roll: (0, 999999)", "(health: 2, attack: 1)", 2);
    assert_eq!((forecast.is_exact, forecast.to_kill), (false, Fixed::from(0.9999)));
}

#[test]
fn real_outcomes_fall_inside_the_preview_and_reach_both_its_ends() {
    let kit = r#"statuses: {"Counter": (triggers: [(on: WhenStruck, target: Other, effects: [Strike(power: 0.5)])])},
        abilities: {"Flurry": (effects: [Strike(power: 0.6), Chance(odds: 0.5, then: [Hurt(amount: 4)])]), "Sweep": (target: Foes(), effects: [Strike()])},"#;
    let attacker = r#"(count: 2, health: 20, attack: 5, roll: (0, 1), speed: 9, crit_chance: 0.5, abilities: ["Flurry", "Sweep"])"#;
    let foes = r#"(count: 4, health: 9, attack: 4, roll: (0, 1), traits: ["Counter"]), (health: 12, attack: 1, evasion: 0.25)"#;
    let setup = scenario(&text(kit, attacker, foes)).setup;
    let start = |seed| {
        let mut battle = Snapshot::new(setup.clone(), seed);
        battle.advance();
        battle
    };
    assert_eq!(start(0).commands().len(), 5);
    for command in start(0).commands() {
        let (preview, mut seen) = (start(0).preview(&command).unwrap(), BTreeMap::<FighterId, HashSet<_>>::new());
        for events in (0..1_500).map(|seed| start(seed).apply_command(&command).unwrap()) {
            let has_miss = events.iter().any(|event| matches!(event, Event::Evaded { .. }));
            for (id, forecast) in &preview {
                let harms = events.iter().filter_map(|event| {
                    if let Event::Strike { harm, .. } | Event::Hurt { harm, .. } = event { Some(harm) } else { None }
                });
                let (damage, kills) = harms
                    .filter(|harm| harm.target == *id)
                    .fold((0, 0), |sum, harm| (sum.0 + harm.damage, sum.1 + harm.kills));
                assert!(damage <= forecast.damage.most && kills <= forecast.kills.most);
                assert!(has_miss || damage >= forecast.damage.least && kills >= forecast.kills.least);
                seen.entry(*id).or_default().extend([("damage", damage), ("kills", kills)]);
            }
        }
        for (id, forecast) in &preview {
            let ends = [("damage", forecast.damage), ("kills", forecast.kills)]
                .map(|(name, span)| [(name, span.least), (name, span.most)]);
            assert!(ends.as_flattened().iter().all(|end| seen[id].contains(end)), "{command:?}: {forecast:?}");
        }
    }
}

#[test]
fn one_foe_that_cannot_be_hit_leaves_the_preview_of_the_others_as_it_is() {
    let kit = r#"statuses: {"Dazed": (), "Wet": (), "Cut": (), "Cold": (modifiers: [Taken("Fire", 0)])},
        abilities: {"Sweep": (target: Foes(), tags: ["Fire"], effects: [
            Strike(),
            If(when: "damage > 0", then: [Apply(status: "Cut")]),
            Apply(status: "Wet"),
            Chance(odds: 0.1, then: [Apply(status: "Dazed")]),
        ])},"#;
    let foes = ["", "evasion: 1", "evasion: 0.5", r#"traits: ["Cold"]"#]
        .map(|more| format!("(health: 99, attack: 1, {more}),"));
    let attacker = r#"(health: 9, attack: 5, roll: (0, 3), basic: "Sweep")"#;
    let mut battle = Snapshot::new(scenario(&text(kit, attacker, &foes.concat())).setup, 0);
    battle.advance();
    let preview = battle.preview(&battle.commands()[0]).unwrap();
    let [plain, ghost, nimble, cold] = [2, 3, 4, 5].map(|id| &preview[&FighterId(id)]);
    assert_eq!([plain, ghost, nimble, cold].map(|foe| foe.damage.to_string()), ["5–8", "0", "5–8", "0"]);
    assert_eq!(plain.statuses, [("Cut".into(), true), ("Dazed".into(), false), ("Wet".into(), true)]);
    assert_eq!(nimble.statuses[0], ("Cut".into(), false));
    assert_eq!((ghost.to_hit, cold.is_immune), (Some(0.0.into()), true));
}
