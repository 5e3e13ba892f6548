//! A flat, cheaply copied battle that loops over the same phases as the ECS: for batches, previews and look-ahead.

mod every_throw;
mod flat;
mod preview;
mod recorded;
mod snapshot;
mod steps;
mod upcoming;

pub use preview::{Forecast, Preview, SideEffect, Span};
pub use snapshot::Snapshot;
pub use upcoming::Upcoming;

pub(crate) use every_throw::EveryThrow;
pub(crate) use flat::Flat;

use crate::rules::{
    BattleMut, BattleRef, Build, Chance, Choice, Dice, EffectFrame, Event, Everything, Lineup, Order, Outcome, ReadAll,
    Roll, Scheduled, Setup, Side, Sink, Slot, Spot, Stat, StatusBits, TeamStats, TurnScheduler,
};
use steps::{act, finish_work, perform, play};

/// Gives a simulated battle its commands, and may pause it.
pub(crate) trait Policy {
    /// A legal choice for `actor`, or `None` to pause. `seed` is the battle's.
    fn choose<R: ReadAll>(&mut self, battle: BattleRef<'_, R>, actor: Slot, seed: u64) -> Option<Choice>;

    /// Asked once a round, since a round may pass without a choice.
    #[inline(always)]
    fn goes_on(&mut self) -> bool {
        true
    }
}

/// The state of one battle. Its [`Setup`] is passed in, so that a copy costs no shared count.
#[derive(Clone, Debug)]
pub(crate) struct Sim {
    pub fighters: Flat,
    pub lineup: Lineup,
    pub scheduler: TurnScheduler,
    pub team_stats: TeamStats,
    pub dice: Dice,
}

impl Default for Sim {
    fn default() -> Self {
        Self {
            fighters: Flat::default(),
            lineup: Lineup::default(),
            scheduler: TurnScheduler::default(),
            team_stats: TeamStats::default(),
            dice: Dice::new(0),
        }
    }
}

impl Sim {
    pub fn new(setup: &Setup, seed: u64) -> Self {
        let mut sim = Self { dice: Dice::new(seed), ..Self::default() };
        sim.restart(setup);
        sim
    }

    /// Becomes the start of any battle, reusing its own memory.
    pub fn restart(&mut self, setup: &Setup) {
        self.copy_from(Self::default().view(setup), self.dice.clone());
        self.team_stats = TeamStats::new(setup);
        self.with_battle::<Everything, _, _>(setup, &mut (), |battle| {
            for fighter in &setup.fighters {
                battle.join(fighter, Spot::Back);
            }
            // Copies of this battle then need not sort.
            battle.sort_by_speed();
        });
    }

    #[inline]
    pub fn view<'a>(&'a self, setup: &'a Setup) -> BattleRef<'a, Flat> {
        BattleRef::new(setup, &self.fighters, &self.lineup, &self.scheduler, &self.team_stats)
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.scheduler.outcome()
    }

    /// Becomes a copy of any battle, on new dice, reusing its own memory.
    pub fn copy_from<R: ReadAll>(&mut self, battle: BattleRef<'_, R>, dice: Dice) {
        self.fighters.resize(battle.fighters.len());
        for (index, bundle) in self.fighters.bundles_mut().iter_mut().enumerate() {
            bundle.copy_from(battle.fighters, battle.slot_at(index));
        }
        self.lineup.clone_from(battle.lineup);
        self.scheduler.clone_from(battle.scheduler);
        self.team_stats.clone_from(battle.team_stats);
        self.dice = dice;
    }

    /// Makes each base stat the effective one, for a build without effects, which reads no modifier.
    pub fn fold_in_traits(&mut self, setup: &Setup) {
        for slot in self.view(setup).slots().collect::<Vec<_>>() {
            let battle = self.view(setup);
            let (least, most) = battle.roll_range(&battle.stats(slot));
            let values = Stat::BUILT_IN
                .into_iter()
                .map(|(_, stat)| stat)
                .chain((0..setup.definitions.stats.len() as u16).map(Stat::Custom));
            let values: Vec<_> = values
                .filter(|&stat| battle.has(slot, StatusBits::stat(stat)))
                .map(|stat| (stat, battle.stat(slot, stat)))
                .collect();
            let bundle = &mut self.fighters.bundles_mut()[slot.index()];
            values.into_iter().for_each(|(stat, value)| bundle.set_base_stat(stat, value));
            bundle.roll = Roll { min: least as u32, max: most as u32 };
        }
    }

    /// Goes back to `start`, of which it was a copy, and plays it on a seed.
    #[inline(always)]
    pub fn replay<B: Build>(
        &mut self,
        setup: &Setup,
        start: &Self,
        seed: u64,
        policy: &mut impl Policy,
        sink: &mut impl Sink,
    ) {
        if B::FEATURES.has_effects() {
            self.copy_from(start.view(setup), Dice::new(seed));
        } else {
            // Plain attacks on the weakest change nothing else.
            for (bundle, fresh) in self.fighters.bundles_mut().iter_mut().zip(start.fighters.bundles()) {
                bundle.health = fresh.health;
            }
            self.lineup.copy_standings_from(&start.lineup);
            self.scheduler.copy_turns_from(&start.scheduler);
            self.dice = Dice::new(seed);
        }
        self.run_as::<B>(setup, policy, sink);
    }

