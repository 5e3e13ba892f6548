//! Creatures and fighters.

use super::{Compiler, effects::preference};
use crate::{
    rules::{
        AbilityId, Appearance, Block, Creature, CreatureId, DamageRule, Effect, FighterBundle, Fixed, Health, Roll,
        Stat, StatusId, limits,
    },
    scenario::{
        Origin, assets,
        picture::PictureFile,
        problems::Purpose,
        value::{Fields, Value},
    },
};
use std::{collections::HashMap, path::Path};

/// The most abilities, traits or tags on a fighter.
pub(in crate::scenario) const KIT: usize = 1_000;

/// The fields of a creature. A fighter has these too, but for the last two.
pub(in crate::scenario) const CREATURE_FIELDS: [&str; 20] = [
    "count",
    "health",
    "attack",
    "defense",
    "speed",
    "multiplier",
    "roll",
    "evasion",
    "crit_chance",
    "crit_multiplier",
    "cost",
    "stats",
    "targeting",
    "basic",
    "abilities",
    "traits",
    "tags",
    "art",
    "about",
    "faction",
];

/// The fields of a fighter: its own, and those that it shares with a creature.
pub(in crate::scenario) fn fighter_fields() -> Vec<&'static str> {
    [&["id", "name", "creature", "wounds"], &CREATURE_FIELDS[..CREATURE_FIELDS.len() - 2]].concat()
}

/// Which of the fields without a default have been given.
#[derive(Clone, Copy, Default)]
pub(super) struct Stated {
    health: bool,
    attack: bool,
    roll: bool,
}

impl<'a> Compiler<'a> {
    pub(super) fn define_creatures(&mut self) {
        let mut factions = HashMap::new();
        for (name, value) in self.creatures.definitions.clone() {
            let (mut bundle, mut stated) = (FighterBundle::default(), Stated::default());
            bundle.profile.edit().name = Some(name.clone());
            let fields = value.record("Creature", &CREATURE_FIELDS);
            let (about, faction) = fields.map_or((None, None), |fields| {
                self.overlay(&fields, &mut bundle, &mut stated);
                (fields.prose("about"), fields.label("faction"))
            });
            // A faction is spelt as its first member spells it.
            let faction = faction.map(|name| factions.entry(name.to_lowercase()).or_insert(name).clone());
            let is_complete = self.lack(&bundle, stated).is_none();
            self.definitions.creatures.push(Creature { name, about, faction, bundle, is_complete });
            self.stated.push(stated);
        }
        for (creature, value) in std::mem::take(&mut self.summons) {
            // A library's summons may never be used under this file's damage rule, so its roll waits for `fighter`.
            if let Some(lack) =
                self.lack(&self.definitions[creature].bundle, Stated { roll: true, ..self.stated[creature.0 as usize] })
            {
                value.complain(format!("a summoned creature {lack}"));
            }
        }
    }

