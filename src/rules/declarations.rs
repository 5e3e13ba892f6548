//! Commands that are given ahead of their turn: by everyone under `Declared`, and by a team that telegraphs.

use super::{BattleRef, Choice, KeyWriter, Question, Questions, ReadAll, Slot, Storage, TurnStep, clone_in_place};

/// What each fighter has declared.
#[derive(Debug, Default)]
pub(crate) struct Declarations {
    by_slot: Vec<Option<Choice>>,
    /// By slot: whether its coming turn has been counted against its cooldowns, because it was asked ahead.
    counted: Vec<bool>,
}

clone_in_place!(Declarations {} lists { by_slot, counted });

impl Declarations {
    #[inline]
    pub fn of(&self, slot: Slot) -> Option<Choice> {
        self.by_slot.get(slot.index()).copied().flatten()
    }

    pub fn set(&mut self, slot: Slot, choice: Choice) {
        self.by_slot.resize(self.by_slot.len().max(slot.index() + 1), None);
        self.by_slot[slot.index()] = Some(choice);
    }

    #[inline]
    pub fn clear(&mut self, slot: Slot) {
        if let Some(declared) = self.by_slot.get_mut(slot.index()) {
            *declared = None;
        }
    }

    /// Notes that a fighter's coming turn is counted. False if it was already.
    pub fn mark_counted(&mut self, slot: Slot) -> bool {
        self.counted.resize(self.counted.len().max(slot.index() + 1), false);
        !std::mem::replace(&mut self.counted[slot.index()], true)
    }

    /// Whether that turn was counted, as it begins or is lost.
    #[inline]
    pub fn take_counted(&mut self, slot: Slot) -> bool {
        self.counted.get_mut(slot.index()).is_some_and(std::mem::take)
    }

    pub(super) fn write_key(&self, key: &mut KeyWriter, slot: Slot) {
        let declared = self.of(slot);
        key.add((self.counted.get(slot.index()) == Some(&true), declared.as_ref().map(std::mem::discriminant)));
        if let Some(Choice::Use(ability, target)) = declared {
            key.add(ability);
            target.into_iter().for_each(|target| key.add_slot(target));
        }
    }

    /// Whatever was aimed at one of two fighters is now aimed at the other.
    pub fn follow_swap(&mut self, one: Slot, other: Slot) {
        for declared in self.by_slot.iter_mut().flatten() {
            match declared {
                Choice::Use(_, Some(target)) if *target == one => *target = other,
                Choice::Use(_, Some(target)) if *target == other => *target = one,
                _ => {}
            }
        }
    }
}

impl<R: Storage> BattleRef<'_, R> {
    /// The declaration that a fighter whose turn has begun must keep to. A hidden one is for its usual turn.
    #[inline(always)]
    pub fn binding(&self, actor: Slot) -> Option<Choice> {
        if !self.has_irregular_turns() {
            return None;
        }
        let declared = self.scheduler.declarations.of(actor)?;
        (self.telegraphs(actor.side()) || !self.scheduler.turns.is_extra).then_some(declared)
    }

    /// The same, if the fighter is being asked what to do on that turn.
    #[inline(always)]
    pub fn binding_of_asked(&self, actor: Slot) -> Option<Choice> {
        self.binding(actor).filter(|_| self.asks(Question::Turn))
    }

    /// A choice, or else the declaration that it would break.
    #[inline(always)]
    pub fn keeping_to_declaration(&self, actor: Slot, choice: Choice) -> Choice {
        self.binding_of_asked(actor).filter(|_| !self.is_free(choice)).unwrap_or(choice)
    }

    pub fn is_free(&self, choice: Choice) -> bool {
        matches!(choice, Choice::Use(ability, _) if self.definitions()[ability].is_free)
    }

    /// Whether a choice, given now, would only be declared.
    #[inline(always)]
    pub fn would_be_declared(&self, choice: Choice) -> bool {
        self.has_irregular_turns() && self.scheduler.is_asking_ahead() && !self.is_free(choice)
    }
}

impl<R: ReadAll> BattleRef<'_, R> {
    /// Whether a fighter that is being asked to telegraph has no declaration, or one that it could no longer keep.
    pub fn must_telegraph(&self, slot: Slot) -> bool {
        let has_just_acted =
            matches!(self.scheduler.turn_step, TurnStep::Acted(actor) | TurnStep::Closing(actor) if actor == slot);
        !has_just_acted && !self.scheduler.declarations.of(slot).is_some_and(|choice| self.can_keep_to(slot, choice))
    }

    fn can_keep_to(&self, actor: Slot, choice: Choice) -> bool {
        match choice {
            Choice::Use(ability, target) => {
                self.is_usable(actor, ability)
                    && target.is_none_or(|target| self.aimable(actor, ability, target).is_ok())
            }
            Choice::Pass | Choice::ComeOn(_) => !self.has_usable(actor, false),
        }
    }

    /// Whether a fighter can use any of its free abilities, or any of its others.
    #[inline(never)]
    pub fn has_usable(self, actor: Slot, free: bool) -> bool {
        self.abilities(actor).all().any(|id| self.definitions()[id].is_free == free && self.is_usable(actor, id))
    }
}
