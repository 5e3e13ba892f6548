//! The components are the truth: what another system does to them changes what follows.

mod support;

use bevy::prelude::*;
use fray::{
    CombatPlugin,
    battle::{
        self, CombatStep, CombatSystems, Controls, DamageSystems, GiveError, PendingDamage, PendingTarget, Progress,
    },
    rules::{
        Attack, Command, Control, Event, Fighter, FighterId, Fixed, Health, Illegal, Multiplier, Outcome, Side, Speed,
        TurnScheduler,
    },
};
use support::{Battle, scenario, text};

const DEFINITIONS: &str = r#"
    statuses: {"Stun": (flags: [SkipTurn]), "Giant": (modifiers: [Times("health", 2)])},
    abilities: {"Smash": (charges: 1, effects: [Strike(power: 3)])},"#;

/// Fighter 1 deals 10 and acts first. Its foes are 2, with 30 hp, and 3, with 40.
fn app() -> App {
    let mut app = App::new();
    app.add_plugins(CombatPlugin);
    let foes = "(health: 30, attack: 1), (health: 40, attack: 2)";
    battle::start(app.world_mut(), scenario(&text(DEFINITIONS, "(health: 100, attack: 10, speed: 5)", foes)).setup, 0);
    app
}

/// Plays a battle in which a system runs once, just after the second round has begun.
fn with_meddler<M>(meddler: impl IntoSystem<(), (), M>) -> Battle {
    let is_time = |scheduler: Res<TurnScheduler>, mut is_done: Local<bool>| {
        scheduler.round() == 2 && !std::mem::replace(&mut *is_done, true)
    };
    let mut app = app();
    app.add_systems(CombatStep, meddler.run_if(is_time).before(CombatSystems::Schedule));
    play_out(app.world_mut())
}

fn play_out(world: &mut World) -> Battle {
    while battle::step(world) == Progress::Running {}
    Battle(world.resource_mut::<Messages<Event>>().drain().collect())
}

fn entity_of(world: &mut World, id: u32) -> Entity {
    world.query::<(Entity, &Fighter)>().iter(world).find(|(_, fighter)| fighter.id.0 == id).unwrap().0
}

fn hurt(world: &mut World, id: u32, amount: i64) {
    let entity = entity_of(world, id);
    world.get_mut::<Health>(entity).unwrap().hurt(amount);
}

/// The places in a step at which another system can run.
#[derive(Clone, Copy, Debug)]
enum Between {
    ScheduleAndTarget,
    TargetAndDamage,
    ProposeAndApply,
    DamageAndReact,
}

/// Plays a battle in which something is done once, in the step of the first strike.
fn with_first_strike(place: Between, deed: fn(&mut World)) -> Battle {
    let is_time = |scheduler: Res<TurnScheduler>, mut is_done: Local<bool>| {
        scheduler.round() == 1 && scheduler.upcoming().count() == 2 && !std::mem::replace(&mut *is_done, true)
    };
    let system = (move |world: &mut World| deed(world)).run_if(is_time);
    let system = match place {
        Between::ScheduleAndTarget => system.after(CombatSystems::Schedule).before(CombatSystems::Target),
        Between::TargetAndDamage => system.after(CombatSystems::Target).before(CombatSystems::Damage),
        Between::ProposeAndApply => system.after(DamageSystems::Propose).before(DamageSystems::Apply),
        Between::DamageAndReact => system.after(CombatSystems::Damage).before(CombatSystems::React),
    };
    play_out(app().add_systems(CombatStep, system).world_mut())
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
    let attack = |target| support::use_on(1, "Attack", Some(target));
    let pass = Command { actor: FighterId(1), instruction: fray::rules::Instruction::Pass };
    assert_eq!(battle::command(world, attack(1)), Err(Illegal::WrongTarget));
    assert_eq!(battle::command(world, pass), Err(Illegal::MustAct));
    assert_eq!(battle::command(world, attack(3)), Ok(()));
    battle::advance(world);
    assert_eq!(Battle(world.resource_mut::<Messages<Event>>().drain().collect()).strikes(), [(1, 3, 10)]);
}

#[test]
fn a_snapshot_follows_a_health_that_has_just_been_changed() {
    let mut app = app();
    let world = app.world_mut();
    battle::advance(world);
    hurt(world, 2, 30);
    let mut copy = battle::snapshot(world).unwrap();
    let copied = Battle(copy.finish());
    assert_eq!(copied.deaths(), [(2, 2), (3, 1)]);
    assert_eq!(copy.round(), 4);
    assert_eq!(play_out(world).strikes(), copied.strikes());
}

