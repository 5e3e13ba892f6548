//! The order of a round's turns, from which the dead drop out at no cost to the living.

use super::{FighterId, Fixed, Slot};

/// A fighter's place in the order of turns.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub speed: Fixed,
    pub id: FighterId,
    pub slot: Slot,
}

/// A fighter's neighbours. One that is not in the queue is its own.
#[derive(Clone, Copy, Debug)]
struct Link {
    next: u32,
    previous: u32,
    id: FighterId,
}

/// A ring of links. Link 0 is the start and end of the round, and the rest go by slot.
#[derive(Clone, Debug, Default)]
pub(crate) struct Queue {
    links: Vec<Link>,
    /// The link of the last turn that began.
    at: u32,
}

impl Queue {
    /// Queues these of a roster's `slots`, as a round that is over.
    #[inline]
    pub fn fill(&mut self, order: &[Place], slots: usize) {
        self.links.clear();
        self.links.extend((0..=slots as u32).map(|own| Link { next: own, previous: own, id: FighterId(0) }));
        self.at = 0;
        for place in order {
            let own = place.slot.0 + 1;
            self.links[own as usize] = Link { next: 0, previous: self.at, id: place.id };
            (self.links[self.at as usize].next, self.at) = (own, own);
        }
    }

    /// Starts a round.
    #[inline(always)]
    pub fn rewind(&mut self) {
        self.at = 0;
    }

    /// The next to act in this round.
    #[inline(always)]
    pub fn advance(&mut self) -> Option<Slot> {
        let next = self.links.get(self.at as usize)?.next;
        let slot = Slot(next.checked_sub(1)?);
        self.at = next;
        Some(slot)
    }

    #[inline(always)]
    pub fn remove(&mut self, slot: Slot) {
        if let Some(&Link { next, previous, .. }) = self.links.get(slot.index() + 1) {
            self.links[previous as usize].next = next;
            self.links[next as usize].previous = previous;
        }
    }

    /// Those who have yet to act in this round.
    pub fn upcoming(&self) -> impl Iterator<Item = (Slot, FighterId)> + '_ {
        let next = |&own: &u32| self.links.get(own as usize).map(|link| link.next).filter(|&next| next > 0);
        std::iter::successors(next(&self.at), next).map(|own| (Slot(own - 1), self.links[own as usize].id))
    }

    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        self.links.clone_from(&other.links);
        self.at = other.at;
    }
}
