//! What the player can do to a battle as a whole: begin, pause, undo, hand over, scrub and save.

use super::{Begin, Cue, CurrentBattle, Record};
use crate::{
    play::slug,
    rules::Control,
    window::shared::{
        Action, DataFolder, FrameSystems, Notice, Refresh, Screen,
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

pub(super) fn begin(
    mut begins: MessageReader<Begin>,
    old: Option<Res<CurrentBattle>>,
    mut screen: ResMut<NextState<Screen>>,
    (mut cues, mut refresh, mut notices): (MessageWriter<Cue>, MessageWriter<Refresh>, MessageWriter<Notice>),
    mut commands: Commands,
) {
    let mut home_after = |old: &CurrentBattle| {
        if old.home != Screen::Campaign {
            return old.home;
        }
        notices
            .write(Notice::bad("A changed battle does not count towards the campaign. Your progress is safe.".into()));
        Screen::Title
    };
    let current = match (begins.read().last(), old) {
        (Some(Begin::New(scenario, seed, home)), _) => CurrentBattle::new(scenario.clone(), *seed, *home),
        (Some(Begin::Replay(replay, record)), _) => CurrentBattle::replaying(
            replay.scenario.clone(),
            replay.seed,
            replay.commands.clone(),
            record.as_deref().cloned(),
        ),
        (Some(Begin::Saved(scenario) | Begin::Edited(scenario)), Some(old)) => {
            let mut current = CurrentBattle::new(scenario.clone(), old.seed, home_after(&old));
            if old.scenario.setup.teams.iter().map(|team| team.control).eq(current.control) {
                current.control = old.control;
            }
            current
        }
        (Some(Begin::Reseed(seed)), Some(old)) => {
            CurrentBattle { control: old.control, ..CurrentBattle::new(old.scenario.clone(), *seed, home_after(&old)) }
        }
        (Some(Begin::Watch(seed)), Some(old)) => CurrentBattle {
            control: [Control::Computer; 2],
            ..CurrentBattle::new(old.scenario.clone(), *seed, home_after(&old))
        },
        _ => return,
    };
    commands.insert_resource(current);
    NextState::set_if_neq(&mut screen, Screen::Battle);
    cues.write(Cue::Begin);
    refresh.write_default();
}

fn handle_controls(
    mut actions: MessageReader<Action>,
    mut current: ResMut<CurrentBattle>,
    mut cues: MessageWriter<Cue>,
) {
    for action in actions.read() {
        match *action {
            Action::Pause => (current.is_paused, current.may_step) = (!current.is_paused, false),
            Action::Step => (current.is_paused, current.may_step) = (true, true),
            Action::Restart => {
                let scenario = current.scenario.clone();
                let fresh = if current.home == Screen::Replays && current.is_complete {
                    let record = current.record.take().map(Record::rewound);
                    CurrentBattle::replaying(scenario, current.seed, std::mem::take(&mut current.commands), record)
                } else {
                    CurrentBattle::new(scenario, current.seed, current.home)
                };
                *current = CurrentBattle { control: current.control, ..fresh };
                cues.write(Cue::Begin);
            }
            Action::Undo => {
                if let Some(turn) = current.undo_target() {
                    current.seek(turn);
                    current.branch();
                    // Otherwise the computer would at once take the turn that has been given back.
                    current.is_paused = !current.control.contains(&Control::Player);
                }
            }
            Action::Swap(side) => {
                let control = &mut current.control[side.index()];
                *control = if *control == Control::Player { Control::Computer } else { Control::Player };
                (current.thinking, current.is_resolving) = (None, false);
                if !current.is_complete && current.rush.is_none() && current.player_turns.last() != Some(&current.at) {
                    // The computer may have chosen already, while the last turn was being shown.
                    let at = current.at;
                    current.commands.truncate(at);
                }
            }
            Action::Resolve if current.is_complete => current.seek(usize::MAX),
            Action::Resolve => {
                let is_resolving = !current.is_resolving;
                current.seek(usize::MAX);
                current.is_resolving = is_resolving;
            }
            Action::Seek(commands) if current.is_complete => {
                current.seek(commands);
                current.is_paused = true;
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
        let (replay, folder) = (current.replay(), folder.replays());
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
