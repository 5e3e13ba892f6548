//! The computer's ways of picking a command.

mod classic;
mod plan;
mod score;
mod search;

pub(crate) use classic::Classic;

use crate::{
    rules::{
        Ai, BattleRef, Chance, Choice, Command, Event, FighterId, Generator, Instruction, Name, Order, Question,
        Questions, ReadAll, Slot, TurnScheduler, mix,
    },
    sim::{Forecast, Policy, Snapshot},
};
use rand::{RngExt, SeedableRng};

/// The seed of one decision. It owes nothing to the state of the battle's dice, and survives an undo.
#[inline]
fn decision_seed(seed: u64, scheduler: &TurnScheduler) -> u64 {
    mix(!seed, scheduler.decisions)
}

/// An index below `len` from the AI's own stream.
fn draw(stream: &mut Option<Generator>, seed: u64, scheduler: &TurnScheduler, len: usize) -> usize {
    if len < 2 {
        return 0;
    }
    stream.get_or_insert_with(|| Generator::seed_from_u64(decision_seed(seed, scheduler))).random_range(0..len as u32)
        as usize
}

/// Plays each side by its AI.
#[derive(Clone, Debug, Default)]
pub(crate) struct Players {
    ais: [Ai; 2],
    classic: Classic,
    search: search::Search,
    choices: Vec<Choice>,
}

impl Players {
    pub fn new(ais: [Ai; 2]) -> Self {
        Self { ais, ..Self::default() }
    }

    /// Whether any choice so far has depended on the seed.
    pub fn used_randomness(&self) -> bool {
        self.classic.used_randomness || self.search.used_randomness
    }

    #[inline(always)]
    pub fn decide<R: ReadAll>(&mut self, battle: BattleRef<'_, R>, actor: Slot, seed: u64) -> Choice {
        if let Some(planned) = self.classic.planned(battle, actor, seed) {
            return planned;
        }
        let ai = self.ais[actor.side().index()];
        if !battle.has_choices() || ai == Ai::Classic {
            self.classic.decide(battle, actor, seed)
        } else {
            self.decide_among_choices(ai, battle, actor, seed)
        }
    }

    /// For every AI but `Classic`.
    #[inline(never)]
    fn decide_among_choices<R: ReadAll>(&mut self, ai: Ai, battle: BattleRef<'_, R>, actor: Slot, seed: u64) -> Choice {
        self.choices.clear();
        if ai == Ai::Random {
            battle.choices(actor, usize::MAX, &mut self.choices);
            self.classic.used_randomness |= self.choices.len() > 1;
            return self.choices[draw(&mut None, seed, battle.scheduler, self.choices.len())];
        }
        // The usual choice goes first, and so wins ties.
        let usual = self.classic.decide(battle, actor, seed);
        battle.choices(actor, search::targets(battle.fighters.len()), &mut self.choices);
        self.choices.retain(|&choice| choice != usual);
        self.choices.insert(0, usual);
        self.search.best(ai == Ai::Lookahead, battle, actor, &self.choices, decision_seed(seed, battle.scheduler))
    }
}

impl Policy for Players {
    #[inline(always)]
    fn choose<R: ReadAll>(&mut self, battle: BattleRef<'_, R>, actor: Slot, seed: u64) -> Option<Choice> {
        Some(self.decide(battle, actor, seed))
    }
}

impl Snapshot {
    /// What an AI would command now, if a command is due.
    pub fn suggest(&self, ai: Ai) -> Option<Command> {
        let battle = self.view();
        let actor = self.sim.scheduler.chooser()?;
        Some(battle.command(actor, Players::new([ai; 2]).decide(battle, actor, self.sim.dice.seed)))
    }

    /// Plays to the end with the teams' own AIs.
    pub fn finish(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        self.sim.run(&self.setup, &mut Players::new(self.setup.ais()), &mut events);
        events
    }

    /// The same with a script, or any other source of chance, in place of the battle's dice.
    pub fn finish_on(&mut self, chance: &mut dyn Chance) -> Vec<Event> {
        self.sim.run_on(&self.setup, &mut Players::new(self.setup.ais()), chance)
    }

    /// As [`Self::finish`], without the events.
    pub(crate) fn finish_silently(&mut self) {
        self.sim.run(&self.setup, &mut Players::new(self.setup.ais()), &mut ());
    }

    /// What the acting team's own AI would command now.
    pub(crate) fn suggestion(&self) -> Option<Command> {
        self.suggest(self.setup.team(self.sim.scheduler.chooser()?.side()).ai)
    }

    /// What a fighter has telegraphed, or would use if it were its turn and nothing changed, and the foes that it would
    /// surely hit. A secret choice is not given away.
    pub(crate) fn intent(&self, actor: Slot) -> Option<(Name, Vec<FighterId>)> {
        let battle = self.view();
        let side = actor.side();
        let is_unknown = self.setup.team(side).ai == Ai::Random || battle.order() == Order::Declared;
        if is_unknown && !battle.telegraphs(side) || !battle.can_act(actor) {
            return None;
        }
        let mut copy = self.clone();
        copy.sim.scheduler.question = Some((Question::Turn, actor));
        if copy.sim.scheduler.declarations.mark_counted(actor) {
            copy.sim.fighters.bundles[actor.index()].abilities.count_turn();
        }
        let command = self.declaration(battle.id(actor)).or_else(|| copy.suggestion())?;
        let preview = copy.preview(&command).ok()?;
        let is_sure =
            |forecast: &Forecast| forecast.damage.least > 0 || forecast.statuses.iter().any(|status| status.1);
        let foes = battle.lineup.living(side.other()).map(|foe| battle.id(foe));
        let victims = foes.filter(|foe| preview.get(foe).is_some_and(is_sure)).collect();
        if let Instruction::Use(ability, _) = command.instruction { Some((ability, victims)) } else { None }
    }
}
