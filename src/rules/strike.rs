//! How much damage a strike does.

use super::{
    AbilityId, Amount, BattleRef, Breakdown, Chance, DamageRule, Draws, Effect, Fixed, Questions, ReadStats, Scope,
    Side, Slot, Stake, Stat, Stats, StatusBits, StrikeValues, TriggerEvent, Wide,
};

/// All that a strike reads of its two ends. It is read before any dice are thrown.
#[derive(Clone, Copy)]
pub(crate) struct StrikeStats {
    pub units: i64,
    attack: Fixed,
    least_roll: i64,
    most_roll: i64,
    crit_chance: Fixed,
    crit_multiplier: Fixed,
    evasion: Fixed,
    defense: Fixed,
    power: Fixed,
    dealt: Fixed,
    taken: Fixed,
    multipliers: Multipliers,
}

/// A strike whose dice have been thrown, with everything that its damage depends on.
#[derive(Clone, Copy)]
pub(crate) struct RolledStrike<'a> {
    /// Its user is the attacker.
    scope: &'a Scope,
    /// The ability whose tags are on it.
    ability: Option<AbilityId>,
    rule: DamageRule,
    pub stats: StrikeStats,
    pub values: StrikeValues,
}

/// What can change a strike in a fighter's statuses, as its attacker and as its target.
const ATTACKING: StatusBits = StatusBits::stats(&[
    Stat::Attack,
    Stat::RollMin,
    Stat::RollMax,
    Stat::Multiplier,
    Stat::CritChance,
    Stat::CritMultiplier,
]);
const DEFENDING: StatusBits = StatusBits::stats(&[Stat::Defense, Stat::Evasion]);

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

impl StrikeStats {
    /// Draws evasion, roll and critical hit, in that order. `None` is a miss.
    #[inline(always)]
    fn roll(&self, dice: &mut impl Chance, side: Side, has_luck: bool) -> Option<StrikeValues> {
        if has_luck && dice.test(self.evasion, Stake::Miss(side)) {
            return None;
        }
        let roll = self.units * self.least_roll + dice.roll(self.units * (self.most_roll - self.least_roll), side);
        let is_critical = has_luck && dice.test(self.crit_chance, Stake::Luck(side));
        let with_tags = self.multipliers.with_tags;
        let multiplier = if is_critical { scale(with_tags, self.crit_multiplier) } else { with_tags };
        Some(StrikeValues { roll, multiplier, power: self.power, dealt: self.dealt, taken: self.taken, is_critical })
    }
}

