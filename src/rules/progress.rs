//! Whether a long battle is getting anywhere. No rule reads this; the AIs stop searching where it is not.

use super::{BattleMut, Chance, ReadStats, Sink};

/// Shorter battles are not watched.
const FIRST_ROUND_WATCHED: u64 = 20;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Progress {
    /// The least hp that each team has had at the start of a round.
    lowest_hp: [i64; 2],
    /// For how many rounds neither has had less.
    pub stalled_rounds: u64,
}

impl Default for Progress {
    fn default() -> Self {
        Self { lowest_hp: [i64::MAX; 2], stalled_rounds: 0 }
    }
}

impl<R: ReadStats, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    #[inline(always)]
    pub(super) fn note_progress(&mut self) {
        if self.scheduler.round < FIRST_ROUND_WATCHED {
            return;
        }
        let mut hp = [0; 2];
        for &slot in self.lineup.rows.iter().flatten().chain(&self.lineup.off_field) {
            hp[slot.side().index()] += self.view().health(slot).hp();
        }
        let progress = &mut self.scheduler.progress;
        let lowest_hp = [0, 1].map(|side| hp[side].min(progress.lowest_hp[side]));
        let stalled_rounds = if lowest_hp == progress.lowest_hp { progress.stalled_rounds + 1 } else { 0 };
        *progress = Progress { lowest_hp, stalled_rounds };
    }
}
