//! One team's order on screen, as the animation has shown it so far.

use crate::rules::FighterId;

/// Who stands where. A crowd is left with holes until their room is needed, or each death would move all of it.
#[derive(Default)]
pub(super) struct Line {
    places: Vec<Option<FighterId>>,
    /// The most places that it has needed.
    pub capacity: usize,
}

impl Line {
    /// Each fighter with its place, from the front.
    pub fn iter(&self) -> impl Iterator<Item = (usize, FighterId)> {
        self.places.iter().enumerate().filter_map(|(place, &fighter)| Some((place, fighter?)))
    }

    pub fn close(&mut self) {
        self.places.retain(Option::is_some);
    }

    pub fn remove(&mut self, fighter: FighterId) {
        if let Some(place) = self.places.iter_mut().find(|place| **place == Some(fighter)) {
            *place = None;
        }
    }

    /// Two fighters trade places, of whom either may be elsewhere.
    pub fn swap(&mut self, one: FighterId, other: FighterId) {
        for fighter in self.places.iter_mut().flatten() {
            if *fighter == one || *fighter == other {
                *fighter = if *fighter == one { other } else { one };
            }
        }
    }

    /// Puts a fighter in front of another, or else at the back.
    pub fn insert(&mut self, fighter: FighterId, before: Option<FighterId>) {
        if self.places.len() >= self.capacity {
            self.close();
        }
        let place = before.and_then(|before| self.places.iter().position(|&place| place == Some(before)));
        self.places.insert(place.unwrap_or(self.places.len()), Some(fighter));
        self.capacity = self.capacity.max(self.places.len());
    }

    /// Takes on a whole order, unless it has it.
    pub fn take_order(&mut self, order: &[FighterId]) {
        if !self.iter().map(|(_, fighter)| fighter).eq(order.iter().copied()) {
            self.places = order.iter().copied().map(Some).collect();
            self.capacity = self.capacity.max(order.len());
        }
    }
}