impl<R: ReadStats> BattleRef<'_, R> {
    /// Whether an effect is a strike by the `Subtract` rule with a fixed power, which no status has a say in.
    #[inline(always)]
    pub fn is_usual_strike(&self, effect: &Effect, scope: &Scope) -> bool {
        let Effect::Strike { power: Amount::Number(_), damage: None, then } = effect else { return false };
        let stepping_in = StatusBits::own_event(TriggerEvent::BeforeDamage);
        then.is_empty()
            && self.damage_rule() == DamageRule::Subtract
            && !self.has(scope.user, ATTACKING | StatusBits::DEALT)
            && !self.has(scope.target, DEFENDING | StatusBits::TAKEN | StatusBits::MAY_TAKE_NOTHING | stepping_in)
    }

    /// Throws the dice of a strike by a scope's user on its target. `None` is a miss.
    #[inline(always)]
    pub fn roll_strike<'s>(
        &self,
        dice: &mut impl Chance,
        scope: &'s Scope,
        ability: Option<AbilityId>,
        power: Fixed,
        rule: DamageRule,
    ) -> Option<RolledStrike<'s>> {
        let stats = self.strike_stats(scope.user, scope.target, ability, power);
        let values = stats.roll(dice, scope.user.side(), self.has_luck())?;
        Some(RolledStrike { scope, ability, rule, stats, values })
    }

    #[inline(always)]
    fn strike_stats(&self, attacker: Slot, target: Slot, ability: Option<AbilityId>, power: Fixed) -> StrikeStats {
        let ends = [self.stats(attacker), self.stats(target)];
        let [attacking, defending] = [ATTACKING | StatusBits::DEALT, DEFENDING | StatusBits::TAKEN];
        if !ends[0].bits.has(attacking) && !ends[1].bits.has(defending) {
            return self.read_ends([ends[0].unmodified(), ends[1].unmodified()], power);
        }
        self.modified_strike_stats(attacker, target, ability, power)
    }

    #[inline(always)]
    fn read_ends(&self, [attacker, target]: [Stats; 2], power: Fixed) -> StrikeStats {
        let (least_roll, most_roll) = self.roll_range(&attacker);
        let own = self.effective(&attacker, Stat::Multiplier);
        let with_power = scale(own, power);
        StrikeStats {
            units: attacker.health.count(),
            attack: self.effective(&attacker, Stat::Attack),
            least_roll,
            most_roll,
            crit_chance: self.effective(&attacker, Stat::CritChance),
            crit_multiplier: self.effective(&attacker, Stat::CritMultiplier),
            evasion: self.effective(&target, Stat::Evasion),
            defense: self.effective(&target, Stat::Defense),
            power,
            dealt: Fixed::ONE,
            taken: Fixed::ONE,
            multipliers: Multipliers { own, with_power, with_tags: with_power },
        }
    }

    #[inline(never)]
    fn modified_strike_stats(
        self,
        attacker: Slot,
        target: Slot,
        ability: Option<AbilityId>,
        power: Fixed,
    ) -> StrikeStats {
        let ends = [self.stats(attacker), self.stats(target)];
        let mut stats = self.read_ends(ends, power);
        let Some(ability) = ability else { return stats };
        let multiplier = &mut stats.multipliers.with_tags;
        if ends[0].bits.has(StatusBits::DEALT) {
            self.for_each_dealt_factor(attacker, ability, |factor| {
                *multiplier = scale(*multiplier, factor);
                stats.dealt = scale(stats.dealt, factor);
            });
        }
        if ends[1].bits.has(StatusBits::TAKEN) {
            self.for_each_taken_factor(target, ability, |factor| {
                *multiplier = scale(*multiplier, factor);
                stats.taken = scale(stats.taken, factor);
            });
        }
        stats
    }

    #[inline(always)]
    fn apply_rule(&self, strike: &RolledStrike, values: StrikeValues, dice: Option<&mut dyn Chance>) -> RuleDamage {
        let StrikeStats { units: count, attack, defense, .. } = strike.stats;
        let StrikeValues { roll, multiplier, .. } = values;
        // The limits keep a stack's attack, roll and defense within 64 bits until the multiplier comes in.
        let rolled = Fixed(roll * Fixed::ONE.0);
        match strike.rule {
            DamageRule::Subtract => {
                let attack = Fixed(count * attack.0 + rolled.0);
                let defense = Fixed(count * defense.0);
                RuleDamage {
                    before_defense: attack.points_of(multiplier, Fixed::ZERO),
                    after_defense: attack.points_of(multiplier, defense),
                    least: count,
                }
            }
            DamageRule::Heroes3 => {
                let factor = heroes_factor(attack, defense);
                let attack = Wide::from(rolled).times(multiplier.into());
                RuleDamage {
                    before_defense: attack.points(),
                    after_defense: attack.times(factor.into()).points(),
                    least: 1,
                }
            }
            DamageRule::Formula(formula) => {
                // Copies made here keep the other rules' values in registers.
                let scope = Scope { strike: strike.ability, ..*strike.scope };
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
        let stats = self.strike_stats(scope.user, scope.target, None, Fixed::ONE);
        let roll = stats.units * (stats.least_roll + stats.most_roll) / 2;
        let values = StrikeValues { roll, multiplier: stats.multipliers.own, ..StrikeValues::PLAIN };
        self.damage(
            &RolledStrike { scope: &scope, ability: scope.strike, rule: self.damage_rule(), stats, values },
            None,
        )
    }

    /// Explains a strike's damage by running its rule with one more step at a time.
    pub fn breakdown(&self, strike: &RolledStrike, damage: i64) -> Breakdown {
        if let DamageRule::Formula(formula) = strike.rule
            && self.definitions().is_random(Amount::Formula(formula))
        {
            // Its dice cannot be thrown again.
            return Breakdown { base: damage, ..Breakdown::default() };
        }
        let Multipliers { own, with_power, with_tags } = strike.stats.multipliers;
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
