//! The components that each system asks for. A phase that needs one more does not compile until it is added here.

use super::entities::{Lookup, LookupMut};
use crate::rules::{
    Abilities, Attack, CustomStats, Defense, Fighter, Health, Luck, Multiplier, Place, Profile, Rank, Roll, Speed,
    Statuses, with_fighter_components,
};
use bevy::{ecs::system::SystemParam, prelude::*};

/// Declares a system parameter with one query for each component that it writes or reads.
macro_rules! fighter_queries {
    (
        $(#[$doc:meta])* $name:ident
        writes [$($writer:ident: $written:ident),*]
        reads [$($reader:ident: $read:ident),*]
    ) => {
        $(#[$doc])*
        #[derive(SystemParam)]
        pub(super) struct $name<'w, 's> {
            $(pub $writer: Query<'w, 's, &'static mut $written, With<Fighter>>,)*
            $(pub $reader: Query<'w, 's, &'static $read, With<Fighter>>,)*
        }

        $(fighter_queries!(@lookup $name $writer $written);)*
        $(fighter_queries!(@lookup $name $reader $read);)*
        $(impl LookupMut<$written> for $name<'_, '_> {
            fn lookup_mut(&mut self, entity: Entity) -> Option<&mut $written> {
                self.$writer.get_mut(entity).ok().map(Mut::into_inner)
            }
        })*
    };
    (@lookup $name:ident $query:ident $component:ident) => {
        impl Lookup<$component> for $name<'_, '_> {
            fn lookup(&self, entity: Entity) -> Option<&$component> {
                self.$query.get(entity).ok()
            }
        }
    };
}

fighter_queries! {
    /// Timers and cooldowns run down, and a status that ends may resize its bearer. Waves arrive.
    TurnQueries
    writes [place: Place, rank: Rank, health: Health, statuses: Statuses, abilities: Abilities]
    reads [
        profile: Profile, attack: Attack, defense: Defense, speed: Speed,
        multiplier: Multiplier, roll: Roll, luck: Luck, stats: CustomStats
    ]
}

fighter_queries! {
    /// Abilities and triggers spend their uses, costs are paid, and the bench comes on.
    TargetQueries
    writes [
        place: Place, rank: Rank, health: Health, attack: Attack, defense: Defense, speed: Speed,
        multiplier: Multiplier, roll: Roll, luck: Luck, stats: CustomStats, statuses: Statuses, abilities: Abilities
    ]
    reads [profile: Profile]
}

fighter_queries! {
    /// A damage rule may read any stat.
    StatQueries
    writes []
    reads [
        profile: Profile, place: Place, rank: Rank, health: Health, attack: Attack, defense: Defense, speed: Speed,
        multiplier: Multiplier, roll: Roll, luck: Luck, stats: CustomStats, statuses: Statuses
    ]
}

fighter_queries! {
    /// An effect may change any stat, status or place.
    EffectQueries
    writes [
        place: Place, rank: Rank, health: Health, attack: Attack, defense: Defense, speed: Speed,
        multiplier: Multiplier, roll: Roll, luck: Luck, stats: CustomStats, statuses: Statuses
    ]
    reads [profile: Profile]
}

fighter_queries! {
    /// Triggers are found in statuses, and the killed leave the line.
    TriggerQueries
    writes [place: Place, rank: Rank, health: Health]
    reads [
        profile: Profile, attack: Attack, defense: Defense, speed: Speed,
        multiplier: Multiplier, roll: Roll, luck: Luck, stats: CustomStats, statuses: Statuses
    ]
}

macro_rules! whole_fighters {
    ($($field:ident: $component:ident,)*) => {
        fighter_queries! {
            /// For copying whole fighters.
            WholeQueries
            writes []
            reads [$($field: $component),*]
        }
    };
}

with_fighter_components!(whole_fighters);
