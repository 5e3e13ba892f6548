//! The stack duel's log, and which battles it can express.

use crate::rules::{Event, FighterId, Name, Outcome, Side, Sink};
use std::io::{self, Write};

#[derive(Default)]
pub(super) struct Duel {
    /// Each stack's id, name and units.
    stacks: Vec<(FighterId, Name, i64)>,
    has_first_struck: bool,
}

impl Duel {
    pub fn write(&mut self, event: &Event, out: &mut impl Write) -> io::Result<()> {
        let name = |id| self.stacks.iter().find(|stack| stack.0 == id).map_or("", |stack| &stack.1);
        match event {
            Event::Joined { fighter, name, count, .. } => self.stacks.push((*fighter, name.clone(), *count)),
            Event::Round { round } => {
                self.has_first_struck = false;
                writeln!(out, "Round {round}")?;
            }
            Event::Strike { attacker, units, harm, .. } => {
                let attacker = name(*attacker);
                let target = name(harm.target);
                let targets = harm.count + harm.kills;
                writeln!(out, "{units} {attacker}(s) attack(s) {targets} {target}(s) dealing {} damage", harm.damage)?;
                writeln!(out, "{} unit(s) perish", harm.kills)?;
                writeln!(out, "{}", if self.has_first_struck { "##########" } else { "----------" })?;
                self.has_first_struck = true;
                self.stacks.iter_mut().filter(|stack| stack.0 == harm.target).for_each(|stack| stack.2 = harm.count);
            }
            Event::End { outcome: Outcome::Win(side), .. } => {
                if let Some((_, name, count)) = self.stacks.get(side.index()) {
                    writeln!(out, "{name} won! {count} unit(s) left")?;
                }
            }
            _ => {}
        }
        Ok(())
    }
}

/// Watches a battle for anything that the duel log has no words for.
#[derive(Default)]
pub(crate) struct DuelCheck {
    pub objection: Option<&'static str>,
    stacks: Vec<FighterId>,
    /// Who has the turn, until it has struck.
    striker: Option<FighterId>,
}

impl DuelCheck {
    pub fn verdict(&self) -> Result<(), String> {
        self.objection
            .map_or(Ok(()), |why| Err(format!("the duel log cannot express this battle: {why}; use `--log story`")))
    }

    fn judge(&mut self, event: Event) -> Result<(), &'static str> {
        const ONE_STRIKE: &str = "each turn must be one strike on the other stack";
        let require = |holds: bool, otherwise| if holds { Ok(()) } else { Err(otherwise) };
        match event {
            Event::Joined { fighter, side, .. } => {
                self.stacks.push(fighter);
                require(self.stacks.len() == 1 + usize::from(side == Side::Second), "each team must be one stack")
            }
            Event::Turn { fighter } => require(self.striker.replace(fighter).is_none(), ONE_STRIKE),
            Event::Strike { attacker, harm, .. } => {
                require(self.striker.take() == Some(attacker) && harm.target != attacker, ONE_STRIKE)?;
                require(harm.absorbed == 0, "it has no shields")
            }
            Event::Evaded { .. } | Event::Missed { .. } | Event::Cancelled { .. } | Event::Immune { .. } => {
                Err("it has no misses")
            }
            Event::Skipped { .. } | Event::Waited { .. } | Event::Forfeited { .. } | Event::Passed { .. } => {
                Err(ONE_STRIKE)
            }
            Event::Hurt { .. } | Event::Healed { .. } | Event::Revived { .. } | Event::Resized { .. } => {
                Err("only strikes may change a stack")
            }
            Event::End { outcome, .. } => require(matches!(outcome, Outcome::Win(_)), "the battle must end in a win"),
            _ => Ok(()),
        }
    }
}

impl Sink for DuelCheck {
    const WANTS_EVENTS: bool = true;

    fn emit(&mut self, event: impl FnOnce() -> Event) {
        self.objection = self.objection.or_else(|| self.judge(event()).err());
    }
}
