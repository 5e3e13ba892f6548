//! What a battle tells the world.

use super::{FighterId, Fixed, Name, Place, Side, limits};
use bevy::ecs::message::Message;
use serde::{Deserialize, Serialize};
use std::fmt;

/// Something that happened in a battle. Events are output only: no rule reads them.
#[derive(Message, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum Event {
    /// A fighter is in the battle: from the start, in a wave, or summoned `by` another.
    Joined {
        fighter: FighterId,
        side: Side,
        name: Name,
        count: i64,
        hp: i64,
        by: Option<FighterId>,
        #[serde(default, skip_serializing_if = "Place::is_field")]
        place: Place,
        /// Its rank, if it stands anywhere but at the back.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        rank: Option<u32>,
    },
    /// A fighter changes its place, or its `rank` in the line.
    Moved { fighter: FighterId, from: Place, to: Place, rank: Option<u32> },
    /// Two teammates trade places.
    Swapped { fighter: FighterId, with: FighterId },
    /// One of the dead returns with `count` units and `hp`, at the back of a `place`.
    Revived { by: FighterId, target: FighterId, count: i64, hp: i64, place: Place },
    /// A round begins; the first is 1.
    Round { round: u64 },
    /// A fighter's turn begins.
    Turn { fighter: FighterId },
    /// A status costs a fighter its action.
    Skipped { fighter: FighterId, status: Name },
    /// A fighter has nothing legal to do.
    Passed { fighter: FighterId },
    /// A fighter uses an ability on `targets`.
    Used {
        fighter: FighterId,
        ability: Name,
        targets: Vec<FighterId>,
        /// Whether it follows from a `Use` or an earlier declaration, and not from a command of its own.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        automatic: bool,
    },
    /// A fighter declares an ability, or that it will pass: `in_view` of the other team, or in secret.
    Declared { fighter: FighterId, ability: Option<Name>, target: Option<FighterId>, in_view: bool },
    /// A fighter's turn goes by: the `ability` that it declared can no longer be used, or it declared none.
    Forfeited { fighter: FighterId, ability: Option<Name> },
    /// A fighter is given one more turn, straight after this one.
    ExtraTurn { fighter: FighterId },
    /// A fighter's next turn is put off `by` a share of its wait, or brought forward if that is negative.
    Delayed { fighter: FighterId, by: Fixed },
    /// One fighter takes another's place as the target of an ability.
    Redirected { from: FighterId, to: FighterId },
    /// A `status` keeps the ability or the damage of `cause` from landing.
    Cancelled { target: FighterId, cause: Name, status: Name },
    /// A fighter puts off the rest of its turn.
    Waited { fighter: FighterId },
    /// It takes that turn up again.
    Resumed { fighter: FighterId },
    /// A `Let` among a fighter's effects on a target throws dice, and gives a `name` this `value`.
    Rolled { fighter: FighterId, target: FighterId, name: Name, value: Fixed },
    /// An ability misses one target altogether. Its `accuracy` is given unless dice had a part in that.
    Missed { attacker: FighterId, target: FighterId, accuracy: Option<Fixed> },
    /// A trigger of one of the fighter's statuses fires.
    Triggered { fighter: FighterId, status: Name },
    /// A stack of `units` lands a strike.
    Strike { attacker: FighterId, units: i64, critical: bool, harm: DamageTaken, breakdown: Breakdown },
    /// A strike misses.
    Evaded { attacker: FighterId, target: FighterId },
    /// A strike of the ability `cause` does not land, since its target takes nothing from one of its tags.
    Immune { attacker: FighterId, target: FighterId, cause: Name },
    /// Damage that is no strike, credited to `by`.
    Hurt { by: FighterId, harm: DamageTaken },
    /// A fighter gains `amount` hp and `revived` units, and now has `hp`.
    Healed { by: FighterId, target: FighterId, amount: i64, revived: i64, hp: i64 },
    /// A fighter gains a shield, and now has `total`.
    Shielded { by: FighterId, target: FighterId, amount: i64, total: i64 },
    /// A status is applied for `turns`, or for ever.
    Applied { by: FighterId, target: FighterId, status: Name, turns: Option<u32> },
    /// A fighter is immune to a status.
    Resisted { target: FighterId, status: Name },
    /// A copy of a status runs out or is `cleansed`.
    Ended { fighter: FighterId, status: Name, cleansed: bool },
    /// A base stat changes `by` so much, to `value`.
    Changed { target: FighterId, stat: Name, by: Fixed, value: Fixed },
    /// A team's stat changes `by` so much, to `value`.
    TeamChanged { side: Side, stat: Name, by: Fixed, value: Fixed },
    /// A change of one unit's health leaves a fighter with `hp` of `max_hp`.
    Resized { fighter: FighterId, hp: i64, max_hp: i64 },
    /// A fighter's last unit has died.
    Died { fighter: FighterId, by: FighterId },
    /// A fighter's entity was despawned from outside the rules.
    Left { fighter: FighterId },
    /// The battle is over, after `rounds`.
    End { outcome: Outcome, rounds: u64 },
}

