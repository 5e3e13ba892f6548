//! The commands that make their own teams of a file's creatures.

use super::{Done, Failure, Out, args, tell};
use crate::{
    balance::Roster,
    scenario::{Content, Sources, Usage},
};

impl args::Roster {
    fn open(&self) -> Result<(Sources, Content, Roster), Failure> {
        let (sources, content) = self.lab.open(&self.file, Usage::Roster)?;
        let roster = Roster::new(&content.library(), self.budget, self.team_size)?;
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
    let (_, _, roster) = arguments.open()?;
    let lab = &arguments.lab;
    let matrix = lab.work(|watch| roster.matrix(&lab.batch(roster.usual_runs()), watch))?;
    lab.present("What is overpowered?", &matrix, out)
}
