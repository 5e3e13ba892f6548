//! The commands that make their own teams of a file's creatures.

use super::{Done, Failure, Out, args, files::require_own_file, tell};
use crate::{
    balance::{Price, Priced, Prices, Roster},
    scenario::{Content, Error, Sources, Usage},
};

impl args::Roster {
    fn open(&self, usage: Usage) -> Result<(Sources, Content, Roster), Failure> {
        let (sources, content) = self.lab.open(&self.file, usage)?;
        let roster = Roster::new(&content.library(), self.budget, self.team_size)?;
        // A column that nothing reads, or an ability that is never used, changes what the results mean.
        for warning in sources.check().unwrap_or_default() {
            tell(warning.styled());
        }
        if !roster.left_out().is_empty() {
            tell(format!(
                "Left out, for want of full stats or a cost within the budget: {}",
                roster.left_out().join(", ")
            ));
        }
        Ok((sources, content, roster))
    }
}

pub(super) fn matrix(arguments: &args::Roster, out: &mut Out) -> Done {
    let (_, _, roster) = arguments.open(Usage::Roster)?;
    let lab = &arguments.lab;
    let matrix = lab.work(|watch| roster.matrix(&lab.batch(roster.usual_runs()), watch))?;
    lab.present("What is overpowered?", &matrix, out)
}

pub(super) fn price(args::Price { roster: arguments, write }: &args::Price, out: &mut Out) -> Done {
    let (sources, _, roster) = arguments.open(Usage::Roster)?;
    if *write {
        require_own_file(&sources)?;
    }
    let lab = &arguments.lab;
    let prices = lab.work(|watch| roster.price(&lab.batch(roster.usual_runs()), watch))?;
    let written = write.then(|| write_prices(&sources, &prices));
    lab.present("What should each cost?", &prices, out)?;
    written.transpose()?.into_iter().for_each(tell);
    Ok(())
}

/// Stores the costs that have changed, and says what has been done.
fn write_prices(sources: &Sources, prices: &Prices) -> Result<String, Error> {
    if prices.prices.iter().all(|price| price.verdict != Priced::Fair) {
        return Ok("Nothing was written, since no creature is fair at these costs.".into());
    }
    let mut priced = sources.clone();
    // A creature that extends another takes its new cost too, and then needs one of its own.
    loop {
        let definitions = priced.library()?.definitions;
        let cost =
            |price: &Price| definitions.creature_named(&price.name).map(|creature| creature.bundle.profile.0.cost);
        let wrong: Vec<_> = prices.prices.iter().filter(|price| cost(price) != Some(price.cost)).collect();
        if wrong.is_empty() {
            break;
        }
        priced.set_creatures("cost", wrong.iter().map(|price| (&*price.name, price.cost.to_string())))?;
    }
    let files: Vec<_> = priced.changed_since(sources).map(ToString::to_string).collect();
    if files.is_empty() {
        return Ok("Nothing was written, since no cost has changed.".into());
    }
    priced.save(sources)?;
    Ok(format!("Wrote the new costs to {}.", files.join(" and ")))
}

pub(super) fn draft(args::Draft { roster: arguments, all_comers }: &args::Draft, out: &mut Out) -> Done {
    let (_, content, roster) = arguments.open(if *all_comers { Usage::Roster } else { Usage::Draft })?;
    let against = match &content {
        Content::Scenario(scenario) if !all_comers => Some(&*scenario.setup),
        Content::Scenario(_) | Content::Campaign(_) | Content::Library(_) => None,
    };
    let lab = &arguments.lab;
    let draft = lab.work(|watch| roster.draft(against, &lab.batch(roster.usual_draft_runs(against)), watch))?;
    lab.present("Is there a team that beats everything?", &draft, out)
}
