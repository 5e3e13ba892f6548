//! The schedule phase: rounds, turns and the end of the battle.

use crate::rules::{
    Abilities, BattleMut, BattleRef, Chance, Event, EventMode, Outcome, Place, Question, Questions, ReadAll, ReadStats,
    Side, Sink, Slot, StatusBits, StatusId, Statuses, Storage, TriggerEvent, TurnStep, Write, WritePlace,
    scheduler::Work,
};

/// What the schedule phase finds to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scheduled {
    /// A round has begun.
    Round,
    /// Work is pending.
    Work,
    /// This fighter needs a command.
    Act(Slot),
    /// The battle has ended.
    Over,
}

impl<R: ReadStats> BattleRef<'_, R> {
    /// The outcome, if a team has nobody left to fight.
    #[inline(always)]
    pub fn outcome_by_losses(&self) -> Option<Outcome> {
        match Side::BOTH.map(|side| self.is_in_battle(side)) {
            [true, true] => None,
            [true, false] => Some(Outcome::Win(Side::First)),
            [false, true] => Some(Outcome::Win(Side::Second)),
            [false, false] => Some(Outcome::Draw),
        }
    }

    #[inline(always)]
    fn first_who_could_come_on(&self) -> Option<Slot> {
        let mut with_gaps = Side::BOTH.into_iter().filter(|&side| self.has_reserves() && self.has_room(side));
        with_gaps.find_map(|side| self.off_field(side, Place::Bench).next())
    }
}

impl<R: Storage, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    /// How many pieces of work wait.
    #[inline(always)]
    pub fn pending_work(&self) -> usize {
        if self.has_effects() { self.scheduler.pending.len() } else { 0 }
    }

    #[inline(always)]
    pub fn has_work(&self) -> bool {
        self.pending_work() > 0
    }

    #[inline(always)]
    fn has_health_formulas(&self) -> bool {
        self.has_irregular_turns() && self.view().anyone_has(StatusBits::HEALTH_FORMULA)
    }

    /// How far the present turn has come.
    #[inline(always)]
    fn turn_step(&self) -> TurnStep {
        if self.has_effects() { self.scheduler.turn_step } else { TurnStep::Between }
    }

    #[inline(always)]
    pub fn set_turn_step(&mut self, step: TurnStep) {
        if self.has_effects() {
            self.scheduler.turn_step = step;
        }
    }

    #[inline(always)]
    fn ask(&mut self, question: Question, slot: Slot) -> Option<Scheduled> {
        if self.has_effects() {
            self.scheduler.question = Some((question, slot));
        }
        Some(Scheduled::Act(slot))
    }

    #[inline(always)]
    pub(super) fn finish(&mut self, outcome: Outcome) -> Scheduled {
        self.emit(|battle| Event::End { outcome: outcome.clone(), rounds: battle.scheduler.round });
        self.scheduler.outcome = Some(outcome);
        Scheduled::Over
    }
}

