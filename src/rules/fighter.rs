//! The list of a fighter's components, and all that follows from it.

use super::{
    Abilities, Attack, CustomStats, Defense, FighterId, Fixed, Health, Luck, Multiplier, Name, Place, Profile, Rank,
    Read, Roll, Side, Slot, Speed, Stat, Stats, Statuses, WriteStats,
};
use bevy::ecs::{bundle::Bundle, component::Component};

/// Calls a macro with every component of a fighter but [`Fighter`] itself. A new component is added here.
macro_rules! with_fighter_components {
    ($callback:ident) => {
        $callback! {
            profile: Profile,
            place: Place,
            rank: Rank,
            health: Health,
            attack: Attack,
            defense: Defense,
            speed: Speed,
            multiplier: Multiplier,
            roll: Roll,
            luck: Luck,
            stats: CustomStats,
            abilities: Abilities,
            statuses: Statuses,
        }
    };
}

pub(crate) use with_fighter_components;

/// A component that every [`FighterBundle`] has.
pub(crate) trait FighterComponent {
    fn of(bundle: &FighterBundle) -> &Self;
    fn of_mut(bundle: &mut FighterBundle) -> &mut Self;
}

macro_rules! declare_fighter {
    ($($field:ident: $component:ident,)*) => {
        /// Marks an entity as a fighter. Every other component of [`FighterBundle`] has a default.
        #[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[component(immutable)]
        #[require($($component),*)]
        pub struct Fighter {
            /// A fighter that joins with an id already in use gets the next one never used.
            pub id: FighterId,
            /// Its team.
            pub side: Side,
        }

        /// Every component of a fighter.
        #[derive(Bundle, Clone, Debug, Default)]
        pub struct FighterBundle {
            /// Its id and its team.
            pub fighter: Fighter,
            $(
                #[doc = concat!("Its [`", stringify!($component), "`].")]
                pub $field: $component,
            )*
        }

        /// Storage in which every component can be read.
        pub(crate) trait ReadAll: $(Read<$component> +)* {}

        impl<R: ?Sized $(+ Read<$component>)*> ReadAll for R {}

        impl FighterBundle {
            /// Becomes a copy of a stored fighter, with its stats in range, reusing its own memory.
            #[inline]
            pub(crate) fn copy_from<R: ReadAll + ?Sized>(&mut self, fighters: &R, slot: Slot) {
                self.fighter = fighters.identity(slot.index());
                $(self.$field.clone_from(fighters.read(slot));)*
                if R::IS_OPEN {
                    Stat::BUILT_IN.into_iter().for_each(|(_, stat)| self.set_base_stat(stat, self.base_stat(stat)));
                }
            }
        }

        $(impl FighterComponent for $component {
            #[inline(always)]
            fn of(bundle: &FighterBundle) -> &Self {
                &bundle.$field
            }

            #[inline(always)]
            fn of_mut(bundle: &mut FighterBundle) -> &mut Self {
                &mut bundle.$field
            }
        })*
    };
}

with_fighter_components!(declare_fighter);

impl FighterBundle {
    /// A copy of a stored fighter.
    pub(crate) fn copy_of(fighters: &impl ReadAll, slot: Slot) -> Self {
        let mut copy = Self::default();
        copy.copy_from(fighters, slot);
        copy
    }

    /// Its name, or `Monster` and its id if it has none.
    pub fn name(&self) -> Name {
        self.profile.name(self.fighter.id)
    }

    /// A stat before modifiers.
    pub(crate) fn base_stat(&self, stat: Stat) -> Fixed {
        Stats::of(std::slice::from_ref(self), Slot::default()).stored(stat)
    }

    pub(crate) fn set_base_stat(&mut self, stat: Stat, value: Fixed) {
        std::slice::from_mut(self).set_base_stat(Slot::default(), stat, value);
    }
}
