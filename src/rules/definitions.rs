//! The compiled definitions of a scenario: abilities, statuses, effects and creatures.

use super::{
    AbilityId, AnyStat, CreatureId, Effect, EffectId, EffectKind, EventOwner, FighterBundle, Fixed, FormulaId, Measure,
    Name, Preference, Stat, StatusBits, StatusId, TagId, Tags, TeamStatId, TriggerEvent, ValueNameId, formula::Formula,
};
use std::{collections::HashSet, ops::Index};

/// Everything that a battle's fighters refer to by id.
#[derive(Clone, Debug)]
pub(crate) struct Definitions {
    pub abilities: Vec<Ability>,
    pub statuses: Vec<Status>,
    pub creatures: Vec<Creature>,
    pub effects: Vec<Effect>,
    pub formulas: Vec<Formula>,
    pub measures: Vec<Measure>,
    pub tags: Vec<Name>,
    pub value_names: Vec<Name>,
    /// The names of the custom stats.
    pub stats: Vec<Name>,
    pub team_stats: Vec<Name>,
    /// Whether any status has a trigger on `Targeted`.
    pub has_guards: bool,
}

impl Default for Definitions {
    fn default() -> Self {
        let attack = Ability {
            name: Ability::ATTACK_NAME.into(),
            look: None,
            target: Target::ONE_FOE,
            requires: None,
            cooldown: 0,
            charges: None,
            costs: Vec::new(),
            is_free: false,
            is_last_resort: false,
            priority: Amount::Number(Fixed::ZERO),
            accuracy: None,
            first: Block::default(),
            tags: Tags::default(),
            effects: Block::ATTACK,
            named_values: 0,
            opens_with_a_strike: true,
            has_no_conditions: true,
            takes_any_foe: true,
            only_mends: false,
        };
        Self {
            abilities: vec![attack],
            statuses: Vec::new(),
            creatures: Vec::new(),
            effects: vec![Effect::ATTACK],
            formulas: Vec::new(),
            measures: Vec::new(),
            tags: Vec::new(),
            value_names: Vec::new(),
            stats: Vec::new(),
            team_stats: Vec::new(),
            has_guards: false,
        }
    }
}

impl Definitions {
    /// The status of a name, in any letter case.
    pub fn status_named(&self, name: &str) -> Option<StatusId> {
        index_of(name, self.statuses.iter().map(|status| &*status.name)).map(StatusId)
    }

    /// The ability of a name, in any letter case.
    pub fn ability_named(&self, name: &str) -> Option<AbilityId> {
        index_of(name, self.abilities.iter().map(|ability| &*ability.name)).map(AbilityId)
    }

    /// The team stat of a name, in any letter case.
    pub fn team_stat_named(&self, name: &str) -> Option<TeamStatId> {
        index_of(name, self.team_stats.iter().map(|stat| &**stat)).map(TeamStatId)
    }

    pub fn creature_named(&self, name: &str) -> Option<&Creature> {
        self.creatures.iter().find(|creature| &*creature.name == name)
    }

    /// The tags that no definition has, and none of these fighters.
    pub fn tags_of_nothing(&self, fighters: &[FighterBundle]) -> Vec<Name> {
        let bundles = self.creatures.iter().map(|creature| &creature.bundle).chain(fighters);
        let mut given: HashSet<_> = bundles.flat_map(|bundle| &*bundle.profile.0.tags).collect();
        given.extend(self.statuses.iter().flat_map(|status| &*status.tags));
        given.extend(self.abilities.iter().flat_map(|ability| &*ability.tags));
        let tags = (0..).map(TagId).zip(&self.tags);
        tags.filter(|(tag, _)| !given.contains(tag)).map(|(_, name)| name.clone()).collect()
    }

    pub fn stat_name(&self, stat: Stat) -> Name {
        match stat {
            Stat::Custom(index) => self.stats[usize::from(index)].clone(),
            built_in => Stat::BUILT_IN[built_in.ordinal() as usize].0.into(),
        }
    }

    /// `mana`, or `team focus`.
    pub fn any_stat_name(&self, stat: AnyStat) -> Name {
        match stat {
            AnyStat::Fighter(stat) => self.stat_name(stat),
            AnyStat::Team(stat) => format!("team {}", self[stat]).into(),
        }
    }

