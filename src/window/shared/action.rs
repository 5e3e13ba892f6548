//! Everything that a click or a key can ask for.

use super::Screen;
use crate::{
    play::Difficulty,
    rules::{FighterId, Name, Side},
    scenario::Origin,
};
use bevy::prelude::*;

/// Something that the player has asked for. Each is harmless where it makes no sense.
#[derive(Message, Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it, and the help screen lists the keys")]
pub enum Action {
    Go(Screen),
    Open(Origin),
    /// Leaves a battle for the screen that it came from.
    Leave,
    Quit,
    Page(usize),
    Toggle(Setting),

    /// The same action, once the player has agreed to lose something by it.
    Surely(Box<Action>),
    Dismiss,
    /// Gives up on a file that would not open.
    GiveUp,
    Menu,
    Help,
    Inspect(FighterId),
    /// Inspects the bearer of a status, which is described while it is pointed at.
    Explain(FighterId, Name),
    /// Inspects a stack of one side by its name, outside a battle.
    Study(Side, Name),

    Hire(Name, i64),
    /// Adds units to a stack that has been hired, or takes them away.
    Adjust(Name, i64),
    DraftAtRandom,
    Face(Difficulty),
    NewCampaign,
    TakeReward(usize),
    Fight,

    /// Selects the ability in this place, or uses it if it is selected and needs no target.
    Choose(usize),
    NextAbility,
    /// Moves the aim across the field.
    MoveTarget(IVec2),
    /// Uses the selected ability on this fighter if it can, or else inspects it.
    Point(FighterId),
    Confirm,

    Pause,
    Step,
    Speed,
    Restart,
    Undo,
    /// Passes a team between the player and the computer.
    Swap(Side),
    Resolve,
    /// Goes to the moment after this many commands.
    Seek(usize),
    PlayOn,
    SaveReplay,
    /// Moves the journal back by so many lines.
    Scroll(isize),

    Workbench,
    /// Takes up what is on disk in place of the workbench's edits.
    Reload,
}

/// A setting that is on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    ReducedMotion,
    Intents,
    Odds,
    Fullscreen,
}

/// An action that has yet to pass the check for what it would lose.
#[derive(Message, Clone, Debug)]
pub(crate) struct Request(pub Action);
