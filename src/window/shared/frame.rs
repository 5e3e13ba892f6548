//! The order of a frame, and the reasons for another.

use bevy::prelude::*;

/// The order of a frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FrameSystems {
    /// Clicks and keys become actions.
    Input,
    /// Actions are carried out, and finished work is taken in.
    Act,
    /// The battle moves on.
    Play,
    /// Its events are cued, one after another.
    Cue,
    /// What follows from the battle's new state is set going.
    Follow,
    /// Whatever is stale is built anew.
    Build,
    /// Everything moves.
    Animate,
}

/// Asks for the screen to be built again from the current state.
#[derive(Message, Default)]
pub(crate) struct Refresh;

/// Asks for more frames. Without it, the window sleeps until the next input.
#[derive(Message, Default)]
pub(crate) struct StayAwake;

pub(super) fn plugin(app: &mut App) {
    use FrameSystems::{Act, Animate, Build, Cue, Follow, Input, Play};
    app.add_message::<Refresh>()
        .add_message::<StayAwake>()
        .configure_sets(Update, (Input, Act, Play, Cue, Follow, Build, Animate).chain())
        // These systems are tiny, and handing them to other threads costs more than running them.
        .edit_schedule(Update, |schedule| {
            schedule.set_executor(bevy::ecs::schedule::SingleThreadedExecutor::new());
        });
}
