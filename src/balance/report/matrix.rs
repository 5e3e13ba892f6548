//! The report of `fray matrix`.

use super::{
    Block, Chart, Findings, Grid, Lane, Report, battles, grid, listed, or_blank, unwon_note, without_blank_columns,
};
use crate::{
    balance::{Disagreement, Matrix, Mean, Pair, Standing, Unit, Verdict, percent, whole_points},
    rules::Ai,
};

/// The most creatures whose grid fits a terminal.
const MOST_IN_A_SKETCH: usize = 18;
/// The most pairs of each kind that a terminal is shown.
const MOST_PAIRS: usize = 8;
/// A smaller share of draws or timeouts is left out of tables.
const FEW_UNWON: f64 = 0.000_5;
/// With a margin wider than this, a creature that seems fair may well not be.
const WIDE_MARGIN: f64 = 0.03;

/// `random teams of 4, each stack worth 6000, under Classic`.
pub(super) fn conditions(team_size: usize, budget: i64, ai: Ai) -> String {
    let teams = if team_size == 1 { "duels".into() } else { format!("random teams of {team_size}") };
    format!("{teams}, with each stack worth {budget}, under {ai}")
}

/// A sentence to follow an answer, if `Greedy` disagrees with it.
pub(super) fn second_opinion(under_greedy: &Option<Vec<Disagreement>>) -> String {
    let score = |Disagreement { name, score }: &Disagreement| format!("{name} scores {}%", whole_points(score.mean));
    match listed(under_greedy.iter().flatten().map(score)) {
        none if none.is_empty() => none,
        scores => format!(" But under Greedy, {scores}: try --ai Greedy."),
    }
}

/// A rate of draws or timeouts, which is left blank if it is too small to tell on the wins.
pub(super) fn if_any(rate: f64) -> String {
    or_blank((rate >= FEW_UNWON).then(|| percent(rate)))
}

impl Findings for Matrix {
    fn report(&self) -> Report<'_> {
        let mut report = Report::new(self.answer() + &second_opinion(&self.under_greedy));
        report.text(format!("From {} of {}.", battles(self.battles), conditions(self.team_size, self.budget, self.ai)));
        let lane = |standing: &Standing| Lane {
            label: standing.name.to_string(),
            mean: standing.wins(),
            stands_out: standing.verdict != Some(Verdict::Fair),
        };
        let lanes = self.ranking.iter().map(lane).collect();
        report.chart(Chart::Lanes { lanes, middle: 0.5, unit: Unit::Percent, caption: "wins of its teams".into() });
        report.table_with_bars(self.ranking_grid(), self.ranking.iter().map(|standing| standing.win_rate));
        let mean = |rate: fn(&Standing) -> f64| self.ranking.iter().map(rate).sum::<f64>() / self.ranking.len() as f64;
        let [draws, timeouts] = [mean(|standing| standing.draw_rate), mean(|standing| standing.timeout_rate)];
        report.notes(unwon_note(draws, timeouts).filter(|_| draws + timeouts >= FEW_UNWON));

        add_pairs(&mut report, "Strong together", ["Creature", "With"], &self.together);
        add_pairs(&mut report, "Counters", ["Creature", "Against"], &self.counters);
        if self.together.is_empty() && self.counters.is_empty() && 2 * self.team_size <= self.ranking.len() {
            report.text("No pair stands out, in one team or against each other.");
        }
        if !self.factions.is_empty() {
            let row = |faction: &Standing| {
                [
                    faction.name.to_string(),
                    percent(faction.win_rate),
                    if_any(faction.draw_rate),
                    if_any(faction.timeout_rate),
                ]
            };
            let heads = ["Faction, against the rest", "Wins", "Draws", "Timeouts"];
            report.table(without_blank_columns(grid(heads, self.factions.iter().map(row))));
        }
        self.add_grid(&mut report);
        report
    }

    fn rows(&self) -> Grid {
        let mut heads = vec!["creature".to_string(), "win_rate".into()];
        heads.extend(self.names());
        heads.extend(["draw_rate", "timeout_rate", "low", "high"].map(String::from));
        let mut grid = vec![heads];
        for (standing, rates) in self.ranking.iter().zip(&self.win_rates) {
            let Standing { name, win_rate, draw_rate, timeout_rate, low, high, .. } = standing;
            let mut row = vec![name.to_string(), win_rate.to_string()];
            row.extend(rates.iter().copied().chain([Some(*draw_rate), Some(*timeout_rate), *low, *high]).map(or_blank));
            grid.push(row);
        }
        grid
    }
}

