//! What a battle uses, and the questions whose answers follow from that.
//!
//! A batch picks the smallest [`Build`] that covers its scenario. The answers here are then constants, so the compiler
//! drops what the scenario cannot need from the one statement of each rule. Everything else runs as [`Everything`].

use super::{
    AbilityId, Ai, BattleMut, BattleRef, DamageRule, Effect, EffectId, FighterBundle, Fixed, Luck, Order, Preference,
    Read, ReadStats, Rules, Setup, Side, Slot, Stat, StatusBits, Statuses, Storage, components::ProfileData,
};

/// What a battle may use, beyond plain attacks on the weakest foe by the `Subtract` rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Features {
    /// Abilities or traits that are not passive, and so statuses, triggers and any effect; or a bench, waves,
    /// telegraphs or another order.
    effects: bool,
    /// Another AI than `Classic`, another `targeting`, or a plan.
    choices: bool,
    /// Evasion or critical hits.
    luck: bool,
    /// Another damage rule.
    damage_rules: bool,
}

impl Features {
    const NONE: Self = Self { effects: false, choices: false, luck: false, damage_rules: false };
    pub const ALL: Self = Self { effects: true, choices: true, luck: true, damage_rules: true };

    /// What a scenario uses. A new field of its rules or its fighters does not compile until it is judged here.
    pub fn of(setup: &Setup) -> Self {
        let Rules { damage, order, field, ties: _, max_rounds: _ } = setup.rules;
        let mut used = Self::NONE;
        used.damage_rules = damage != DamageRule::Subtract;
        used.effects = field.is_some() || order != Order::Speed || setup.teams.iter().any(|team| team.telegraphs);
        used.choices = setup.ais() != [Ai::Classic; 2];
        for bundle in &setup.fighters {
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
                profile,
                luck: Luck { evasion, crit_chance, crit_multiplier: _ },
                abilities,
                statuses,
            } = bundle;
            used.effects |= !abilities.all().eq([AbilityId::ATTACK])
                || !statuses.active.iter().all(|active| setup.definitions[active.status].is_passive);
            used.luck |= statuses.bits.has(StatusBits::stat(Stat::Evasion) | StatusBits::stat(Stat::CritChance));
            let ProfileData { name: _, art: _, tags: _, cost: _, targeting, wave, ref plan } = *profile.0;
            used.effects |= wave > 1;
            used.choices |= targeting != Preference::LowestHp || !plan.is_empty();
            used.luck |= *evasion > Fixed::ZERO || *crit_chance > Fixed::ZERO;
        }
        used
    }

    /// See [`Questions::has_choices`].
    pub const fn has_choices(self) -> bool {
        self.effects || self.choices
    }

    /// Whether a build has all of these.
    pub fn fit<B: Build>(self) -> bool {
        let Self { effects, choices, luck, damage_rules } = B::FEATURES;
        self.effects <= effects && self.choices <= choices && self.luck <= luck && self.damage_rules <= damage_rules
    }
}

/// A copy of the rules that the compiler makes for battles with at most some features.
///
/// An effect or a searching AI can bring about anything, so a build with `effects` or `choices` must have them all.
pub(crate) trait Build {
    const FEATURES: Features;
}

/// The two puzzles.
pub(crate) enum Puzzles {}

/// Plain attacks on the weakest foe, with any luck and by any damage rule.
pub(crate) enum PlainAttacks {}

/// Any battle, also one that is paused, copied or changed from outside.
#[derive(Clone, Debug)]
pub(crate) enum Everything {}

impl Build for Puzzles {
    const FEATURES: Features = Features::NONE;
}

impl Build for PlainAttacks {
    const FEATURES: Features = Features { luck: true, damage_rules: true, ..Features::NONE };
}

impl Build for Everything {
    const FEATURES: Features = Features::ALL;
}

/// What can happen in a battle. A "no" is sure, and a "yes" means that it may.
pub(crate) trait Questions {
    const FEATURES: Features;

    /// Can anything happen but plain attacks? If not, no work ever waits, and only a foe's strike changes a fighter.
    #[inline(always)]
    fn has_effects(&self) -> bool {
        Self::FEATURES.effects
    }

    /// Can a turn take more than one step? If not, the scheduler need not remember how far it has come.
    #[inline(always)]
    fn has_long_turns(&self) -> bool {
        self.has_choices()
    }

    /// Is there anything to decide? If not, every fighter attacks the weakest foe.
    #[inline(always)]
    fn has_choices(&self) -> bool {
        Self::FEATURES.has_choices()
    }

    /// Can a strike miss, or be critical?
    #[inline(always)]
    fn has_luck(&self) -> bool {
        Self::FEATURES.luck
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
    pub fn effect(&self, id: EffectId) -> &Effect {
        if self.has_effects() { &self.definitions()[id] } else { &Effect::ATTACK }
    }

    #[inline(always)]
    pub fn order(&self) -> Order {
        if self.has_effects() { self.setup.rules.order } else { Order::Speed }
    }

    #[inline(always)]
    pub fn telegraphs(&self, side: Side) -> bool {
        self.has_effects() && self.setup.team(side).telegraphs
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
        if self.has_choices() { self.profile(slot).0.targeting } else { Preference::LowestHp }
    }
}
