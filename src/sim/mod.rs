//! A flat, cheaply copied battle that loops over the same phases as the ECS: for batches, previews and look-ahead.

mod flat;
mod preview;
mod recorded;
mod snapshot;

pub use preview::{Forecast, Preview, Span};
pub use snapshot::Snapshot;

pub(crate) use flat::Flat;

use crate::rules::{
    BattleMut, BattleRef, Choice, Dice, Hit, Lineup, Outcome, Roster, Scheduled, Setup, Sink, Slot, TurnScheduler,
};

/// Gives a simulated battle its commands, and may pause it.
pub(crate) trait Policy {
    /// A legal choice for `actor`, or `None` to pause. `seed` is the battle's.
    fn choose<R: Roster>(&mut self, battle: BattleRef<'_, R>, actor: Slot, seed: u64) -> Option<Choice>;

    /// Asked once a round, since a round may pass without a choice.
    #[inline(always)]
    fn goes_on(&mut self) -> bool {
        true
    }
}

/// The state of one battle. Its [`Setup`] is passed in, so that a copy costs no shared count.
#[derive(Clone, Debug)]
pub(crate) struct Sim {
    pub fighters: Flat<false>,
    pub lineup: Lineup,
    pub scheduler: TurnScheduler,
    pub dice: Dice,
}

impl Default for Sim {
    fn default() -> Self {
        Self {
            fighters: Flat(Vec::new()),
            lineup: Lineup::default(),
            scheduler: TurnScheduler::default(),
            dice: Dice::new(0),
        }
    }
}

impl Sim {
    pub fn new(setup: &Setup, seed: u64) -> Self {
        let mut sim = Self { dice: Dice::new(seed), ..Self::default() };
        sim.with_field::<false, _, _>(setup, &mut (), |field| {
            for fighter in &setup.fighters {
                field.join(fighter.clone());
            }
            field.sort_turns();
        });
        sim
    }

    #[inline]
    pub fn view<'a>(&'a self, setup: &'a Setup) -> BattleRef<'a, Flat<false>> {
        BattleRef { setup, fighters: &self.fighters, lineup: &self.lineup, scheduler: &self.scheduler }
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.scheduler.outcome()
    }

    /// Becomes a copy of any battle, on new dice, reusing its own memory.
    pub fn copy_from<R: Roster>(&mut self, battle: BattleRef<'_, R>, dice: Dice) {
        let fighters = &mut self.fighters.0;
        fighters.truncate(battle.fighters.len());
        for slot in battle.slots() {
            match fighters.get_mut(slot.index()) {
                Some(fighter) => fighter.copy_from(battle.get(slot)),
                None => fighters.push(battle.get(slot).to_bundle()),
            }
        }
        self.lineup.copy_from(battle.lineup);
        self.scheduler.copy_from(battle.scheduler);
        self.dice = dice;
    }

    /// Goes back to `start`, of which it was a copy. A plain battle has changed little.
    #[inline(always)]
    pub fn rewind<const PLAIN: bool>(&mut self, setup: &Setup, start: &Self, seed: u64) {
        if !PLAIN {
            return self.copy_from(start.view(setup), Dice::new(seed));
        }
        for (fighter, fresh) in self.fighters.0.iter_mut().zip(&start.fighters.0) {
            fighter.health = fresh.health;
        }
        self.lineup.copy_ranks_from(&start.lineup);
        self.scheduler.copy_turns_from(&start.scheduler);
        self.dice = Dice::new(seed);
    }

    #[inline(always)]
    fn with_field<const PLAIN: bool, S: Sink, T>(
        &mut self,
        setup: &Setup,
        sink: &mut S,
        play: impl FnOnce(&mut BattleMut<'_, Flat<PLAIN>, S>) -> T,
    ) -> T {
        let fighters = Flat(std::mem::take(&mut self.fighters.0));
        let mut field = BattleMut {
            setup,
            fighters,
            lineup: &mut self.lineup,
            scheduler: &mut self.scheduler,
            dice: &mut self.dice,
            sink,
        };
        let result = play(&mut field);
        self.fighters.0 = field.fighters.0;
        result
    }

    /// Plays until the battle ends or the policy pauses. `PLAIN` promises [`Setup::is_plain`].
    #[inline(always)]
    pub fn run<const PLAIN: bool>(&mut self, setup: &Setup, policy: &mut impl Policy, sink: &mut impl Sink) {
        self.with_field::<PLAIN, _, _>(
            setup,
            sink,
            #[inline(always)]
            |field| {
                loop {
                    let hit = match field.schedule() {
                        Scheduled::Act(actor) => match policy.choose(field.view(), actor, field.dice.seed) {
                            Some(choice) => field.act(actor, choice),
                            None => break,
                        },
                        Scheduled::Work => field.work(),
                        Scheduled::Round if policy.goes_on() => continue,
                        Scheduled::Round | Scheduled::Over => break,
                    };
                    land(field, hit);
                }
            },
        );
    }

    /// Carries out one choice and all that it sets off, and stops short of the turn's end.
    pub fn act(&mut self, setup: &Setup, actor: Slot, choice: Choice, sink: &mut impl Sink) {
        self.with_field::<false, _, _>(setup, sink, |field| {
            let mut hit = field.act(actor, choice);
            loop {
                land(field, hit);
                if field.scheduler.pending.is_empty() {
                    break;
                }
                hit = field.work();
            }
        });
    }
}

/// The last three phases of a step.
#[inline(always)]
fn land<R: Roster, S: Sink>(field: &mut BattleMut<'_, R, S>, hit: Option<Hit>) {
    let mut fallen = None;
    if let Some(hit) = hit
        && let Some(impact) = field.damage(hit)
    {
        fallen = field.react(impact);
    }
    field.death(fallen);
}
