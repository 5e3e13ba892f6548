//! How much damage a strike does.

use super::{
    Amount, BattleRef, Breakdown, Chance, DamageRule, Draws, Fixed, Questions, ReadStats, Scope, Stake, Stat,
    StatusBits, StrikeValues, Wide,
};

/// A strike whose dice have been thrown, with everything that its damage depends on.
#[derive(Clone, Copy)]
pub(crate) struct RolledStrike {
    /// Its user is the attacker.
    scope: Scope,
    rule: DamageRule,
    pub values: StrikeValues,
    multipliers: Multipliers,
}

/// A strike's multiplier after each of its factors in turn, but the last.
#[derive(Clone, Copy)]
struct Multipliers {
    own: Fixed,
    with_power: Fixed,
    with_tags: Fixed,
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
        let mut values = StrikeValues { roll, multiplier: with_power, power, is_critical, ..StrikeValues::PLAIN };
        if self.has(attacker, StatusBits::DEALT) || self.has(target, StatusBits::TAKEN) {
            self.scale_by_tags(&mut values, &scope);
        }
        let with_tags = values.multiplier;
        if is_critical {
            values.multiplier = scale(with_tags, self.stat(attacker, Stat::CritMultiplier));
        }
        Some(RolledStrike { scope, rule, values, multipliers: Multipliers { own, with_power, with_tags } })
    }

    fn scale_by_tags(&self, values: &mut StrikeValues, scope: &Scope) {
        let Some(ability) = scope.strike else { return };
        for factor in self.dealt_factors(scope.user, ability) {
            values.multiplier = scale(values.multiplier, factor);
            values.dealt = scale(values.dealt, factor);
        }
        for factor in self.taken_factors(scope.target, ability) {
            values.multiplier = scale(values.multiplier, factor);
            values.taken = scale(values.taken, factor);
        }
    }

    #[inline(always)]
    fn apply_rule(&self, strike: &RolledStrike, values: StrikeValues, dice: Option<&mut dyn Chance>) -> RuleDamage {
        let Scope { user: attacker, target, .. } = strike.scope;
        let StrikeValues { roll, multiplier, .. } = values;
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
                let value = self.evaluate(formula, &strike.scope, &values, dice).points();
                RuleDamage { before_defense: value, after_defense: value, least: 0 }
            }
        }
    }

    #[inline(always)]
    pub fn damage(&self, strike: &RolledStrike, dice: Option<&mut dyn Chance>) -> i64 {
        let damage = self.apply_rule(strike, strike.values, dice);
        damage.after_defense.max(damage.least)
    }

    /// The damage of a plain strike that lands, with a middling roll and no critical hit.
    pub fn usual_damage(&self, scope: Scope) -> i64 {
        let (least, most) = self.roll_range(scope.user);
        let own = self.stat(scope.user, Stat::Multiplier);
        let roll = self.health(scope.user).count() * (least + most) / 2;
        let values = StrikeValues { roll, multiplier: own, ..StrikeValues::PLAIN };
        let multipliers = Multipliers { own, with_power: own, with_tags: own };
        self.damage(&RolledStrike { scope, rule: self.damage_rule(), values, multipliers }, None)
    }

    /// Explains a strike's damage by running its rule with one more step at a time.
    pub fn breakdown(&self, strike: &RolledStrike, damage: i64) -> Breakdown {
        if let DamageRule::Formula(formula) = strike.rule
            && self.definitions().is_random(Amount::Formula(formula))
        {
            // Its dice cannot be thrown again.
            return Breakdown { base: damage, ..Breakdown::default() };
        }
        let Multipliers { own, with_power, with_tags } = strike.multipliers;
        let StrikeValues { roll, power, .. } = strike.values;
        let steps = [
            StrikeValues::PLAIN,
            StrikeValues { roll, ..StrikeValues::PLAIN },
            StrikeValues { roll, multiplier: own, ..StrikeValues::PLAIN },
            StrikeValues { roll, multiplier: with_power, power, ..StrikeValues::PLAIN },
            StrikeValues { multiplier: with_tags, is_critical: false, ..strike.values },
        ];
        let [base, rolled, own, with_power, with_tags] =
            steps.map(|values| self.apply_rule(strike, values, None).before_defense);
        let full = self.apply_rule(strike, strike.values, None);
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
