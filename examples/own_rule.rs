//! Another game's rules on top of Fray's: a bodyguard who steps in front of strikes, and whose armour halves them.
//!
//! `cargo run --example own_rule --no-default-features`

use bevy::prelude::*;
use fray::{
    CombatPlugin, Scenario,
    battle::{self, CombatStep, CombatSystems, DamageSystems, PendingDamage, PendingTarget, Progress},
    log::{Format, Log},
    rules::{Event, Fighter, FighterId, Health, Profile, Side},
};
use std::error::Error;

const SCENARIO: &str = r#"(
    statuses: {"Spiked": (triggers: [(on: WhenStruck, target: Other, effects: [Hurt(amount: 15)])])},
    teams: [
        (name: "Court", fighters: [(name: "Queen", health: 10, attack: 5)]),
        (name: "Plot", fighters: [(name: "Assassin", health: 40, attack: 30, speed: 9)]),
    ],
)"#;

/// This game's own component.
#[derive(Component)]
struct Bodyguard;

/// A strike on a bodyguard's ally lands on the bodyguard.
fn step_in(
    mut pending: ResMut<PendingTarget>,
    guards: Query<(Entity, &Fighter), With<Bodyguard>>,
    fighters: Query<&Fighter>,
) {
    let Some(aim) = pending.0.as_mut().filter(|aim| aim.is_strike()) else { return };
    let Ok(target) = fighters.get(aim.target) else { return };
    if let Some((guard, _)) = guards.iter().find(|(_, guard)| guard.side == target.side) {
        aim.target = guard;
    }
}

/// A bodyguard takes half damage.
fn wear_armour(mut pending: ResMut<PendingDamage>, guards: Query<(), With<Bodyguard>>) {
    if let Some(damage) = pending.0.as_mut().filter(|damage| guards.contains(damage.aim().target)) {
        damage.amount /= 2;
    }
}

fn play() -> Result<Vec<String>, Box<dyn Error>> {
    let setup = Scenario::parse(SCENARIO)?.setup;
    let mut app = App::new();
    app.add_plugins(CombatPlugin)
        .add_systems(CombatStep, step_in.after(CombatSystems::Target).before(CombatSystems::Damage))
        .add_systems(CombatStep, wear_armour.after(DamageSystems::Propose).before(DamageSystems::Apply));

    let world = app.world_mut();
    battle::start(world, setup.clone(), 0);
    let fighter = Fighter { id: FighterId(3), side: Side::First };
    let guard = world.spawn((fighter, Bodyguard, Profile::named("Guard"), Health::new(50))).id();
    battle::give_trait(world, guard, "Spiked")?;
    while battle::step(world) == Progress::Running {}

    let mut log = Log::new(Format::Story, &setup);
    Ok(world.resource_mut::<Messages<Event>>().drain().flat_map(|event| log.lines(&event)).collect())
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{}", play()?.join("\n"));
    Ok(())
}

#[test]
fn the_guard_takes_half_of_each_strike_and_the_queen_lives() {
    let log = play().unwrap();
    let strikes: Vec<_> = log.iter().filter(|line| line.contains("Assassin strikes")).collect();
    assert_eq!(strikes[0], "  Assassin strikes Guard for 15 (30 base − 15 adjustment): 35 hp left");
    assert_eq!(strikes.len(), 2);
    assert_eq!(log.last().unwrap(), "Victory for Court after 2 rounds");
}
