//! The battle as an ECS: fighters are entities, and a system runs each phase of a step.

mod control;
mod driver;
mod entities;
mod giving;
mod headless;
mod outside;
mod pending;
mod queries;
mod state;
mod systems;

pub use control::{Controls, Driver};
pub use driver::{Progress, advance, command, resume, snapshot, start, step};
pub use giving::{GiveError, give_ability, give_status, give_trait};
pub use headless::Headless;
pub use pending::{Aim, Damage, PendingDamage, PendingTarget};

use crate::rules::{Command, Event};
use bevy::{
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};

/// Runs battles in any Bevy app.
///
/// [`start`] begins one. Each run of the [`CombatStep`] schedule then handles one piece of work, through the
/// [`CombatSystems`] in order. By default one turn is played in each `Update`; see [`Driver`]. [`Event`]s and
/// [`Command`]s leave as messages. The components are the truth: spawn or despawn a fighter, or change a
/// component, and the next step follows. A system between the sets can also change the [`PendingTarget`] and the
/// [`PendingDamage`].
///
/// ```
/// use bevy::prelude::*;
/// use fray::battle;
/// use fray::rules::{Attack, Fighter, FighterId, Fixed, Health, Multiplier, Outcome, Setup, Side, TurnScheduler};
///
/// /// Another game's rule: the first team grows furious in the second round.
/// fn enrage(scheduler: Res<TurnScheduler>, mut fighters: Query<(&Fighter, &mut Multiplier)>) {
///     for (fighter, mut multiplier) in &mut fighters {
///         if fighter.side == Side::First && scheduler.round() >= 2 {
///             multiplier.0 = Fixed::whole(10);
///         }
///     }
/// }
///
/// let mut app = App::new();
/// app.add_plugins(fray::CombatPlugin).add_systems(PostUpdate, enrage);
/// for (id, side, attack) in [(1, Side::First, 10), (2, Side::Second, 20)] {
///     app.world_mut().spawn((Fighter { id: FighterId(id), side }, Health::new(100), Attack(Fixed::whole(attack))));
/// }
/// battle::start(app.world_mut(), Setup::default().into(), 0);
/// while app.world().resource::<TurnScheduler>().outcome().is_none() {
///     app.update();
/// }
/// assert_eq!(app.world().resource::<TurnScheduler>().outcome(), Some(&Outcome::Win(Side::First)));
/// ```
pub struct CombatPlugin;

impl Plugin for CombatPlugin {
    fn build(&self, app: &mut App) {
        use CombatSystems::{Damage, Death, React, Schedule, Target};
        let follow_outside_changes =
            || outside::follow_outside_changes.run_if(not(resource_exists::<outside::Undisturbed>));
        app.add_message::<Event>()
            .add_message::<Command>()
            .init_resource::<Driver>()
            .init_resource::<Controls>()
            .init_resource::<crate::rules::TurnScheduler>()
            .init_resource::<PendingTarget>()
            .init_resource::<PendingDamage>()
            .add_systems(Update, driver::play_a_turn.run_if(resource_equals(Driver::EveryUpdate)))
            .configure_sets(CombatStep, (Schedule, Target, Damage, React, Death).chain())
            .configure_sets(CombatStep, (DamageSystems::Propose, DamageSystems::Apply).chain().in_set(Damage))
            .add_systems(
                CombatStep,
                (
                    (follow_outside_changes(), systems::schedule_next).chain().in_set(Schedule),
                    (follow_outside_changes(), systems::take_command, systems::aim_effect).chain().in_set(Target),
                    systems::propose_damage.in_set(DamageSystems::Propose),
                    systems::apply_effect.in_set(DamageSystems::Apply),
                    systems::queue_reactions.in_set(React),
                    (systems::declare_death, systems::spawn_arrivals).chain_ignore_deferred().in_set(Death),
                ),
            )
            .edit_schedule(CombatStep, |schedule| {
                schedule.set_executor(SingleThreadedExecutor::new());
            });
    }
}

/// The schedule that handles one piece of a battle's work.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct CombatStep;

/// The phases of a [`CombatStep`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CombatSystems {
    /// Follows changes made from outside, then begins a round or a turn, or ends the battle.
    Schedule,
    /// Takes a command or pending work, and aims one effect at one fighter: the [`PendingTarget`].
    Target,
    /// Lands the effect, through the [`DamageSystems`].
    Damage,
    /// Queues the triggers that answer it.
    React,
    /// Declares a death, despawns the dead and spawns the summoned.
    Death,
}

/// The two halves of [`CombatSystems::Damage`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DamageSystems {
    /// Throws the effect's dice, and works out the [`PendingDamage`] if it deals any.
    Propose,
    /// Lands that damage, or any other effect.
    Apply,
}
