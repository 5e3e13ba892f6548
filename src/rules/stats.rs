//! Reading a fighter's stats, before and after modifiers.

use super::{
    Attack, BattleRef, CustomStats, Defense, Fixed, Health, Luck, Multiplier, Questions, ReadStats, Roll, Slot, Speed,
    Stat, StatusBits, Statuses,
};

/// The components that hold one fighter's stats, looked up once for many readings.
#[derive(Clone, Copy)]
pub(crate) struct Stats<'a> {
    pub slot: Slot,
    /// Those of its statuses.
    pub bits: StatusBits,
    pub health: &'a Health,
    attack: &'a Attack,
    defense: &'a Defense,
    speed: &'a Speed,
    multiplier: &'a Multiplier,
    roll: &'a Roll,
    luck: &'a Luck,
    custom: &'a CustomStats,
}

impl<'a> Stats<'a> {
    #[inline(always)]
    pub fn of<R: ReadStats + ?Sized>(fighters: &'a R, slot: Slot) -> Self {
        let statuses: &Statuses = fighters.read(slot);
        Self {
            slot,
            bits: if R::FEATURES.has_effects() { statuses.bits } else { StatusBits::NONE },
            health: fighters.read(slot),
            attack: fighters.read(slot),
            defense: fighters.read(slot),
            speed: fighters.read(slot),
            multiplier: fighters.read(slot),
            roll: fighters.read(slot),
            luck: fighters.read(slot),
            custom: fighters.read(slot),
        }
    }

    /// The same, as if it had no statuses.
    #[inline(always)]
    pub fn unmodified(self) -> Self {
        Self { bits: StatusBits::NONE, ..self }
    }

    /// What the components hold.
    #[inline(always)]
    pub fn stored(&self, stat: Stat) -> Fixed {
        match stat {
            Stat::Health => self.health.base,
            Stat::Attack => self.attack.0,
            Stat::Defense => self.defense.0,
            Stat::Speed => self.speed.0,
            Stat::Multiplier => self.multiplier.0,
            Stat::RollMin => Fixed::whole(self.roll.min.into()).plus(self.custom.roll_fractions[0]),
            Stat::RollMax => Fixed::whole(self.roll.max.into()).plus(self.custom.roll_fractions[1]),
            Stat::Evasion => self.luck.evasion,
            Stat::CritChance => self.luck.crit_chance,
            Stat::CritMultiplier => self.luck.crit_multiplier,
            Stat::Custom(index) => self.custom.get(index),
        }
    }
}

impl<'a, R: ReadStats> BattleRef<'a, R> {
    #[inline(always)]
    pub fn stats(&self, slot: Slot) -> Stats<'a> {
        Stats::of(self.fighters, slot)
    }

    /// A stat before modifiers.
    #[inline(always)]
    pub fn base_stat(&self, slot: Slot, stat: Stat) -> Fixed {
        Self::base(&self.stats(slot), stat)
    }

    #[inline(always)]
    fn base(stats: &Stats, stat: Stat) -> Fixed {
        if R::IS_OPEN { stat.clamp(stats.stored(stat)) } else { stats.stored(stat) }
    }

    /// A stat's effective value, before those that count in whole numbers are floored.
    #[inline(always)]
    pub fn stat(&self, slot: Slot, stat: Stat) -> Fixed {
        self.effective(&self.stats(slot), stat)
    }

    /// The same, of a fighter that has been looked up.
    #[inline(always)]
    pub fn effective(&self, stats: &Stats, stat: Stat) -> Fixed {
        let base = Self::base(stats, stat);
        if !stats.bits.has(StatusBits::stat(stat)) {
            return base;
        }
        std::hint::cold_path();
        self.modified(stats.slot, stat, base)
    }

    /// One unit's lowest and highest roll. The lowest never passes the highest.
    #[inline(always)]
    pub fn roll_range(&self, stats: &Stats) -> (i64, i64) {
        let is_modified = stats.bits.has(StatusBits::stat(Stat::RollMin) | StatusBits::stat(Stat::RollMax));
        let [least, most] = if is_modified || R::IS_OPEN {
            std::hint::cold_path();
            [self.effective(stats, Stat::RollMin).floor(), self.effective(stats, Stat::RollMax).floor()]
        } else {
            [stats.roll.min.into(), stats.roll.max.into()]
        };
        (if self.has_effects() { least.min(most) } else { least }, most)
    }
}
