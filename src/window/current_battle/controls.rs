//! What the player can do to a battle as a whole: pause, undo, hand over, scrub and save.

use super::{Cue, CurrentBattle, state::Pace};
use crate::{
    play::slug,
    window::shared::{
        Action, DataFolder, FrameSystems, Notice,
        job::{self, Job},
    },
};
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (handle_controls, save_replays).in_set(FrameSystems::Act).run_if(resource_exists::<CurrentBattle>),
    );
}

fn handle_controls(
    mut actions: MessageReader<Action>,
    mut current: ResMut<CurrentBattle>,
    mut cues: MessageWriter<Cue>,
) {
    for action in actions.read() {
        match *action {
            Action::Pause if current.is_paused() => current.pace = Pace::Playing,
            Action::Pause => current.pace = Pace::Paused,
            Action::Step => current.pace = Pace::Stepping,
            Action::Restart => {
                current.restart();
                cues.write(Cue::Begin);
            }
            Action::Undo => current.undo(),
            Action::Swap(side) if current.can_swap_control(side) => current.swap_control(side),
            Action::Resolve => current.toggle_resolving(),
            Action::Seek(commands) if current.is_reviewing() => {
                current.seek(commands);
                current.pace = Pace::Paused;
            }
            Action::PlayOn if current.can_play_on() => current.branch(),
            _ => {}
        }
    }
}

fn save_replays(
    mut actions: MessageReader<Action>,
    current: Res<CurrentBattle>,
    folder: Res<DataFolder>,
    mut saving: Local<Option<Job<Notice>>>,
    mut notices: MessageWriter<Notice>,
) {
    notices.write_batch(job::finish(&mut saving));
    if actions.read().filter(|action| **action == Action::SaveReplay).count() > 0
        && current.has_ended()
        && saving.is_none()
    {
        let replay = current.replay();
        let folder = folder.replays();
        *saving = Some(Job::once(move |_| {
            let mut paths =
                (1..).map(|number| folder.join(format!("{}-{number}.replay.ron", slug(&replay.scenario.name))));
            let path = paths.find(|path| !path.exists()).unwrap_or_default();
            // If the folder cannot be made, the save says so.
            std::fs::create_dir_all(&folder).ok();
            replay.save(&path).map_or_else(Notice::from, |()| Notice::good(format!("Saved {}", path.display())))
        }));
    }
}
