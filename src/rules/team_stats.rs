//! The stats that belong to a whole team, such as a shared pool of mana.

use super::{Fixed, Setup, Side, TeamStatId, clone_in_place};

/// Each team's values.
#[derive(Debug, Default, Hash)]
pub(crate) struct TeamStats {
    /// The first team's and the second's, by stat.
    values: Vec<[Fixed; 2]>,
}

clone_in_place!(TeamStats {} lists { values });

impl TeamStats {
    /// As they are when a battle starts.
    pub fn new(setup: &Setup) -> Self {
        let mut stats = Self { values: vec![[Fixed::ZERO; 2]; setup.definitions.team_stats.len()] };
        for side in Side::BOTH {
            for &(stat, value) in &setup.team(side).stats {
                stats.set(side, stat, value);
            }
        }
        stats
    }

    #[inline]
    pub fn get(&self, side: Side, stat: TeamStatId) -> Fixed {
        self.values.get(stat.0 as usize).map_or(Fixed::ZERO, |values| values[side.index()])
    }

    pub fn set(&mut self, side: Side, stat: TeamStatId, value: Fixed) {
        if let Some(values) = self.values.get_mut(stat.0 as usize) {
            values[side.index()] = value;
        }
    }
}
