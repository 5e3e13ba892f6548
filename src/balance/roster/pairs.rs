//! Pairs that do better than their members' own rates would say: in one team, or one against the other.
//!
//! The battles that rate the creatures suggest some pairs. Each of those then plays on fresh seeds, and is named only
//! if it does so again.

use super::{Roster, arena::Arena, matrix::Record, threads::added};
use crate::{
    balance::{
        Batch, Error, Mean, Watch,
        outcomes::Outcomes,
        statistics::{Z, errors_to_stand_out, logistic, logit},
    },
    rules::Name,
};
use serde::Serialize;

/// The most pairs of each kind that are followed up.
const LEADS: usize = 16;
/// The standard errors by which a pair must beat what is expected of it to be followed up.
const LEAD_ERRORS: f64 = 2.5;
/// The most battles that each then plays.
const MOST_RUNS: u64 = 4_000;
/// A pair that gains less than this is not worth a designer's time.
const LEAST_GAIN: f64 = 0.03;

/// Two creatures, and how their teams do. Draws and timeouts count as half a win.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Pair {
    /// Their names.
    pub names: [Name; 2],
    /// The score of the first one's team.
    pub score: f64,
    /// The lower end of its 95% interval.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
    /// The score that their own rates would say.
    pub expected: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Together,
    Counter,
}

/// A pair that may be one.
struct Lead {
    kind: Kind,
    creatures: [usize; 2],
    expected: Mean,
    /// In standard errors.
    gain: f64,
}

impl Roster {
    /// Those that are strong together, and the counters.
    pub(super) fn pairs(&self, record: &Record, batch: &Batch, watch: &Watch) -> Result<[Vec<Pair>; 2], Error> {
        let mut leads = self.leads(Kind::Together, record);
        leads.extend(self.leads(Kind::Counter, record));
        let runs_each = (batch.runs / LEADS as u64).clamp(2, MOST_RUNS).next_multiple_of(2);
        let play = |arena: &mut Arena, run: u64, totals: &mut Vec<Outcomes>| {
            let place = (run / runs_each) as usize;
            let Lead { kind, creatures: [one, other], .. } = leads[place];
            let [first, second] = arena.random_lines(match kind {
                Kind::Together => [vec![one, other], Vec::new()],
                Kind::Counter => [vec![one], vec![other]],
            });
            totals[place] += arena.fight([&first, &second])?;
            Ok(())
        };
        let batch = Batch { runs: runs_each * leads.len() as u64, ..batch.for_stage(0) };
        watch.plan(batch.runs);
        let outcomes = self.play(&batch, watch, || vec![Outcomes::default(); leads.len()], play, added)?;

        let errors = errors_to_stand_out(leads.len());
        Ok([Kind::Together, Kind::Counter].map(|kind| {
            let mut pairs = Vec::new();
            for (lead, score) in leads.iter().zip(outcomes.iter().map(Outcomes::score)) {
                let expected = lead.expected.mean;
                if lead.kind == kind
                    && self.is_notable(kind, score.mean, expected)
                    && score.differs_from(&lead.expected, errors)
                {
                    let names = lead.creatures.map(|creature| self.name(creature));
                    pairs.push(Pair { names, score: score.mean, low: score.low, high: score.high, expected });
                }
            }
            pairs.sort_by(|a, b| (b.score - b.expected).total_cmp(&(a.score - a.expected)));
            pairs
        }))
    }

    /// In a duel the stronger often always wins, so only a win by the weaker is a counter.
    fn is_notable(&self, kind: Kind, score: f64, expected: f64) -> bool {
        let is_upset = expected < 0.5 && score > 0.5;
        score - expected >= LEAST_GAIN && (kind == Kind::Together || self.team_size > 1 || is_upset)
    }

    fn leads(&self, kind: Kind, record: &Record) -> Vec<Lead> {
        // Where teams share creatures, what to expect is not known.
        if 2 * self.team_size > self.len() {
            return Vec::new();
        }
        let scores: Vec<_> = record.own.iter().map(Outcomes::score).collect();
        let mut leads = Vec::new();
        for (one, other) in (0..self.len()).flat_map(|one| (0..self.len()).map(move |other| (one, other))) {
            let outcomes = match kind {
                Kind::Together if one < other => record.with(one, other),
                Kind::Counter if one != other => record.against(one, other),
                Kind::Together | Kind::Counter => continue,
            };
            let score = outcomes.score();
            let expected = self.expected(kind, [scores[one], scores[other]]);
            let gain = Z * (score.mean - expected.mean) / score.margin();
            if outcomes.runs() > 0 && gain > LEAD_ERRORS && self.is_notable(kind, score.mean, expected.mean) {
                leads.push(Lead { kind, creatures: [one, other], expected, gain });
            }
        }
        leads.sort_by(|a, b| b.gain.total_cmp(&a.gain));
        leads.truncate(LEADS);
        leads
    }

    /// The score if advantages simply add up. The factors allow for each never being on both sides.
    fn expected(&self, kind: Kind, [one, other]: [Mean; 2]) -> Mean {
        let size = self.len() as f64;
        let mean = logistic(match kind {
            Kind::Together => (logit(one.mean) + logit(other.mean)) * (size - 1.0) / (size - 2.0),
            Kind::Counter => (logit(one.mean) - logit(other.mean)) * (size - 1.0) / size,
        });
        let margin = one.margin().hypot(other.margin());
        Mean { mean, low: mean - margin, high: mean + margin }
    }
}