    /// Every group that an ability, a trigger or an `On` is aimed at.
    pub fn targets(&self) -> impl Iterator<Item = Group> {
        let of_abilities = self.abilities.iter().map(|ability| ability.target);
        let of_triggers = self.statuses.iter().flat_map(|status| &status.triggers).map(|trigger| trigger.target);
        let of_effects = self
            .effects
            .iter()
            .filter_map(|effect| if let Effect::On { target, .. } = effect { Some(*target) } else { None });
        let targets = of_abilities.chain(of_triggers).chain(of_effects);
        targets.filter_map(|target| if let Target::Group(group) = target { Some(group) } else { None })
    }

    /// Whether an amount depends on dice.
    #[inline]
    pub fn is_random(&self, amount: Amount) -> bool {
        matches!(amount, Amount::Formula(formula) if self[formula].is_random)
    }

    /// Every effect in a block that is not a mere container, however deeply nested.
    pub fn leaves(&self, block: Block) -> Vec<Effect> {
        let leaves_of = |effect: &Effect| match effect.kind() {
            EffectKind::Container(blocks) => blocks.into_iter().flat_map(|inner| self.leaves(inner)).collect(),
            EffectKind::Strike { then, .. } => [vec![*effect], self.leaves(then)].concat(),
            _ => vec![*effect],
        };
        self[block].iter().flat_map(leaves_of).collect()
    }

    /// The same of an ability: its effects, and then its `first`.
    pub fn ability_leaves(&self, ability: &Ability) -> Vec<Effect> {
        [self.leaves(ability.effects), self.leaves(ability.first)].concat()
    }
}

fn index_of<'a>(name: &str, mut names: impl Iterator<Item = &'a str>) -> Option<u32> {
    let lowered = |text: &'a str| text.chars().flat_map(char::to_lowercase);
    let name: String = name.chars().flat_map(char::to_lowercase).collect();
    names.position(|known| lowered(known).eq(name.chars())).map(|place| place as u32)
}

macro_rules! index_by_id {
    ($($id:ty => $list:ident: $item:ty,)*) => {$(
        impl Index<$id> for Definitions {
            type Output = $item;

            #[inline]
            fn index(&self, id: $id) -> &$item {
                &self.$list[id.0 as usize]
            }
        }
    )*};
}

index_by_id! {
    AbilityId => abilities: Ability,
    StatusId => statuses: Status,
    CreatureId => creatures: Creature,
    EffectId => effects: Effect,
    FormulaId => formulas: Formula,
    TagId => tags: Name,
    TeamStatId => team_stats: Name,
    ValueNameId => value_names: Name,
}

impl Index<Block> for Definitions {
    type Output = [Effect];

    #[inline]
    fn index(&self, block: Block) -> &[Effect] {
        &self.effects[block.start as usize..block.end as usize]
    }
}

/// A run of effects in the definitions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Block {
    pub start: u32,
    pub end: u32,
}

impl Block {
    /// The effects of the plain attack.
    pub const ATTACK: Self = Self { start: 0, end: 1 };

    /// Takes its first effect out of it.
    #[inline(always)]
    pub fn take_first(&mut self) -> Option<EffectId> {
        let first = (!self.is_empty()).then_some(EffectId(self.start))?;
        self.start += 1;
        Some(first)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }
}

/// Something that a fighter can do on its turn.
#[derive(Clone, Debug)]
pub(crate) struct Ability {
    pub name: Name,
    /// How it is drawn, if its file says.
    pub look: Option<super::Look>,
    pub target: Target,
    pub requires: Option<FormulaId>,
    pub cooldown: u32,
    pub charges: Option<u32>,
    pub costs: Vec<(AnyStat, Amount)>,
    pub is_free: bool,
    pub is_last_resort: bool,
    pub priority: Amount,
    pub accuracy: Option<Amount>,
    pub first: Block,
    pub tags: Tags,
    pub effects: Block,
    /// The most names from `Let` that hold at once.
    pub named_values: u32,
    /// Whether it is aimed at foes, and its first effect on each is a strike.
    pub opens_with_a_strike: bool,
    /// Whether only its cooldown can keep it from being ready.
    pub has_no_conditions: bool,
    /// Whether its target is any one foe.
    pub takes_any_foe: bool,
    /// Whether it does nothing but heal and cure its target.
    pub only_mends: bool,
}

impl Ability {
    /// What the plain attack is called, unless a scenario has taken the name.
    pub const ATTACK_NAME: &str = "Attack";

