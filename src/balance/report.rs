//! Results as tables of text, and as one self-contained HTML page.

use super::{Axis, Matrix, Standing, Summary, Sweep, charts, percent};
use crate::rules::Name;
use maud::{DOCTYPE, Markup, PreEscaped, html};

/// How every page begins, by which a later one knows that it may replace it.
pub(crate) const PAGE_START: &str =
    r#"<!DOCTYPE html><html lang="en"><head><meta charset="utf-8"><meta name="viewport""#;

/// A heading row and the rows under it, for a page or a terminal.
pub type Grid = Vec<Vec<String>>;

fn grid<const N: usize>(heads: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> Grid {
    [heads.map(String::from)].into_iter().chain(rows).map(Vec::from).collect()
}

fn or_blank<T>(value: Option<T>, show: impl FnOnce(T) -> String) -> String {
    value.map(show).unwrap_or_default()
}

impl Summary {
    /// Wins, draws and timeouts.
    pub fn outcome_grid(&self) -> Grid {
        let row = |(name, count, rate): (String, u64, super::Rate)| {
            [name, count.to_string(), percent(rate.rate), format!("{} – {}", percent(rate.low), percent(rate.high))]
        };
        grid(["Outcome", "Battles", "Rate", "95% interval"], self.outcomes().map(row))
    }

    /// Each fighter's contribution to a mean battle.
    pub fn fighter_grid(&self) -> Grid {
        let rows = self.fighters.iter().map(|fighter| {
            let id = or_blank(fighter.id, |id| id.to_string());
            let team = self.teams[fighter.side.index()].to_string();
            [
                fighter.name.to_string(),
                id,
                team,
                format!("{:.1}", fighter.damage),
                format!("{:.2}", fighter.kills),
                or_blank(fighter.survival, percent),
            ]
        });
        grid(["Fighter", "Id", "Team", "Damage", "Kills", "Survives"], rows)
    }

    /// Each ability's and status's contribution to a mean battle.
    pub fn cause_grid(&self) -> Grid {
        let causes = self.abilities.iter().chain(&self.statuses);
        let rows = causes.map(|cause| {
            [cause.name.to_string(), or_blank(cause.uses, |uses| format!("{uses:.2}")), format!("{:.1}", cause.damage)]
        });
        grid(["Ability or status", "Uses", "Damage"], rows)
    }

    /// The seeds that are worth watching.
    pub fn seeds(&self) -> String {
        format!(
            "A typical battle: --seed {}.{}",
            self.typical_seed,
            or_blank(self.upset_seed, |seed| format!(" An upset: --seed {seed}."))
        )
    }
}

impl Sweep {
    /// A row for each point.
    pub fn grid(&self) -> Grid {
        let teams = self
            .points
            .first()
            .map(|point| point.summary.teams.each_ref().map(ToString::to_string))
            .unwrap_or_default();
        let heads = self
            .axes
            .iter()
            .map(|axis| axis.path.clone())
            .chain(teams)
            .chain(["Draws", "Timeouts", "Rounds"].map(String::from));
        let rows = self.points.iter().map(|super::Point { values, summary }| {
            let values = values.values().map(|value| value.as_str().map_or_else(|| value.to_string(), String::from));
            let rest = [
                percent(summary.draw_rate.rate),
                percent(summary.timeout_rate.rate),
                format!("{:.1}", summary.mean_rounds),
            ];
            values.chain(summary.win_rates.map(|rate| rate.to_string())).chain(rest).collect()
        });
        [heads.collect()].into_iter().chain(rows).collect()
    }

    /// A warning for a view of one team's wins, if some battles had no winner.
    pub fn note(&self) -> Option<String> {
        let mean = |rate: fn(&Summary) -> f64| {
            self.points.iter().map(|point| rate(&point.summary)).sum::<f64>() / self.points.len() as f64
        };
        unwon_note(mean(|summary| summary.draw_rate.rate), mean(|summary| summary.timeout_rate.rate))
    }
}

fn unwon_note(draws: f64, timeouts: f64) -> Option<String> {
    (draws + timeouts > 0.0).then(|| {
        format!(
            "Not every battle that is not won is lost: {} of all were draws and {} timeouts.",
            percent(draws),
            percent(timeouts)
        )
    })
}

impl Matrix {
    /// The creatures, best first.
    pub fn ranking_grid(&self) -> Grid {
        let rows = self.ranking.iter().map(|standing| {
            let Standing { name, faction, cost, count, .. } = standing;
            let [wins, draws, timeouts] = standing.rates().map(percent);
            let [cost, count] = [cost, count].map(|number| or_blank(*number, |number| number.to_string()));
            [name.to_string(), faction.as_deref().unwrap_or_default().into(), cost, count, wins, draws, timeouts]
        });
        grid(["Creature", "Faction", "Cost", "Units", "Wins", "Draws", "Timeouts"], rows)
    }

    /// The factions, best first.
    pub fn faction_grid(&self) -> Grid {
        let rows = self.factions.iter().map(|faction| {
            let [wins, draws, timeouts] = faction.rates().map(percent);
            [faction.name.to_string(), wins, draws, timeouts]
        });
        grid(["Faction, against the rest", "Wins", "Draws", "Timeouts"], rows)
    }

    /// A warning, if some battles had no winner.
    pub fn note(&self) -> Option<String> {
        let mean = |rate: fn(&Standing) -> f64| self.ranking.iter().map(rate).sum::<f64>() / self.ranking.len() as f64;
        unwon_note(mean(|standing| standing.draw_rate), mean(|standing| standing.timeout_rate))
    }
}

fn table(grid: &Grid) -> Markup {
    html! {
        table {
            @for (index, row) in grid.iter().enumerate() {
                tr { @for cell in row { @if index == 0 { th { (cell) } } @else { td { (cell) } } } }
            }
        }
    }
}

fn legend(teams: &[Name; 2]) -> Markup {
    html! { p { span.key.c0 { (teams[0]) } span.key.c1 { (teams[1]) } } }
}

fn page(title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body { h1 { (title) } (body) }
        }
    };
    page.into_string()
}

