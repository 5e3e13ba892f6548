//! `Classic`: the first listed ability that is ready and would change something, else the basic attack.

use crate::rules::{
    Ability, AbilityId, BattleRef, Choice, Group, Known, Question, Questions, ReadAll, Slot, StatusBits,
};

/// Its choice, whatever the fighter's plan. `draw` picks an index below its argument.
#[inline(always)]
pub(super) fn decide<R: ReadAll>(
    battle: BattleRef<'_, R>,
    actor: Slot,
    draw: &mut impl FnMut(usize) -> usize,
) -> Choice {
    if !battle.has_effects() {
        let weakest = battle.pick_one(actor, &Group::ONE_FOE, draw);
        return weakest.map_or(Choice::Pass, |target| Choice::Use(AbilityId::ATTACK, Some(target)));
    }
    if battle.asks(Question::Replacement) {
        return Choice::ComeOn(actor);
    }
    battle.keeping_to_declaration(actor, first_useful(battle, actor, |_| true, draw))
}

/// Its choice among some of a fighter's abilities.
#[inline(always)]
pub(super) fn first_useful<R: ReadAll>(
    battle: BattleRef<'_, R>,
    actor: Slot,
    is_allowed: impl Fn(AbilityId) -> bool,
    draw: &mut impl FnMut(usize) -> usize,
) -> Choice {
    let abilities = battle.abilities(actor);
    let definitions = battle.definitions();
    // A fighter that can act may not pass, so it falls back on a useless ability.
    let mut fallback = Choice::Pass;
    let mut has_last_resort = false;
    for known in &abilities.listed {
        if abilities.wait(known) > 0 || !is_allowed(known.id) {
            continue;
        }
        let ability = &definitions[known.id];
        if ability.is_last_resort {
            has_last_resort = true;
        } else if let Some(choice) = if_ready(battle, actor, known, ability, draw) {
            if is_useful(battle, actor, ability, choice) {
                return choice;
            }
            if fallback == Choice::Pass {
                fallback = choice;
            }
        }
    }
    let known = &abilities.basic;
    let is_open = abilities.wait(known) == 0 && is_allowed(known.id);
    let basic = if is_open { if_ready(battle, actor, known, &definitions[known.id], draw) } else { None };
    match basic {
        // With nothing after it to try, there is no need to ask whether it is useful.
        Some(basic) if !has_last_resort || is_useful(battle, actor, &definitions[known.id], basic) => basic,
        _ => last_resort(battle, actor, basic.unwrap_or(fallback), &is_allowed, draw),
    }
}

/// The first last resort that is useful, or else whatever can be done.
#[inline(never)]
fn last_resort<R: ReadAll>(
    battle: BattleRef<'_, R>,
    actor: Slot,
    mut fallback: Choice,
    is_allowed: &dyn Fn(AbilityId) -> bool,
    mut draw: &mut dyn FnMut(usize) -> usize,
) -> Choice {
    let abilities = battle.abilities(actor);
    let definitions = battle.definitions();
    for known in abilities.listed.iter().filter(|known| abilities.wait(known) == 0 && is_allowed(known.id)) {
        let ability = &definitions[known.id];
        if ability.is_last_resort
            && let Some(choice) = if_ready(battle, actor, known, ability, &mut draw)
        {
            if is_useful(battle, actor, ability, choice) {
                return choice;
            }
            if fallback == Choice::Pass {
                fallback = choice;
            }
        }
    }
    fallback
}

/// An ability that has cooled down, with its target, if it can be used.
#[inline(always)]
fn if_ready<R: ReadAll>(
    battle: BattleRef<'_, R>,
    actor: Slot,
    known: &Known,
    ability: &Ability,
    draw: &mut impl FnMut(usize) -> usize,
) -> Option<Choice> {
    let is_ready = ability.has_no_conditions || battle.is_ready(actor, known, ability);
    if is_ready { aimed(battle, actor, known.id, ability, draw) } else { None }
}

#[inline(always)]
fn is_useful<R: ReadAll>(battle: BattleRef<'_, R>, actor: Slot, ability: &Ability, choice: Choice) -> bool {
    let Choice::Use(id, chosen) = choice else { return false };
    let cannot_fail = ability.opens_with_a_strike && !battle.anyone_has(StatusBits::MAY_TAKE_NOTHING);
    cannot_fail || battle.would_change(actor, id, chosen)
}

/// An ability with the target that `Classic` would choose for it, unless it has nobody to land on.
#[inline(always)]
pub(super) fn aimed<R: ReadAll>(
    battle: BattleRef<'_, R>,
    actor: Slot,
    id: AbilityId,
    ability: &Ability,
    draw: &mut impl FnMut(usize) -> usize,
) -> Option<Choice> {
    if ability.takes_any_foe {
        return Some(Choice::Use(id, Some(battle.pick_one(actor, &Group::ONE_FOE, draw)?)));
    }
    match ability.target.choice() {
        Some(group) => Some(Choice::Use(id, Some(battle.usual_target(actor, id, group, draw)?))),
        None => battle.has_target(actor, &ability.target).then_some(Choice::Use(id, None)),
    }
}
