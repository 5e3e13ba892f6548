//! `Classic`: the first listed ability that is ready and would change something, else the basic attack.

use crate::rules::{AbilityId, BattleRef, Choice, Generator, Group, Question, Questions, ReadAll, Scope, Slot};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Classic {
    /// Whether any choice so far has depended on the seed.
    pub used_randomness: bool,
}

impl Classic {
    /// What a fighter's plan has it do, if anything.
    #[inline(always)]
    pub fn planned<R: ReadAll>(&mut self, battle: BattleRef<'_, R>, actor: Slot, seed: u64) -> Option<Choice> {
        if !battle.has_choices()
            || battle.profile(actor).0.plan.is_empty()
            || battle.scheduler.asks(Question::Replacement)
        {
            return None;
        }
        let mut stream = None;
        let choice =
            super::plan::follow(battle, actor, &mut |len| super::draw(&mut stream, seed, battle.scheduler, len));
        self.used_randomness |= stream.is_some();
        Some(keeping_its_word(battle, actor, choice?))
    }

    /// Its own choice, whatever the plan.
    #[inline(always)]
    pub fn decide<R: ReadAll>(&mut self, battle: BattleRef<'_, R>, actor: Slot, seed: u64) -> Choice {
        let mut stream = None;
        let choice = Self::first_useful(battle, actor, seed, &mut stream);
        self.used_randomness |= stream.is_some();
        if battle.has_effects() { keeping_its_word(battle, actor, choice) } else { choice }
    }

    #[inline(always)]
    fn first_useful<R: ReadAll>(
        battle: BattleRef<'_, R>,
        actor: Slot,
        seed: u64,
        stream: &mut Option<Generator>,
    ) -> Choice {
        let mut aim =
            |group: &Group| battle.pick_one(actor, group, |len| super::draw(stream, seed, battle.scheduler, len));
        if !battle.has_choices() {
            return aim(&Group::ONE_FOE).map_or(Choice::Pass, |target| Choice::Use(AbilityId::ATTACK, Some(target)));
        }
        if battle.scheduler.asks(Question::Replacement) {
            return Choice::ComeOn(actor);
        }
        let abilities = battle.abilities(actor);
        let definitions = battle.definitions();
        let scope = Scope::between(actor, actor);
        let listed =
            |last_resorts| abilities.listed.iter().filter(move |&&id| definitions[id].is_last_resort == last_resorts);
        // A fighter that can act may not pass, so it falls back on a useless ability.
        let mut fallback = Choice::Pass;
        for &id in listed(false).chain([&abilities.basic]).chain(listed(true)).filter(|&&id| battle.is_ready(actor, id))
        {
            let ability = &definitions[id];
            // With nothing after it to try, there is no need to ask whether it is useful.
            let is_last = id == abilities.basic && !abilities.listed.contains(&id) && listed(true).next().is_none();
            let chosen = match ability.target.choice() {
                Some(group) => {
                    let Some(target) = aim(group) else { continue };
                    Some(target)
                }
                None if battle.reaches(&scope, &ability.target, |_| true) => None,
                None => continue,
            };
            if is_last || battle.would_change(actor, id, chosen) {
                return Choice::Use(id, chosen);
            }
            if fallback == Choice::Pass || id == abilities.basic {
                fallback = Choice::Use(id, chosen);
            }
        }
        fallback
    }
}

/// A choice, or else the declaration that it would break.
#[inline(always)]
fn keeping_its_word<R: ReadAll>(battle: BattleRef<'_, R>, actor: Slot, choice: Choice) -> Choice {
    battle.binding_of_asked(actor).filter(|_| !battle.is_free(choice)).unwrap_or(choice)
}