fn add_pairs(report: &mut Report, heading: &str, [first, second]: [&str; 2], pairs: &[Pair]) {
    let row = |&Pair { ref names, score, low, high, expected }: &Pair| {
        let shown = Unit::Percent.show(Mean { mean: score, low, high });
        [
            names[0].to_string(),
            names[1].to_string(),
            shown,
            percent(expected),
            format!("{:+.1}", 100.0 * (score - expected)),
        ]
    };
    if !pairs.is_empty() {
        report.heading(heading);
        let heads = [first, second, "Scores", "Expected", "Gain"];
        report.sketch(grid(heads, pairs.iter().take(MOST_PAIRS).map(row)), []);
        report.appendix(grid(heads, pairs.iter().map(row)));
    }
}

impl Matrix {
    fn names(&self) -> Vec<String> {
        self.ranking.iter().map(|standing| standing.name.to_string()).collect()
    }

    fn answer(&self) -> String {
        let named = |standing: &Standing| format!("{} ({}%)", standing.name, whole_points(standing.win_rate));
        let those = |verdict| self.ranking.iter().filter(move |standing| standing.verdict == Some(verdict)).map(named);
        let [strong, weak] = [listed(those(Verdict::Strong)), listed(those(Verdict::Weak).rev())];
        let is_rough = self.ranking.iter().any(|standing| standing.wins().margin() > WIDE_MARGIN);
        let is_undecided = self.ranking.iter().all(|standing| standing.draw_rate + standing.timeout_rate > 0.5);
        match (strong.is_empty(), weak.is_empty()) {
            (true, true) if is_undecided => "Most battles have no winner, so no creature can be rated.".into(),
            (true, true) if is_rough => {
                "No creature stands out, but more --runs are needed to call them all fair.".into()
            }
            (true, true) => "No creature is overpowered or underpowered for its cost.".into(),
            (false, true) => format!("Overpowered for the cost: {strong}."),
            (true, false) => format!("No creature is overpowered. Underpowered for the cost: {weak}."),
            (false, false) => format!("Overpowered for the cost: {strong}. Underpowered: {weak}."),
        }
    }

    fn ranking_grid(&self) -> Grid {
        let row = |standing: &Standing| {
            let verdict = match standing.verdict {
                Some(Verdict::Strong) => "strong",
                Some(Verdict::Weak) => "weak",
                Some(Verdict::Fair) | None => "",
            };
            [
                standing.name.to_string(),
                or_blank(standing.faction.as_ref()),
                or_blank(standing.cost),
                or_blank(standing.cost.map(|cost| format!("{:.1}", self.budget as f64 / cost as f64))),
                Unit::Percent.show(standing.wins()),
                if_any(standing.draw_rate),
                if_any(standing.timeout_rate),
                verdict.into(),
            ]
        };
        let heads = ["Creature", "Faction", "Cost", "Units", "Wins", "Draws", "Timeouts", ""];
        without_blank_columns(grid(heads, self.ranking.iter().map(row)))
    }

    fn add_grid(&self, report: &mut Report) {
        let title = match self.team_size {
            1 => "How often each row beats each column, in percent",
            _ => "How often a team with each row beats one with each column, in percent",
        };
        report.blocks.push(Block::ChartHeading(title));
        report.chart(Chart::HeatMap { rows: self.names(), columns: self.names(), rates: self.win_rates.concat() });
        if self.team_size > 1 {
            return;
        }
        if self.ranking.len() > MOST_IN_A_SKETCH {
            return report.text("--format csv and --report have the grid of duels.");
        }
        let joined = |cells: Vec<String>| cells.iter().map(|cell| format!("{cell:>3}")).collect::<Vec<_>>().join(" ");
        let ranks = || (1..=self.ranking.len()).map(|rank| rank.to_string());
        let rows = ranks().zip(self.names()).zip(&self.win_rates).map(|((rank, name), rates)| {
            [
                format!("{rank:>2} {name}"),
                joined(rates.iter().map(|rate| rate.map_or("-".into(), whole_points)).collect()),
            ]
        });
        report.sketch(grid(["Beats, in percent", &joined(ranks().collect())], rows), []);
    }
}
