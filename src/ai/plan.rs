//! A fighter's `plan`, which every AI follows.

use crate::rules::{BattleRef, Choice, Group, PlanStep, Question, Questions, ReadAll, Scope, Slot, Slots, Target};

/// The first step of a fighter's plan that can be taken. `draw` picks an index below its argument.
#[inline(always)]
pub(super) fn follow<R: ReadAll>(
    battle: BattleRef<'_, R>,
    actor: Slot,
    draw: &mut impl FnMut(usize) -> usize,
) -> Option<Choice> {
    if !battle.has_choices() || battle.profile(actor).0.plan.is_empty() || battle.scheduler.asks(Question::Replacement)
    {
        return None;
    }
    Some(battle.keeping_to_declaration(actor, first_step(battle, actor, draw)?))
}

#[inline(never)]
fn first_step<R: ReadAll>(
    battle: BattleRef<'_, R>,
    actor: Slot,
    draw: &mut dyn FnMut(usize) -> usize,
) -> Option<Choice> {
    battle.profile(actor).0.plan.iter().find_map(|step| take(battle, actor, step, draw))
}

fn take<R: ReadAll>(
    battle: BattleRef<'_, R>,
    actor: Slot,
    &PlanStep { ability, when, target }: &PlanStep,
    mut draw: &mut dyn FnMut(usize) -> usize,
) -> Option<Choice> {
    let scope = Scope::between(actor, actor);
    let is_known = battle.abilities(actor).all().any(|known| known == ability);
    if !is_known || !battle.holds(when, &scope) || !battle.is_usable(actor, ability) {
        return None;
    }
    let Some(group) = battle.definitions()[ability].target.choice() else { return Some(Choice::Use(ability, None)) };
    let mut wanted = Slots::new();
    match target {
        None => wanted.extend(battle.usual_target(actor, ability, group, &mut draw)),
        Some(Target::Group(group)) => {
            battle.pick(&scope, &Group { count: Some(u32::MAX), ..group }, &mut draw, &mut wanted);
        }
        Some(_) => wanted.push(actor),
    }
    let target = wanted.into_iter().find(|&target| battle.aimable(actor, ability, target).is_ok())?;
    Some(Choice::Use(ability, Some(target)))
}
