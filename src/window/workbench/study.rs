//! The evidence about the scenario, worked out on other threads: rough at once, and then sharper.

use crate::{
    balance::{self, Axis, Batch, Rate, Summary},
    scenario::Scenario,
    window::shared::job::Job,
};

enum Finding {
    Odds(Box<Summary>),
    Curve(Vec<(f64, Rate)>),
    Trouble(String),
}

#[derive(Default)]
pub(super) struct Study {
    pub summary: Option<Summary>,
    /// Whether the summary is of the scenario as it was before the last change.
    pub is_stale: bool,
    /// The first team's win rate before that change.
    pub before: Option<f64>,
    /// The first team's win rate at each value of the chosen number.
    pub curve: Vec<(f64, Rate)>,
    pub trouble: Option<String>,
    pub tuning: Option<Job<Result<balance::Tuning, String>>>,
    /// What the last search for a fair value found.
    pub verdict: Option<String>,
    odds: Option<Job<Finding>>,
    sweep: Option<Job<Finding>>,
}

fn words(error: balance::Error) -> String {
    match error {
        balance::Error::Input(error) => error.into_message(),
        stopped => stopped.to_string(),
    }
}

/// Ever larger batches, until they have taken a few seconds: a slow AI must not keep a core busy for an hour.
fn while_quick(sizes: impl IntoIterator<Item = u64>) -> impl Iterator<Item = u64> {
    let started = std::time::Instant::now();
    sizes.into_iter().take_while(move |_| started.elapsed().as_secs() < 3)
}

impl Study {
    /// Cancels what is under way, and starts on the scenario as it is now.
    pub fn begin(&mut self, scenario: &Scenario, axis: Option<Axis>) {
        // While a slider is dragged, the comparison stays with the last sharp estimate.
        let sharp =
            self.summary.as_ref().filter(|summary| !self.is_stale && (summary.runs >= 2_000 || self.before.is_none()));
        self.before = sharp.map(|summary| summary.win_rates[0].rate).or(self.before);
        self.is_stale = true;
        self.trouble = None;
        self.tuning = None;
        let setup = scenario.setup.clone();
        self.odds = Some(Job::batches(move |watch, send| {
            for runs in while_quick([4, 40, 400, 2_000, 10_000, 40_000]) {
                match Batch::of(runs).run(&setup, watch) {
                    Ok(_) if watch.is_stopped() => return,
                    Ok(summary) => send(Finding::Odds(summary.into())),
                    Err(error) => return send(Finding::Trouble(words(error))),
                }
            }
        }));
        self.chart(scenario, axis);
    }

    /// Starts on the curve of a number.
    pub fn chart(&mut self, scenario: &Scenario, axis: Option<Axis>) {
        let sources = scenario.sources.clone();
        self.sweep = axis.map(|axis| {
            Job::batches(move |watch, send| {
                let axis = axis.thinned(25);
                for runs in while_quick([20, 100, 600, 3_000]) {
                    let Ok(sweep) = balance::sweep(&sources, std::slice::from_ref(&axis), &Batch::of(runs), watch)
                    else {
                        return;
                    };
                    let point = |point: &balance::Point| {
                        Some((point.values.get(&axis.path)?.as_f64()?, point.summary.win_rates[0]))
                    };
                    send(Finding::Curve(sweep.points.iter().filter_map(point).collect()));
                }
            })
        });
    }

    /// Starts the search for the value that makes the fight fair.
    pub fn make_fair(&mut self, scenario: &Scenario, axis: Axis) {
        let sources = scenario.sources.clone();
        self.tuning = Some(Job::batches(move |watch, send| {
            send(balance::tune(&sources, &axis, 0.5, &Batch::of(4_000), watch).map_err(words))
        }));
    }

    /// Takes in what has been found, and says whether there was anything.
    pub fn take_findings(&mut self) -> bool {
        let findings: Vec<_> =
            self.odds.iter().chain(&self.sweep).flat_map(|job| std::iter::from_fn(|| job.poll())).collect();
        let has_any = !findings.is_empty();
        for finding in findings {
            match finding {
                Finding::Odds(summary) => (self.summary, self.is_stale) = (Some(*summary), false),
                Finding::Curve(curve) => self.curve = curve,
                Finding::Trouble(why) => self.trouble = Some(why),
            }
        }
        has_any
    }
}
