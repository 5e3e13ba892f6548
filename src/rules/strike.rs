//! How much damage a strike does.

use super::{
    AbilityId, Amount, BattleRef, Breakdown, Chance, DamageRule, Draws, Fixed, Questions, ReadStats, Scope, Slot,
    Stake, Stat, Stats, StatusBits, StrikeValues, Wide,
};

/// Who strikes whom, and with what.
#[derive(Clone, Copy)]
pub(crate) struct Ends<'a> {
    pub attacker: Stats<'a>,
    pub target: Stats<'a>,
    /// The ability whose tags are on the strike.
    pub ability: Option<AbilityId>,
    /// That of the effect, for a damage rule that is a formula.
    pub scope: &'a Scope,
}

/// A strike whose dice have been thrown, with everything that its damage depends on.
#[derive(Clone, Copy)]
pub(crate) struct RolledStrike<'a> {
    ends: Ends<'a>,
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
    if factor == Fixed::ONE {
        return multiplier;
    }
    // Both are within the multiplier's range, so the product fits.
    let product = (multiplier.0 * factor.0) as u64 / Fixed::ONE.0.unsigned_abs();
    Fixed(product as i64).min(Stat::Multiplier.range().1)
}

/// `Heroes3`'s factor: +5% a point of attack over defense, to +400%; −2.5% a point under, to −70%.
fn heroes_factor(attack: Fixed, defense: Fixed) -> Fixed {
    let lead = attack.minus(defense);
    let per_point = if lead > Fixed::ZERO { Fixed(500) } else { Fixed(250) };
    Fixed::ONE.plus(lead.times(per_point).clamp(Fixed(-7_000), Fixed::whole(4)))
}

impl<'a, R: ReadStats> BattleRef<'a, R> {
    /// The ends of a strike by a scope's user on its target.
    #[inline(always)]
    pub fn ends(&self, scope: &'a Scope, ability: Option<AbilityId>) -> Ends<'a> {
        Ends { attacker: self.stats(scope.user), target: self.stats(scope.target), ability, scope }
    }

    /// Draws evasion, roll and critical hit, in that order. `None` is a miss.
    #[inline(always)]
    pub fn roll_strike(
        &self,
        dice: &mut impl Chance,
        ends: Ends<'a>,
        power: Fixed,
        rule: DamageRule,
    ) -> Option<RolledStrike<'a>> {
        let Ends { attacker, target, .. } = &ends;
        let side = attacker.slot.side();
        if self.has_luck() && dice.test(self.effective(target, Stat::Evasion), Stake::Miss(side)) {
            return None;
        }
        let count = attacker.health.count();
        let (least, most) = self.roll_range(attacker);
        let roll = count * least + dice.roll(count * (most - least), side);
        let is_critical = self.has_luck() && dice.test(self.effective(attacker, Stat::CritChance), Stake::Luck(side));

        let own = self.effective(attacker, Stat::Multiplier);
        let with_power = scale(own, power);
        let mut values = StrikeValues { roll, multiplier: with_power, power, is_critical, ..StrikeValues::PLAIN };
        if (attacker.bits.has(StatusBits::DEALT) || target.bits.has(StatusBits::TAKEN))
            && let Some(ability) = ends.ability
        {
            [values.multiplier, values.dealt, values.taken] =
                self.scale_by_tags(with_power, attacker.slot, target.slot, ability);
        }
        let with_tags = values.multiplier;
        if is_critical {
            values.multiplier = scale(with_tags, self.effective(attacker, Stat::CritMultiplier));
        }
        Some(RolledStrike { ends, rule, values, multipliers: Multipliers { own, with_power, with_tags } })
    }

    /// A multiplier after all `Dealt` and `Taken` factors, then the product of the first, and that of the second.
    #[inline(never)]
    fn scale_by_tags(self, mut multiplier: Fixed, attacker: Slot, target: Slot, ability: AbilityId) -> [Fixed; 3] {
        let mut dealt = Fixed::ONE;
        self.for_each_dealt_factor(attacker, ability, |factor| {
            multiplier = scale(multiplier, factor);
            dealt = scale(dealt, factor);
        });
        let mut taken = Fixed::ONE;
        self.for_each_taken_factor(target, ability, |factor| {
            multiplier = scale(multiplier, factor);
            taken = scale(taken, factor);
        });
        [multiplier, dealt, taken]
    }

    #[inline(always)]
    fn apply_rule(&self, strike: &RolledStrike, values: StrikeValues, dice: Option<&mut dyn Chance>) -> RuleDamage {
        let Ends { attacker, target, ability, scope } = &strike.ends;
        let StrikeValues { roll, multiplier, .. } = values;
        let count = attacker.health.count();
        // The limits keep a stack's attack, roll and defense within 64 bits until the multiplier comes in.
        let rolled = Fixed(roll * Fixed::ONE.0);
        match strike.rule {
            DamageRule::Subtract => {
                let attack = Fixed(count * self.effective(attacker, Stat::Attack).0 + rolled.0);
                let defense = Fixed(count * self.effective(target, Stat::Defense).0);
                RuleDamage {
                    before_defense: attack.points_of(multiplier, Fixed::ZERO),
                    after_defense: attack.points_of(multiplier, defense),
                    least: count,
                }
            }
            DamageRule::Heroes3 => {
                let factor =
                    heroes_factor(self.effective(attacker, Stat::Attack), self.effective(target, Stat::Defense));
                let attack = Wide::from(rolled).times(multiplier.into());
                RuleDamage {
                    before_defense: attack.points(),
                    after_defense: attack.times(factor.into()).points(),
                    least: 1,
                }
            }
            DamageRule::Formula(formula) => {
                // Copies made here keep the other rules' values in registers.
                let scope = Scope { strike: *ability, ..**scope };
                let value = self.evaluate(formula, &scope, &StrikeValues { ..values }, dice).points();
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
        let ends = self.ends(&scope, scope.strike);
        let (least, most) = self.roll_range(&ends.attacker);
        let own = self.stat(scope.user, Stat::Multiplier);
        let roll = self.health(scope.user).count() * (least + most) / 2;
        let values = StrikeValues { roll, multiplier: own, ..StrikeValues::PLAIN };
        let multipliers = Multipliers { own, with_power: own, with_tags: own };
        self.damage(&RolledStrike { ends, rule: self.damage_rule(), values, multipliers }, None)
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
