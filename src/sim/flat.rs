//! Fighters in an array.

use crate::rules::{
    AddFighter, BattleRef, Build, Everything, Features, Fighter, FighterBundle, FighterComponent, Read, Slot, Storage,
    Write,
};
use std::marker::PhantomData;

/// Fighters by slot, for one build of the rules.
#[derive(Clone, Debug)]
pub(crate) struct Flat<B = Everything> {
    pub bundles: Vec<FighterBundle>,
    build: PhantomData<B>,
}

impl<B> Flat<B> {
    #[inline(always)]
    pub fn new(bundles: Vec<FighterBundle>) -> Self {
        Self { bundles, build: PhantomData }
    }
}

impl<B: Build> Storage for Flat<B> {
    const FEATURES: Features = B::FEATURES;

    #[inline(always)]
    fn len(&self) -> usize {
        self.bundles.len()
    }

    #[inline(always)]
    fn identity(&self, index: usize) -> Fighter {
        self.bundles[index].fighter
    }
}

impl<B: Build, C: FighterComponent> Read<C> for Flat<B> {
    #[inline(always)]
    fn read(&self, slot: Slot) -> &C {
        C::of(&self.bundles[slot.index()])
    }
}

impl<B: Build, C: FighterComponent> Write<C> for Flat<B> {
    #[inline(always)]
    fn write(&mut self, slot: Slot) -> &mut C {
        C::of_mut(&mut self.bundles[slot.index()])
    }
}

impl<B: Build> AddFighter for Flat<B> {
    fn add(&mut self, fighter: FighterBundle) {
        self.bundles.push(fighter);
    }
}

impl<'a> BattleRef<'a, Flat> {
    /// All of a fighter's components.
    pub fn fighter(&self, slot: Slot) -> &'a FighterBundle {
        &self.fighters.bundles[slot.index()]
    }
}