    /// What a fighter still needs in order to fight.
    fn lack(&self, bundle: &FighterBundle, stated: Stated) -> Option<&'static str> {
        let by_heroes3 = |effect: &Effect| matches!(effect, Effect::Strike { damage: Some(DamageRule::Heroes3), .. });
        match stated {
            Stated { health: false, attack: false, .. } => Some("needs `health` and `attack`"),
            Stated { health: false, .. } => Some("needs `health`"),
            Stated { attack: false, .. } => Some("needs `attack`"),
            Stated { roll: false, .. }
                if self.rules.damage == DamageRule::Heroes3
                    || self.own_effects(bundle).any(|effect| by_heroes3(&effect)) =>
            {
                Some("needs a `roll`, which is where the Heroes3 rule takes its damage from")
            }
            Stated { .. } => None,
        }
    }

    /// The effects of a fighter's abilities and traits.
    fn own_effects(&self, bundle: &FighterBundle) -> impl Iterator<Item = Effect> {
        let abilities = bundle.abilities.all().map(|ability| self.definitions[ability].effects);
        let traits = bundle
            .statuses
            .active
            .iter()
            .flat_map(|active| &self.definitions[active.status].triggers)
            .map(|trigger| trigger.effects);
        abilities.chain(traits).flat_map(|block: Block| self.definitions.leaves(block))
    }

    /// A fighter, with no id or side yet.
    pub(super) fn fighter(&mut self, fields: &Fields<'a>) -> Option<FighterBundle> {
        let creature = match fields.get("creature") {
            Some(named) => self.creatures.refer("creature", named).map(|place| Some(CreatureId(place))),
            None => Some(None),
        };
        let inherited = creature
            .flatten()
            .map(|creature| (self.definitions[creature].bundle.clone(), self.stated[creature.0 as usize]));
        let (mut bundle, mut stated) = inherited.unwrap_or_default();
        if let Some(name) = fields.label("name") {
            bundle.profile.edit().name = Some(name);
        }
        self.overlay(fields, &mut bundle, &mut stated);
        let is_health_known = stated.health
            && fields.get("health").is_none_or(|health| health.node.number() == Some(bundle.health.unit() as f64));
        let most_wounds = if is_health_known { bundle.health.unit() - 1 } else { limits::STAT };
        bundle.health.hurt(fields.whole("wounds", 0..=most_wounds).unwrap_or(0));
        creature?;
        if let Some(lack) = self.lack(&bundle, stated) {
            fields.lacks::<()>(format!("this fighter {lack}"));
        }
        Some(bundle)
    }

    pub(in crate::scenario) fn has_roll(&self, creature: CreatureId) -> bool {
        self.stated[creature.0 as usize].roll
    }

    /// Complains if a trait would leave a creature unable to fight.
    pub(in crate::scenario) fn check_trait(&self, status: StatusId, creature: CreatureId, blame: Value) {
        let stated = self.stated[creature.0 as usize];
        if let Some(lack) = self.lack(&self.bearer_of(status), stated) {
            blame.complain(format!("with this trait `{}` {lack}", self.definitions[creature].name));
        }
    }

    /// A fighter with nothing but one trait.
    pub(in crate::scenario) fn bearer_of(&self, status: StatusId) -> FighterBundle {
        let mut bearer = FighterBundle::default();
        bearer.statuses.apply(&self.definitions, status, None, None);
        bearer
    }

    /// Complains of any creature that these fighters could come to summon and that could not fight.
    pub(in crate::scenario) fn check_summons(&self, fighters: &[FighterBundle], blame: Value) {
        for creature in self.definitions.reach(fighters).creatures {
            let Creature { name, bundle, .. } = &self.definitions[creature];
            let stated = Stated { health: true, attack: true, ..self.stated[creature.0 as usize] };
            if let Some(lack) = self.lack(bundle, stated) {
                blame.complain(format!("`{name}` can be summoned here, and {lack}"));
            }
        }
    }

    /// Numbers replace what is there; abilities, traits and tags are added.
    fn overlay(&mut self, fields: &Fields<'a>, bundle: &mut FighterBundle, stated: &mut Stated) {
        stated.health |= fields.get("health").is_some();
        stated.attack |= fields.get("attack").is_some();
        stated.roll |= fields.get("roll").is_some();
        let [count, health] = ["count", "health"].map(|name| fields.whole(name, 1..=limits::STAT));
        bundle.health = Health::stack(count.unwrap_or(bundle.health.count()), health.unwrap_or(bundle.health.unit()));
        for (name, stat) in Stat::BUILT_IN {
            let value = match stat {
                Stat::Attack | Stat::Defense | Stat::Speed => fields.whole(name, 0..=limits::STAT).map(Fixed::whole),
                Stat::Multiplier | Stat::CritMultiplier => fields.decimal(name, 0..=limits::FACTOR),
                Stat::Evasion | Stat::CritChance => fields.decimal(name, 0..=1),
                _ => None,
            };
            value.inspect(|&value| bundle.set_base_stat(stat, value));
        }
        bundle.roll = fields.get("roll").and_then(roll).unwrap_or(bundle.roll);
        for (name, _, value) in fields.get("stats").into_iter().flat_map(Value::map) {
            if let Some((index, value)) = self.names.custom(&name).zip(value.decimal(-limits::STAT..=limits::STAT)) {
                bundle.stats.set(index, value);
            }
        }
        self.equip(fields, bundle);
        let (tags, profile) = (self.tags(fields), bundle.profile.edit());
        profile.tags.extend(tags);
        profile.cost = fields.whole("cost", 0..=limits::ROUNDS).unwrap_or(profile.cost);
        profile.targeting = fields.get("targeting").and_then(preference).unwrap_or(profile.targeting);
        if let Some(art) = fields.get("art").and_then(art) {
            profile.art = art;
        }
    }

    fn equip(&mut self, fields: &Fields<'a>, bundle: &mut FighterBundle) {
        for list in ["abilities", "traits", "tags"].into_iter().filter_map(|name| fields.get(name)) {
            if list.node.entries.len() > KIT {
                return list.complain(format!("`{}` is too long: the limit is {KIT} on a fighter", list.name));
            }
        }
        let ability =
            |value: Value| match value.node.word.eq_ignore_ascii_case("attack") && !self.abilities.has("attack") {
                true => Some(AbilityId::ATTACK),
                false => self.abilities.refer("ability", value).map(|place| AbilityId(place + 1)),
            };
        for ability in fields.list("abilities").filter_map(ability) {
            if !bundle.abilities.listed.contains(&ability) {
                bundle.abilities.listed.push(ability);
            }
        }
        bundle.abilities.basic = fields.get("basic").and_then(ability).unwrap_or(bundle.abilities.basic);
        for status in fields.list("traits").filter_map(|value| self.statuses.refer("status", value)) {
            bundle.statuses.apply(&self.definitions, StatusId(status), None, None);
        }
    }
}