impl<R: WritePlace + ReadAll + Write<Statuses> + Write<Abilities>, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    /// Moves the battle on to the next thing that has to be done.
    #[inline(always)]
    pub fn schedule(&mut self) -> Scheduled {
        // Only effects end a battle in another phase.
        if self.has_effects() && self.scheduler.outcome.is_some() {
            return Scheduled::Over;
        }
        if self.has_effects() {
            self.scheduler.question = None;
        }
        if self.turn_step() == TurnStep::Opening && !self.has_work() {
            self.open();
        }
        loop {
            if self.has_work() {
                return Scheduled::Work;
            }
            if self.has_health_formulas() {
                self.follow_health_formulas();
            }
            if !self.lineup.both_stand {
                if self.has_reserves() && self.bring_waves() {
                    continue;
                }
                if let Some(outcome) = self.view().outcome_by_losses() {
                    return self.finish(outcome);
                }
            }
            if let Some(scheduled) = self.take_next_steps() {
                return scheduled;
            }
        }
    }

    /// Takes the turn or the round on, for as long as nothing comes between. `None` if that needs no command.
    #[inline(always)]
    fn take_next_steps(&mut self) -> Option<Scheduled> {
        let has_telegraphs = Side::BOTH.into_iter().any(|side| self.view().telegraphs(side));
        if has_telegraphs && let Some(slot) = self.next_to_telegraph() {
            return self.ask_ahead(Question::Telegraph, slot);
        }
        // These are looked at again after every step.
        let is_watched = has_telegraphs || self.has_health_formulas();
        if let TurnStep::Acted(actor) = self.turn_step() {
            self.end_turn(actor);
            if is_watched || self.has_work() {
                return None;
            }
        }
        if let TurnStep::Closing(actor) = self.turn_step() {
            let has_ended_a_status = self.close_turn(actor);
            if is_watched || has_ended_a_status {
                return None;
            }
        }
        if let TurnStep::Opening | TurnStep::Between = self.turn_step() {
            let scheduled = self.begin_next_turn();
            if scheduled.is_some() || is_watched || self.has_work() {
                return scheduled;
            }
        }
        match self.turn_step() {
            TurnStep::Begun { actor, lost_to } => self.come_to_action(actor, lost_to),
            TurnStep::Opening | TurnStep::Between | TurnStep::Acted(_) | TurnStep::Closing(_) => None,
        }
    }

    /// Begins the next turn, or whatever must come before it.
    #[inline(always)]
    fn begin_next_turn(&mut self) -> Option<Scheduled> {
        if self.has_effects() && !self.scheduler.is_in_round {
            return self.fill_gaps_and_begin_round();
        }
        if self.has_irregular_turns()
            && self.scheduler.turns.declared.is_open
            && let Some(slot) = self.next_to_declare()
        {
            return self.ask_ahead(Question::Declaration, slot);
        }
        let Some(actor) = self.next_actor() else { return self.end_round() };
        if self.view().is_resuming() {
            self.resume_turn(actor);
            return None;
        }
        if self.has_irregular_turns() && !self.count_turn_of_round() {
            return Some(Scheduled::Over);
        }
        let lost_to = self.begin_turn(actor);
        if !self.has_effects() {
            return Some(Scheduled::Act(actor));
        }
        self.set_turn_step(TurnStep::Begun { actor, lost_to });
        self.raise_own(TriggerEvent::TurnStart, actor);
        None
    }

    /// Asks for a fighter's command, unless it has lost its action or has declared it.
    #[inline(always)]
    fn come_to_action(&mut self, actor: Slot, lost_to: Option<StatusId>) -> Option<Scheduled> {
        let battle = self.view();
        if let Some(status) = lost_to {
            self.tell_skip(actor, status);
            self.set_turn_step(TurnStep::Acted(actor));
        } else if !battle.is_present(actor) {
            self.set_turn_step(TurnStep::Closing(actor));
        } else if battle.binding(actor).is_none() || battle.telegraphs(actor.side()) && battle.has_usable(actor, true) {
            // One that has telegraphed may still use free abilities first.
            return self.ask(Question::Turn, actor);
        } else {
            self.scheduler.pending.push(Work::Declared(actor));
        }
        None
    }

    #[inline(always)]
    fn end_turn(&mut self, actor: Slot) {
        self.set_turn_step(TurnStep::Closing(actor));
        if self.has_triggers(TriggerEvent::TurnEnd, actor) && self.view().is_present(actor) {
            self.raise_own(TriggerEvent::TurnEnd, actor);
        }
    }

    /// Ends a fighter's spent statuses and its declaration. True if a status has ended.
    #[inline(always)]
    fn close_turn(&mut self, actor: Slot) -> bool {
        let mut has_ended_a_status = false;
        while let Some(index) = self.view().statuses(actor).spent()
            && self.view().is_alive(actor)
        {
            self.end_status(actor, index, false);
            has_ended_a_status = true;
        }
        if self.view().binding(actor).is_some() {
            self.scheduler.declarations.clear(actor);
        }
        self.set_turn_step(TurnStep::Between);
        has_ended_a_status
    }

    #[inline(always)]
    fn end_round(&mut self) -> Option<Scheduled> {
        if !self.has_effects() {
            std::hint::cold_path();
            return Some(self.begin_round());
        }
        self.scheduler.is_in_round = false;
        self.raise_for_all(TriggerEvent::RoundEnd);
        None
    }

    #[inline(always)]
    fn fill_gaps_and_begin_round(&mut self) -> Option<Scheduled> {
        match self.view().first_who_could_come_on() {
            Some(benched) => self.ask(Question::Replacement, benched),
            None => Some(self.begin_round()),
        }
    }

    /// Brings on the next wave of each team that has nobody else. False if none came.
    #[inline(never)]
    fn bring_waves(&mut self) -> bool {
        let mut arrivals = Vec::new();
        for side in Side::BOTH {
            let has_nobody = self.lineup.by_hp[side.index()].is_empty()
                && self.view().off_field(side, Place::Bench).next().is_none();
            if has_nobody {
                arrivals.extend(self.bring_wave(side));
            }
        }
        self.begin_chain();
        // The last to be queued is the first to resolve.
        arrivals.iter().rev().for_each(|&slot| self.raise_arrival(slot));
        !arrivals.is_empty()
    }

    /// Resizes those whose health may have changed with anything that its formula reads.
    fn follow_health_formulas(&mut self) {
        for index in 0..self.fighters.len() {
            let slot = self.view().slot_at(index);
            if self.view().has(slot, StatusBits::HEALTH_FORMULA) && self.view().place(slot) != Place::Waiting {
                self.follow_unit_health(slot, EventMode::WithEvents);
            }
        }
    }

    #[inline(never)]
    fn open(&mut self) {
        self.scheduler.turn_step = TurnStep::Between;
        if S::WANTS_EVENTS {
            self.announce_everyone();
        }
        self.open_order();
        self.raise_for_all(TriggerEvent::BattleStart);
    }

    fn announce_everyone(&mut self) {
        for index in 0..self.fighters.len() {
            let slot = self.view().slot_at(index);
            if self.view().place(slot) != Place::Waiting {
                self.announce(slot, None);
            }
        }
    }

    #[inline(always)]
    fn begin_round(&mut self) -> Scheduled {
        if self.scheduler.round >= self.setup.rules.max_rounds {
            return self.finish(Outcome::Timeout);
        }
        if self.has_effects() {
            self.scheduler.is_in_round = true;
            self.scheduler.chain.turn_effects = 0;
            self.scheduler.chain.turns_of_round = 0;
            if self.has_choices() {
                self.note_progress();
            }
            self.scheduler.chain.repeats = 0;
            self.scheduler.chain.repeat_causes.clear();
        }
        self.scheduler.round += 1;
        self.order_round();
        self.emit(|battle| Event::Round { round: battle.scheduler.round });
        self.raise_for_all(TriggerEvent::RoundStart);
        Scheduled::Round
    }

    /// Asks a fighter for a command ahead of its turn. Its cooldowns are then judged as on that turn.
    fn ask_ahead(&mut self, question: Question, slot: Slot) -> Option<Scheduled> {
        if !self.view().is_in_its_turn(slot) && self.scheduler.declarations.mark_counted(slot) {
            self.abilities_mut(slot).count_turn();
        }
        self.ask(question, slot)
    }

    /// A declaration is judged as it would be if it were asked for now.
    #[inline(never)]
    fn next_to_telegraph(&mut self) -> Option<Slot> {
        let battle = self.view();
        let telegraphers: Vec<_> = battle.present().filter(|slot| battle.telegraphs(slot.side())).collect();
        let next = telegraphers.into_iter().find(|&slot| {
            self.scheduler.question = Some((Question::Telegraph, slot));
            self.view().must_telegraph(slot)
        });
        self.scheduler.question = None;
        next
    }

    /// Takes up a turn that `Wait` has put off. A stun since then costs this action, and so one of its turns.
    fn resume_turn(&mut self, actor: Slot) {
        self.emit(|battle| Event::Resumed { fighter: battle.id(actor) });
        let statuses = self.statuses_mut(actor);
        let lost_to = statuses.skipping();
        statuses.tick_stuns();
        self.set_turn_step(TurnStep::Begun { actor, lost_to });
    }

    /// Settles which status, if any, costs the fighter its action, and then lets the timers drop.
    #[inline(always)]
    fn begin_turn(&mut self, actor: Slot) -> Option<StatusId> {
        self.emit(|battle| Event::Turn { fighter: battle.id(actor) });
        if !self.has_effects() {
            return None;
        }
        let lost_to = self.view().statuses(actor).skipping();
        self.scheduler.decisions += 1;
        self.scheduler.chain.turn_effects = 0;
        if !(self.has_irregular_turns() && self.scheduler.declarations.take_counted(actor)) {
            self.abilities_mut(actor).count_turn();
        }
        self.statuses_mut(actor).tick();
        lost_to
    }

    fn tell_skip(&mut self, actor: Slot, status: StatusId) {
        if self.view().is_present(actor) {
            self.emit(|battle| Event::Skipped {
                fighter: battle.id(actor),
                status: battle.definitions()[status].name.clone(),
            });
        }
    }
}
