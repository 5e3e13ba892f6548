//! `Classic`: the first listed ability that is ready and would change something, else the basic attack.

use crate::rules::{AbilityId, BattleRef, Choice, Group, Question, Questions, ReadAll, Slot};

/// Its choice, whatever the fighter's plan. `draw` picks an index below its argument.
#[inline(always)]
pub(super) fn decide<R: ReadAll>(
    battle: BattleRef<'_, R>,
    actor: Slot,
    draw: &mut impl FnMut(usize) -> usize,
) -> Choice {
    if !battle.has_choices() {
        let weakest = battle.pick_one(actor, &Group::ONE_FOE, draw);
        return weakest.map_or(Choice::Pass, |target| Choice::Use(AbilityId::ATTACK, Some(target)));
    }
    if battle.scheduler.asks(Question::Replacement) {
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
    let listed =
        |last_resorts| abilities.listed.iter().filter(move |&&id| definitions[id].is_last_resort == last_resorts);
    // A fighter that can act may not pass, so it falls back on a useless ability.
    let mut fallback = Choice::Pass;
    for &id in listed(false)
        .chain([&abilities.basic])
        .chain(listed(true))
        .filter(|&&id| is_allowed(id) && battle.is_ready(actor, id))
    {
        let Some(choice @ Choice::Use(_, chosen)) = aimed(battle, actor, id, draw) else { continue };
        // With nothing after it to try, there is no need to ask whether it is useful.
        let is_last = id == abilities.basic && !abilities.listed.contains(&id) && listed(true).next().is_none();
        if is_last || battle.would_change(actor, id, chosen) {
            return choice;
        }
        if fallback == Choice::Pass || id == abilities.basic {
            fallback = choice;
        }
    }
    fallback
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
