//! A battle frozen at one moment, which can be played on, sent to a thread or put back.

use super::{Flat, Policy, Sim};
use crate::rules::{
    BattleRef, Choice, Command, Event, FighterBundle, FighterId, Fixed, Illegal, Lineup, Outcome, ReadAll, Setup, Side,
    Slot,
};
use std::sync::Arc;

/// A whole battle, dice included, outside the ECS.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub(crate) setup: Arc<Setup>,
    pub(crate) sim: Sim,
}

/// Stops at the first choice.
struct Pause<F>(F);

impl<F: FnMut() -> bool> Policy for Pause<F> {
    fn goes_on(&mut self) -> bool {
        self.0()
    }

    fn choose<R: ReadAll>(&mut self, _: BattleRef<'_, R>, _: Slot, _: u64) -> Option<Choice> {
        None
    }
}

impl Snapshot {
    /// A battle that has not yet begun.
    pub fn new(setup: Arc<Setup>, seed: u64) -> Self {
        Self { sim: Sim::new(&setup, seed), setup }
    }

    pub(crate) fn view(&self) -> BattleRef<'_, Flat> {
        self.sim.view(&self.setup)
    }

    /// Every fighter of the battle: those of the file, and then the summoned.
    pub fn fighters(&self) -> &[FighterBundle] {
        self.sim.fighters.bundles()
    }

    /// A team's line, from the front.
    pub fn line(&self, side: Side) -> Vec<FighterId> {
        self.sim.lineup.rows[side.index()].iter().map(|&slot| self.view().id(slot)).collect()
    }

    /// A team's stat, by its name without `team.`.
    pub fn team_stat(&self, side: Side, name: &str) -> Option<Fixed> {
        Some(self.sim.team_stats.get(side, self.setup.definitions.team_stat_named(name)?))
    }

    /// Works out anew, from the fighters' components, all that is cached about them. It changes no result.
    pub fn rebuild_caches(&mut self) {
        self.sim.lineup = Lineup::of(self.view());
    }

    /// How the battle ended, once it has.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.sim.outcome()
    }

    /// The current round.
    pub fn round(&self) -> u64 {
        self.sim.scheduler.round()
    }

    /// The fighter whose command the battle waits for. For a gap in a line it is the first on the bench.
    pub fn chooser(&self) -> Option<FighterId> {
        self.sim.scheduler.chooser().map(|slot| self.view().id(slot))
    }

    /// What a fighter has declared and is yet to do. The other team's player should see it only if it is telegraphed.
    pub fn declaration(&self, fighter: FighterId) -> Option<Command> {
        let battle = self.view();
        let slot = battle.slot_of(fighter).filter(|&slot| battle.is_present(slot))?;
        Some(battle.command(slot, battle.scheduler.declarations.of(slot)?))
    }

    /// Every legal command for that fighter.
    pub fn commands(&self) -> Vec<Command> {
        let Some(asked) = self.sim.scheduler.chooser() else { return Vec::new() };
        let battle = self.view();
        battle.choices(asked).iter().map(|choice| battle.command(asked, choice)).collect()
    }

    /// Plays until a command is needed or the battle ends.
    pub fn advance(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        self.sim.run(&self.setup, &mut Pause(|| true), &mut events);
        events
    }

    /// Carries out a command and plays on to the next, with no events, for as long as `goes_on` says.
    pub(crate) fn skip(&mut self, command: &Command, goes_on: impl FnMut() -> bool) -> Result<(), Illegal> {
        self.apply_command(command)?;
        self.sim.run(&self.setup, &mut Pause(goes_on), &mut ());
        Ok(())
    }

    /// Carries out a command and all that it sets off. [`Self::advance`] then ends the turn.
    pub fn apply_command(&mut self, command: &Command) -> Result<Vec<Event>, Illegal> {
        let actor = self.sim.scheduler.chooser().ok_or(Illegal::NobodysTurn)?;
        let choice = self.view().check(command)?;
        let mut events = Vec::new();
        self.sim.act(&self.setup, actor, choice, &mut events);
        Ok(events)
    }
}
