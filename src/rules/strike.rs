//! How much damage a strike does.

use super::{
    AbilityId, BattleRef, Breakdown, DamageRule, Dice, FighterRef, Fixed, Modifier, Roster, Slot, Stat, StatusBits,
    Wide, formula::Scope,
};

/// A strike that has landed, with everything that its damage depends on.
#[derive(Clone, Copy)]
pub(crate) struct RolledStrike<'a> {
    pub attacker: FighterRef<'a>,
    target: FighterRef<'a>,
    rule: DamageRule,
    scope: Scope,
    roll: i64,
    pub critical: bool,
    /// The multiplier after the attacker's statuses, the power, the tags and the critical hit in turn.
    multipliers: [Fixed; 4],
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

impl<'a, R: Roster> BattleRef<'a, R> {
    /// One unit's lowest and highest roll. The lowest never passes the highest.
    #[inline(always)]
    pub fn roll_range(&self, fighter: FighterRef<'_>) -> (i64, i64) {
        if R::PLAIN {
            return (fighter.roll.min.into(), fighter.roll.max.into());
        }
        let most = self.stat(fighter, Stat::RollMax).floor();
        (self.stat(fighter, Stat::RollMin).floor().min(most), most)
    }

    /// Whether a fighter has `Taken(tag, 0)` for one of an ability's tags.
    #[inline(always)]
    pub fn is_immune(&self, target: Slot, ability: Option<AbilityId>) -> bool {
        let target = self.get(target);
        let Some(ability) = ability.filter(|_| self.has(target, StatusBits::TAKEN)) else { return false };
        let tags = &self.definitions()[ability].tags;
        let mut modifiers = target.statuses.modifiers(self.definitions());
        modifiers.any(|modifier| matches!(modifier, Modifier::Taken(tag, Fixed::ZERO) if tags.contains(tag)))
    }

    /// Draws evasion, roll and critical hit, in that order, for a strike with an ability's tags. `None` is a miss.
    #[inline(always)]
    pub fn swing(
        &self,
        dice: &mut Dice,
        scope: &Scope,
        tags: Option<AbilityId>,
        power: Fixed,
        rule: DamageRule,
    ) -> Option<RolledStrike<'a>> {
        let (attacker, target) = (self.get(scope.user), self.get(scope.target));
        if !R::PLAIN && dice.misses(self.stat(target, Stat::Evasion), attacker.fighter.side) {
            return None;
        }
        let (count, side, (least, most)) = (attacker.health.count(), attacker.fighter.side, self.roll_range(attacker));
        let roll = count * least + dice.roll(count * (most - least), (!R::PLAIN).then_some(side));
        let critical = !R::PLAIN && dice.chance(self.stat(attacker, Stat::CritChance), side);

        let own = self.stat(attacker, Stat::Multiplier);
        let powered = scale(own, power);
        let tagged = match tags {
            Some(ability) if self.has(attacker, StatusBits::DEALT) || self.has(target, StatusBits::TAKEN) => {
                self.with_tags(powered, ability, scope)
            }
            _ => powered,
        };
        let full = if critical { scale(tagged, self.stat(attacker, Stat::CritMultiplier)) } else { tagged };
        Some(RolledStrike {
            attacker,
            target,
            rule,
            scope: Scope { strike: tags, ..*scope },
            roll,
            critical,
            multipliers: [own, powered, tagged, full],
        })
    }

    fn with_tags(&self, multiplier: Fixed, ability: AbilityId, scope: &Scope) -> Fixed {
        let (definitions, tags) = (self.definitions(), &self.definitions()[ability].tags);
        let dealt =
            self.get(scope.user).statuses.modifiers(definitions).fold(multiplier, |value, modifier| match modifier {
                Modifier::Dealt(tag, factor) if tags.contains(tag) => scale(value, *factor),
                _ => value,
            });
        self.get(scope.target).statuses.modifiers(definitions).fold(dealt, |value, modifier| match modifier {
            Modifier::Taken(tag, factor) if tags.contains(tag) => scale(value, *factor),
            _ => value,
        })
    }

    /// A rule's damage before and after defense, and the least that it deals.
    #[inline(always)]
    fn apply_rule(&self, strike: &RolledStrike, roll: i64, multiplier: Fixed) -> (i64, i64, i64) {
        let RolledStrike { attacker, target, .. } = *strike;
        // The limits keep a stack's attack, roll and defense within 64 bits until the multiplier comes in.
        let (count, rolled) = (attacker.health.count(), Fixed(roll * Fixed::ONE.0));
        match strike.rule {
            DamageRule::Subtract => {
                let force = Fixed(count * self.stat(attacker, Stat::Attack).0 + rolled.0);
                let guard = Fixed(count * self.stat(target, Stat::Defense).0);
                (force.points_of(multiplier, Fixed::ZERO), force.points_of(multiplier, guard), count)
            }
            DamageRule::Heroes3 => {
                let factor = heroes_factor(self.stat(attacker, Stat::Attack), self.stat(target, Stat::Defense));
                let force = Wide::from(rolled).times(multiplier.into());
                (force.points(), force.times(factor.into()).points(), 1)
            }
            DamageRule::Formula(formula) => {
                let value = self.evaluate_strike(formula, strike.scope, roll, multiplier).points();
                (value, value, 0)
            }
        }
    }

    #[inline(always)]
    pub fn damage(&self, strike: &RolledStrike) -> i64 {
        let (_, net, least) = self.apply_rule(strike, strike.roll, strike.multipliers[3]);
        net.max(least)
    }

    /// The damage of a plain strike that lands, with a middling roll and no critical hit.
    pub fn usual_damage(&self, scope: Scope) -> i64 {
        let attacker = self.get(scope.user);
        let (least, most) = self.roll_range(attacker);
        let (roll, multipliers) =
            (attacker.health.count() * (least + most) / 2, [self.stat(attacker, Stat::Multiplier); 4]);
        self.damage(&RolledStrike {
            attacker,
            target: self.get(scope.target),
            rule: self.setup.rules.damage,
            scope,
            roll,
            critical: false,
            multipliers,
        })
    }

    /// Explains a strike by running its rule with one more step at a time.
    pub fn breakdown(&self, strike: &RolledStrike) -> Breakdown {
        let gross = |roll, multiplier| self.apply_rule(strike, roll, multiplier).0;
        let (base, rolled) = (gross(0, Fixed::ONE), gross(strike.roll, Fixed::ONE));
        let [own, powered, tagged, full] = strike.multipliers.map(|multiplier| gross(strike.roll, multiplier));
        let net = self.apply_rule(strike, strike.roll, strike.multipliers[3]).1;
        Breakdown {
            base,
            roll: rolled - base,
            multiplier: own - rolled,
            power: powered - own,
            tags: tagged - powered,
            critical: full - tagged,
            defense: net - full,
            minimum: self.damage(strike) - net,
        }
    }
}
