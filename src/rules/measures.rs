//! What is read from the first team's side once a battle is over.

use super::{Amount, BattleRef, Definitions, Fixed, FormulaId, Name, ReadStats, Scope, Side, Slot, limits};

/// A measure that a file defines.
#[derive(Clone, Debug)]
pub(crate) struct Measure {
    pub name: Name,
    pub formula: FormulaId,
}

/// A measure's place: the built-in ones, and then the file's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MeasureId(pub usize);

impl MeasureId {
    /// The rounds, and then the three parts of [`Strength`].
    pub const BUILT_IN: [&str; 4] = ["rounds", "hp_lost", "units_lost", "cost_lost"];
    pub const ROUNDS: Self = Self(0);

    /// What its readings, which are whole numbers, are divided by.
    pub fn scale(self) -> f64 {
        if self.0 < Self::BUILT_IN.len() { 1.0 } else { Fixed::ONE.0 as f64 }
    }
}

impl Definitions {
    pub fn measure_names(&self) -> impl Iterator<Item = &str> + Clone {
        MeasureId::BUILT_IN.into_iter().chain(self.measures.iter().map(|measure| &*measure.name))
    }

    /// The measure of a name, in any letter case.
    pub fn measure_named(&self, name: &str) -> Option<MeasureId> {
        let name = name.trim().to_lowercase();
        self.measure_names().position(|known| known.to_lowercase() == name).map(MeasureId)
    }
}

/// What is left of the fighters that a file gives the first team. The summoned do not count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Strength {
    hp: i64,
    units: i64,
    cost: i64,
}

impl Strength {
    /// The readings of the built-in measures, if the team began with this and ended with `end`.
    #[inline]
    pub fn readings(self, end: Self, rounds: u64) -> [i64; 4] {
        [rounds as i64, self.hp - end.hp, self.units - end.units, self.cost - end.cost]
    }
}

impl<R: ReadStats> BattleRef<'_, R> {
    #[inline]
    pub fn first_teams_strength(&self) -> Strength {
        let mut strength = Strength::default();
        let mut add = |slot: Slot| {
            if slot.index() < self.setup.fighters.len() {
                let health = self.health(slot);
                strength.hp += health.hp();
                strength.units += health.count();
                strength.cost += health.count() * self.profile(slot).0.cost;
            }
        };
        self.lineup.living(Side::First).for_each(&mut add);
        self.lineup.off_field.iter().copied().filter(|slot| slot.side() == Side::First).for_each(add);
        strength
    }

    /// The reading of a measure that a file defines.
    pub fn read_measure(&self, measure: &Measure) -> i64 {
        // The formula cannot name the user, so only its side counts.
        let anyone = Slot::new(0, Side::First);
        let value = self.amount(Amount::Formula(measure.formula), &Scope::between(anyone, anyone));
        value.narrow().clamp(Fixed::whole(-limits::AMOUNT), Fixed::whole(limits::AMOUNT)).0
    }
}
