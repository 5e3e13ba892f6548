//! Fighters, and the fields that they share with creatures.

use super::{compiler::Compiler, names::name};
use crate::{
    format::{self, SharedByFighters},
    rules::{AbilityId, Creature, CreatureId, DamageRule, Effect, FighterBundle, Fixed, Health, Roll, Stat, StatusId},
    scenario::read::grouped,
};
use bevy::reflect::Reflect;

/// Which of the fields without a default have been given.
#[derive(Clone, Copy, Default)]
pub(super) struct Stated {
    health: bool,
    attack: bool,
    pub roll: bool,
}

impl Stated {
    /// For what has a mistake in it, which may be any of them.
    pub const ALL: Self = Self { health: true, attack: true, roll: true };
}

impl Compiler<'_> {
    /// A fighter, with no id or side yet.
    pub fn fighter(&mut self, written: &format::Fighter) -> FighterBundle {
        let mut bundle = FighterBundle::default();
        let mut stated = Stated::default();
        if let Some(creature) = &written.creature {
            match self.creatures.look_up(creature, self.report) {
                Some(place) => {
                    bundle = self.definitions[CreatureId(place)].bundle.clone();
                    stated = self.stated[place as usize];
                }
                None => stated = Stated::ALL,
            }
        }
        if let Some(own_name) = &written.name {
            bundle.profile.edit().name = Some(name(own_name));
        }
        self.lint_empty_lists(written.shared(), &bundle);
        self.overlay(written.shared(), &mut bundle, &mut stated);
        if let Some(need) = self.need_of(&bundle, stated) {
            self.report.lacks(written, format!("this fighter {need}"));
        }
        self.check_plan(&bundle, written);
        let wounds = written.wounds.map_or(0, i64::from);
        let most_wounds = bundle.health.unit() - 1;
        if wounds > most_wounds && stated.health && !self.report.has_a_mistake(written) {
            let message =
                format!("`wounds` is past the limit: it must be a whole number from 0 to {}", grouped(most_wounds));
            self.report.error(&written.wounds, message);
        }
        bundle.health.hurt(wounds);
        for (ability, &uses) in &written.spent {
            let Some(id) = self.ability_named(ability) else { continue };
            if self.definitions[id].charges.is_none() || bundle.abilities.all().all(|known| known != id) {
                self.report.warn(ability, "this does nothing: the fighter has no such ability with `charges`");
            }
            bundle.abilities.set_uses(id, uses);
        }
        if let Some(wave) = written.wave {
            bundle.profile.edit().wave = wave;
        }
        bundle
    }

    /// Numbers replace what is there; abilities, traits and tags are added.
    pub fn overlay(&mut self, written: SharedByFighters, bundle: &mut FighterBundle, stated: &mut Stated) {
        let SharedByFighters {
            count,
            health,
            attack,
            defense,
            speed,
            multiplier,
            roll,
            evasion,
            crit_chance,
            crit_multiplier,
            cost,
            stats,
            targeting,
            basic,
            abilities,
            plan,
            traits,
            tags,
            without,
            art,
        } = written;
        stated.health |= health.is_some();
        stated.attack |= attack.is_some();
        stated.roll |= roll.is_some();

        let count = count.map_or(bundle.health.count(), i64::from);
        bundle.health = Health::stack(count, health.map_or(bundle.health.unit(), i64::from));
        for (stat, value) in [(Stat::Attack, attack), (Stat::Defense, defense), (Stat::Speed, speed)] {
            if let Some(value) = *value {
                bundle.set_base_stat(stat, Fixed::whole(value.into()));
            }
        }
        let decimals = [
            (Some(Stat::Multiplier), *multiplier),
            (Some(Stat::Evasion), *evasion),
            (Some(Stat::CritChance), *crit_chance),
            (Some(Stat::CritMultiplier), *crit_multiplier),
        ];
        let custom = stats.iter().map(|(name, value)| (self.names.custom_stat(name), Some(*value)));
        for (stat, value) in decimals.into_iter().chain(custom).filter_map(|(stat, value)| stat.zip(value)) {
            bundle.set_base_stat(stat, value.into());
        }
        match *roll {
            Some((min, max)) if min > max => self.report.error(roll, "the lowest `roll` is above the highest"),
            Some((min, max)) => bundle.roll = Roll { min, max },
            None => {}
        }

        for ability in abilities.iter().filter_map(|ability| self.ability_named(ability)) {
            bundle.abilities.learn(ability);
        }
        if let Some(basic) = basic.as_ref().and_then(|basic| self.ability_named(basic)) {
            bundle.abilities.basic.id = basic;
        }
        for status in traits.iter().filter_map(|status| self.statuses.look_up(status, self.report)) {
            bundle.statuses.apply(&self.definitions, StatusId(status), None, None);
        }

        let plan: Vec<_> = plan.iter().filter_map(|step| self.plan_step(step)).collect();
        let profile = bundle.profile.edit();
        profile.plan.splice(..0, plan);
        profile.tags.extend(self.given_tags(tags));
        profile.cost = cost.map_or(profile.cost, i64::from);
        profile.targeting = targeting.unwrap_or(profile.targeting);
        if let Some(art) = art.as_ref().and_then(|art| self.art(art)) {
            profile.art = art;
        }
        self.take_away(without, bundle);
    }

    pub fn ability_named(&self, name: &(impl Reflect + AsRef<str>)) -> Option<AbilityId> {
        if name.as_ref().eq_ignore_ascii_case("attack") && !self.abilities.has("attack") {
            return Some(AbilityId::ATTACK);
        }
        // The plain attack comes before the file's own.
        self.abilities.look_up(name, self.report).map(|place| AbilityId(place + 1))
    }

    /// What a fighter still needs in order to fight.
    pub fn need_of(&self, bundle: &FighterBundle, stated: Stated) -> Option<&'static str> {
        match stated {
            Stated { health: false, attack: false, .. } => Some("needs `health` and `attack`"),
            Stated { health: false, .. } => Some("needs `health`"),
            Stated { attack: false, .. } => Some("needs `attack`"),
            Stated { roll: false, .. } if self.strikes_by_heroes3(bundle) => {
                Some("needs a `roll`, which is where the Heroes3 rule takes its damage from")
            }
            Stated { .. } => None,
        }
    }

    fn strikes_by_heroes3(&self, bundle: &FighterBundle) -> bool {
        let definitions = &self.definitions;
        let of_abilities =
            bundle.abilities.all().flat_map(|ability| [definitions[ability].first, definitions[ability].effects]);
        let triggers = bundle.statuses.active.iter().flat_map(|active| &definitions[active.status].triggers);
        let mut effects =
            of_abilities.chain(triggers.map(|trigger| trigger.effects)).flat_map(|block| definitions.leaves(block));
        self.rules.damage == DamageRule::Heroes3
            || effects.any(|effect| matches!(effect, Effect::Strike { damage: Some(DamageRule::Heroes3), .. }))
    }

    /// Complains of any creature that these fighters could come to summon and that could not fight.
    pub fn check_summons(&self, fighters: &[FighterBundle], blamed: &impl Reflect) {
        for creature in self.definitions.reach(fighters).creatures {
            let Creature { name, bundle, .. } = &self.definitions[creature];
            let stated = Stated { roll: self.stated[creature.0 as usize].roll, ..Stated::ALL };
            if let Some(need) = self.need_of(bundle, stated) {
                self.report.error(blamed, format!("`{name}` can be summoned here, and {need}"));
            }
        }
    }
}
