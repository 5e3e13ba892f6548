//! What a battle uses, and the questions whose answers follow from that.
//!
//! A batch picks the smallest [`Build`] that covers its scenario. The answers here are then constants, so the compiler
//! drops what the scenario cannot need from the one statement of each rule. Everything else runs as [`Everything`].

use super::{
    AbilityId, Ai, BattleMut, BattleRef, DamageRule, Effect, FighterBundle, Fixed, Luck, Order, Preference, Question,
    Read, ReadStats, Rules, Setup, Side, Slot, Stat, StatusBits, Statuses, Storage, components::ProfileData,
};

/// What a battle may use, beyond plain attacks on the weakest foe by the `Subtract` rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Features {
    /// Evasion or critical hits.
    luck: bool,
    /// Another damage rule.
    damage_rules: bool,
    /// Abilities or traits that are not passive, and so statuses, triggers and any effect; another order or
    /// `targeting`; or any of what follows.
    effects: bool,
    /// Another AI than `Classic`, or a plan.
    choices: bool,
    /// A bench, waves or bystanders.
    reserves: bool,
    /// Commands given ahead, turns that are moved or added, or health that must be looked at after every step.
    irregular_turns: bool,
}

impl Features {
    const NONE: Self = Self {
        luck: false,
        damage_rules: false,
        effects: false,
        choices: false,
        reserves: false,
        irregular_turns: false,
    };
    pub const ALL: Self =
        Self { luck: true, damage_rules: true, effects: true, choices: true, reserves: true, irregular_turns: true };

    /// What a scenario uses. A new field of its rules or its fighters does not compile until it is judged here.
    pub fn of(setup: &Setup) -> Self {
        let Rules { damage, order, field, ties: _, max_rounds: _ } = setup.rules;
        let definitions = &setup.definitions;
        let reach = definitions.reach(&setup.fighters);
        let bits = reach.statuses.iter().fold(StatusBits::NONE, |bits, &status| bits | definitions[status].bits);
        let size = |side| setup.fighters.iter().filter(|bundle| bundle.fighter.side == side).count();
        let revives = reach.effects.iter().any(|effect| matches!(effect, Effect::Revive(_)));
        let moves_a_turn = |effect: &Effect| matches!(effect, Effect::Wait | Effect::ExtraTurn | Effect::Delay(_));

        let mut used = Self::NONE;
        used.luck = bits.has(StatusBits::stat(Stat::Evasion) | StatusBits::stat(Stat::CritChance));
        used.damage_rules = damage != DamageRule::Subtract;
        used.effects = order != Order::Speed || reach.statuses.iter().any(|&status| !definitions[status].is_passive);
        used.choices = setup.ais() != [Ai::Classic; 2];
        used.reserves = bits.has(StatusBits::BYSTANDER)
            || field.is_some_and(|field| revives || Side::BOTH.into_iter().any(|side| size(side) > field));
        used.irregular_turns = matches!(order, Order::Declared | Order::Timeline { .. })
            || setup.teams.iter().any(|team| team.telegraphs)
            || reach.effects.iter().any(moves_a_turn)
            || bits.has(StatusBits::HEALTH_FORMULA);
        let summoned = reach.creatures.iter().map(|&creature| &definitions[creature].bundle);
        setup.fighters.iter().chain(summoned).for_each(|bundle| used.add_those_of(bundle));
        used.effects |= used.choices || used.reserves || used.irregular_turns;
        used
    }

    fn add_those_of(&mut self, bundle: &FighterBundle) {
        let FighterBundle {
            fighter: _,
            place: _,
            rank: _,
            health: _,
            attack: _,
            defense: _,
            speed: _,
            multiplier: _,
            roll: _,
            stats: _,
            // They are among the statuses that can be reached.
            statuses: _,
            profile,
            luck: Luck { evasion, crit_chance, crit_multiplier: _ },
            abilities,
        } = bundle;
        let ProfileData { name: _, art: _, tags: _, cost: _, targeting, wave, ref plan } = *profile.0;
        self.luck |= *evasion > Fixed::ZERO || *crit_chance > Fixed::ZERO;
        self.effects |= !abilities.all().eq([AbilityId::ATTACK]) || targeting != Preference::LowestHp;
        self.choices |= !plan.is_empty();
        self.reserves |= wave > 1;
    }

    /// See [`Questions::has_effects`].
    pub const fn has_effects(self) -> bool {
        self.effects
    }

    /// See [`Questions::has_reserves`].
    pub const fn has_reserves(self) -> bool {
        self.reserves
    }

