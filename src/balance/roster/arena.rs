//! Making teams of a roster's creatures, and playing a battle between them.

use super::Roster;
use crate::{
    balance::{
        Batch, Error, Watch,
        outcomes::Outcomes,
        worker::{Start, Worker},
    },
    rules::{Chance, Dice, Draws, Fighter, FighterBundle, FighterId, Health, Setup, Side, Slot, Stake, limits, mix},
};

/// A part of a unit is drawn for in so many steps.
const STEPS: i64 = 1 << 30;

/// A team's creatures, from the front, by their places in the roster.
pub(super) type Line = Vec<usize>;

/// So many units of a creature.
#[derive(Clone, Copy)]
struct Stack {
    side: Side,
    creature: usize,
    count: i64,
}

/// Where one thread plays.
pub(super) struct Arena<'a> {
    roster: &'a Roster,
    /// Each creature's, apart from other threads', which would wait on one another to count their copies.
    bundles: Vec<FighterBundle>,
    start: Start,
    worker: Worker<'a>,
    batch: Batch,
    run: u64,
    /// What teams are drawn with. They owe nothing to the battle's.
    pub dice: Dice,
    stacks: Vec<Stack>,
    /// That of the first line in the last battle.
    side: Side,
}

impl Roster {
    /// A battle that needs all that any of the roster's can.
    pub(super) fn with_everyone(&self) -> Start {
        let mut fighters = self.setup.fighters.clone();
        for creature in &self.creatures {
            let fighter = Fighter { id: FighterId(0), side: Side::First };
            fighters.push(FighterBundle { fighter, ..creature.bundle.clone() });
        }
        Start::without_fighters(&Setup { fighters, ..self.setup.clone() })
    }
}

impl<'a> Arena<'a> {
    pub fn new(roster: &'a Roster, start: &Start, batch: Batch, watch: &'a Watch) -> Self {
        let mut bundles: Vec<_> = roster.creatures.iter().map(|creature| creature.bundle.clone()).collect();
        for bundle in &mut bundles {
            bundle.profile.edit();
        }
        let worker = Worker::new(start, roster.setup.ais(), watch);
        Self {
            roster,
            bundles,
            start: start.clone(),
            worker,
            batch,
            run: 0,
            dice: Dice::new(0),
            stacks: Vec::new(),
            side: Side::First,
        }
    }

    /// Turns to the dice of one of the batch's battles.
    pub fn begin(&mut self, run: u64) {
        self.run = run;
        self.dice = Dice::new(mix(self.batch.seed_of(run), 0));
    }

    /// Fills a line up at random, with none that are `taken` for as long as there are others, and shuffles it.
    pub fn fill(&mut self, line: &mut Line, taken: &[usize]) {
        let roster = self.roster;
        while line.len() < roster.team_size {
            let creature = self.dice.pick(roster.len());
            let is_short = || taken.len() + line.iter().filter(|own| !taken.contains(own)).count() == roster.len();
            if !line.contains(&creature) && (!taken.contains(&creature) || is_short()) {
                line.push(creature);
            }
        }
        shuffle(line, &mut self.dice);
    }

    /// Two lines that begin with some creatures, and share no others unless the roster is too small.
    pub fn random_lines(&mut self, [mut first, mut second]: [Line; 2]) -> [Line; 2] {
        self.fill(&mut first, &second);
        self.fill(&mut second, &first);
        [first, second]
    }

    /// Plays two lines that have spent the same. The outcome is the first's, which takes each seat in turn.
    pub fn fight(&mut self, lines: [&[usize]; 2]) -> Result<Outcomes, Error> {
        let roster = self.roster;
        self.fight_at_costs(lines, |creature| roster.cost(creature) as f64)
    }

    /// The same at other costs than the roster's.
    pub fn fight_at_costs(&mut self, lines: [&[usize]; 2], cost: impl Fn(usize) -> f64) -> Result<Outcomes, Error> {
        let side = Side::BOTH[(self.run % 2) as usize];
        self.side = side;
        self.stacks.clear();
        for each in Side::BOTH {
            let line = lines[usize::from(each != side)];
            self.stacks.extend(line.iter().map(|&creature| Stack { side: each, creature, count: 0 }));
        }
        self.buy(cost);
        let outcome = self.play()?;
        Ok(if side == Side::First { outcome } else { outcome.mirrored() })
    }

    /// Plays a line, with the whole units that the budget buys, against the team that the roster is set against.
    pub fn fight_given_team(&mut self, line: &[usize]) -> Result<Outcomes, Error> {
        let roster = self.roster;
        let stack =
            |&creature: &usize| Stack { side: Side::First, creature, count: roster.budget / roster.cost(creature) };
        self.side = Side::First;
        self.stacks = line.iter().map(stack).collect();
        self.play()
    }

    /// The share of its hp that the first line kept in the last battle, less its foes', in thousandths.
    pub fn lead_in_hp(&self) -> i64 {
        let hp = |fighters: &[FighterBundle], side| -> i64 {
            let listed = fighters.iter().take(self.start.setup.fighters.len());
            listed.filter(|bundle| bundle.fighter.side == side).map(|bundle| bundle.health.hp()).sum()
        };
        let kept =
            |side| 1_000 * hp(self.worker.sim.fighters.bundles(), side) / hp(&self.start.setup.fighters, side).max(1);
        kept(self.side).min(1_000) - kept(self.side.other()).min(1_000)
    }

    /// Gives each stack the budget's worth on average, and each team the same gold in every battle.
    ///
    /// A part of a unit is a chance of a whole one. What that leaves a team ahead or behind is made up by the next
    /// stack, from the dearest creature to the cheapest, so unspent gold favours nobody.
    fn buy(&mut self, cost: impl Fn(usize) -> f64) {
        let budget = self.roster.budget as f64;
        let mut dearest_first: Vec<_> = self.stacks.iter_mut().map(|stack| (cost(stack.creature), stack)).collect();
        dearest_first.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut first_teams_lead = 0.0;
        for (cost, stack) in dearest_first {
            let sign = if stack.side == Side::First { 1.0 } else { -1.0 };
            let units = (budget - sign * first_teams_lead) / cost;
            let luck = self.dice.below(STEPS, Stake::Pick) as f64 / STEPS as f64;
            stack.count = ((units + luck) as i64).clamp(1, limits::STAT);
            first_teams_lead += sign * (stack.count as f64 * cost - budget);
        }
    }

    /// Plays the stacks, and the second team that the roster is set against, if any.
    fn play(&mut self) -> Result<Outcomes, Error> {
        let given = &self.roster.setup.fighters;
        let fighters = &mut self.start.setup.fighters;
        fighters.resize_with(self.stacks.len() + given.len(), FighterBundle::default);
        for ((stack, bundle), id) in self.stacks.iter().zip(fighters.iter_mut()).zip(1..) {
            bundle.copy_from(&self.bundles[stack.creature..], Slot::default());
            bundle.fighter = Fighter { id: FighterId(id), side: stack.side };
            bundle.health = Health::stack(stack.count, bundle.health.unit());
        }
        for (foe, bundle) in given.iter().zip(&mut fighters[self.stacks.len()..]) {
            bundle.copy_from(std::slice::from_ref(foe), Slot::default());
        }
        self.start.line_up();
        let mut outcome = Outcomes::default();
        outcome.counts[self.worker.play_one(&self.start, &self.batch, self.run)?] = 1;
        Ok(outcome)
    }
}

pub(super) fn shuffle<T>(items: &mut [T], dice: &mut Dice) {
    for last in 1..items.len() {
        items.swap(last, dice.pick(last + 1));
    }
}
