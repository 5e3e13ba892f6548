//! The components are the truth: what another system does to them changes what follows.

mod support;

use bevy::prelude::*;
use fray::{
    CombatPlugin,
    battle::{self, CombatStep, CombatSystems, Controls, Progress},
    rules::{
        Attack, Command, Control, Event, Fighter, FighterId, Fixed, Health, Illegal, Multiplier, Outcome, Side, Speed,
        TurnScheduler,
    },
};
use support::{Battle, scenario, text};

fn app() -> App {
    let mut app = App::new();
    app.add_plugins(CombatPlugin);
    let foes = "(health: 30, attack: 1), (health: 40, attack: 2)";
    battle::start(app.world_mut(), scenario(&text("", "(health: 100, attack: 10, speed: 5)", foes)).setup, 0);
    app
}

/// Plays a battle in which a system runs once, just after the second round has begun.
fn with_meddler<M>(meddler: impl IntoSystem<(), (), M>) -> Battle {
    let is_time = |scheduler: Res<TurnScheduler>, mut is_done: Local<bool>| {
        scheduler.round() == 2 && !std::mem::replace(&mut *is_done, true)
    };
    let mut app = app();
    app.add_systems(CombatStep, meddler.run_if(is_time).before(CombatSystems::Schedule));
    while battle::step(app.world_mut()) == Progress::Running {}
    Battle(app.world_mut().resource_mut::<Messages<Event>>().drain().collect())
}

#[test]
fn a_changed_multiplier_changes_the_next_strike() {
    let battle = with_meddler(|mut fighters: Query<&mut Multiplier>| {
        fighters.iter_mut().for_each(|mut each| each.0 = 2.5.into())
    });
    assert_eq!(battle.damage_by(1), [10, 25, 25, 25]);
}

#[test]
fn a_spawned_fighter_is_targeted_at_once_and_acts_from_the_next_round() {
    let battle = with_meddler(|mut commands: Commands| {
        commands.spawn((
            Fighter { id: FighterId(9), side: Side::Second },
            Health::new(15),
            Attack(Fixed::whole(7)),
            Speed(Fixed::whole(9)),
        ));
    });
    assert_eq!(battle.strikes()[3], (1, 9, 10));
    assert_eq!(battle.rounds_in_which_acted(9), [3]);
}

#[test]
fn a_fighter_spawned_with_an_id_in_use_gets_the_next_one() {
    let battle = with_meddler(|mut commands: Commands| {
        _ = commands.spawn((Fighter { id: FighterId(1), side: Side::Second }, Health::new(5)))
    });
    assert_eq!(battle.deaths()[0], (4, 1));
}

#[test]
fn a_despawned_fighter_neither_acts_nor_is_struck() {
    let battle = with_meddler(|fighters: Query<(Entity, &Fighter)>, mut commands: Commands| {
        commands.entity(fighters.iter().find(|each| each.1.id == FighterId(2)).unwrap().0).despawn();
    });
    assert_eq!(battle.rounds_in_which_acted(2), [1]);
    assert_eq!(battle.strikes()[3], (1, 3, 10));
    assert!(battle.0.contains(&Event::Left { fighter: FighterId(2) }));
}

#[test]
fn changed_health_changes_the_target_and_no_health_is_death() {
    let hurt = |amount| {
        with_meddler(move |mut fighters: Query<(&Fighter, &mut Health)>| {
            _ = fighters.iter_mut().find(|each| each.0.id == FighterId(3)).unwrap().1.hurt(amount)
        })
    };
    assert_eq!(hurt(35).strikes()[3], (1, 3, 10));
    assert_eq!(hurt(40).deaths(), [(3, 3), (2, 1)]);
}

#[test]
fn a_changed_speed_counts_from_the_next_round() {
    let battle = with_meddler(|mut fighters: Query<(&Fighter, &mut Speed)>| {
        fighters.iter_mut().for_each(|(fighter, mut speed)| speed.0 = Fixed::whole(fighter.id.0.into()))
    });
    assert_eq!(battle.strikes().iter().map(|strike| strike.0).take(9).collect::<Vec<_>>(), [1, 2, 3, 1, 2, 3, 3, 2, 1]);
}

#[test]
fn the_dead_are_despawned() {
    let mut app = app();
    while battle::advance(app.world_mut()) == Progress::Running {}
    assert_eq!(app.world().resource::<TurnScheduler>().outcome(), Some(&Outcome::Win(Side::First)));
    assert_eq!(
        app.world_mut().query::<&Fighter>().iter(app.world()).map(|fighter| fighter.id.0).collect::<Vec<_>>(),
        [1]
    );
}

#[test]
fn a_players_turn_waits_for_a_legal_command() {
    let mut app = app();
    let world = app.insert_resource(Controls([Control::Player, Control::Computer])).world_mut();
    while battle::advance(world) == Progress::Running {}
    assert_eq!(battle::step(world), Progress::Waiting);
    let attack = |target| Command::Use("Attack".into(), Some(FighterId(target)));
    assert_eq!(battle::command(world, attack(1)), Err(Illegal::WrongTarget));
    assert_eq!(battle::command(world, Command::Pass), Err(Illegal::MustAct));
    assert_eq!(battle::command(world, attack(3)), Ok(()));
    battle::advance(world);
    assert_eq!(Battle(world.resource_mut::<Messages<Event>>().drain().collect()).strikes(), [(1, 3, 10)]);
}