    /// Whether a build has all of these.
    pub fn fit<B: Build>(self) -> bool {
        let Self { luck, damage_rules, effects, choices, reserves, irregular_turns } = B::FEATURES;
        self.luck <= luck
            && self.damage_rules <= damage_rules
            && self.effects <= effects
            && self.choices <= choices
            && self.reserves <= reserves
            && self.irregular_turns <= irregular_turns
    }
}

/// A copy of the rules that the compiler makes for battles with at most some features.
///
/// An effect can change luck or bring its own damage rule, so a build with `effects` must have those too.
pub(crate) trait Build {
    const FEATURES: Features;
}

/// The two puzzles.
pub(crate) enum Puzzles {}

/// Plain attacks on the weakest foe, with any luck and by any damage rule.
pub(crate) enum PlainAttacks {}

/// Abilities and triggers under `Classic`, where everyone is in a line and chooses as its turn comes.
pub(crate) enum RegularTurns {}

/// Any battle, also one that is paused, copied or changed from outside.
#[derive(Clone, Debug)]
pub(crate) enum Everything {}

impl Build for Puzzles {
    const FEATURES: Features = Features::NONE;
}

impl Build for PlainAttacks {
    const FEATURES: Features = Features { luck: true, damage_rules: true, ..Features::NONE };
}

impl Build for RegularTurns {
    const FEATURES: Features = Features { effects: true, ..PlainAttacks::FEATURES };
}

impl Build for Everything {
    const FEATURES: Features = Features::ALL;
}

/// What can happen in a battle. A "no" is sure, and a "yes" means that it may.
pub(crate) trait Questions {
    const FEATURES: Features;

    /// Can a strike miss, or be critical?
    #[inline(always)]
    fn has_luck(&self) -> bool {
        Self::FEATURES.luck
    }

    /// Can anything happen but plain attacks on the weakest foe? If not, a turn is one step, and no work ever waits.
    #[inline(always)]
    fn has_effects(&self) -> bool {
        Self::FEATURES.effects
    }

    /// Can a command be another than `Classic`'s?
    #[inline(always)]
    fn has_choices(&self) -> bool {
        Self::FEATURES.choices
    }

    /// Can a living fighter be anywhere but in a line?
    #[inline(always)]
    fn has_reserves(&self) -> bool {
        Self::FEATURES.reserves
    }

    /// Can a command be given ahead, a turn be moved or added, or a health follow a formula?
    #[inline(always)]
    fn has_irregular_turns(&self) -> bool {
        Self::FEATURES.irregular_turns
    }
}

impl<R: Storage> Questions for BattleRef<'_, R> {
    const FEATURES: Features = R::FEATURES;
}

impl<R: Storage, S, D> Questions for BattleMut<'_, R, S, D> {
    const FEATURES: Features = R::FEATURES;
}

impl<R: Storage> BattleRef<'_, R> {
    #[inline(always)]
    pub fn order(&self) -> Order {
        if self.has_effects() { self.setup.rules.order } else { Order::Speed }
    }

    #[inline(always)]
    pub fn telegraphs(&self, side: Side) -> bool {
        self.has_irregular_turns() && self.setup.team(side).telegraphs
    }

    /// Whether the battle waits for the answer to a question.
    #[inline(always)]
    pub fn asks(&self, question: Question) -> bool {
        let can_be_asked = match question {
            Question::Turn => true,
            Question::Declaration | Question::Telegraph => self.has_irregular_turns(),
            Question::Replacement => self.has_reserves(),
        };
        can_be_asked && self.scheduler.asks(question)
    }

    /// The scenario's damage rule.
    #[inline(always)]
    pub fn damage_rule(&self) -> DamageRule {
        if R::FEATURES.damage_rules { self.setup.rules.damage } else { DamageRule::Subtract }
    }

    /// Whether anyone in the battle has had a status with one of these bits.
    #[inline(always)]
    pub fn anyone_has(&self, bits: StatusBits) -> bool {
        self.has_effects() && self.lineup.bits.has(bits)
    }
}

impl<R: Read<Statuses>> BattleRef<'_, R> {
    /// Whether a fighter has a status with one of these bits.
    #[inline(always)]
    pub fn has(&self, slot: Slot, bits: StatusBits) -> bool {
        self.has_effects() && self.statuses(slot).bits.has(bits)
    }

    #[inline(always)]
    pub fn shield(&self, slot: Slot) -> i64 {
        if self.has_effects() { self.statuses(slot).shield } else { 0 }
    }
}

impl<R: ReadStats> BattleRef<'_, R> {
    /// The order in which a fighter takes its foes.
    #[inline(always)]
    pub fn targeting(&self, slot: Slot) -> Preference {
        if self.has_effects() { self.profile(slot).0.targeting } else { Preference::LowestHp }
    }
}
