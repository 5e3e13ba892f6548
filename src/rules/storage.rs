//! How the rules reach fighters, wherever they are stored. Each phase asks only for the components that it uses.

use super::{
    Abilities, Attack, CustomStats, Defense, Features, Fighter, FighterBundle, FighterComponent, Fixed, Health, Luck,
    Multiplier, Place, Profile, Rank, ReadAll, Roll, Slot, Speed, Stat, Statuses,
};

/// Every fighter that has been in a battle, the dead included, by slot.
pub(crate) trait Storage {
    /// What the battles in it may use.
    const FEATURES: Features = Features::ALL;
    /// Whether another game's systems may have written anything into its stats.
    const IS_OPEN: bool = false;

    fn len(&self) -> usize;
    /// The id and side of the fighter at an index, which never change.
    fn identity(&self, index: usize) -> Fighter;
}

/// Storage in which a component can be read.
pub(crate) trait Read<C>: Storage {
    fn read(&self, slot: Slot) -> &C;
}

/// Storage in which a component can be changed.
pub(crate) trait Write<C>: Read<C> {
    fn write(&mut self, slot: Slot) -> &mut C;
}

/// Storage that can take one more fighter, in the next slot.
pub(crate) trait AddFighter: Storage {
    /// Adds a copy of `template`, but for who it is and its health.
    fn add(&mut self, template: &FighterBundle, fighter: Fighter, health: Health);

    /// Hears that one of the dead lives again.
    fn bring_back(&mut self, _slot: Slot) {}
}

/// Declares a trait that stands for several others.
macro_rules! bundle_of_traits {
    ($(#[$doc:meta])* trait $name:ident: $($part:path),* { $($methods:tt)* }) => {
        $(#[$doc])*
        pub(crate) trait $name: $($part +)* { $($methods)* }

        impl<R: ?Sized $(+ $part)*> $name for R {}
    };
}

bundle_of_traits! {
    /// Storage in which all that a formula can ask of a fighter can be read.
    trait ReadStats:
        Read<Health>, Read<Attack>, Read<Defense>, Read<Speed>, Read<Multiplier>, Read<Roll>, Read<Luck>,
        Read<CustomStats>, Read<Statuses>, Read<Profile>, Read<Place>, Read<Rank>
    {}
}

bundle_of_traits! {
    /// Storage in which every stat can be changed.
    trait WriteStats:
        Write<Health>, Write<Attack>, Write<Defense>, Write<Speed>, Write<Multiplier>, Write<Roll>, Write<Luck>,
        Write<CustomStats>
    {
        /// Sets a base value, clamped to the stat's range.
        fn set_base_stat(&mut self, slot: Slot, stat: Stat, value: Fixed) {
            let value = stat.clamp(value);
            match stat {
                Stat::Health => Write::<Health>::write(self, slot).base = value,
                Stat::Attack => Write::<Attack>::write(self, slot).0 = value,
                Stat::Defense => Write::<Defense>::write(self, slot).0 = value,
                Stat::Speed => Write::<Speed>::write(self, slot).0 = value,
                Stat::Multiplier => Write::<Multiplier>::write(self, slot).0 = value,
                Stat::RollMin => {
                    Write::<Roll>::write(self, slot).min = value.floor() as u32;
                    Write::<CustomStats>::write(self, slot).roll_fractions[0] = value.fraction();
                }
                Stat::RollMax => {
                    Write::<Roll>::write(self, slot).max = value.floor() as u32;
                    Write::<CustomStats>::write(self, slot).roll_fractions[1] = value.fraction();
                }
                Stat::Evasion => Write::<Luck>::write(self, slot).evasion = value,
                Stat::CritChance => Write::<Luck>::write(self, slot).crit_chance = value,
                Stat::CritMultiplier => Write::<Luck>::write(self, slot).crit_multiplier = value,
                Stat::Custom(index) => Write::<CustomStats>::write(self, slot).set(index, value),
            }
        }
    }
}

bundle_of_traits! {
    /// Storage in which fighters can be hurt and moved.
    trait WritePlace: ReadStats, Write<Health>, Write<Place>, Write<Rank> {}
}

bundle_of_traits! {
    /// Storage in which all of a fighter but its profile can be changed.
    trait WriteAll: ReadAll, WritePlace, WriteStats, Write<Statuses>, Write<Abilities> {}
}

impl Storage for [FighterBundle] {
    fn len(&self) -> usize {
        <[_]>::len(self)
    }

    fn identity(&self, index: usize) -> Fighter {
        self[index].fighter
    }
}

impl<C: FighterComponent> Read<C> for [FighterBundle] {
    fn read(&self, slot: Slot) -> &C {
        C::of(&self[slot.index()])
    }
}

impl<C: FighterComponent> Write<C> for [FighterBundle] {
    fn write(&mut self, slot: Slot) -> &mut C {
        C::of_mut(&mut self[slot.index()])
    }
}
