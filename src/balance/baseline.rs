//! Saved results, and what has moved since.

use super::{Mean, Summary};
use crate::scenario::{Error, Origin, printable, write_atomically};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use std::{cmp::Reverse, path::Path};

const VERSION: u32 = 1;
/// A difference of this many standard errors is taken as real. Noise gives one in 370 comparisons.
const SIGNIFICANT: f64 = 3.0;
/// The same for a measure, of which there are several.
const SIGNIFICANT_MEASURE: f64 = 3.5;
/// Fewer battles may all give one reading by luck, so their measures are not compared.
const FEWEST_FOR_MEASURES: u64 = 30;

/// The outcomes of some scenarios, to compare later results with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Baseline {
    version: u32,
    scenarios: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Entry {
    file: String,
    teams: [String; 2],
    runs: u64,
    wins: [u64; 2],
    draws: u64,
    timeouts: u64,
    deterministic: bool,
    #[serde(default)]
    measures: IndexMap<String, Mean>,
}

/// How one scenario compares with the baseline.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Movement {
    /// The scenario's file.
    pub file: String,
    /// What became of it.
    #[serde(flatten)]
    pub shift: Shift,
}

/// What became of a scenario.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "change", rename_all = "snake_case")]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum Shift {
    /// Nothing, beyond noise.
    Same,
    /// The rate of this `outcome` went from `before` to `after`.
    Moved { outcome: String, before: f64, after: f64 },
    /// The mean of this `measure` did.
    #[serde(rename = "moved")]
    MeasureMoved { measure: String, before: f64, after: f64 },
    /// The baseline lacks it.
    New,
    /// Only the baseline has it.
    Missing,
}

impl Default for Baseline {
    fn default() -> Self {
        Self { version: VERSION, scenarios: Vec::new() }
    }
}

impl Baseline {
    /// Adds a scenario's results.
    pub fn add(&mut self, file: &Origin, summary: &Summary) {
        let &Summary { runs, wins, draws, timeouts, deterministic, .. } = summary;
        let file = file.to_string().replace('\\', "/");
        let teams = summary.teams.each_ref().map(ToString::to_string);
        let measures = summary.measures.iter().map(|(name, mean)| (name.to_string(), *mean)).collect();
        self.scenarios.push(Entry { file, teams, runs, wins, draws, timeouts, deterministic, measures });
    }

    /// Reads what [`Self::save`] wrote.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let origin = Origin::parse(path)?;
        let refuse = |why: String| Error::new(format!("{origin} is not a baseline from `fray sim --save`: {why}"));
        let baseline: Self = serde_json::from_str(&origin.read()?.text).map_err(|error| refuse(error.to_string()))?;
        if baseline.version != VERSION {
            return Err(refuse(format!("it has format version {}, and this Fray reads {VERSION}", baseline.version)));
        }
        let total = |entry: &Entry| {
            [entry.wins[0], entry.wins[1], entry.draws, entry.timeouts].map(u128::from).iter().sum::<u128>()
        };
        if baseline.scenarios.iter().any(|entry| entry.runs == 0 || total(entry) != entry.runs.into()) {
            Err(refuse("a scenario's outcomes do not add up to its runs".into()))
        } else {
            Ok(baseline)
        }
    }

    pub(crate) fn is_from_a_newer_fray(json: &serde_json::Value) -> bool {
        json["version"].as_u64().is_some_and(|version| version > VERSION.into())
    }

    /// Writes it as JSON.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        write_atomically(path, (serde_json::to_string_pretty(self).map_err(Error::new)? + "\n").as_bytes())
    }

    /// Compares these results with earlier ones. Files pair up by how much of their paths' ends they share, so a
    /// folder may have moved.
    pub fn since(&self, earlier: &Self) -> Vec<Movement> {
        let mut shifts = vec![Shift::New; self.scenarios.len()];
        let mut is_matched = vec![false; earlier.scenarios.len()];
        for (new, old) in self.pairs_by_path(earlier) {
            if shifts[new] == Shift::New && !is_matched[old] {
                shifts[new] = self.scenarios[new].since(&earlier.scenarios[old]);
                is_matched[old] = true;
            }
        }
        let unmatched = earlier.scenarios.iter().zip(is_matched).filter(|(_, is_matched)| !is_matched);
        let missing = unmatched.map(|(entry, _)| (entry, Shift::Missing));
        let all = self.scenarios.iter().zip(shifts).chain(missing);
        all.map(|(entry, shift)| Movement { file: printable(&entry.file), shift }).collect()
    }

    /// The places of every new and old entry whose paths end alike, the most alike first.
    fn pairs_by_path(&self, earlier: &Self) -> Vec<(usize, usize)> {
        let mut pairs = Vec::new();
        for (new, new_entry) in self.scenarios.iter().enumerate() {
            for (old, old_entry) in earlier.scenarios.iter().enumerate() {
                let parts = new_entry.file.rsplit('/').zip(old_entry.file.rsplit('/'));
                let shared_parts = parts.take_while(|(a, b)| a == b).count();
                if shared_parts > 0 {
                    pairs.push((Reverse(shared_parts), new, old));
                }
            }
        }
        pairs.sort();
        pairs.into_iter().map(|(_, new, old)| (new, old)).collect()
    }
}

impl Entry {
    fn since(&self, old: &Self) -> Shift {
        let rates = |entry: &Self| {
            [entry.wins[0], entry.wins[1], entry.draws, entry.timeouts].map(|count| count as f64 / entry.runs as f64)
        };
        let weight = |entry: &Self| if entry.deterministic { 1e12 } else { entry.runs as f64 };
        let is_real = |&(_, (before, after)): &(String, (f64, f64))| {
            let pooled = (before * weight(old) + after * weight(self)) / (weight(old) + weight(self));
            let variance = (pooled * (1.0 - pooled)).max(before * (1.0 - before)).max(after * (1.0 - after))
                * (1.0 / weight(old) + 1.0 / weight(self));
            (after - before).abs() > SIGNIFICANT * variance.sqrt()
        };
        let outcomes =
            [format!("{} wins", self.teams[0]), format!("{} wins", self.teams[1]), "draws".into(), "timeouts".into()];
        let moved = outcomes.into_iter().zip(rates(old).into_iter().zip(rates(self))).find(is_real);
        let moved = moved.map(|(outcome, (before, after))| Shift::Moved { outcome, before, after });
        moved.or_else(|| self.moved_measure(old)).unwrap_or(Shift::Same)
    }

    fn moved_measure(&self, old: &Self) -> Option<Shift> {
        if [self, old].iter().any(|entry| !entry.deterministic && entry.runs < FEWEST_FOR_MEASURES) {
            return None;
        }
        self.measures.iter().find_map(|(name, after)| {
            let before = old.measures.get(name)?;
            // A saved number may be read back a last digit off.
            let is_same = (after.mean - before.mean).abs() <= 1e-12 * before.mean.abs();
            let has_moved = !is_same && after.differs_from(before, SIGNIFICANT_MEASURE);
            has_moved.then(|| Shift::MeasureMoved { measure: name.clone(), before: before.mean, after: after.mean })
        })
    }
}
