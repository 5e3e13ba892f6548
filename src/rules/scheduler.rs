//! Whose turn it is, and the work that waits.

use super::{
    AbilityId, AppliedDamage, Block, Cause, FighterId, Outcome, Slot, StatusId, Wide, clone_in_place,
    declarations::Declarations,
    formula::Scope,
    orders::Turns,
    phases::{Held, Interception},
};
use bevy::ecs::resource::Resource;

/// The order of turns and the pending work, so that strike, counter, death and summon resolve in order.
#[derive(Resource, Debug, Default)]
pub struct TurnScheduler {
    pub(crate) round: u64,
    pub(crate) turn_step: TurnStep,
    /// The command that the battle waits for, and whom it asks.
    pub(crate) question: Option<(Question, Slot)>,
    pub(crate) outcome: Option<Outcome>,
    /// False before the first round, and from each `RoundEnd` on.
    pub(crate) is_in_round: bool,
    pub(crate) turns: Turns,
    pub(crate) declarations: Declarations,
    /// Goes up with each turn, and with each command that is not a turn's last. It seeds the AIs' decisions.
    pub(crate) decisions: u64,

    /// The last is next.
    pub(crate) pending: Vec<Work>,
    /// What the `Let`s of that work have named.
    pub(crate) values: Vec<Wide>,
    /// What waits for triggers that may step in, the latest last.
    pub(crate) interceptions: Vec<Interception>,
    pub(crate) held: Held,
    /// The fatal damage whose deaths wait for the reactions to it.
    pub(crate) dying: Vec<AppliedDamage>,
    pub(crate) chain: Chain,
    pub(crate) progress: super::progress::Progress,
}

clone_in_place!(
    TurnScheduler { round, is_in_round, question, turn_step, outcome, turns, declarations, decisions, held, chain, progress }
    lists { pending, values, interceptions, dying }
);

impl TurnScheduler {
    /// The current round: 0 before the first.
    pub fn round(&self) -> u64 {
        self.round
    }

    /// How the battle ended, once it has.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// Who has yet to begin a turn in this round, in order. The dead among them will lose it.
    ///
    /// `Alternate` and `Timeline` fix no turns in advance: [`crate::sim::Snapshot::upcoming`] foresees those too.
    pub fn upcoming(&self) -> impl Iterator<Item = FighterId> + '_ {
        self.turns.queue.upcoming().map(|place| place.id)
    }

    /// The fighter whose command the battle waits for.
    pub(crate) fn chooser(&self) -> Option<Slot> {
        self.question.filter(|_| self.outcome.is_none()).map(|(_, asked)| asked)
    }

    /// Whether it waits for a command ahead of its turn.
    #[inline(always)]
    pub(crate) fn is_asking_ahead(&self) -> bool {
        self.asks(Question::Declaration) || self.asks(Question::Telegraph)
    }

    #[inline(always)]
    pub(crate) fn asks(&self, question: Question) -> bool {
        self.question.is_some_and(|(asked, _)| asked == question)
    }

    #[inline]
    pub(crate) fn copy_turns_from(&mut self, other: &Self) {
        self.round = other.round;
        self.turn_step = other.turn_step;
        self.outcome.clone_from(&other.outcome);
        self.turns.queue.clone_from(&other.turns.queue);
    }
}

/// What a command is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Question {
    /// What a fighter does on the turn that has begun.
    Turn,
    /// Under `Declared`, what it will do in this round.
    Declaration,
    /// In a team that telegraphs, what it will do next.
    Telegraph,
    /// Who fills a gap in the line. The first on the bench is asked, and any may answer.
    Replacement,
}

/// What comes when no work is pending.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum TurnStep {
    /// The battle's start.
    #[default]
    Opening,
    /// The next turn or round.
    Between,
    /// The action of a fighter whose turn has begun, unless it was settled that it loses it to a status.
    Begun { actor: Slot, lost_to: Option<StatusId> },
    /// Its `TurnEnd` triggers.
    Acted(Slot),
    /// The end of its spent statuses.
    Closing(Slot),
}

/// What has followed from the last effect that nothing set off.
#[derive(Debug, Default)]
pub(crate) struct Chain {
    /// The effects that lay so deep that they count as part of a loop.
    pub loop_effects: u32,
    pub turn_effects: u32,
    /// The [`EffectFrame::depth`] of the latest effect.
    pub depth: u32,
    /// The just-killed, who still fire their triggers.
    pub killed: Vec<Slot>,
    /// What has been at work since the chain grew suspiciously long.
    pub causes: Vec<Cause>,
    /// Numbers each run of effects on one target.
    pub runs: u32,
    /// This round's extra turns, hastenings and revivals.
    pub repeats: u32,
    /// What has brought them about.
    pub repeat_causes: Vec<Cause>,
    pub turns_of_round: usize,
    /// See [`super::limits::SURPLUS_TURNS`].
    pub surplus_turns: u32,
}

clone_in_place!(
    Chain { loop_effects, turn_effects, depth, runs, repeats, turns_of_round, surplus_turns }
    lists { killed, causes, repeat_causes }
);

impl Chain {
    /// The number for a new run of effects.
    #[inline(always)]
    pub fn next_run(&mut self) -> u32 {
        self.runs = self.runs.wrapping_add(1).max(1);
        self.runs
    }
}

/// A piece of pending work.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(crate) enum Work {
    Effects(EffectFrame),
    /// An ability's effects on one target, which they may yet fail to reach.
    Landing(EffectFrame),
    /// What a fighter has declared for the turn that has begun.
    Declared(Slot),
    Trigger(PendingTrigger),
    Deaths,
    /// The latest interception's triggers are done.
    Resume,
    /// A `Together` of this [`EffectFrame::depth`] has landed.
    Release {
        depth: u32,
    },
    /// The named values from this place on are needed no more.
    ForgetValues(u32),
}

/// Effects that have yet to resolve on one target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EffectFrame {
    pub effects: Block,
    pub scope: Scope,
    pub cause: Cause,
    /// Who is credited with damage that is no strike.
    pub credit: Slot,
    /// Shared by the frames that see one another's `damage`.
    pub run: u32,
    /// How many `On`s deep these are in their run.
    pub nesting: u8,
    /// Whether `damage` comes from harm to this frame's own target.
    pub has_own_damage: bool,
    /// Whether a trigger set them off, so that their strikes are counters.
    pub is_triggered: bool,
    /// How many triggers and `Use`s lie between these and the effect or death that began it all.
    pub depth: u32,
}

impl EffectFrame {
    /// Effects at the head of a run.
    #[inline(always)]
    pub fn new(effects: Block, scope: Scope, cause: Cause, credit: Slot) -> Self {
        Self { effects, scope, cause, credit, run: 0, nesting: 0, has_own_damage: false, is_triggered: false, depth: 0 }
    }

    /// Drops the effects that are left.
    #[inline(always)]
    pub fn end(&mut self) {
        self.effects = Block::default();
    }
}

/// A frame with no effects left.
impl Default for EffectFrame {
    #[inline(always)]
    fn default() -> Self {
        let nobody = Slot::default();
        Self::new(Block::default(), Scope::between(nobody, nobody), Cause::Ability(AbilityId::ATTACK), nobody)
    }
}

/// A trigger whose moment has come, and whose condition and uses are yet to be tested.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PendingTrigger {
    /// The bearer is its user.
    pub scope: Scope,
    pub serial: u32,
    pub trigger: u32,
    /// The [`EffectFrame::depth`] of its effects.
    pub depth: u32,
}
