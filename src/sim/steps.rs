//! The loops that take a flat battle through the phases.

use super::{Flat, Policy};
use crate::rules::{
    Aimed, BattleMut, Build, Chance, Choice, Effect, EffectFrame, Proposal, Questions, Scheduled, Sink, Slot,
};

type FlatBattle<'a, B, S, D> = BattleMut<'a, Flat<B>, S, D>;

/// Plays until the battle ends or the policy pauses.
#[inline(always)]
pub(super) fn play<B: Build, S: Sink, D: Chance>(
    battle: &mut FlatBattle<B, S, D>,
    policy: &mut impl Policy,
    seed: u64,
) {
    loop {
        let mut running = EffectFrame::default();
        match battle.schedule() {
            Scheduled::Act(actor) => match policy.choose(battle.view(), actor, seed) {
                Some(choice) => battle.act(actor, choice, &mut running),
                None => break,
            },
            Scheduled::Work => {}
            Scheduled::Round if policy.goes_on() => continue,
            Scheduled::Round | Scheduled::Over => break,
        }
        if battle.has_effects() {
            finish_work(battle, &mut running);
        } else {
            // While both teams stand, there is always someone to strike.
            let Some(aimed) = battle.aim(&mut running) else { break };
            land(battle, aimed, &mut running);
        }
    }
}

/// Obeys a choice, with all that it sets off.
pub(super) fn act<S: Sink, D: Chance>(battle: &mut BattleMut<Flat, S, D>, actor: Slot, choice: Choice) {
    let mut running = EffectFrame::default();
    battle.act(actor, choice, &mut running);
    finish_work(battle, &mut running);
}

/// The same, but what would only be declared is done at once.
pub(super) fn perform<S: Sink, D: Chance>(battle: &mut BattleMut<Flat, S, D>, actor: Slot, choice: Choice) {
    let mut running = EffectFrame::default();
    battle.perform(actor, choice, false, &mut running);
    finish_work(battle, &mut running);
}

/// Takes steps until no effects are running and no work is pending.
#[inline(never)]
pub(super) fn finish_work<B: Build, S: Sink, D: Chance>(battle: &mut FlatBattle<B, S, D>, running: &mut EffectFrame) {
    loop {
        let Some(aimed) = battle.aim(running) else {
            if !battle.has_work() {
                return;
            }
            declare_death(battle);
            continue;
        };
        let pending = battle.pending_work();
        match aimed {
            Aimed::Effect(effect) if effect.is_strike() => land_strike(battle, effect, running),
            Aimed::Effect(effect) if !effect.deals_damage() => {
                battle.apply(Proposal::Other(effect), running);
            }
            _ => land_damage(battle, aimed, running),
        }
        if battle.pending_work() > pending {
            battle.put_off(running, pending);
        }
    }
}

#[inline(never)]
fn declare_death<B: Build, S: Sink, D: Chance>(battle: &mut FlatBattle<B, S, D>) {
    battle.death(None);
}

/// From the test, the compiler makes a copy of [`land`] that is only for the usual strike, and half as long.
#[inline(never)]
fn land_strike<B: Build, S: Sink, D: Chance>(
    battle: &mut FlatBattle<B, S, D>,
    effect: &Effect,
    running: &mut EffectFrame,
) {
    if !S::WANTS_EVENTS && battle.view().is_usual_strike(effect, &running.scope) {
        land(battle, Aimed::Effect(effect), running);
    } else {
        land_damage(battle, Aimed::Effect(effect), running);
    }
}

#[inline(never)]
fn land_damage<B: Build, S: Sink, D: Chance>(
    battle: &mut FlatBattle<B, S, D>,
    aimed: Aimed<&Effect>,
    running: &mut EffectFrame,
) {
    land(battle, aimed, running);
}

/// The phases from damage on.
#[inline(always)]
fn land<B: Build, S: Sink, D: Chance>(
    battle: &mut FlatBattle<B, S, D>,
    aimed: Aimed<&Effect>,
    running: &mut EffectFrame,
) {
    if let Some(proposal) = battle.propose(aimed, running)
        && let Some(damage) = battle.apply(proposal, running)
        && let Some(fatal) = battle.react(damage)
    {
        battle.death(Some(fatal));
    }
}
