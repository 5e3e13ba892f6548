//! What a command may do, found by running the real rules on copies of the battle.

use super::{
    SideEffect, Sim, Snapshot,
    loaded::{Bias, LoadedDice},
};
use crate::rules::{Breakdown, Chance, Command, DamageTaken, Dice, Event, FighterId, Fixed, Illegal, Name, Stat};
use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

/// Fair throws on top of the loaded ones, for random targets and formulas that do not rise with the roll.
const THROWS: usize = 64;
/// Fighters copied in all for those throws, so that a huge battle gets fewer.
const COPY_BUDGET: usize = 8_000;

/// The least and the most of something.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    /// The least, when every strike lands that can.
    pub least: i64,
    /// The most.
    pub most: i64,
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.least == self.most { write!(f, "{}", self.most) } else { write!(f, "{}–{}", self.least, self.most) }
    }
}

/// What a command may do to one fighter.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Forecast {
    /// The damage that it takes, counters included.
    pub damage: Span,
    /// The units that it loses.
    pub kills: Span,
    /// The hp that it gains.
    pub healing: Span,
    /// The shield that it gains.
    pub shield: Span,
    /// The chance that it is hit, if it is struck at or could be missed, and a formula's dice have no part in that.
    pub to_hit: Option<Fixed>,
    /// Whether a formula's dice may make the command miss it.
    pub may_miss: bool,
    /// Whether it is immune to a strike.
    pub is_immune: bool,
    /// Whether a trigger may keep something from landing on it.
    pub is_blocked: bool,
    /// The first strike on it, at its weakest and its strongest.
    pub breakdown: Option<[Breakdown; 2]>,
    /// The statuses that it may gain, and whether each is certain.
    pub statuses: Vec<(Name, bool)>,
    /// What else may happen to it, and whether each is certain.
    pub side_effects: Vec<(SideEffect, bool)>,
}

/// What a command may do, by fighter.
pub type Preview = BTreeMap<FighterId, Forecast>;

/// What happened to one fighter in one throw.
#[derive(Clone, Default)]
struct FighterResult {
    damage: i64,
    kills: i64,
    healing: i64,
    shield: i64,
    is_struck_at: bool,
    /// The accuracy of an ability that missed it.
    accuracy: Option<Fixed>,
    is_missed_by_dice: bool,
    is_immune: bool,
    is_blocked: bool,
    first_strike: Option<(i64, Breakdown)>,
    statuses: Vec<Name>,
    side_effects: Vec<SideEffect>,
}

impl FighterResult {
    fn add_damage(&mut self, taken: &DamageTaken) {
        self.damage = self.damage.saturating_add(taken.damage);
        self.kills += taken.kills;
    }
}

/// One try of the command, on one set of dice.
struct Throw {
    results: BTreeMap<FighterId, FighterResult>,
    /// Whether a strike missed that could have landed.
    has_miss: bool,
}

impl Throw {
    fn new(events: Vec<Event>, has_miss: bool) -> Self {
        let mut results = BTreeMap::<_, FighterResult>::new();
        for event in events {
            if let Some((fighter, side_effect)) = SideEffect::of(&event) {
                results.entry(fighter).or_default().side_effects.push(side_effect);
            }
            let is_rescue = event.is_rescue();
            match event {
                Event::Healed { target, .. } if is_rescue => results.entry(target).or_default().kills -= 1,
                Event::Hurt { harm, .. } => results.entry(harm.target).or_default().add_damage(&harm),
                Event::Healed { target, amount, .. } | Event::Revived { target, hp: amount, .. } => {
                    let result = results.entry(target).or_default();
                    result.healing = result.healing.saturating_add(amount);
                }
                Event::Shielded { target, amount, .. } => {
                    let result = results.entry(target).or_default();
                    result.shield = result.shield.saturating_add(amount);
                }
                Event::Applied { target, status, .. } => results.entry(target).or_default().statuses.push(status),
                Event::Evaded { target, .. } => results.entry(target).or_default().is_struck_at = true,
                Event::Missed { target, accuracy, .. } => {
                    let result = results.entry(target).or_default();
                    result.accuracy = accuracy;
                    result.is_missed_by_dice |= accuracy.is_none();
                }
                Event::Cancelled { target, .. } => results.entry(target).or_default().is_blocked = true,
                Event::Immune { target, .. } => results.entry(target).or_default().is_immune = true,
                Event::Strike { harm, breakdown, .. } => {
                    let result = results.entry(harm.target).or_default();
                    result.add_damage(&harm);
                    result.is_struck_at = true;
                    result.first_strike.get_or_insert((harm.damage, breakdown));
                }
                _ => {}
            }
        }
        Self { results, has_miss }
    }
}

