//! An army drafted from the bestiary on a budget, against one that the computer drafts.

use crate::{
    format,
    rules::{Ai, Creature, Dice, Draws, Name, Ties},
    scenario::{Error, Library, Scenario, Troop, assets, players_team},
};

const BESTIARY: &str = "builtin:bestiary";

/// How hard the computer tries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Difficulty {
    /// `Classic`, with 80% of the budget.
    Easy,
    /// `Greedy`, with 95%.
    #[default]
    Normal,
    /// `Lookahead`, with 105%.
    Hard,
}

impl Difficulty {
    /// From easy to hard.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    /// The computer's AI and its gold.
    pub fn opponent(self) -> (Ai, i64) {
        let (ai, percent) = [(Ai::Classic, 80), (Ai::Greedy, 95), (Ai::Lookahead, 105)][self as usize];
        (ai, Skirmish::BUDGET * percent / 100)
    }
}

/// The army that a skirmish's "at random" drafts on a seed. The benchmarks of the AIs play with these.
#[doc(hidden)]
pub fn random_army(seed: u64) -> Result<Vec<Troop>, Error> {
    let mut draft = Skirmish::new()?;
    draft.draft_at_random(seed);
    Ok(draft.army)
}

/// A draft in progress.
#[derive(Clone, Debug)]
pub(crate) struct Skirmish {
    pub(crate) bestiary: Library,
    army: Vec<Troop>,
}

impl Skirmish {
    /// The gold that the player has.
    pub const BUDGET: i64 = 6_000;
    /// The most stacks in an army.
    pub const STACKS: usize = 6;
    /// The most gold in one stack, so that an army is a team.
    pub const STACK_BUDGET: i64 = 2_000;

    /// An empty draft.
    pub fn new() -> Result<Self, Error> {
        Ok(Self { bestiary: Library::open(BESTIARY)?, army: Vec::new() })
    }

    /// The stacks drafted so far.
    pub fn army(&self) -> &[Troop] {
        &self.army
    }

    /// The creatures on offer.
    pub(crate) fn creatures(&self) -> impl Iterator<Item = &Creature> {
        self.bestiary
            .definitions
            .creatures
            .iter()
            .filter(|creature| (1..=Self::STACK_BUDGET).contains(&creature.bundle.profile.0.cost))
    }

    /// What one unit costs.
    pub fn cost(&self, creature: &str) -> Option<i64> {
        self.creatures().find(|known| &*known.name == creature).map(|known| known.bundle.profile.0.cost)
    }

    /// The gold not yet spent.
    pub fn gold(&self) -> i64 {
        Self::BUDGET - self.army.iter().map(|troop| troop.count * self.cost(&troop.creature).unwrap_or(0)).sum::<i64>()
    }

    /// How many more units of a creature the gold and the limits allow.
    pub fn room_for(&self, creature: &str) -> i64 {
        let held = self.army.iter().find(|troop| &*troop.creature == creature).map(|troop| troop.count);
        let cost = self.cost(creature).filter(|_| held.is_some() || self.army.len() < Self::STACKS);
        cost.map_or(0, |cost| (self.gold() / cost).min(Self::STACK_BUDGET / cost - held.unwrap_or(0)))
    }

    /// Hires as many of `units` as there is room for; a negative number dismisses them.
    pub fn hire(&mut self, creature: &Name, units: i64) {
        let count = units.min(self.room_for(creature));
        match self.army.iter_mut().find(|troop| troop.creature == *creature) {
            Some(troop) => troop.count += count,
            None => self.army.push(Troop::new(creature.clone(), count)),
        }
        self.army.retain(|troop| troop.count > 0);
    }

    /// Replaces the army with a random one.
    pub fn draft_at_random(&mut self, seed: u64) {
        self.army = self.muster(Self::BUDGET, &mut Dice::new(!seed)).1;
    }

    /// Five stacks of one faction, which share the gold.
    fn muster(&self, mut gold: i64, dice: &mut Dice) -> (Option<Name>, Vec<Troop>) {
        let all: Vec<_> = self.creatures().collect();
        let faction = all.get(dice.pick(all.len())).and_then(|creature| creature.faction.clone());
        let mut kin: Vec<_> = all.into_iter().filter(|creature| creature.faction == faction).collect();
        let mut picked: Vec<_> = (0..kin.len().min(5)).map(|_| kin.swap_remove(dice.pick(kin.len()))).collect();
        picked.sort_by_key(|creature| -creature.bundle.profile.0.cost);
        let stacks = (1..=picked.len() as i64).rev();
        let hire = |(creature, stacks_left): (&Creature, i64)| {
            let cost = creature.bundle.profile.0.cost;
            let count = ((gold / stacks_left).min(Self::STACK_BUDGET) / cost).max(1).min(gold / cost);
            gold -= count * cost;
            Troop::new(creature.name.clone(), count)
        };
        (faction, picked.into_iter().zip(stacks).map(hire).filter(|troop| troop.count > 0).collect())
    }

    /// Whether enough gold is left to matter, and something could be hired with it.
    pub fn has_gold_to_spare(&self) -> bool {
        self.gold() >= Self::BUDGET / 20 && self.creatures().any(|creature| self.room_for(&creature.name) > 0)
    }

    /// The name and the army of the foe that a seed picks.
    pub fn foe(&self, difficulty: Difficulty, seed: u64) -> (Name, Vec<Troop>) {
        let (_, gold) = difficulty.opponent();
        let (faction, troops) = self.muster(gold, &mut Dice::new(seed));
        (faction.unwrap_or_else(|| "Raiders".into()), troops)
    }

    /// The drafted army against one that the seed picks.
    pub fn battle(&self, difficulty: Difficulty, seed: u64) -> Result<Scenario, Error> {
        let backdrops = assets::backdrops();
        let (ai, _) = difficulty.opponent();
        let (name, troops) = self.foe(difficulty, seed);
        let foes = format::Team {
            name: Some(name.to_string()),
            ai: Some(ai),
            fighters: troops.iter().map(|troop| troop.to_fighter(&[])).collect(),
            ..format::Team::default()
        };
        Scenario::from_value(&format::Scenario {
            name: Some("Skirmish".into()),
            uses: vec![BESTIARY.into()],
            rules: Some(format::Rules { ties: Some(Ties::Random), max_rounds: Some(100), ..format::Rules::default() }),
            backdrop: backdrops.get(seed as usize % backdrops.len().max(1)).map(|&backdrop| backdrop.into()),
            teams: vec![players_team(&self.army, &[]), foes],
            ..format::Scenario::default()
        })
    }
}
