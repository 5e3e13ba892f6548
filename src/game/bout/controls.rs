//! What the player can do to a battle as a whole: begin, pause, undo, hand over, scrub and save.

use super::{Begin, Bout, Cue, Record};
use crate::{
    game::{
        Action, GameSystems, Refresh, Screen,
        job::{self, Job},
        notice::Notice,
        settings::DataFolder,
    },
    play::slug,
    rules::Control,
};
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (obey_controls, save_replays).in_set(GameSystems::Act).run_if(resource_exists::<Bout>));
}

pub(super) fn begin(
    mut begins: MessageReader<Begin>,
    old: Option<Res<Bout>>,
    mut screen: ResMut<NextState<Screen>>,
    (mut cues, mut refresh, mut notices): (MessageWriter<Cue>, MessageWriter<Refresh>, MessageWriter<Notice>),
    mut commands: Commands,
) {
    let mut home_after = |old: &Bout| {
        if old.home != Screen::Campaign {
            return old.home;
        }
        notices
            .write(Notice::bad("A changed battle does not count towards the campaign. Your progress is safe.".into()));
        Screen::Title
    };
    let bout = match (begins.read().last(), old) {
        (Some(Begin::New(scenario, seed, home)), _) => Bout::new(scenario.clone(), *seed, *home),
        (Some(Begin::Replay(replay, record)), _) => {
            Bout::replaying(replay.scenario.clone(), replay.seed, replay.commands.clone(), record.as_deref().cloned())
        }
        (Some(Begin::Saved(scenario) | Begin::Edited(scenario)), Some(old)) => {
            let mut bout = Bout::new(scenario.clone(), old.seed, home_after(&old));
            if old.scenario.setup.teams.iter().map(|team| team.control).eq(bout.control) {
                bout.control = old.control;
            }
            bout
        }
        (Some(Begin::Reseed(seed)), Some(old)) => {
            Bout { control: old.control, ..Bout::new(old.scenario.clone(), *seed, home_after(&old)) }
        }
        (Some(Begin::Watch(seed)), Some(old)) => {
            Bout { control: [Control::Computer; 2], ..Bout::new(old.scenario.clone(), *seed, home_after(&old)) }
        }
        _ => return,
    };
    commands.insert_resource(bout);
    NextState::set_if_neq(&mut screen, Screen::Battle);
    cues.write(Cue::Begin);
    refresh.write_default();
}

fn obey_controls(mut actions: MessageReader<Action>, mut bout: ResMut<Bout>, mut cues: MessageWriter<Cue>) {
    for action in actions.read() {
        match *action {
            Action::Pause => (bout.is_paused, bout.may_step) = (!bout.is_paused, false),
            Action::Step => (bout.is_paused, bout.may_step) = (true, true),
            Action::Restart => {
                let scenario = bout.scenario.clone();
                let fresh = if bout.home == Screen::Replays && bout.is_complete {
                    let record = bout.record.take().map(Record::rewound);
                    Bout::replaying(scenario, bout.seed, std::mem::take(&mut bout.commands), record)
                } else {
                    Bout::new(scenario, bout.seed, bout.home)
                };
                *bout = Bout { control: bout.control, ..fresh };
                cues.write(Cue::Begin);
            }
            Action::Undo => {
                if let Some(turn) = bout.undo_target() {
                    bout.seek(turn);
                    bout.branch();
                    // Otherwise the computer would at once take the turn that has been given back.
                    bout.is_paused = !bout.control.contains(&Control::Player);
                }
            }
            Action::Swap(side) => {
                let control = &mut bout.control[side.index()];
                *control = if *control == Control::Player { Control::Computer } else { Control::Player };
                (bout.thinking, bout.is_resolving) = (None, false);
                if !bout.is_complete && bout.rush.is_none() && bout.player_turns.last() != Some(&bout.at) {
                    // The computer may have chosen already, while the last turn was being shown.
                    let at = bout.at;
                    bout.commands.truncate(at);
                }
            }
            Action::Resolve if bout.is_complete => bout.seek(usize::MAX),
            Action::Resolve => {
                let is_resolving = !bout.is_resolving;
                bout.seek(usize::MAX);
                bout.is_resolving = is_resolving;
            }
            Action::Seek(commands) if bout.is_complete => {
                bout.seek(commands);
                bout.is_paused = true;
            }
            Action::PlayOn if bout.can_play_on() => bout.branch(),
            _ => {}
        }
    }
}

fn save_replays(
    mut actions: MessageReader<Action>,
    bout: Res<Bout>,
    folder: Res<DataFolder>,
    mut saving: Local<Option<Job<Notice>>>,
    mut notices: MessageWriter<Notice>,
) {
    notices.write_batch(job::finish(&mut saving));
    if actions.read().filter(|action| **action == Action::SaveReplay).count() > 0
        && bout.has_ended()
        && saving.is_none()
    {
        let (replay, folder) = (bout.replay(), folder.replays());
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