impl Event {
    /// The actor of the command that it tells of, if it tells of one. Each command has exactly one such event.
    pub(crate) fn commanded_fighter(&self) -> Option<FighterId> {
        match *self {
            Self::Used { fighter, automatic: false, .. }
            | Self::Passed { fighter }
            | Self::Declared { fighter, .. }
            | Self::Moved { fighter, from: Place::Bench, .. } => Some(fighter),
            _ => None,
        }
    }

    /// Whether it tells that a command has been obeyed.
    pub(crate) fn is_command(&self) -> bool {
        self.commanded_fighter().is_some()
    }

    /// Whether it tells that a fighter has been saved at 0 hp.
    pub(crate) fn is_rescue(&self) -> bool {
        matches!(self, Self::Healed { amount, hp, .. } if amount == hp)
    }

    /// How many commands some events tell of.
    pub(crate) fn count_commands(events: &[Self]) -> usize {
        events.iter().filter(|event| event.is_command()).count()
    }

    /// Whether its numbers are within the limits and its names pass a test, as those of any real battle do.
    pub(crate) fn is_sound(&self, is_name: impl Fn(&str) -> bool) -> bool {
        let are_amounts = |numbers: &[i64]| numbers.iter().all(|number| (0..=limits::DAMAGE).contains(number));
        let is_round = |round: u64| round <= limits::ROUNDS as u64;
        let is_harm = |harm: &DamageTaken| {
            let DamageTaken { target: _, ref cause, damage, absorbed, removed, kills, count, hp } = *harm;
            is_name(cause) && are_amounts(&[damage, absorbed, removed, kills, count, hp])
        };
        match self {
            Self::Joined { name, count, hp, place, .. } => {
                is_name(name) && are_amounts(&[*count, *hp]) && !place.is_out()
            }
            Self::Revived { count, hp, place, .. } => are_amounts(&[*count, *hp]) && !place.is_out(),
            Self::Moved { to, .. } => !to.is_out(),
            Self::Declared { ability, .. } | Self::Forfeited { ability, .. } => ability.as_deref().is_none_or(&is_name),
            Self::Cancelled { cause, status, .. } => is_name(cause) && is_name(status),
            Self::Round { round } => is_round(*round),
            Self::Strike { units, harm, breakdown, .. } => {
                is_harm(harm)
                    && are_amounts(&[*units])
                    && are_amounts(&breakdown.all().map(|part| part.1.saturating_abs()))
            }
            Self::Hurt { harm, .. } => is_harm(harm),
            Self::Healed { amount, revived, hp, .. } => are_amounts(&[*amount, *revived, *hp]),
            Self::Shielded { amount, total, .. } => are_amounts(&[*amount, *total]),
            Self::Resized { hp, max_hp, .. } => are_amounts(&[*hp, *max_hp]),
            Self::Skipped { status: name, .. }
            | Self::Used { ability: name, .. }
            | Self::Triggered { status: name, .. }
            | Self::Immune { cause: name, .. }
            | Self::Applied { status: name, .. }
            | Self::Resisted { status: name, .. }
            | Self::Ended { status: name, .. }
            | Self::TeamChanged { stat: name, .. }
            | Self::Rolled { name, .. }
            | Self::Changed { stat: name, .. } => is_name(name),
            Self::End { outcome: Outcome::Runaway(names), rounds } => {
                is_round(*rounds) && names.iter().all(|name| is_name(name))
            }
            Self::End { rounds, .. } => is_round(*rounds),
            Self::Turn { .. }
            | Self::Swapped { .. }
            | Self::Waited { .. }
            | Self::Resumed { .. }
            | Self::Redirected { .. }
            | Self::ExtraTurn { .. }
            | Self::Delayed { .. }
            | Self::Missed { .. }
            | Self::Passed { .. }
            | Self::Evaded { .. }
            | Self::Died { .. }
            | Self::Left { .. } => true,
        }
    }
}

