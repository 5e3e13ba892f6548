//! `Greedy` and `Lookahead`: play out each choice on copies of the battle, with dice of their own.

use super::{
    candidates::{self, Candidate},
    playout::{Playout, Style},
    score::Threats,
};
use crate::{
    rules::{Ai, BattleRef, Choice, Dice, Outcome, ReadAll, Side, Slot, mix},
    sim::Sim,
};

/// How hard an AI thinks. It counts steps, never time: a step is a turn played or a fighter copied.
#[derive(Clone, Copy)]
struct Effort {
    /// For one decision.
    steps: usize,
    /// The least turns in a playout. With few choices they are longer.
    turns: usize,
}

impl Effort {
    const GREEDY: Self = Self { steps: 250, turns: 8 };
    const LOOKAHEAD: Self = Self { steps: 4_000, turns: 24 };
}

/// The last challenger is tried at least this often, or its luck could not be told from its merit.
const LEAST_PASSES: u64 = 4;
/// The most turns in a playout.
const MOST_TURNS: usize = 400;
/// Without dice a playout tells the truth, so it counts for this many times the position after the turn.
const WEIGHT_OF_CERTAINTY: f64 = 100.0;
/// What each turn takes off a playout's lead, so that a win is not put off.
const IMPATIENCE: f64 = 0.0002;
/// After this many rounds without progress, a search is made only in every round that doubles their number.
const PATIENCE: u64 = 16;

/// What stays the same while one decision is made.
struct Decision<'a, R: ReadAll> {
    battle: BattleRef<'a, R>,
    actor: Slot,
    /// The strength of both teams, which scores are measured against.
    at_stake: f64,
    is_clever: [bool; 2],
}

/// What trying every candidate once has taken.
#[derive(Default)]
struct Pass {
    steps: usize,
    used_randomness: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Search {
    /// Whether any choice so far has depended on the seed.
    pub used_randomness: bool,
    threats: Threats,
    candidates: Vec<Candidate>,
    /// Kept between decisions to save allocations.
    copy: Sim,
}

impl Search {
    /// The best choice, or `usual` if none is better.
    pub fn best<R: ReadAll>(
        &mut self,
        ai: Ai,
        battle: BattleRef<'_, R>,
        actor: Slot,
        usual: Choice,
        seed: u64,
    ) -> Choice {
        let stalled = battle.scheduler.progress.stalled_rounds;
        if stalled > PATIENCE && !stalled.is_power_of_two() {
            return usual;
        }
        let legal: Vec<_> = battle.choices(actor).iter().collect();
        if legal.len() < 2 {
            return usual;
        }
        self.threats.measure(battle, &mut self.copy);
        self.candidates = candidates::of(battle, actor, &legal, usual, &self.threats);
        let at_stake = Side::BOTH.map(|side| self.threats.strength(battle, side)).iter().sum();
        let is_clever = Side::BOTH.map(|side| side == actor.side() || battle.setup.team(side).ai.searches());
        let effort = if ai == Ai::Lookahead { Effort::LOOKAHEAD } else { Effort::GREEDY };
        self.narrow_down(&Decision { battle, actor, at_stake, is_clever }, effort, seed)
    }

    /// Tries the candidates in stages. After each, the worse half drops out, but never the usual choice, which is first.
    fn narrow_down<R: ReadAll>(&mut self, decision: &Decision<'_, R>, effort: Effort, seed: u64) -> Choice {
        let stages = self.candidates.len().next_power_of_two().ilog2().max(1) as usize;
        // Everyone should have a turn in a playout, unless it is a crowd.
        let least_turns = effort.turns.max(decision.battle.present().count().min(4 * effort.turns));
        let turns = (effort.steps / stages / self.candidates.len().pow(2)).clamp(least_turns, MOST_TURNS);
        let mut passes = 0;
        let mut steps = 0;
        for stage in 1..=stages {
            while steps < effort.steps * stage / stages || stage == stages && passes < LEAST_PASSES {
                let dice = Dice::new(mix(seed, passes));
                let pass = self.try_each(decision, &dice, turns, 1.0);
                if passes == 0 && !pass.used_randomness {
                    return self.settle_without_dice(decision, &dice, turns, effort);
                }
                self.used_randomness = true;
                passes += 1;
                steps += pass.steps;
            }
            self.keep_best((self.candidates.len() - 1).div_ceil(2));
        }
        self.winner(1.0)
    }

    /// Where no dice fall, one long try of each is enough.
    fn settle_without_dice<R: ReadAll>(
        &mut self,
        decision: &Decision<'_, R>,
        dice: &Dice,
        least_turns: usize,
        effort: Effort,
    ) -> Choice {
        let turns = (4 * effort.steps / self.candidates.len()).clamp(least_turns, MOST_TURNS);
        self.used_randomness |= self.try_each(decision, dice, turns, WEIGHT_OF_CERTAINTY).used_randomness;
        self.keep_best(1);
        self.winner(0.0)
    }

    /// Keeps the usual choice, and so many of the others.
    fn keep_best(&mut self, count: usize) {
        self.candidates[1..].sort_by(|a, b| b.total_gain.total_cmp(&a.total_gain));
        self.candidates.truncate(1 + count);
    }

    /// The best challenger if it gains more than so many standard errors, and otherwise the usual choice.
    fn winner(&self, errors: f64) -> Choice {
        self.candidates.get(1).filter(|best| best.sure_gain(errors) > 0.0).unwrap_or(&self.candidates[0]).choice
    }

    /// Tries every candidate once, all on the same dice.
    fn try_each<R: ReadAll>(&mut self, decision: &Decision<'_, R>, dice: &Dice, turns: usize, weight: f64) -> Pass {
        let Decision { battle, actor, at_stake, is_clever } = *decision;
        let Self { threats, candidates, copy, .. } = self;
        let setup = battle.setup;
        let score = |copy: &Sim| threats.score(copy.view(setup), actor.side(), at_stake);
        let mut pass = Pass::default();
        let mut usual_score = None;
        for candidate in candidates {
            let styles = Side::BOTH.map(|side| if side == actor.side() { candidate.style } else { Style::Classic });
            let mut playout = Playout { threats, is_clever, styles, turns_left: turns, has_drawn: false };
            copy.copy_from(battle, dice.clone());
            playout.take_turn(copy, setup, actor, candidate.choice);
            // A playout alone is too noisy a judge, so the position after the turn always has a say.
            let immediate = score(copy);
            if battle.scheduler.is_asking_ahead() {
                pass.used_randomness |= !copy.dice.are_untouched();
                copy.copy_from(battle, dice.clone());
                copy.act(setup, actor, candidate.choice, &mut ());
            }
            copy.hide_declarations_from(setup, actor.side());
            copy.run(setup, &mut playout, &mut ());
            let played = turns - playout.turns_left;
            let total = immediate + weight * score(copy) * (1.0 - IMPATIENCE * played as f64);
            candidate.add_gain(total - *usual_score.get_or_insert(total));

            let has_run_away = matches!(copy.outcome(), Some(Outcome::Runaway(_)));
            pass.steps += if has_run_away { usize::from(u16::MAX) } else { played + battle.fighters.len() };
            pass.used_randomness |= !copy.dice.are_untouched() || playout.has_drawn;
        }
        pass
    }
}