/// The page for `fray sim`: a section for each named scenario.
pub fn sim(summaries: &[(Name, Summary)]) -> String {
    let body = html! {
        @for (name, summary) in summaries {
            section {
                h2 { (name) }
                p { (summary.runs) " battles of " (format!("{:.1}", summary.mean_rounds)) " rounds on average. " (summary.seeds()) }
                .split {
                    @for index in [0, 2, 3, 1] {
                        div class={ "c" (index) } style={ "width: " (percent(summary.outcomes()[index].2.rate)) } {}
                    }
                }
                (table(&summary.outcome_grid()))
                @for note in summary.notes() { .note { (note) } }
                h3 { "Length of battles, by winner" }
                (legend(&summary.teams))
                (PreEscaped(charts::histogram(&summary.rounds)))
                h3 { "Fighters in a mean battle" }
                (table(&summary.fighter_grid()))
                h3 { "Abilities and statuses in a mean battle" }
                (table(&summary.cause_grid()))
            }
        }
    };
    page("Is it fair?", body)
}

/// The page for `fray sweep`: a curve for one axis, or a heat map for two.
pub fn sweep(name: &str, sweep: &Sweep) -> String {
    let labels = |axis: &Axis| (0..axis.count()).map(|index| axis.value(index)).collect::<Vec<_>>();
    let body = html! {
        section {
            @match (&sweep.axes[..], sweep.points.first()) {
                ([axis], Some(first)) => {
                    h2 { "Win rates by " (axis.path) }
                    (legend(&first.summary.teams))
                    (PreEscaped(charts::curves(&axis.path, &labels(axis), &sweep.points)))
                    p { (first.summary.runs) " battles a point, on the same seeds. The bands are 95% intervals." }
                }
                ([rows, columns], Some(first)) => {
                    h2 { "Win rate of " (first.summary.teams[0]) ", in percent" }
                    p { "Down: " (rows.path) ". Across: " (columns.path) ". The palest cells are the fairest." }
                    @let rate = |row, column| sweep.points.get(row * columns.count() + column).map(|point: &super::Point| point.summary.win_rates[0].rate);
                    (PreEscaped(charts::heat_map(&labels(rows), &labels(columns), rate)))
                    @if let Some(note) = sweep.note() { .note { (note) } }
                }
                _ => {}
            }
        }
        section { (table(&sweep.grid())) }
    };
    page(name, body)
}

/// The page for `fray matrix`.
pub fn matrix(matrix: &Matrix) -> String {
    let names: Vec<_> = matrix.ranking.iter().map(|standing| standing.name.to_string()).collect();
    let body = html! {
        section {
            h2 { "How often each row beats each column, in percent" }
            p { "One stack each, for a budget of " (matrix.budget) "; " (matrix.runs) " battles a pair, half from each seat." }
            (PreEscaped(charts::heat_map(&names, &names, |row, column| matrix.win_rates[row][column])))
            @if let Some(note) = matrix.note() { .note { (note) } }
        }
        @if !matrix.factions.is_empty() { section { h2 { "Factions" } (table(&matrix.faction_grid())) } }
        section { h2 { "Ranking" } (table(&matrix.ranking_grid())) }
    };
    page("What is overpowered?", body)
}
