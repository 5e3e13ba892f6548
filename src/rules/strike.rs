//! How much damage a strike does.

use super::{
    AbilityId, BattleRef, Breakdown, Chance, DamageRule, Draws, Fixed, Modifier, Questions, ReadStats, Scope, Slot,
    Stake, Stat, StatusBits, Wide,
};

/// A strike whose dice have been thrown, with everything that its damage depends on.
#[derive(Clone, Copy)]
pub(crate) struct RolledStrike {
    /// Its user is the attacker.
    scope: Scope,
    rule: DamageRule,
    roll: i64,
    pub is_critical: bool,
    multipliers: Multipliers,
}

/// A strike's multiplier after each of its factors in turn.
#[derive(Clone, Copy)]
struct Multipliers {
    own: Fixed,
    with_power: Fixed,
    with_tags: Fixed,
    full: Fixed,
}

/// What a damage rule gives.
struct RuleDamage {
    before_defense: i64,
    after_defense: i64,
    least: i64,
}

#[inline(always)]
fn scale(multiplier: Fixed, factor: Fixed) -> Fixed {
    if factor == Fixed::ONE { multiplier } else { Stat::Multiplier.clamp(multiplier.times(factor)) }
}

/// `Heroes3`'s factor: +5% a point of attack over defense, to +400%; −2.5% a point under, to −70%.
fn heroes_factor(attack: Fixed, defense: Fixed) -> Fixed {
    let lead = attack.minus(defense);
    let per_point = if lead > Fixed::ZERO { Fixed(500) } else { Fixed(250) };
    Fixed::ONE.plus(lead.times(per_point).clamp(Fixed(-7_000), Fixed::whole(4)))
}

impl<R: ReadStats> BattleRef<'_, R> {
    /// Whether a fighter has `Taken(tag, 0)` for one of an ability's tags.
    #[inline(always)]
    pub fn is_immune(&self, target: Slot, ability: Option<AbilityId>) -> bool {
        let Some(ability) = ability.filter(|_| self.has(target, StatusBits::TAKEN)) else { return false };
        let tags = &self.definitions()[ability].tags;
        let mut modifiers = self.statuses(target).modifiers(self.definitions());
        modifiers.any(|modifier| matches!(modifier, Modifier::Taken(tag, Fixed::ZERO) if tags.contains(tag)))
    }

    /// Draws evasion, roll and critical hit, in that order. `None` is a miss.
    #[inline(always)]
    pub fn roll_strike(
        &self,
        dice: &mut impl Chance,
        scope: Scope,
        power: Fixed,
        rule: DamageRule,
    ) -> Option<RolledStrike> {
        let Scope { user: attacker, target, .. } = scope;
        if self.has_luck() && dice.test(self.stat(target, Stat::Evasion), Stake::Miss(attacker.side())) {
            return None;
        }
        let count = self.health(attacker).count();
        let (least, most) = self.roll_range(attacker);
        let roll = count * least + dice.roll(count * (most - least), attacker.side());
        let is_critical =
            self.has_luck() && dice.test(self.stat(attacker, Stat::CritChance), Stake::Luck(attacker.side()));

        let own = self.stat(attacker, Stat::Multiplier);
        let with_power = scale(own, power);
        let with_tags = match scope.strike {
            Some(ability) if self.has(attacker, StatusBits::DEALT) || self.has(target, StatusBits::TAKEN) => {
                self.scale_by_tags(with_power, ability, &scope)
            }
            _ => with_power,
        };
        let full = if is_critical { scale(with_tags, self.stat(attacker, Stat::CritMultiplier)) } else { with_tags };
        Some(RolledStrike {
            scope,
            rule,
            roll,
            is_critical,
            multipliers: Multipliers { own, with_power, with_tags, full },
        })
    }

    fn scale_by_tags(&self, mut multiplier: Fixed, ability: AbilityId, scope: &Scope) -> Fixed {
        let definitions = self.definitions();
        let tags = &definitions[ability].tags;
        for modifier in self.statuses(scope.user).modifiers(definitions) {
            if let Modifier::Dealt(tag, factor) = modifier
                && tags.contains(tag)
            {
                multiplier = scale(multiplier, *factor);
            }
        }
        for modifier in self.statuses(scope.target).modifiers(definitions) {
            if let Modifier::Taken(tag, factor) = modifier
                && tags.contains(tag)
            {
                multiplier = scale(multiplier, *factor);
            }
        }
        multiplier
    }

    #[inline(always)]
    fn apply_rule(&self, strike: &RolledStrike, roll: i64, multiplier: Fixed) -> RuleDamage {
        let Scope { user: attacker, target, .. } = strike.scope;
        let count = self.health(attacker).count();
        // The limits keep a stack's attack, roll and defense within 64 bits until the multiplier comes in.
        let rolled = Fixed(roll * Fixed::ONE.0);
        match strike.rule {
            DamageRule::Subtract => {
                let attack = Fixed(count * self.stat(attacker, Stat::Attack).0 + rolled.0);
                let defense = Fixed(count * self.stat(target, Stat::Defense).0);
                RuleDamage {
                    before_defense: attack.points_of(multiplier, Fixed::ZERO),
                    after_defense: attack.points_of(multiplier, defense),
                    least: count,
                }
            }
            DamageRule::Heroes3 => {
                let factor = heroes_factor(self.stat(attacker, Stat::Attack), self.stat(target, Stat::Defense));
                let attack = Wide::from(rolled).times(multiplier.into());
                RuleDamage {
                    before_defense: attack.points(),
                    after_defense: attack.times(factor.into()).points(),
                    least: 1,
                }
            }
            DamageRule::Formula(formula) => {
                let value = self.evaluate_strike(formula, strike.scope, roll, multiplier).points();
                RuleDamage { before_defense: value, after_defense: value, least: 0 }
            }
        }
    }

    #[inline(always)]
    pub fn damage(&self, strike: &RolledStrike) -> i64 {
        let damage = self.apply_rule(strike, strike.roll, strike.multipliers.full);
        damage.after_defense.max(damage.least)
    }

    /// The damage of a plain strike that lands, with a middling roll and no critical hit.
    pub fn usual_damage(&self, scope: Scope) -> i64 {
        let (least, most) = self.roll_range(scope.user);
        let own = self.stat(scope.user, Stat::Multiplier);
        self.damage(&RolledStrike {
            scope,
            rule: self.damage_rule(),
            roll: self.health(scope.user).count() * (least + most) / 2,
            is_critical: false,
            multipliers: Multipliers { own, with_power: own, with_tags: own, full: own },
        })
    }

    /// Explains a strike by running its rule with one more step at a time.
    pub fn breakdown(&self, strike: &RolledStrike) -> Breakdown {
        let Multipliers { own, with_power, with_tags, full } = strike.multipliers;
        let base = self.apply_rule(strike, 0, Fixed::ONE).before_defense;
        let [rolled, own, with_power, with_tags] = [Fixed::ONE, own, with_power, with_tags]
            .map(|multiplier| self.apply_rule(strike, strike.roll, multiplier).before_defense);
        let full = self.apply_rule(strike, strike.roll, full);
        Breakdown {
            base,
            roll: rolled - base,
            multiplier: own - rolled,
            power: with_power - own,
            tags: with_tags - with_power,
            critical: full.before_defense - with_tags,
            defense: full.after_defense - full.before_defense,
            minimum: (full.least - full.after_defense).max(0),
            adjustment: 0,
        }
    }
}