    #[inline(always)]
    fn with_battle<B: Build, S: Sink, T>(
        &mut self,
        setup: &Setup,
        sink: &mut S,
        play: impl FnOnce(&mut BattleMut<'_, Flat<B>, S>) -> T,
    ) -> T {
        let mut dice = self.dice.clone();
        let result = self.with_chance(setup, &mut dice, sink, play);
        self.dice = dice;
        result
    }

    /// Lends the battle out, with something else in place of its own dice.
    #[inline(always)]
    fn with_chance<B: Build, S: Sink, D: Chance, T>(
        &mut self,
        setup: &Setup,
        dice: &mut D,
        sink: &mut S,
        play: impl FnOnce(&mut BattleMut<'_, Flat<B>, S, D>) -> T,
    ) -> T {
        let mut battle = BattleMut {
            setup,
            definitions: &setup.definitions,
            fighters: self.fighters.take(),
            lineup: &mut self.lineup,
            scheduler: &mut self.scheduler,
            team_stats: &mut self.team_stats,
            dice,
            sink,
        };
        let result = play(&mut battle);
        self.fighters = battle.fighters.take();
        result
    }

    /// Plays until the battle ends or the policy pauses.
    #[inline(always)]
    pub fn run(&mut self, setup: &Setup, policy: &mut impl Policy, sink: &mut impl Sink) {
        self.run_as::<Everything>(setup, policy, sink);
    }

    #[inline(always)]
    fn run_as<B: Build>(&mut self, setup: &Setup, policy: &mut impl Policy, sink: &mut impl Sink) {
        let seed = self.dice.seed;
        self.with_battle::<B, _, _>(
            setup,
            sink,
            #[inline(always)]
            |battle| play(battle, policy, seed),
        );
    }

    /// The same with something else in place of the battle's own dice.
    pub fn run_on(&mut self, setup: &Setup, policy: &mut impl Policy, mut chance: &mut dyn Chance) -> Vec<Event> {
        let seed = self.dice.seed;
        let mut events = Vec::new();
        self.with_chance::<Everything, _, _, _>(setup, &mut chance, &mut events, |battle| play(battle, policy, seed));
        events
    }

    /// Plays on until the next command is needed, the battle ends or a whole round has gone by without a command. If one
    /// is needed now, `choose` gives it, and may draw from the same source.
    pub fn play_to_next_command<D: Chance>(
        &mut self,
        setup: &Setup,
        dice: &mut D,
        sink: &mut impl Sink,
        choose: impl FnOnce(BattleRef<'_, Flat>, Slot, &mut D) -> Choice,
    ) {
        self.with_chance::<Everything, _, _, _>(setup, dice, sink, |battle| {
            if let Some(actor) = battle.scheduler.chooser() {
                let (view, dice) = battle.view_and_dice();
                let choice = choose(view, actor, dice);
                act(battle, actor, choice);
            }
            let mut rounds = 0;
            loop {
                let scheduled = battle.schedule();
                if scheduled == Scheduled::Work || battle.has_work() {
                    finish_work(battle, &mut EffectFrame::default());
                }
                rounds += u32::from(scheduled == Scheduled::Round);
                if rounds == 2 || matches!(scheduled, Scheduled::Act(_) | Scheduled::Over) {
                    break;
                }
            }
        });
    }

    /// Makes a copy of a battle forget what a team's foes have declared in secret.
    pub fn hide_declarations_from(&mut self, setup: &Setup, side: Side) {
        if setup.rules.order == Order::Declared && !setup.team(side.other()).telegraphs {
            let foes =
                self.lineup.rows.iter().flatten().chain(&self.lineup.off_field).filter(|slot| slot.side() != side);
            foes.for_each(|&foe| self.scheduler.declarations.clear(foe));
            self.scheduler.turns.declared.chosen = 0;
        }
    }

    /// As [`Self::act`], but what would only be declared is done at once.
    pub fn try_out(&mut self, setup: &Setup, actor: Slot, choice: Choice) {
        self.with_battle(setup, &mut (), |battle| perform(battle, actor, choice));
    }

    /// The same, with something else in place of the battle's own dice.
    pub fn try_out_on(
        &mut self,
        setup: &Setup,
        actor: Slot,
        choice: Choice,
        dice: &mut impl Chance,
        sink: &mut impl Sink,
    ) {
        self.with_chance(setup, dice, sink, |battle| perform(battle, actor, choice));
    }

    /// Carries out one choice and all that it sets off, and stops short of the turn's end.
    pub fn act(&mut self, setup: &Setup, actor: Slot, choice: Choice, sink: &mut impl Sink) {
        self.with_battle(setup, sink, |battle| act(battle, actor, choice));
    }
}
