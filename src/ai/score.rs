//! How good a position is. Only `+ − × ÷ √` are used, which give the same bits on every machine.

use crate::rules::{BattleRef, DamageRule, Outcome, ReadAll, Side, Slot, Stat};

/// From −1, when `side` has lost, to 1; a finished battle counts for more than any lead.
pub(super) fn score<R: ReadAll>(battle: BattleRef<'_, R>, side: Side, at_stake: f64) -> f64 {
    let lead = (strength(battle, side) - strength(battle, side.other())) / at_stake;
    let stands = |side: Side| f64::from(u8::from(battle.is_in_battle(side)));
    match battle.scheduler.outcome() {
        Some(Outcome::Timeout | Outcome::Runaway(_)) => 0.0,
        _ => lead + (stands(side) - stands(side.other())) / 4.0,
    }
}

/// What a side's living are worth.
pub(super) fn strength<R: ReadAll>(battle: BattleRef<'_, R>, side: Side) -> f64 {
    let off_field = battle.lineup.off_field.iter().copied().filter(|slot| slot.side() == side);
    battle.lineup.living(side).chain(off_field).map(|slot| worth(battle, slot)).sum()
}

/// What a fighter deals for each point that it can take: the order in which foes are best removed.
pub(super) fn target_priority<R: ReadAll>(battle: BattleRef<'_, R>, slot: Slot) -> f64 {
    let (threat, toughness) = measure(battle, slot);
    threat / toughness
}

/// The root of what a fighter deals times what it can take, which rewards finishing a foe off.
fn worth<R: ReadAll>(battle: BattleRef<'_, R>, slot: Slot) -> f64 {
    let (threat, toughness) = measure(battle, slot);
    let statuses = battle.statuses(slot).active.iter().filter(|active| !active.is_trait);
    let status_worth: i32 = statuses
        .map(|active| battle.definitions()[active.status].worth * active.turns.unwrap_or(3).min(3) as i32)
        .sum();
    (threat * toughness).sqrt() * (1.0 + 0.03 * f64::from(status_worth)).clamp(0.4, 1.6)
}

/// What a fighter deals in a turn, and what it can take.
fn measure<R: ReadAll>(battle: BattleRef<'_, R>, slot: Slot) -> (f64, f64) {
    let health = battle.health(slot);
    let stat = |stat| f64::from(battle.stat(slot, stat));
    let (least, most) = battle.roll_range(slot);
    let roll = (least + most) as f64 / 2.0;
    let unit_damage = match battle.setup.rules.damage {
        DamageRule::Heroes3 => roll * (1.0 + stat(Stat::Attack) / 20.0),
        _ => roll + stat(Stat::Attack),
    };
    let threat = health.count() as f64 * (1.0 + unit_damage * stat(Stat::Multiplier));
    let hp = health.hp() as f64 + 0.8 * battle.shield(slot).min(health.max_hp()) as f64;
    let toughness = hp * (1.0 + stat(Stat::Defense) / 20.0) / (1.0 - 0.9 * stat(Stat::Evasion));
    (threat, toughness)
}
