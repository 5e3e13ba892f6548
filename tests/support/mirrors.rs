//! Battles of a team against its own copy, in which only the AIs differ.

use fray::{
    Scenario,
    balance::{Batch, Watch},
    format,
    play::random_army,
    rules::Ai,
};

/// The example of each kit that offers a choice.
pub const KIT_EXAMPLES: [&str; 5] = ["heroes", "elements", "ambush", "dungeon", "boss"];

/// So many armies of five stacks from the bestiary, with random ties.
pub fn of_bestiary(count: u64) -> Vec<Scenario> {
    let mirror = |seed| {
        let troops = random_army(seed).unwrap();
        let army: String =
            troops.iter().map(|troop| format!("(creature: {:?}, count: {}),", troop.creature, troop.count)).collect();
        let fields = r#"uses: ["builtin:bestiary"], rules: (ties: Random, max_rounds: 100),"#;
        super::scenario(&super::text(fields, &army, &army))
    };
    (0..count).map(mirror).collect()
}

/// Each team of a built-in scenario.
pub fn of_example(name: &str) -> Vec<Scenario> {
    let example = Scenario::open(format!("builtin:{name}")).unwrap();
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    let written: format::Scenario = options.from_str(example.sources.text()).unwrap();
    let mirror = |team: &format::Team| {
        let teams = vec![format::Team { name: None, ..team.clone() }; 2];
        Scenario::from_value(&format::Scenario { teams, expect: Vec::new(), ..written.clone() }).unwrap()
    };
    written.teams.iter().map(mirror).collect()
}

/// How often one AI beats another, over some mirrors played `runs` times from each seat.
pub fn win_rate(ai: Ai, foe: Ai, mirrors: &[Scenario], runs: u64) -> f64 {
    let mut wins = 0;
    for (seed, mirror) in (0..).zip(mirrors) {
        for seat in [0, 1] {
            let mut setup = (*mirror.setup).clone();
            setup.teams[seat].ai = ai;
            setup.teams[1 - seat].ai = foe;
            wins += Batch { seed, ..Batch::of(runs) }.run(&setup, &Watch::default()).unwrap().wins[seat];
        }
    }
    wins as f64 / (2 * runs * mirrors.len() as u64) as f64
}