    /// Whether it has the tag that the window draws as a projectile.
    pub fn is_ranged(&self, definitions: &Definitions) -> bool {
        self.tags.iter().any(|&tag| definitions[tag].eq_ignore_ascii_case("ranged"))
    }
}

/// What the computer does, if it can and `when` holds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlanStep {
    pub ability: AbilityId,
    pub when: Option<FormulaId>,
    pub target: Option<Target>,
}

/// Something that lasts on a fighter.
#[derive(Clone, Debug)]
pub(crate) struct Status {
    pub name: Name,
    /// How it is drawn, if its file says.
    pub look: Option<super::Look>,
    /// Its own name, then its tags.
    pub tags: Tags,
    pub stacking: Stacking,
    pub flags: Vec<Flag>,
    pub modifiers: Vec<Modifier>,
    pub triggers: Vec<Trigger>,
    pub bits: StatusBits,
    /// Whether all that it does to plain attacks is to change stats by fixed numbers.
    pub is_passive: bool,
    /// Above 0 if it seems to help its bearer, below 0 if it seems to harm it.
    pub worth: i32,
}

/// A kind of fighter, as a stack of one.
#[derive(Clone, Debug)]
pub(crate) struct Creature {
    pub name: Name,
    pub about: Option<Name>,
    pub faction: Option<Name>,
    pub bundle: FighterBundle,
    /// Whether it states all that a fighter needs.
    pub is_complete: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stacking {
    Refresh,
    UpTo(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flag {
    SkipTurn,
    Taunt,
    Untargetable,
    Bystander,
    Immune(TagId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Modifier {
    Plus(Stat, Amount),
    Times(Stat, Amount),
    Dealt(TagId, Amount),
    Taken(TagId, Amount),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Trigger {
    pub on: TriggerEvent,
    pub of: EventOwner,
    pub when: Option<FormulaId>,
    pub target: Target,
    pub per_round: Option<u32>,
    pub per_battle: Option<u32>,
    pub effects: Block,
    /// The most names from `Let` that hold at once.
    pub named_values: u32,
    /// Whether it holds a strike, or uses an ability that does.
    pub holds_strike: bool,
    pub only_strikes: bool,
    pub cancels_turn: bool,
    /// Whether all its effects are aimed at `Other`.
    pub only_answers: bool,
}

/// Whom effects land on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Target {
    Me,
    Other,
    Subject,
    Adjacent,
    Group(Group),
}

impl Target {
    pub const ONE_FOE: Self = Self::Group(Group::ONE_FOE);

    /// Whether it may stand for several fighters.
    #[inline]
    pub fn is_group(&self) -> bool {
        matches!(self, Self::Group(_) | Self::Adjacent)
    }

    /// Whether it takes only so many.
    #[inline]
    pub fn has_count(&self) -> bool {
        matches!(self, Self::Group(Group { count: Some(_), .. }))
    }

    /// The group to choose from, if the player or the AI chooses.
    #[inline]
    pub fn choice(&self) -> Option<&Group> {
        match self {
            Self::Group(group @ Group { count: Some(1), prefer: None, .. }) => Some(group),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Group {
    pub among: Among,
    /// `None` is all of them.
    pub count: Option<u32>,
    pub prefer: Option<Preference>,
    pub filter: Option<FormulaId>,
}

impl Group {
    pub const ONE_FOE: Self = Self { among: Among::Foes, count: Some(1), prefer: None, filter: None };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Among {
    Foes,
    Allies,
    Everyone,
    Bench,
    Fallen,
}

impl Among {
    /// Whether they are in a line.
    #[inline(always)]
    pub fn is_on_field(self) -> bool {
        !matches!(self, Self::Bench | Self::Fallen)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Amount {
    Number(Fixed),
    Formula(FormulaId),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum DamageRule {
    #[default]
    Subtract,
    Heroes3,
    Formula(FormulaId),
}

/// The ability or status that an effect belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cause {
    Ability(AbilityId),
    Status(StatusId),
}

impl Cause {
    pub fn name(self, definitions: &Definitions) -> Name {
        match self {
            Self::Ability(ability) => definitions[ability].name.clone(),
            Self::Status(status) => definitions[status].name.clone(),
        }
    }

    /// The ability whose tags are on the strikes.
    #[inline]
    pub fn ability(self) -> Option<AbilityId> {
        match self {
            Self::Ability(ability) => Some(ability),
            Self::Status(_) => None,
        }
    }
}
