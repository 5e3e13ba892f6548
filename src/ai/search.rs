//! `Greedy` and `Lookahead`: try each choice on copies of the battle, with dice of their own.

use super::{
    Classic,
    score::{score, strength, target_priority},
};
use crate::{
    rules::{AbilityId, Ai, BattleRef, Choice, Dice, Outcome, ReadAll, Side, Slot, mix},
    sim::{Policy, Sim},
};

/// The most targets that are tried for one ability. Each try copies the battle, so a crowd gets fewer.
pub(super) fn targets(fighters: usize) -> usize {
    (256 / fighters.max(1)).clamp(1, 8)
}

/// How often `Greedy` tries each choice.
const GREEDY_THROWS: u64 = 3;
/// The turns that `Lookahead` plays for one decision. It counts steps, never time.
const BUDGET: usize = 3_000;
/// The most turns in one of its playouts.
const HORIZON: usize = 16;

/// Plays a number of turns as `Classic` does, but a team that is any cleverer aims at its most dangerous foe.
struct Playout {
    classic: Classic,
    is_clever: [bool; 2],
    turns_left: usize,
}

impl Policy for Playout {
    #[inline(always)]
    fn choose<R: ReadAll>(&mut self, battle: BattleRef<'_, R>, actor: Slot, seed: u64) -> Option<Choice> {
        if !self.goes_on() {
            return None;
        }
        if let Some(planned) = self.classic.planned(battle, actor, seed) {
            return Some(planned);
        }
        let usual = self.classic.decide(battle, actor, seed);
        let side = actor.side();
        if let Choice::Use(ability, Some(target)) = usual
            && battle.binding_of_asked(actor).is_none()
            && target.side() != side
            && self.is_clever[side.index()]
        {
            let target = most_dangerous_foe(battle, actor, ability).unwrap_or(target);
            return Some(Choice::Use(ability, Some(target)));
        }
        Some(usual)
    }

    #[inline(always)]
    fn goes_on(&mut self) -> bool {
        self.turns_left = self.turns_left.saturating_sub(1);
        self.turns_left > 0
    }
}

#[inline(always)]
fn most_dangerous_foe<R: ReadAll>(battle: BattleRef<'_, R>, actor: Slot, ability: AbilityId) -> Option<Slot> {
    let foes = battle.lineup.living(actor.side().other()).take(targets(battle.fighters.len()));
    let in_reach = foes.filter(|&foe| battle.aimable(actor, ability, foe).is_ok());
    let rated = in_reach.map(|foe| (foe, target_priority(battle, foe)));
    let (foe, _) = rated.max_by(|(_, a), (_, b)| a.total_cmp(b))?;
    Some(foe)
}

/// A choice that is still in the running.
#[derive(Clone, Debug)]
struct Candidate {
    choice: Choice,
    total_score: f64,
}

/// What stays the same while one decision is made.
struct Decision<'a, R: ReadAll> {
    battle: BattleRef<'a, R>,
    actor: Slot,
    looks_ahead: bool,
    /// The strength of both teams, which scores are measured against.
    at_stake: f64,
    is_clever: [bool; 2],
}

/// What some tries have taken.
#[derive(Default)]
struct Effort {
    /// Counted towards [`BUDGET`].
    steps: usize,
    used_randomness: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Search {
    /// Whether any choice so far has depended on the seed.
    pub used_randomness: bool,
    /// Kept between decisions, as `candidates` is, to save allocations.
    copy: Sim,
    candidates: Vec<Candidate>,
}

impl Search {
    /// The best of `choices`. They are tried in stages, and after each stage the worse half drops out.
    pub fn best<R: ReadAll>(
        &mut self,
        looks_ahead: bool,
        battle: BattleRef<'_, R>,
        actor: Slot,
        choices: &[Choice],
        seed: u64,
    ) -> Choice {
        if let [only] = choices {
            return *only;
        }
        let is_clever = |side| side == actor.side() || matches!(battle.setup.team(side).ai, Ai::Greedy | Ai::Lookahead);
        let at_stake = Side::BOTH.map(|side| strength(battle, side)).iter().sum();
        let decision = Decision { battle, actor, looks_ahead, at_stake, is_clever: Side::BOTH.map(is_clever) };
        let stages = choices.len().next_power_of_two().ilog2() as usize;
        self.candidates.clear();
        self.candidates.extend(choices.iter().map(|&choice| Candidate { choice, total_score: 0.0 }));

        let mut throws = 0;
        while self.candidates.len() > 1 {
            let mut effort = Effort::default();
            loop {
                self.try_each(&decision, &Dice::new(mix(seed, throws)), &mut effort);
                throws += 1;
                let is_out_of_budget = effort.steps >= BUDGET / stages;
                let is_greedy_done = !looks_ahead && throws == GREEDY_THROWS;
                // Without dice, another try would give the same scores.
                if !effort.used_randomness || is_out_of_budget || is_greedy_done {
                    break;
                }
            }
            self.used_randomness |= effort.used_randomness;
            let needs_another_stage = looks_ahead && effort.used_randomness;
            let kept = if needs_another_stage { self.candidates.len().div_ceil(2) } else { 1 };
            self.candidates.sort_by(|a, b| b.total_score.total_cmp(&a.total_score));
            self.candidates.truncate(kept);
        }
        self.candidates.first().map_or(Choice::Pass, |best| best.choice)
    }

    /// Tries every candidate once, all on the same dice, and adds to its score.
    fn try_each<R: ReadAll>(&mut self, decision: &Decision<'_, R>, dice: &Dice, effort: &mut Effort) {
        let Decision { battle, actor, looks_ahead, at_stake, is_clever } = *decision;
        let setup = battle.setup;
        for candidate in &mut self.candidates {
            let mut playout = Playout { classic: Classic::default(), is_clever, turns_left: HORIZON };
            self.copy.copy_from(battle, dice.clone());
            self.copy.try_out(setup, actor, candidate.choice);
            // A playout alone is too noisy a judge, so the immediate outcome always has a say.
            candidate.total_score += score(self.copy.view(setup), actor.side(), at_stake);
            if looks_ahead {
                if battle.would_be_declared(candidate.choice) {
                    effort.used_randomness |= !self.copy.dice.are_untouched();
                    self.copy.copy_from(battle, dice.clone());
                    self.copy.act(setup, actor, candidate.choice, &mut ());
                }
                self.copy.hide_declarations_from(setup, actor.side());
                self.copy.run(setup, &mut playout, &mut ());
                candidate.total_score += score(self.copy.view(setup), actor.side(), at_stake);
            }
            let turns_played = HORIZON - playout.turns_left;
            // Copying the battle takes a step for each fighter.
            effort.steps += turns_played + battle.fighters.len();
            if matches!(self.copy.outcome(), Some(Outcome::Runaway(_))) {
                effort.steps += BUDGET;
            }
            effort.used_randomness |= !self.copy.dice.are_untouched() || playout.classic.used_randomness;
        }
    }
}
