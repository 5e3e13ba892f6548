//! How a copy of the battle is played on, to see what a choice leads to.

use super::{classic, plan, score::Threats, stream::Stream};
use crate::{
    rules::{AbilityId, BattleRef, Choice, Fixed, Question, ReadAll, Setup, Slot, TurnStep},
    sim::{Policy, Sim},
};

/// The most foes that are weighed for each turn, the weakest first.
const FOES_WEIGHED: usize = 8;

/// How a team picks its abilities in a playout. What `Classic` would do may be folly, so others are tried too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    Classic,
    /// Basic attacks alone, which spend nothing and do it no harm.
    Plain,
    /// As `Classic`, but each fighter pays only for its dearest ability.
    Saving,
}

/// The ability of a fighter's whose costs add up to the most.
fn dearest<R: ReadAll>(battle: BattleRef<'_, R>, actor: Slot) -> Option<AbilityId> {
    let costs = |id: AbilityId| battle.definitions()[id].costs.iter().map(|&(_, amount)| battle.cost(actor, amount));
    battle.abilities(actor).all().max_by_key(|&id| costs(id).fold(Fixed::ZERO, Fixed::plus))
}

/// Plays a number of turns much as `Classic` does.
pub(super) struct Playout<'a> {
    pub threats: &'a Threats,
    /// Which teams aim at their most dangerous foe.
    pub is_clever: [bool; 2],
    /// How each team picks its abilities.
    pub styles: [Style; 2],
    pub turns_left: usize,
    pub has_drawn: bool,
}

impl Policy for Playout<'_> {
    #[inline(always)]
    fn choose<R: ReadAll>(&mut self, battle: BattleRef<'_, R>, actor: Slot, seed: u64) -> Option<Choice> {
        if !self.goes_on() {
            return None;
        }
        let mut stream = Stream::new(seed, battle.scheduler);
        let draw = &mut |len| stream.pick(len);
        let choice = plan::follow(battle, actor, draw).unwrap_or_else(|| self.own_choice(battle, actor, draw));
        self.has_drawn |= stream.was_used();
        Some(choice)
    }

    #[inline(always)]
    fn goes_on(&mut self) -> bool {
        self.turns_left = self.turns_left.saturating_sub(1);
        self.turns_left > 0
    }
}

impl Playout<'_> {
    /// Does what is chosen at once and, if it is free, the rest of the turn too.
    pub fn take_turn(&mut self, copy: &mut Sim, setup: &Setup, actor: Slot, mut choice: Choice) {
        loop {
            copy.try_out(setup, actor, choice);
            let battle = copy.view(setup);
            if !battle.is_free(choice) || !battle.is_present(actor) || battle.outcome_by_losses().is_some() {
                return;
            }
            let Some(next) = self.choose(battle, actor, copy.dice.seed).filter(|_| copy.outcome().is_none()) else {
                return;
            };
            // After a `Wait`, the rest of the turn comes later.
            if battle.scheduler.turn_step == TurnStep::Between && !battle.scheduler.is_asking_ahead() {
                return;
            }
            choice = next;
        }
    }

    #[inline(always)]
    fn own_choice<R: ReadAll>(
        &self,
        battle: BattleRef<'_, R>,
        actor: Slot,
        draw: &mut impl FnMut(usize) -> usize,
    ) -> Choice {
        let side = actor.side();
        let is_free_to_choose =
            battle.binding_of_asked(actor).is_none() && !battle.scheduler.asks(Question::Replacement);
        let in_style = match self.styles[side.index()] {
            Style::Plain if is_free_to_choose => {
                classic::first_useful(battle, actor, |id| id == battle.abilities(actor).basic.id, draw)
            }
            Style::Saving if is_free_to_choose => {
                let dearest = dearest(battle, actor);
                classic::first_useful(
                    battle,
                    actor,
                    |id| Some(id) == dearest || battle.definitions()[id].costs.is_empty(),
                    draw,
                )
            }
            Style::Classic | Style::Plain | Style::Saving => Choice::Pass,
        };
        match if in_style == Choice::Pass { classic::decide(battle, actor, draw) } else { in_style } {
            Choice::Use(ability, Some(target))
                if target.side() != side && self.is_clever[side.index()] && is_free_to_choose =>
            {
                Choice::Use(ability, Some(self.most_dangerous_foe(battle, actor, ability, target)))
            }
            choice => choice,
        }
    }

    #[inline(always)]
    fn most_dangerous_foe<R: ReadAll>(
        &self,
        battle: BattleRef<'_, R>,
        actor: Slot,
        ability: AbilityId,
        usual: Slot,
    ) -> Slot {
        let mut best = usual;
        let mut highest = self.threats.priority(battle, usual);
        for foe in battle.lineup.living(usual.side()).take(FOES_WEIGHED) {
            let priority = self.threats.priority(battle, foe);
            if priority > highest && battle.aimable(actor, ability, foe).is_ok() {
                best = foe;
                highest = priority;
            }
        }
        best
    }
}
