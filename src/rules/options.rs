//! The plain choices that a file makes, which the rules use as they are written.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};
use std::fmt;

/// Who gives a team's commands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Reflect)]
pub enum Control {
    /// The team's AI.
    #[default]
    Computer,
    /// Whoever calls [`crate::battle::command`].
    Player,
}

/// A way of choosing commands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Reflect)]
pub enum Ai {
    /// The first listed ability that would change something, else the basic attack.
    #[default]
    Classic,
    /// Any legal command.
    Random,
    /// The command that does best when the next few turns are played out.
    Greedy,
    /// The command that does best when the battle is played out further, and many more times.
    Lookahead,
}

impl Ai {
    /// Every AI by name.
    pub const ALL: [(&str, Self); 4] = [
        ("Classic", Self::Classic),
        ("Random", Self::Random),
        ("Greedy", Self::Greedy),
        ("Lookahead", Self::Lookahead),
    ];

    /// Whether it tries commands on copies of the battle.
    #[inline(always)]
    pub fn searches(self) -> bool {
        matches!(self, Self::Greedy | Self::Lookahead)
    }
}

impl fmt::Display for Ai {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::ALL[*self as usize].0)
    }
}

/// Who goes first at equal speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Reflect)]
pub enum Ties {
    /// The lower id.
    LowestId,
    /// Any, anew in each round.
    Random,
}

/// The order in which targets are taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Reflect)]
pub enum Preference {
    /// The least hp first.
    #[default]
    LowestHp,
    /// The most hp first.
    HighestHp,
    /// From the front of the line.
    First,
    /// From its back.
    Last,
    /// In any order.
    Random,
    /// The most hp missing first.
    MostWounded,
}

/// Where in its team's line a summoned fighter stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Reflect)]
pub enum SummonPlace {
    /// Behind everyone.
    #[default]
    Back,
    /// In front of everyone.
    Front,
    /// Just in front of its summoner, or where that fell.
    Here,
}

/// The moments at which a trigger can fire.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Reflect)]
pub enum TriggerEvent {
    /// The battle opens.
    #[default]
    BattleStart,
    /// A round's order has been fixed.
    RoundStart,
    /// A fighter's turn begins.
    TurnStart,
    /// It has acted.
    TurnEnd,
    /// Its strike has landed.
    AfterStriking,
    /// A strike has landed on it.
    WhenStruck,
    /// It has lost hp.
    WhenDamaged,
    /// It has killed a whole stack.
    Kill,
    /// It has died.
    Death,
    /// The round's last turn is over.
    RoundEnd,
    /// It has come on, after the battle has opened.
    Arrived,
    /// A foe's ability that has a `count` is about to land on it.
    Targeted,
    /// A strike or a `Hurt` is about to land on it.
    BeforeDamage,
    /// It is at 0 hp, and can still be saved.
    Dying,
    /// It has evaded, or been missed.
    Missed,
    /// It has gained hp.
    Healed,
}

impl TriggerEvent {
    /// Those that are one fighter's own, which others can answer too.
    pub(crate) const OF_ONE_FIGHTER: [Self; 13] = [
        Self::TurnStart,
        Self::TurnEnd,
        Self::AfterStriking,
        Self::WhenStruck,
        Self::WhenDamaged,
        Self::Kill,
        Self::Death,
        Self::Arrived,
        Self::Targeted,
        Self::BeforeDamage,
        Self::Dying,
        Self::Missed,
        Self::Healed,
    ];

    /// Whether an effect can bring the moment about, so that triggers on it can set one another off.
    pub(crate) fn is_reaction(self) -> bool {
        !matches!(self, Self::BattleStart | Self::RoundStart | Self::RoundEnd | Self::TurnStart | Self::TurnEnd)
    }

    /// Whether it comes before something that its triggers can change.
    pub(crate) fn can_be_intercepted(self) -> bool {
        matches!(self, Self::Targeted | Self::BeforeDamage | Self::Dying)
    }

    /// Whether it has someone at its other end.
    pub(crate) fn has_other(self) -> bool {
        self.is_reaction() && self != Self::Arrived
    }

    /// Whether it comes of a foe's ability or of damage, so that there may be a strike to ask about.
    pub(crate) fn has_strike(self) -> bool {
        self.has_other() && self != Self::Healed
    }

    /// Whether it comes of damage.
    pub(crate) fn has_damage(self) -> bool {
        self.has_strike() && !matches!(self, Self::Targeted | Self::Missed)
    }
}

/// Whose event a trigger answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Reflect)]
pub enum EventOwner {
    /// Its bearer's.
    Me,
    /// That of another on its bearer's team.
    Allies,
    /// That of one on the other team.
    Foes,
}
