//! Telling a loop of triggers from a chain that is only long, and stopping it.

use crate::rules::{BattleMut, Cause, Chance, Outcome, Questions, Sink, Storage, limits, scheduler::EffectFrame};

impl<R: Storage, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    /// Forgets what followed from the last effect that nothing set off.
    #[inline(always)]
    pub(super) fn begin_chain(&mut self) {
        if self.has_effects() {
            let chain = &mut self.scheduler.chain;
            chain.loop_effects = 0;
            chain.depth = 0;
            chain.killed.clear();
            chain.causes.clear();
        }
    }

    /// Counts an effect against the limits. False if it is one too many, which stops the battle.
    #[inline(always)]
    pub(super) fn count_effect(&mut self, frame: &EffectFrame) -> bool {
        self.scheduler.chain.turn_effects += 1;
        let is_usual_turn = self.scheduler.chain.turn_effects < limits::TURN_EFFECTS - limits::CHAIN;
        if frame.depth == 0 {
            self.begin_chain();
            return is_usual_turn || self.watch_runaway(frame.cause);
        }
        // However wide a chain spreads, only a loop goes ever deeper.
        let is_in_loop = frame.depth as usize > limits::DEPTH_FOR_EACH_FIGHTER * self.fighters.len();
        let chain = &mut self.scheduler.chain;
        chain.depth = frame.depth;
        chain.loop_effects += u32::from(is_in_loop);
        let is_usual = chain.loop_effects < limits::CHAIN / 2 && self.scheduler.pending.len() <= limits::PENDING;
        is_usual && is_usual_turn || self.watch_runaway(frame.cause)
    }

    /// Notes what is at work as a limit draws near, and stops the battle once one is passed.
    #[cold]
    fn watch_runaway(&mut self, cause: Cause) -> bool {
        let chain = &mut self.scheduler.chain;
        if !chain.causes.contains(&cause) {
            chain.causes.push(cause);
        }
        if chain.loop_effects <= limits::CHAIN
            && chain.turn_effects <= limits::TURN_EFFECTS
            && self.scheduler.pending.len() <= limits::PENDING
        {
            return true;
        }
        let causes = std::mem::take(&mut chain.causes);
        self.stop_runaway(&causes);
        false
    }

    /// Counts something that lets a fighter act or die once more. False if it is one too many, which stops the battle.
    pub fn count_repeat(&mut self, cause: Cause) -> bool {
        let chain = &mut self.scheduler.chain;
        chain.repeats += 1;
        if chain.repeats == limits::REPEATS / 2 {
            // Only what goes on from here is part of a loop.
            chain.repeat_causes.clear();
        }
        if !chain.repeat_causes.contains(&cause) {
            chain.repeat_causes.push(cause);
        }
        if chain.repeats <= limits::REPEATS {
            return true;
        }
        let causes = std::mem::take(&mut chain.repeat_causes);
        self.stop_runaway(&causes);
        false
    }

    /// Counts a turn that is about to begin. False if rounds have been overfull for too long, which stops the battle.
    #[inline(always)]
    pub(super) fn count_turn_of_round(&mut self) -> bool {
        let chain = &mut self.scheduler.chain;
        chain.turns_of_round += 1;
        chain.surplus_turns += u32::from(chain.turns_of_round > limits::TURNS_FOR_EACH_FIGHTER * self.fighters.len());
        if chain.surplus_turns <= limits::SURPLUS_TURNS {
            return true;
        }
        let causes = std::mem::take(&mut chain.repeat_causes);
        self.stop_runaway(&causes);
        false
    }

    #[cold]
    fn stop_runaway(&mut self, causes: &[Cause]) {
        let mut names: Vec<_> = causes.iter().map(|cause| cause.name(self.definitions)).collect();
        names.sort();
        self.scheduler.pending.clear();
        self.finish(Outcome::Runaway(names));
    }
}
