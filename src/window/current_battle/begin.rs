//! Putting a battle on screen, in place of any other.

use super::{Cue, CurrentBattle, Record};
use crate::{
    play::Replay,
    rules::Control,
    scenario::Scenario,
    window::shared::{Notice, Refresh, Screen},
};
use bevy::prelude::*;

/// Puts a battle on screen.
#[derive(Message)]
pub(crate) enum Begin {
    /// On a seed, from the screen to go back to.
    New(Scenario, u64, Screen),
    /// With its record, if today's rules would play it differently.
    Replay(Replay, Option<Box<Record>>),
    /// The open file has been saved: the same seed, on what it holds now.
    Saved(Scenario),
    /// The workbench has changed a value.
    Edited(Scenario),
    /// The same battle on another seed.
    Reseed(u64),
    /// The computer plays both teams on this seed, as it does in a batch.
    Watch(u64),
}

pub(super) fn begin(
    mut begins: MessageReader<Begin>,
    old: Option<Res<CurrentBattle>>,
    mut screen: ResMut<NextState<Screen>>,
    (mut cues, mut refresh, mut notices): (MessageWriter<Cue>, MessageWriter<Refresh>, MessageWriter<Notice>),
    mut commands: Commands,
) {
    let Some(begin) = begins.read().last() else { return };
    let mut variant_of = |old: &CurrentBattle, scenario: &Scenario, seed: u64| {
        let mut home = old.home;
        if home == Screen::Campaign {
            let words = "A changed battle does not count towards the campaign. Your progress is safe.";
            notices.write(Notice::bad(words.into()));
            home = Screen::Title;
        }
        CurrentBattle::new(scenario.clone(), seed, home)
    };
    let current = match (begin, old) {
        (Begin::New(scenario, seed, home), _) => CurrentBattle::new(scenario.clone(), *seed, *home),
        (Begin::Replay(replay, record), _) => {
            let record = record.as_deref().cloned();
            CurrentBattle::replaying(replay.scenario.clone(), replay.seed, replay.commands.clone(), record)
        }
        (Begin::Saved(scenario) | Begin::Edited(scenario), Some(old)) => {
            let mut current = variant_of(&old, scenario, old.seed);
            // The player's choice of who plays stands, unless the file has changed its own.
            if old.scenario.setup.teams.iter().map(|team| team.control).eq(current.control) {
                current.control = old.control;
            }
            current
        }
        (Begin::Reseed(seed), Some(old)) => {
            CurrentBattle { control: old.control, ..variant_of(&old, &old.scenario, *seed) }
        }
        (Begin::Watch(seed), Some(old)) => {
            CurrentBattle { control: [Control::Computer; 2], ..variant_of(&old, &old.scenario, *seed) }
        }
        (Begin::Saved(_) | Begin::Edited(_) | Begin::Reseed(_) | Begin::Watch(_), None) => return,
    };
    commands.insert_resource(current);
    NextState::set_if_neq(&mut screen, Screen::Battle);
    cues.write(Cue::Begin);
    refresh.write_default();
}