fn roll(value: Value) -> Option<Roll> {
    let [min, max] = value.tuple("(lowest, highest)")?.map(|end| end.whole(0..=limits::STAT).map(|end| end as u32));
    let (min, max) = min.zip(max)?;
    if min <= max { Some(Roll { min, max }) } else { value.fail("the lowest `roll` is above the highest") }
}

fn art(value: Value) -> Option<Appearance> {
    let path = value.text()?;
    if let Some(name) = path.strip_prefix("builtin:") {
        let names: Vec<_> = assets::list("art", "svg").into_iter().map(|art| art.0).collect();
        let found = names.iter().find(|known| known.eq_ignore_ascii_case(name));
        return found
            .map(|&name| Appearance::BuiltIn(name.into()))
            .or_else(|| value.fail_unknown("built-in art", name, names.clone()));
    }
    let is_picture = [".png", ".svg"].iter().any(|extension| path.to_lowercase().ends_with(extension));
    match value.document.origin.sibling(path) {
        Ok(Origin::File(file)) if is_picture => {
            if value.problems.purpose == Purpose::Check {
                check_picture(value, &file);
            }
            Some(Appearance::File(file))
        }
        _ => value.fail("`art` must be `builtin:NAME`, or the path of a PNG or SVG file"),
    }
}

fn check_picture(art: Value, file: &Path) {
    match PictureFile::open(file) {
        Err(_) if !file.is_file() => art.complain(format!("there is no `art` file at {}", file.display())),
        Err(why) => art.complain(format!("cannot show {}: {why}", file.display())),
        Ok(PictureFile::Svg { undrawn: Some(why), .. }) => {
            art.complain(format!("cannot show all of {}: {why}", file.display()));
        }
        Ok(picture) if !picture.looks_whole() => {
            art.warn(format!("{} is not the kind of picture that its name says", file.display()));
        }
        Ok(_) => {}
    }
}
