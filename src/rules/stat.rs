//! The stats that modifiers, effects and formulas can name.

use super::{Fixed, TeamStatId, limits};

/// A number on a fighter that statuses can modify and effects can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stat {
    Health,
    Attack,
    Defense,
    Speed,
    Multiplier,
    RollMin,
    RollMax,
    Evasion,
    CritChance,
    CritMultiplier,
    Custom(u16),
}

impl Stat {
    /// The built-in stats by name.
    pub const BUILT_IN: [(&str, Self); 10] = [
        ("health", Self::Health),
        ("attack", Self::Attack),
        ("defense", Self::Defense),
        ("speed", Self::Speed),
        ("multiplier", Self::Multiplier),
        ("roll_min", Self::RollMin),
        ("roll_max", Self::RollMax),
        ("evasion", Self::Evasion),
        ("crit_chance", Self::CritChance),
        ("crit_multiplier", Self::CritMultiplier),
    ];

    const OTHER_SPELLINGS: [(&str, &str); 5] =
        [("hp", "health"), ("atk", "attack"), ("def", "defense"), ("defence", "defense"), ("spd", "speed")];

    /// The usual spelling of a word that may be a stat's short or British name.
    pub fn spelling(word: &str) -> &str {
        Self::OTHER_SPELLINGS.iter().find(|(other, _)| *other == word).map_or(word, |(_, usual)| usual)
    }

    /// A word in its usual spelling, and then in its others.
    pub fn spellings(usual: &str) -> Vec<String> {
        let others = Self::OTHER_SPELLINGS.iter().filter(|(_, of)| *of == usual).map(|(other, _)| *other);
        [usual].into_iter().chain(others).map(String::from).collect()
    }

    /// The least and the most that the stat can be.
    #[inline]
    pub fn range(self) -> (Fixed, Fixed) {
        let most = Fixed::whole(limits::STAT);
        match self {
            Self::Health => (Fixed::ONE, most),
            Self::Attack | Self::Defense | Self::Speed | Self::RollMin | Self::RollMax => (Fixed::ZERO, most),
            Self::Multiplier | Self::CritMultiplier => (Fixed::ZERO, Fixed::whole(limits::MULTIPLIER)),
            Self::Evasion | Self::CritChance => (Fixed::ZERO, Fixed::ONE),
            Self::Custom(_) => (Fixed::whole(-limits::STAT), most),
        }
    }

    #[inline]
    pub fn clamp(self, value: Fixed) -> Fixed {
        let (least, most) = self.range();
        Fixed(value.0.clamp(least.0, most.0))
    }

    /// The stat's place in [`Self::BUILT_IN`]; every custom stat shares the next one.
    #[inline]
    pub const fn ordinal(self) -> u32 {
        match self {
            Self::Health => 0,
            Self::Attack => 1,
            Self::Defense => 2,
            Self::Speed => 3,
            Self::Multiplier => 4,
            Self::RollMin => 5,
            Self::RollMax => 6,
            Self::Evasion => 7,
            Self::CritChance => 8,
            Self::CritMultiplier => 9,
            Self::Custom(_) => 10,
        }
    }
}

/// A fighter's stat, or one of its team's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AnyStat {
    Fighter(Stat),
    Team(TeamStatId),
}

impl AnyStat {
    /// A team's stat has the range of a custom one.
    #[inline]
    pub fn clamp(self, value: Fixed) -> Fixed {
        match self {
            Self::Fighter(stat) => stat.clamp(value),
            Self::Team(_) => Stat::Custom(0).clamp(value),
        }
    }
}
