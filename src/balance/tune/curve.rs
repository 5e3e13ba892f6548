//! The rates or means that are known so far along an axis.

use super::trial::Trial;
use std::collections::{BTreeMap, BTreeSet};

/// Trials by the index of their value on the axis, and the result that is sought.
#[derive(Clone)]
pub(super) struct Curve {
    goal: f64,
    pub points: BTreeMap<usize, Trial>,
}

impl Curve {
    pub fn new(goal: f64) -> Self {
        Self { goal, points: BTreeMap::new() }
    }

    pub fn has(&self, index: usize) -> bool {
        self.points.contains_key(&index)
    }

    pub fn result(&self, index: usize) -> f64 {
        self.points[&index].mean().mean
    }

    pub fn margin(&self, index: usize) -> f64 {
        self.points[&index].mean().margin()
    }

    /// How far a point is from the goal.
    pub fn miss(&self, index: usize) -> f64 {
        (self.result(index) - self.goal).abs()
    }

    /// The neighbouring points that lie either side of the goal.
    pub fn crossings(&self) -> Vec<[usize; 2]> {
        let indices: Vec<_> = self.points.keys().copied().collect();
        let is_below = |index| self.result(index) < self.goal;
        let pairs = indices.array_windows().copied();
        pairs.filter(|&[before, after]| is_below(before) != is_below(after)).collect()
    }

    /// The points, from the nearest to the goal. Of equally near ones, one beside a crossing says the most.
    pub fn nearest_first(&self) -> Vec<usize> {
        let beside_a_crossing: BTreeSet<_> = self.crossings().into_iter().flatten().collect();
        let mut indices: Vec<_> = self.points.keys().copied().collect();
        indices.sort_by_key(|index| !beside_a_crossing.contains(index));
        indices.sort_by(|&a, &b| self.miss(a).total_cmp(&self.miss(b)));
        indices
    }

    /// The points with the lowest and the highest result.
    pub fn extremes(&self) -> [usize; 2] {
        let by_result = |a: &usize, b: &usize| self.result(*a).total_cmp(&self.result(*b));
        let indices = || self.points.keys().copied();
        [indices().min_by(by_result), indices().max_by(by_result)].map(Option::unwrap_or_default)
    }

    /// The nearest point before an index.
    pub fn before(&self, index: usize) -> Option<usize> {
        self.points.range(..index).next_back().map(|(&before, _)| before)
    }

    /// The nearest point after an index.
    pub fn after(&self, index: usize) -> Option<usize> {
        self.points.range(index + 1..).next().map(|(&after, _)| after)
    }
}
