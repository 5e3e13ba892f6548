//! `Together`: effects that land as one blow, while the reactions to them are held back.

use super::AppliedDamage;
use crate::rules::{
    BattleMut, Chance, Sink, Slot, Storage, Wide, WritePlace, clone_in_place,
    scheduler::{EffectFrame, Work},
};

/// What is held back until the outermost `Together` has landed.
#[derive(Debug, Default)]
pub(crate) struct Held {
    /// How many are under way, one inside another.
    depth: u32,
    hits: Vec<AppliedDamage>,
    /// Each strike's `then`, with its named values as they were.
    sequels: Vec<(EffectFrame, Vec<Wide>)>,
}

clone_in_place!(Held { depth, sequels } lists { hits });

impl Held {
    #[inline(always)]
    pub fn is_holding(&self) -> bool {
        self.depth > 0
    }

    pub fn add_hit(&mut self, damage: AppliedDamage) {
        self.hits.push(damage);
    }

    /// Whether a fighter has been killed, and stays in its line for now.
    pub fn has_killed(&self, slot: Slot) -> bool {
        self.hits.iter().any(|hit| hit.is_fatal && hit.target == slot)
    }
}

impl<R: Storage, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    /// Holds reactions back, until the effects that run next have landed. `depth` is theirs.
    pub(super) fn begin_together(&mut self, depth: u32) {
        self.scheduler.held.depth += 1;
        self.scheduler.pending.push(Work::Release { depth });
    }

    /// Queues the `then` of a strike, to follow the reactions to it.
    #[inline(never)]
    pub(super) fn queue_sequel(&mut self, frame: EffectFrame) {
        if self.scheduler.held.is_holding() {
            let values = self.scheduler.values.get(frame.scope.first_value as usize..).unwrap_or_default().to_vec();
            self.scheduler.held.sequels.push((frame, values));
        } else {
            self.queue(&frame);
        }
    }
}

impl<R: WritePlace, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    /// Ends a `Together`. After the outermost come the reactions in the order of the hits, the deaths and each `then`.
    pub(super) fn release(&mut self, depth: u32) {
        self.scheduler.held.depth -= 1;
        if self.scheduler.held.is_holding() {
            return;
        }
        self.scheduler.chain.depth = depth;
        // The last to be queued is the first to resolve.
        while let Some((mut frame, values)) = self.scheduler.held.sequels.pop() {
            frame.scope.first_value = self.make_room_for_values(values.len() as u32);
            self.scheduler.values[frame.scope.first_value as usize..].copy_from_slice(&values);
            self.queue(&frame);
        }
        let mut hits = std::mem::take(&mut self.scheduler.held.hits);
        hits.iter().for_each(|&hit| self.queue_death_if_fatal(hit));
        hits.drain(..).rev().for_each(|hit| self.queue_answers(&hit));
        self.scheduler.held.hits = hits;
    }
}
