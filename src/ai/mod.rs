//! The computer's ways of picking a command.

mod candidates;
mod classic;
mod plan;
mod playout;
mod score;
mod search;
mod stream;

use crate::{
    rules::{
        Ai, BattleRef, Chance, Choice, Command, Event, FighterId, Instruction, Name, Order, Question, Questions,
        ReadAll, Slot,
    },
    sim::{Forecast, Policy, Snapshot},
};
use stream::Stream;

/// An intent needs no chances, only whether something is sure.
const THROWS_FOR_AN_INTENT: usize = 128;

/// A choice that takes no search: the plan's, or else `Random`'s, or else `Classic`'s.
///
/// `draw` picks an index below its argument.
#[inline(always)]
pub(crate) fn decide_at_once<R: ReadAll>(
    ai: Ai,
    battle: BattleRef<'_, R>,
    actor: Slot,
    draw: &mut impl FnMut(usize) -> usize,
) -> Choice {
    match plan::follow(battle, actor, draw) {
        Some(planned) => planned,
        None if battle.has_choices() && ai == Ai::Random => any_choice(battle, actor, draw),
        None => classic::decide(battle, actor, draw),
    }
}

#[inline(never)]
fn any_choice<R: ReadAll>(battle: BattleRef<'_, R>, actor: Slot, draw: &mut dyn FnMut(usize) -> usize) -> Choice {
    let choices = battle.choices(actor);
    choices.get(draw(choices.len())).unwrap_or(Choice::Pass)
}

/// Plays each side by its AI.
#[derive(Clone, Debug, Default)]
pub(crate) struct Players {
    ais: [Ai; 2],
    search: search::Search,
    has_drawn: bool,
}

impl Players {
    pub fn new(ais: [Ai; 2]) -> Self {
        Self { ais, ..Self::default() }
    }

    /// Whether any choice so far has depended on the seed.
    pub fn used_randomness(&self) -> bool {
        self.has_drawn || self.search.used_randomness
    }

    #[inline(always)]
    pub fn decide<R: ReadAll>(&mut self, battle: BattleRef<'_, R>, actor: Slot, seed: u64) -> Choice {
        let ai = self.ais[actor.side().index()];
        let mut stream = Stream::new(seed, battle.scheduler);
        let choice = if battle.has_choices() && ai.searches() {
            self.search_for_choice(ai, battle, actor, &mut stream)
        } else {
            decide_at_once(ai, battle, actor, &mut |len| stream.pick(len))
        };
        self.has_drawn |= stream.was_used();
        choice
    }

    #[inline(never)]
    fn search_for_choice<R: ReadAll>(
        &mut self,
        ai: Ai,
        battle: BattleRef<'_, R>,
        actor: Slot,
        stream: &mut Stream,
    ) -> Choice {
        let seed = stream.seed();
        let draw = &mut |len| stream.pick(len);
        plan::follow(battle, actor, draw)
            .unwrap_or_else(|| self.search.best(ai, battle, actor, classic::decide(battle, actor, draw), seed))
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
            copy.sim.fighters.bundles_mut()[actor.index()].abilities.count_turn();
        }
        let command = self.declaration(battle.id(actor)).or_else(|| copy.suggestion())?;
        let preview = copy.preview_within(&command, THROWS_FOR_AN_INTENT).ok()?;
        let is_sure =
            |forecast: &Forecast| forecast.damage.least > 0 || forecast.statuses.iter().any(|status| status.1);
        let foes = battle.lineup.living(side.other()).map(|foe| battle.id(foe));
        let victims = foes.filter(|foe| preview.get(foe).is_some_and(is_sure)).collect();
        if let Instruction::Use(ability, _) = command.instruction { Some((ability, victims)) } else { None }
    }
}
