//! The report of `fray draft`.

use super::{Chart, Findings, Grid, Lane, Report, battles, grid, matrix::if_any, or_blank, without_blank_columns};
use crate::balance::{Draft, DraftedLine, DraftedTeam, Unit, percent};

impl DraftedLine {
    fn names(&self) -> String {
        self.line.iter().map(|stack| &*stack.creature).collect::<Vec<_>>().join(", ")
    }

    fn stacks(&self, between: &str) -> String {
        self.line.iter().map(|stack| format!("{} {}", stack.count, stack.creature)).collect::<Vec<_>>().join(between)
    }
}

impl Findings for Draft {
    fn report(&self) -> Report<'_> {
        let foes = self.against.as_deref().unwrap_or("all comers");
        let mut report = Report::new(self.teams.first().map(|best| answer(best, foes)).unwrap_or_default());
        let is_too_easy = self.teams.len() > 1 && self.teams.iter().all(|team| team.best.win_rate.rate > 0.99);
        report.notes(
            is_too_easy.then(|| "All of these are sure to win. A smaller --budget would tell them apart.".into()),
        );
        let ranked = || (1..).zip(&self.teams);
        let lane = |(rank, team): (usize, &DraftedTeam)| Lane {
            label: format!("{rank}. {}", team.best.names()),
            mean: team.best.win_rate.into(),
            stands_out: true,
        };
        let caption = format!("wins against {foes}");
        report.heading(format!("The strongest lines against {foes}, from the front"));
        report.chart(Chart::Lanes { lanes: ranked().map(lane).collect(), middle: 0.5, unit: Unit::Percent, caption });
        let rows = ranked().map(|(rank, DraftedTeam { best, in_any_order, .. })| {
            let unwon = if_any(best.unwon_rate);
            [format!("{rank}. {}", best.stacks(", ")), best.win_rate.to_string(), unwon, percent(in_any_order.rate)]
        });
        report.table(without_blank_columns(grid(["Line", "Wins", "No winner", "In any order"], rows)));

        report.heading("What beats each, at equal gold");
        let rows = ranked().map(|(rank, team)| match &team.beaten_by {
            Some(counter) => [format!("{rank}. {}", counter.names()), counter.win_rate.to_string()],
            None => [format!("{rank}. Nothing that was found"), String::new()],
        });
        report.table(without_blank_columns(grid(["Line", "Wins"], rows)));
        report.text(format!(
            "Each rate is from {} on fresh seeds, with each stack worth {}, under {}.",
            battles(self.runs),
            self.budget,
            self.ai
        ));
        report
    }

    fn rows(&self) -> Grid {
        let row = |DraftedTeam { best, in_any_order, beaten_by }: &DraftedTeam| {
            let rates = [best.win_rate.rate, best.win_rate.low, best.win_rate.high, in_any_order.rate];
            let [rate, low, high, in_any_order] = rates.map(|rate| rate.to_string());
            let counter = or_blank(beaten_by.as_ref().map(|counter| counter.stacks("|")));
            let counters_rate = or_blank(beaten_by.as_ref().map(|counter| counter.win_rate.rate));
            [best.stacks("|"), rate, low, high, in_any_order, counter, counters_rate]
        };
        let heads = ["line", "win_rate", "low", "high", "in_any_order", "beaten_by", "beaten_by_win_rate"];
        grid(heads, self.teams.iter().map(row))
    }
}

fn answer(team: &DraftedTeam, foes: &str) -> String {
    let best =
        format!("The strongest team found is {}, which wins {} against {foes}.", team.best.names(), team.best.win_rate);
    match &team.beaten_by {
        Some(counter) => format!("{best} It can be beaten: {} wins {} against it.", counter.names(), counter.win_rate),
        None => format!("{best} No team was found that beats it."),
    }
}
