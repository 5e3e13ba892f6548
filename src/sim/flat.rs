//! Fighters in an array.

use crate::rules::{
    AddFighter, BattleRef, Build, Everything, Features, Fighter, FighterBundle, FighterComponent, Health, Read, Slot,
    Storage, Write,
};
use std::marker::PhantomData;

/// Fighters by slot, for one build of the rules.
#[derive(Debug)]
pub(crate) struct Flat<B = Everything> {
    /// The fighters, and after them any that an earlier battle has left, whose memory the summoned will take.
    bundles: Vec<FighterBundle>,
    len: usize,
    build: PhantomData<B>,
}

impl<B> Default for Flat<B> {
    fn default() -> Self {
        Self { bundles: Vec::new(), len: 0, build: PhantomData }
    }
}

impl Clone for Flat {
    fn clone(&self) -> Self {
        Self { bundles: self.bundles().to_vec(), ..*self }
    }
}

impl<B> Flat<B> {
    #[inline(always)]
    pub fn bundles(&self) -> &[FighterBundle] {
        &self.bundles[..self.len]
    }

    #[inline(always)]
    pub fn bundles_mut(&mut self) -> &mut [FighterBundle] {
        &mut self.bundles[..self.len]
    }

    /// Makes it hold so many fighters, who are to be overwritten.
    #[inline(always)]
    pub fn resize(&mut self, len: usize) {
        if len > self.bundles.len() {
            self.bundles.resize_with(len, FighterBundle::default);
        }
        self.len = len;
    }

    /// Takes the fighters out, for another build.
    #[inline(always)]
    pub fn take<Other>(&mut self) -> Flat<Other> {
        Flat { bundles: std::mem::take(&mut self.bundles), len: std::mem::take(&mut self.len), build: PhantomData }
    }
}

impl<B: Build> Storage for Flat<B> {
    const FEATURES: Features = B::FEATURES;

    #[inline(always)]
    fn len(&self) -> usize {
        self.len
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
    fn add(&mut self, template: &FighterBundle, fighter: Fighter, health: Health) {
        match self.bundles.get_mut(self.len) {
            Some(spare) => spare.copy_from(std::slice::from_ref(template), Slot::default()),
            None => self.bundles.push(template.clone()),
        }
        self.bundles[self.len].fighter = fighter;
        self.bundles[self.len].health = health;
        self.len += 1;
    }
}

impl<'a> BattleRef<'a, Flat> {
    /// All of a fighter's components.
    pub fn fighter(&self, slot: Slot) -> &'a FighterBundle {
        &self.fighters.bundles[slot.index()]
    }
}
