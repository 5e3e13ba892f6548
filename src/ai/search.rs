//! `Greedy` and `Lookahead`: try each choice on copies of the battle, with dice of their own.

use super::{
    Classic,
    score::{menace, score, strength},
};
use crate::{
    rules::{Ai, BattleRef, Choice, Dice, ReadAll, Side, Slot, mix},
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
        let usual = self.goes_on().then(|| self.classic.decide(battle, actor, seed))?;
        let side = actor.side();
        Some(match usual {
            Choice::Use(ability, Some(target)) if target.side() != side && self.is_clever[side.index()] => {
                let foes = battle.lineup.living(side.other()).take(targets(battle.fighters.len()));
                let foes = foes
                    .filter(|&foe| battle.aimable(actor, ability, foe).is_ok())
                    .map(|foe| (foe, menace(battle, foe)));
                Choice::Use(ability, Some(foes.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(target, |worst| worst.0)))
            }
            _ => usual,
        })
    }

    #[inline(always)]
    fn goes_on(&mut self) -> bool {
        self.turns_left = self.turns_left.saturating_sub(1);
        self.turns_left > 0
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Search {
    /// Whether any choice so far has depended on the seed.
    pub used_randomness: bool,
    copy: Sim,
    /// The choices still in the running, with their total scores.
    field: Vec<(Choice, f64)>,
}

impl Search {
    /// The best of `choices`. Every choice meets the same dice, and the worse half drops out as the budget is spent.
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
        let side = actor.side();
        let at_stake = Side::BOTH.map(|side| strength(battle, side)).iter().sum();
        let heats = choices.len().next_power_of_two().ilog2() as usize;
        let (mut throw, is_clever) = (
            0,
            Side::BOTH.map(|each| each == side || matches!(battle.setup.team(each).ai, Ai::Greedy | Ai::Lookahead)),
        );
        self.field.clear();
        self.field.extend(choices.iter().map(|&choice| (choice, 0.0)));
        while self.field.len() > 1 {
            let (mut spent, mut by_chance) = (0, false);
            loop {
                let dice = Dice::new(mix(seed, throw));
                for (choice, total) in &mut self.field {
                    let mut playout = Playout { classic: Classic::default(), is_clever, turns_left: HORIZON };
                    self.copy.copy_from(battle, dice.clone());
                    self.copy.act(battle.setup, actor, *choice, &mut ());
                    *total += score(self.copy.view(battle.setup), side, at_stake);
                    if looks_ahead {
                        self.copy.run(battle.setup, &mut playout, &mut ());
                        // A playout alone is too noisy a judge, so the immediate outcome keeps its say.
                        *total += score(self.copy.view(battle.setup), side, at_stake);
                    }
                    spent += HORIZON - playout.turns_left + battle.fighters.len();
                    by_chance |= !self.copy.dice.are_untouched() || playout.classic.used_randomness;
                }
                throw += 1;
                if !by_chance || spent >= BUDGET / heats || !looks_ahead && throw == GREEDY_THROWS {
                    break;
                }
            }
            self.used_randomness |= by_chance;
            self.field.sort_by(|a, b| b.1.total_cmp(&a.1));
            self.field.truncate(if looks_ahead && by_chance { self.field.len().div_ceil(2) } else { 1 });
        }
        self.field.first().map_or(Choice::Pass, |best| best.0)
    }
}
