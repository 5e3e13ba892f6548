//! How the battles of one or more batches ended.

use super::{Mean, Rate};
use std::ops::{Add, AddAssign};

/// Counts of outcomes, which can be added up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Outcomes {
    /// By [`super::tally::column_of`]: wins, losses, draws and timeouts.
    pub counts: [u64; 4],
    /// Whether one battle stands for all.
    pub is_certain: bool,
}

impl Outcomes {
    pub fn runs(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The first team's.
    pub fn win_rate(&self) -> Rate {
        Rate::new(self.counts[0], self.runs(), self.is_certain)
    }

    /// The first team's wins with half of the draws and timeouts, which is 50% between equals.
    pub fn score(&self) -> Mean {
        let [wins, losses, ..] = self.counts;
        let runs = self.runs();
        if runs == 0 {
            return Mean { mean: 0.5, low: 0.0, high: 1.0 };
        }
        let mean = (runs + wins - losses) as f64 / (2 * runs) as f64;
        let decided = Rate::new(wins, wins + losses, self.is_certain);
        let share = (wins + losses) as f64 / runs as f64;
        let margin = (decided.margin() * share).max(Rate::new(wins.max(losses), runs, self.is_certain).margin() / 2.0);
        Mean { mean, low: (mean - margin).max(0.0), high: (mean + margin).min(1.0) }
    }

    pub fn draw_rate(&self) -> f64 {
        self.counts[2] as f64 / self.runs().max(1) as f64
    }

    pub fn timeout_rate(&self) -> f64 {
        self.counts[3] as f64 / self.runs().max(1) as f64
    }

    /// The same from the second team's side.
    pub fn mirrored(mut self) -> Self {
        self.counts.swap(0, 1);
        self
    }
}

impl Add for Outcomes {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let counts = std::array::from_fn(|column| self.counts[column] + other.counts[column]);
        Self { counts, is_certain: self.is_certain && other.is_certain }
    }
}

impl AddAssign for Outcomes {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}