/// What some damage did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DamageTaken {
    /// Who took it.
    pub target: FighterId,
    /// The ability or status that dealt it.
    pub cause: Name,
    /// The full amount, even past the target's shield and hp.
    pub damage: i64,
    /// The part that a shield took.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub absorbed: i64,
    /// The hp really removed.
    pub removed: i64,
    /// The units that died.
    pub kills: i64,
    /// The units that remain.
    pub count: i64,
    /// The hp that remain.
    pub hp: i64,
}

/// What each step of a damage rule added to a strike. The parts add up to its damage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Breakdown {
    /// The stack's attack, or its formula with no roll or multiplier.
    #[serde(skip_serializing_if = "is_zero")]
    pub base: i64,
    /// The roll.
    #[serde(skip_serializing_if = "is_zero")]
    pub roll: i64,
    /// The attacker's multiplier, with its statuses.
    #[serde(skip_serializing_if = "is_zero")]
    pub multiplier: i64,
    /// The strike's power.
    #[serde(skip_serializing_if = "is_zero")]
    pub power: i64,
    /// `Dealt` and `Taken` modifiers.
    #[serde(skip_serializing_if = "is_zero")]
    pub tags: i64,
    /// A critical hit.
    #[serde(skip_serializing_if = "is_zero")]
    pub critical: i64,
    /// The target's defense; under `Heroes3`, attack against defense.
    #[serde(skip_serializing_if = "is_zero")]
    pub defense: i64,
    /// What the rule's least damage added.
    #[serde(skip_serializing_if = "is_zero")]
    pub minimum: i64,
    /// What another system made of the [`crate::battle::PendingDamage`].
    #[serde(skip_serializing_if = "is_zero")]
    pub adjustment: i64,
}

fn is_zero(number: &i64) -> bool {
    *number == 0
}

impl Breakdown {
    /// The parts by name, in the order in which they apply.
    pub fn all(&self) -> [(&'static str, i64); 9] {
        let Self { base, roll, multiplier, power, tags, critical, defense, minimum, adjustment } = *self;
        [
            ("base", base),
            ("roll", roll),
            ("multiplier", multiplier),
            ("power", power),
            ("tags", tags),
            ("critical", critical),
            ("defense", defense),
            ("minimum", minimum),
            ("adjustment", adjustment),
        ]
    }
}

/// How a battle ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// Only this side has fighters left.
    Win(Side),
    /// Neither has.
    Draw,
    /// Both have, after `max_rounds`.
    Timeout,
    /// These statuses or abilities set one another off past a limit or, with none, a timeline was too fast. The scenario is at fault.
    Runaway(Vec<Name>),
}

/// The error of a battle that ended in [`Outcome::Runaway`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Runaway(pub Vec<Name>);

impl fmt::Display for Runaway {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() {
            return write!(
                f,
                "the timeline's rounds hold too many turns (the limit is {} in a battle, beyond {} a round for each \
                 fighter); raise its `pace`, or keep speeds lower",
                limits::SURPLUS_TURNS,
                limits::TURNS_FOR_EACH_FIGHTER
            );
        }
        write!(
            f,
            "effects of \"{}\" repeat in a loop (the limit is {} effects in a loop, {} in a turn, and {} extra turns, \
             hastenings and revivals in a round); give a trigger `per_round` or `when`, or an ability `requires` or \
             `charges`",
            self.0.join("\", \""),
            limits::CHAIN,
            limits::TURN_EFFECTS,
            limits::REPEATS
        )
    }
}

impl Outcome {
    /// An error if the battle was stopped.
    pub fn finished(&self) -> Result<(), Runaway> {
        if let Self::Runaway(causes) = self { Err(Runaway(causes.clone())) } else { Ok(()) }
    }
}