impl Snapshot {
    /// What a command may do. It never sees the battle's own dice.
    pub fn preview(&self, command: &Command) -> Result<Preview, Illegal> {
        let battle = self.view();
        let actor = battle.scheduler.chooser().ok_or(Illegal::NobodysTurn)?;
        let choice = battle.check(command)?;
        let biases = [Bias::Misses, Bias::Worst, Bias::Best];
        let loaded = biases.into_iter().flat_map(|first| biases.map(|second| Some([first, second])));
        let fair = std::iter::repeat_n(None, THROWS.min(COPY_BUDGET / self.fighters().len().max(1)));
        let mut copy = Sim::default();
        let throw = |(loaded, seed): (_, u64)| {
            let mut dice = LoadedDice::new(!seed, loaded);
            let mut events = Vec::new();
            let mut chance: &mut dyn Chance = &mut dice;
            copy.copy_from(battle, Dice::new(0));
            copy.with_chance(&self.setup, &mut chance, &mut events, |battle| {
                super::perform(battle, actor, choice);
            });
            Throw::new(events, dice.has_missed)
        };
        let throws: Vec<_> = loaded.chain(fair).zip(0..).map(throw).collect();
        let touched =
            battle.slots().filter(|&slot| throws.iter().any(|throw| throw.results.contains_key(&battle.id(slot))));
        Ok(touched
            .map(|slot| (battle.id(slot), forecast(&throws, battle.id(slot), battle.stat(slot, Stat::Evasion))))
            .collect())
    }
}

fn forecast(throws: &[Throw], fighter: FighterId, evasion: Fixed) -> Forecast {
    let untouched = FighterResult::default();
    let results = |with_misses: bool| {
        throws
            .iter()
            .filter(move |throw| with_misses || !throw.has_miss)
            .map(|throw| throw.results.get(&fighter).unwrap_or(&untouched))
    };
    let span = |total: fn(&FighterResult) -> i64| Span {
        least: results(false).map(total).min().unwrap_or(0),
        most: results(true).map(total).max().unwrap_or(0),
    };
    let strikes = || results(true).filter_map(|result| result.first_strike);
    let ends = strikes().min_by_key(|strike| strike.0).zip(strikes().max_by_key(|strike| strike.0));
    let accuracy = results(true).find_map(|result| result.accuracy);
    let hangs_on_dice = results(true).any(|result| result.is_missed_by_dice);
    let unevaded = results(true).any(|result| result.is_struck_at).then(|| Fixed::ONE.minus(evasion));
    Forecast {
        damage: span(|result| result.damage),
        kills: span(|result| result.kills),
        healing: span(|result| result.healing),
        shield: span(|result| result.shield),
        to_hit: [accuracy, unevaded].into_iter().flatten().reduce(Fixed::times).filter(|_| !hangs_on_dice),
        may_miss: hangs_on_dice,
        is_immune: results(true).any(|result| result.is_immune),
        is_blocked: results(true).any(|result| result.is_blocked),
        breakdown: ends.map(|(weakest, strongest)| [weakest.1, strongest.1]),
        statuses: with_certainty(results(true).map(|result| &result.statuses)),
        side_effects: with_certainty(results(true).map(|result| &result.side_effects)),
    }
}

/// All that is in any of some lists, and whether it is in every one.
fn with_certainty<'a, T: Clone + Ord + 'a>(lists: impl Iterator<Item = &'a Vec<T>> + Clone) -> Vec<(T, bool)> {
    let all: BTreeSet<_> = lists.clone().flatten().collect();
    all.into_iter().map(|item| (item.clone(), lists.clone().all(|list| list.contains(item)))).collect()
}
