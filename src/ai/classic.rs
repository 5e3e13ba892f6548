//! `Classic`: the first listed ability that is ready and would change something, else the basic attack.

use crate::rules::{AbilityId, BattleRef, Choice, Group, Known, Question, Questions, ReadAll, Slot, StatusBits};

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
    let mut fallback = None;
    let mut has_last_resort = false;
    for known in abilities.listed.iter().filter(|known| abilities.wait(known) == 0) {
        let ability = &definitions[known.id];
        if ability.is_last_resort {
            has_last_resort = true;
        } else if is_allowed(known.id)
            && let Some(choice) = if_ready(battle, actor, known, draw)
        {
            if is_useful(battle, actor, choice) {
                return choice;
            }
            fallback = fallback.or(Some(choice));
        }
    }
    let basic = if is_allowed(abilities.basic.id) { if_ready(battle, actor, &abilities.basic, draw) } else { None };
    fallback = basic.or(fallback);
    // With nothing after it to try, there is no need to ask whether it is useful.
    if has_last_resort {
        fallback = last_resort(battle, actor, basic, fallback, &is_allowed, draw);
    }
    fallback.unwrap_or(Choice::Pass)
}

/// The basic attack if it is useful, or else the first last resort that is, or else whatever can be done.
#[inline(never)]
fn last_resort<R: ReadAll>(
    battle: BattleRef<'_, R>,
    actor: Slot,
    basic: Option<Choice>,
    mut fallback: Option<Choice>,
    is_allowed: &dyn Fn(AbilityId) -> bool,
    mut draw: &mut dyn FnMut(usize) -> usize,
) -> Option<Choice> {
    if basic.is_some_and(|basic| is_useful(battle, actor, basic)) {
        return basic;
    }
    let is_open = |known: &&Known| battle.definitions()[known.id].is_last_resort && is_allowed(known.id);
    for known in battle.abilities(actor).listed.iter().filter(is_open) {
        let choice = if_ready(battle, actor, known, &mut draw);
        if choice.is_some_and(|choice| is_useful(battle, actor, choice)) {
            return choice;
        }
        fallback = fallback.or(choice);
    }
    fallback
}

#[inline(always)]
fn if_ready<R: ReadAll>(
    battle: BattleRef<'_, R>,
    actor: Slot,
    known: &Known,
    draw: &mut impl FnMut(usize) -> usize,
) -> Option<Choice> {
    if battle.is_ready(actor, known, &battle.definitions()[known.id]) {
        aimed(battle, actor, known.id, draw)
    } else {
        None
    }
}

#[inline(always)]
fn is_useful<R: ReadAll>(battle: BattleRef<'_, R>, actor: Slot, choice: Choice) -> bool {
    let Choice::Use(id, chosen) = choice else { return false };
    let cannot_fail = battle.definitions()[id].opens_with_a_strike && !battle.anyone_has(StatusBits::MAY_TAKE_NOTHING);
    cannot_fail || battle.would_change(actor, id, chosen)
}

/// An ability with the target that `Classic` would choose for it, unless it has nobody to land on.
#[inline(always)]
pub(super) fn aimed<R: ReadAll>(
    battle: BattleRef<'_, R>,
    actor: Slot,
    id: AbilityId,
    draw: &mut impl FnMut(usize) -> usize,
) -> Option<Choice> {
    let target = &battle.definitions()[id].target;
    match target.choice() {
        Some(group) => Some(Choice::Use(id, Some(battle.usual_target(actor, id, group, draw)?))),
        None => battle.has_target(actor, target).then_some(Choice::Use(id, None)),
    }
}