#[test]
fn fighters_spawned_after_one_battle_join_the_next() {
    let mut app = app();
    let world = app.world_mut();
    play_out(world);
    world.spawn((Fighter { id: FighterId(7), side: Side::First }, Health::new(9), Attack(Fixed::whole(5))));
    world.spawn((Fighter { id: FighterId(8), side: Side::Second }, Health::new(5)));
    battle::step(world);
    battle::start(world, fray::rules::Setup::default().into(), 0);
    assert_eq!(play_out(world).strikes(), [(7, 8, 5)]);
}

#[test]
fn a_health_changed_at_any_place_in_a_step_leaves_no_dead_fighter_ranked() {
    use Between::{DamageAndReact, ProposeAndApply, ScheduleAndTarget, TargetAndDamage};
    for place in [ScheduleAndTarget, TargetAndDamage, ProposeAndApply, DamageAndReact] {
        let wounded = with_first_strike(place, |world| hurt(world, 2, 25));
        assert_eq!(wounded.strikes()[..3], [(1, 2, 10), (3, 1, 2), (1, 3, 10)], "{place:?}");
        assert_eq!(wounded.outcome(), Outcome::Win(Side::First), "{place:?}");

        let killed = with_first_strike(place, |world| hurt(world, 2, 30));
        assert_eq!(killed.deaths(), [(2, 2), (3, 1)], "{place:?}");

        let despawned = with_first_strike(place, |world| {
            let entity = entity_of(world, 2);
            world.despawn(entity);
        });
        assert_eq!(despawned.deaths(), [(3, 1)], "{place:?}");
        assert!(despawned.rounds_in_which_acted(2).is_empty(), "{place:?}");
    }
}

#[test]
fn the_pending_target_can_be_read_changed_or_cancelled() {
    let redirected = with_first_strike(Between::TargetAndDamage, |world| {
        let [user, aimed_at, other] = [1, 2, 3].map(|id| entity_of(world, id));
        let aim = world.resource_mut::<PendingTarget>().into_inner().0.as_mut().unwrap();
        assert_eq!((aim.user(), aim.target, aim.cause(), aim.is_strike()), (Some(user), aimed_at, "Attack", true));
        aim.target = other;
    });
    assert_eq!(redirected.strikes()[0], (1, 3, 10));
    let cancelled = with_first_strike(Between::TargetAndDamage, |world| world.resource_mut::<PendingTarget>().0 = None);
    assert_eq!(cancelled.strikes()[0], (2, 1, 1));
}

#[test]
fn the_pending_damage_can_be_read_changed_or_cancelled() {
    let tripled = with_first_strike(Between::ProposeAndApply, |world| {
        world.resource_mut::<PendingDamage>().0.as_mut().unwrap().amount *= 3;
    });
    assert_eq!(tripled.strikes()[..2], [(1, 2, 30), (3, 1, 2)]);
    let adds_up = |event: &Event| matches!(event, Event::Strike { breakdown, .. } if breakdown.adjustment == 20);
    assert!(tripled.0.iter().any(adds_up));
    let cancelled = with_first_strike(Between::ProposeAndApply, |world| world.resource_mut::<PendingDamage>().0 = None);
    assert_eq!(cancelled.strikes()[0], (2, 1, 1));
}

#[test]
fn abilities_statuses_and_traits_can_be_given_from_outside() {
    let mut app = app();
    let world = app.world_mut();
    battle::advance(world);
    let [first, second, third] = [1, 2, 3].map(|id| entity_of(world, id));
    battle::give_ability(world, first, "smash").unwrap();
    battle::give_status(world, third, "Stun", Some(2)).unwrap();
    battle::give_trait(world, third, "Giant").unwrap();
    assert_eq!(battle::give_ability(world, first, "Fly"), Err(GiveError::Unknown("Fly".into())));
    let battle = play_out(world);
    assert_eq!(battle.damage_by(1), [30, 10, 10, 10, 10, 10, 10, 10, 10]);
    assert_eq!(battle.rounds_in_which_acted(3)[0], 3);
    assert_eq!(battle::give_trait(world, second, "Giant"), Err(GiveError::NotInBattle));
}
