//! The report of `fray price`.

use super::{
    Chart, Findings, Grid, Lane, Report, battles, grid, listed,
    matrix::{conditions, second_opinion},
    or_blank, without_blank_columns,
};
use crate::{
    balance::{Mean, Price, Priced, Prices, Unit, percent, whole_points},
    log::plural,
};

impl Priced {
    fn is_hopeless(self) -> bool {
        !matches!(self, Self::Fair | Self::Nearest)
    }

    fn in_words(self) -> &'static str {
        match self {
            Self::Fair => "",
            Self::StrongAtAnyCost => "strong at any cost",
            Self::WeakAtAnyCost => "weak at any cost",
            Self::CostChangesNothing => "cost changes nothing",
            Self::Nearest => "no nearer",
        }
    }
}

impl Price {
    /// The share by which its cost rises.
    fn rise(&self) -> f64 {
        self.cost as f64 / self.old_cost as f64 - 1.0
    }
}

impl Findings for Prices {
    fn report(&self) -> Report<'_> {
        let mut report = Report::new(self.answer() + &second_opinion(&self.under_greedy));
        let lanes = |mean: fn(&Price) -> Mean, middle, caption: &str| {
            let lane = |price: &Price| Lane {
                label: price.name.to_string(),
                mean: mean(price),
                stands_out: price.rise() != 0.0,
            };
            Chart::Lanes {
                lanes: self.prices.iter().map(lane).collect(),
                middle,
                unit: Unit::Percent,
                caption: caption.into(),
            }
        };
        report.chart(lanes(
            |price| Mean { mean: price.rise(), low: price.rise(), high: price.rise() },
            0.0,
            "change of cost",
        ));
        let row = |price: &Price| {
            [
                price.name.to_string(),
                price.old_cost.to_string(),
                price.cost.to_string(),
                or_blank((price.rise() != 0.0).then(|| format!("{:+.0}%", 100.0 * price.rise()))),
                percent(price.before.mean),
                or_blank((!price.verdict.is_hopeless()).then(|| Unit::Percent.show(price.after))),
                price.verdict.in_words().into(),
            ]
        };
        let heads = ["Creature", "Cost", "Should cost", "Change", "Scored", "Then scores", ""];
        report.table(without_blank_columns(grid(heads, self.prices.iter().map(row))));
        let conditions = conditions(self.team_size, self.budget, self.ai);
        report.text(format!("Checked on fresh seeds, in {} of {conditions}.", battles(self.battles)));
        report.notes(self.notes());
        report
    }

    fn rows(&self) -> Grid {
        let row = |Price { name, old_cost, cost, before, after, verdict }: &Price| {
            let [before, after, low, high] =
                [before.mean, after.mean, after.low, after.high].map(|score| score.to_string());
            [
                name.to_string(),
                old_cost.to_string(),
                cost.to_string(),
                before,
                after,
                low,
                high,
                verdict.in_words().into(),
            ]
        };
        grid(["name", "old_cost", "cost", "before", "after", "low", "high", "note"], self.prices.iter().map(row))
    }
}

impl Prices {
    fn those(&self, verdict: Priced) -> Option<String> {
        let names = listed(self.prices.iter().filter(|price| price.verdict == verdict).map(|price| &price.name));
        (!names.is_empty()).then_some(names)
    }

    fn answer(&self) -> String {
        let changes = self.prices.iter().filter(|price| price.rise() != 0.0).count();
        let new_costs = plural(changes, "new cost");
        let in_play = || self.prices.iter().filter(|price| !price.verdict.is_hopeless());
        let scores = || in_play().map(|price| price.after.mean);
        let [lowest, highest] = [scores().fold(1.0, f64::min), scores().fold(0.0, f64::max)].map(whole_points);
        let range = format!("from {lowest}% to {highest}%");
        let hopeless = listed(self.prices.iter().filter(|price| price.verdict.is_hopeless()).map(|price| &price.name));
        let mut sentences = Vec::new();
        sentences.extend((!hopeless.is_empty()).then(|| format!("No price will do for {hopeless}.")));
        sentences.extend(self.those(Priced::Nearest).map(|names| format!("No whole cost was found for {names}.")));
        let who = if hopeless.is_empty() { "the creatures" } else { "the rest" };
        sentences.extend((in_play().count() > 1).then(|| match (self.reached, changes) {
            (true, 0) => format!("No cost needs changing: the creatures score {range}."),
            (true, _) => format!("With {new_costs}, every creature scores {range}."),
            (false, 0) => format!("As they are, {who} score {range}."),
            (false, _) => format!("With {new_costs}, {who} score {range}."),
        }));
        sentences.join(" ")
    }

    fn notes(&self) -> Vec<String> {
        let advice = [
            (
                Priced::StrongAtAnyCost,
                "Too strong even at one unit for the whole budget",
                "Weaken it, or try a larger --budget.",
            ),
            (Priced::WeakAtAnyCost, "Too weak even at the least cost", "Strengthen it, or make every cost larger."),
            (
                Priced::CostChangesNothing,
                "Cost changes nothing for",
                "More or fewer units of it do not decide a battle.",
            ),
            (Priced::Nearest, "Still out", "Larger costs and a larger --budget give finer steps."),
        ];
        let note = |(verdict, finding, advice)| Some(format!("{finding}: {}. {advice}", self.those(verdict)?));
        let is_rough = self.prices.iter().any(|price| price.after.margin() > 0.03);
        let rough = is_rough.then(|| "These costs are rough: give more --runs.".into());
        let is_any_hopeless = self.prices.iter().any(|price| price.verdict.is_hopeless());
        let hopeless =
            is_any_hopeless.then(|| "Those that no cost can mend were kept out of the others' teams.".into());
        advice.into_iter().filter_map(note).chain(hopeless).chain(rough).collect()
    }
}
