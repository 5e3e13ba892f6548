//! How the battles of one or more batches ended.

use super::{Rate, Summary};
use std::ops::Add;

/// Counts of outcomes, which can be added up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Outcomes {
    wins: [u64; 2],
    draws: u64,
    timeouts: u64,
    /// Whether one battle stands for all.
    is_certain: bool,
}

impl Outcomes {
    pub fn runs(&self) -> u64 {
        self.wins[0] + self.wins[1] + self.draws + self.timeouts
    }

    /// The first team's.
    pub fn win_rate(&self) -> Rate {
        Rate::new(self.wins[0], self.runs(), self.is_certain)
    }

    pub fn draw_rate(&self) -> f64 {
        self.draws as f64 / self.runs() as f64
    }

    pub fn timeout_rate(&self) -> f64 {
        self.timeouts as f64 / self.runs() as f64
    }

    /// The same from the second team's side.
    pub fn mirrored(self) -> Self {
        Self { wins: [self.wins[1], self.wins[0]], ..self }
    }
}

impl From<&Summary> for Outcomes {
    fn from(summary: &Summary) -> Self {
        Self { wins: summary.wins, draws: summary.draws, timeouts: summary.timeouts, is_certain: summary.deterministic }
    }
}

impl Add for Outcomes {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            wins: [self.wins[0] + other.wins[0], self.wins[1] + other.wins[1]],
            draws: self.draws + other.draws,
            timeouts: self.timeouts + other.timeouts,
            is_certain: self.is_certain && other.is_certain,
        }
    }
}
