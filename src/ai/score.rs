//! How good a position is. Only `+ − × ÷ √` are used, which give the same bits on every machine.
//!
//! No stat is read. What a fighter deals is measured, by having it act on a copy of the battle.

use super::classic;
use crate::{
    rules::{BattleRef, Cause, Chance, Choice, Dice, Fixed, Outcome, ReadAll, Side, Sink, Slot, Stake},
    sim::Sim,
};

/// The fighters copied in all to measure them. In a crowd, many are measured on one copy.
const COPY_BUDGET: usize = 256;
/// One that deals little may still heal or guard, so it counts for at least this share of the mean.
const LEAST_THREAT: f64 = 0.25;

/// What one unit of each fighter deals in a turn.
#[derive(Clone, Debug, Default)]
pub(super) struct Threats {
    by_slot: Vec<f64>,
    /// What a fighter deals on average, for each hp that it has: a guess for those who cannot be measured.
    for_each_hp: f64,
}

/// Dice that are rather good, so that nobody is judged by a miss or by a critical hit.
struct SteadyDice;

impl Chance for SteadyDice {
    fn happens(&mut self, odds: Fixed, stake: Stake) -> bool {
        !matches!(stake, Stake::Miss(_)) && f64::from(odds) >= 0.5
    }

    fn below(&mut self, bound: i64, _: Stake) -> i64 {
        bound * 2 / 3
    }
}

/// Adds up what one fighter deals.
struct Dealt(Slot, i64);

impl Sink for Dealt {
    fn dealt(&mut self, by: Slot, _: Cause, hp: i64, _: i64) {
        self.1 = self.1.saturating_add(if by == self.0 { hp } else { 0 });
    }
}

impl Threats {
    pub fn measure<R: ReadAll>(&mut self, battle: BattleRef<'_, R>, copy: &mut Sim) {
        let present: Vec<_> = battle.present().collect();
        let copies = (COPY_BUDGET / battle.fighters.len()).clamp(1, present.len().max(1));
        let mut dealt = Vec::with_capacity(present.len());
        for group in present.chunks(present.len().div_ceil(copies).max(1)) {
            copy.copy_from(battle, Dice::new(0));
            dealt.extend(group.iter().map(|&slot| measure_one(battle, copy, slot)));
        }
        let total: f64 = dealt.iter().sum::<f64>().max(1.0);
        let least = LEAST_THREAT * total / present.len().max(1) as f64;
        let hp: f64 = present.iter().map(|&slot| battle.health(slot).hp() as f64).sum();
        self.for_each_hp = total / hp.max(1.0);
        self.by_slot.clear();
        self.by_slot.resize(battle.fighters.len(), 0.0);
        for (&slot, dealt) in present.iter().zip(dealt) {
            self.by_slot[slot.index()] = dealt.max(least) / battle.health(slot).count().max(1) as f64;
        }
    }

    /// What a fighter deals in a turn.
    #[inline]
    pub fn of<R: ReadAll>(&self, battle: BattleRef<'_, R>, slot: Slot) -> f64 {
        let health = battle.health(slot);
        let measured = self.by_slot.get(slot.index()).copied().filter(|&threat| threat > 0.0);
        measured.unwrap_or(self.for_each_hp * health.unit() as f64) * health.count() as f64
    }

    /// What a fighter deals for each point that it can take: the order in which foes are best removed.
    #[inline]
    pub fn priority<R: ReadAll>(&self, battle: BattleRef<'_, R>, slot: Slot) -> f64 {
        self.of(battle, slot) / toughness(battle, slot).max(1.0)
    }

    /// What a side's living are worth: each the root of what it deals times what it can take, which rewards finishing
    /// a foe off.
    pub fn strength<R: ReadAll>(&self, battle: BattleRef<'_, R>, side: Side) -> f64 {
        let off_field = battle.lineup.off_field.iter().copied().filter(|slot| slot.side() == side);
        let living = battle.lineup.living(side).chain(off_field);
        living.map(|slot| (self.of(battle, slot) * toughness(battle, slot)).sqrt()).sum()
    }

    /// From −1, when `side` has lost everything, to 1, and a quarter more for a battle that is decided.
    pub fn score<R: ReadAll>(&self, battle: BattleRef<'_, R>, side: Side, at_stake: f64) -> f64 {
        let lead = (self.strength(battle, side) - self.strength(battle, side.other())) / at_stake;
        let stands = |side: Side| f64::from(u8::from(battle.is_in_battle(side)));
        match battle.scheduler.outcome() {
            Some(Outcome::Timeout | Outcome::Runaway(_)) => 0.0,
            _ => lead + (stands(side) - stands(side.other())) / 4.0,
        }
    }
}

/// What a fighter deals with its basic attack, or with its usual choice if that deals nothing. It aims at the
/// healthiest foe, so that little is lost to overkill.
fn measure_one<R: ReadAll>(battle: BattleRef<'_, R>, copy: &mut Sim, slot: Slot) -> f64 {
    let setup = battle.setup;
    let mut dealt = Dealt(slot, 0);
    for is_basic in [true, false] {
        let now = copy.view(setup);
        if dealt.1 > 0 || !now.is_present(slot) || now.scheduler.outcome().is_some() {
            break;
        }
        let basic = now.abilities(slot).basic.id;
        let choice = match is_basic {
            true => classic::aimed(now, slot, basic, &now.definitions()[basic], &mut |_| 0),
            false => Some(classic::decide(now, slot, &mut |_| 0)),
        };
        let Some(Choice::Use(ability, target)) = choice else { continue };
        let healthiest = now.lineup.by_hp[slot.side().other().index()].first().map(|foe| foe.slot);
        let target = target.map(|target| healthiest.filter(|foe| foe.side() == target.side()).unwrap_or(target));
        copy.try_out_on(setup, slot, Choice::Use(ability, target), &mut SteadyDice, &mut dealt);
    }
    dealt.1 as f64
}

#[inline]
fn toughness<R: ReadAll>(battle: BattleRef<'_, R>, slot: Slot) -> f64 {
    let health = battle.health(slot);
    health.hp() as f64 + 0.8 * battle.shield(slot).min(health.max_hp()) as f64
}
