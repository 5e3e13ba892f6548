//! The battle as an ECS: fighters are entities, and five systems run each step.

mod driver;
mod headless;
mod seats;
mod systems;

pub use driver::{Controls, Driver, Progress, advance, command, resume, snapshot, start, step};
pub use headless::Headless;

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
/// component, and the next step follows.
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
        app.add_message::<Event>()
            .add_message::<Command>()
            .init_resource::<Driver>()
            .init_resource::<Controls>()
            .init_resource::<crate::rules::TurnScheduler>()
            .add_systems(Update, driver::play_a_turn.run_if(resource_equals(Driver::EveryUpdate)))
            .configure_sets(CombatStep, (Schedule, Target, Damage, React, Death).chain())
            .add_systems(
                CombatStep,
                (
                    systems::schedule.in_set(Schedule),
                    systems::target.in_set(Target),
                    systems::damage.in_set(Damage),
                    systems::react.in_set(React),
                    systems::death.in_set(Death),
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
    /// Takes a command or pending work, and aims one effect at one fighter.
    Target,
    /// Lands the effect.
    Damage,
    /// Queues the triggers that answer it.
    React,
    /// Declares a death, despawns the dead and spawns the summoned.
    Death,
}
