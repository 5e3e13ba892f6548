//! `Classic`: the first listed ability that is ready and would change something, else the basic attack.

use crate::rules::{
    AbilityId, BattleRef, Block, Choice, Effect, Fixed, Generator, Group, Roster, Scope, Slot, Target, Wide, limits,
};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Classic {
    /// Whether any choice so far has depended on the seed.
    pub used_randomness: bool,
}

impl Classic {
    #[inline(always)]
    pub fn decide<R: Roster>(&mut self, battle: BattleRef<'_, R>, actor: Slot, seed: u64) -> Choice {
        let mut stream = None;
        let choice = Self::first_useful(battle, actor, seed, &mut stream);
        self.used_randomness |= stream.is_some();
        choice
    }

    #[inline(always)]
    fn first_useful<R: Roster>(
        battle: BattleRef<'_, R>,
        actor: Slot,
        seed: u64,
        stream: &mut Option<Generator>,
    ) -> Choice {
        let mut aim =
            |group: &Group| battle.pick_one(actor, group, |len| super::draw(stream, seed, battle.scheduler, len));
        let abilities = battle.get(actor).abilities;
        if R::PLAIN {
            return battle
                .pick_one(actor, &Group::ONE_FOE, |_| 0)
                .map_or(Choice::Pass, |target| Choice::Use(AbilityId::ATTACK, Some(target)));
        }
        let scope = Scope::between(actor, actor);
        // A fighter that can act may not pass, so a useless ability is the last resort.
        let mut last_resort = Choice::Pass;
        for &id in abilities.listed.iter().chain([&abilities.basic]).filter(|&&id| battle.is_ready(actor, id)) {
            let ability = &battle.definitions()[id];
            let chosen = match ability.target.choice() {
                Some(group) => match aim(group) {
                    None => continue,
                    chosen => chosen,
                },
                None if battle.reaches(&scope, &ability.target, |_| true) => None,
                None => continue,
            };
            let changes = |target| {
                would_change(
                    battle,
                    ability.effects,
                    &Scope { target, strike: Some(id), ..scope },
                    &mut PATIENCE.clone(),
                )
            };
            let is_last = || id == abilities.basic && !abilities.listed.contains(&id);
            if is_last() || chosen.map_or_else(|| battle.reaches(&scope, &ability.target, changes), changes) {
                return Choice::Use(id, chosen);
            }
            if last_resort == Choice::Pass || id == abilities.basic {
                last_resort = Choice::Use(id, chosen);
            }
        }
        last_resort
    }
}

/// How many blocks of effects are judged for one target. Nested `On`s multiply.
const PATIENCE: u32 = 10_000;

/// Whether effects could change anything, judged without dice.
fn would_change<R: Roster>(battle: BattleRef<'_, R>, effects: Block, scope: &Scope, patience: &mut u32) -> bool {
    let Some(left) = patience.checked_sub(1) else { return true };
    *patience = left;
    let (definitions, target) = (battle.definitions(), battle.get(scope.target));
    let some = |amount| battle.amount(amount, scope).points() > 0;
    definitions[effects].iter().any(|effect| match *effect {
        Effect::Strike { .. } => !battle.is_immune(scope.target, scope.strike),
        Effect::Hurt(amount) | Effect::Shield(amount) => some(amount),
        Effect::Heal(amount) => target.health.wounds() > 0 && some(amount),
        Effect::Restore(amount) => target.health.missing() > 0 && some(amount),
        Effect::Apply { status, turns } => target.statuses.would_gain(definitions, status, turns),
        Effect::Cleanse(tag) => target.statuses.cleansable(definitions, tag).is_some(),
        Effect::Change { stat, by } => {
            stat.clamp(target.base(stat).plus(battle.amount(by, scope).narrow())) != target.base(stat)
        }
        Effect::Summon { count, .. } => battle.lineup.fielded[scope.user.side().index()] < limits::TEAM && some(count),
        Effect::Chance { odds, then, otherwise } => {
            let odds = battle.amount(odds, scope);
            odds > Wide::ZERO && would_change(battle, then, scope, patience)
                || odds < Fixed::ONE.into() && would_change(battle, otherwise, scope, patience)
        }
        Effect::If { when, then, otherwise } => {
            would_change(battle, if battle.holds(Some(when), scope) { then } else { otherwise }, scope, patience)
        }
        Effect::On { ref target, effects } => reaches_any(battle, scope, target, effects, patience),
    })
}

fn reaches_any<R: Roster>(
    battle: BattleRef<'_, R>,
    scope: &Scope,
    target: &Target,
    effects: Block,
    patience: &mut u32,
) -> bool {
    let test: &mut dyn FnMut(Slot) -> bool =
        &mut |target| would_change(battle, effects, &Scope { target, ..*scope }, patience);
    battle.reaches(scope, target, test)
}
