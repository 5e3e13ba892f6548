//! A rough look at a roster under `Greedy`, which may make far more of a creature than `Classic` does.

use super::{Roster, Verdict};
use crate::{
    balance::{Batch, Error, Mean, Watch, statistics::errors_to_stand_out},
    rules::{Ai, Name},
};
use serde::Serialize;

/// It plays this part of a batch's battles, and at most so many.
const PARTS: u64 = 80;
const MOST_BATTLES: u64 = 1_500;
/// With fewer battles than this for each creature, it could tell nothing.
const FEWEST_BATTLES: u64 = 100;
/// A smaller gap between two AIs' scores is not worth a word.
const LEAST_GAP: f64 = 0.1;

/// A creature that is out under `Greedy`, and scores far from what it does under the AI that rated it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Disagreement {
    /// Its name.
    pub name: Name,
    /// Its score under `Greedy`.
    pub score: Mean,
}

impl Roster {
    /// The highest score first. `None` if the roster's own AI searches, or the batch is too small.
    pub(super) fn ask_greedy(
        &self,
        scores: &[Mean],
        batch: &Batch,
        watch: &Watch,
    ) -> Result<Option<Vec<Disagreement>>, Error> {
        let runs = self.whole_cycles((batch.runs / PARTS).min(MOST_BATTLES));
        let is_too_few = runs * 2 * (self.team_size as u64) < FEWEST_BATTLES * self.len() as u64;
        if self.setup.searching_ai().is_some() || is_too_few || runs > 2 * MOST_BATTLES {
            return Ok(None);
        }
        watch.plan(runs);
        let greedy = Self { setup: self.setup.clone().played_by(Ai::Greedy), ..self.clone() };
        let others = match greedy.scores(&Batch { runs, ..batch.for_stage(u64::MAX) }, watch) {
            // A loop that only `Greedy` walks into does not spoil the rest.
            Err(Error::Input(_)) => return Ok(None),
            others => others?,
        };
        let errors = errors_to_stand_out(self.len());
        let mut found = Vec::new();
        for (creature, (own, score)) in scores.iter().zip(others).enumerate() {
            let is_far = (score.mean - own.mean).abs() >= LEAST_GAP && score.differs_from(own, errors);
            if is_far && Verdict::of(score, self.len()) != Verdict::Fair {
                found.push(Disagreement { name: self.name(creature), score });
            }
        }
        found.sort_by(|a, b| b.score.mean.total_cmp(&a.score.mean));
        Ok(Some(found))
    }
}
