//! The one check of who can act and what they may do, for the player, the AI and the triggers.

use super::{
    Ability, AbilityId, Amount, BattleRef, Choice, Command, FighterId, Fixed, Group, Illegal, Instruction, Known, Name,
    Place, Question, ReadAll, ReadStats, Slot, StatusBits, Target, formula::Scope,
};

/// Why an ability is not ready, before any words are spent on it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Unready {
    CoolingDown,
    NoCharges,
    Requires,
    /// It is free, and would resolve out of turn.
    OutOfTurn,
    /// It cannot pay the cost at this place in its list.
    Cost(usize),
}

impl<R: ReadStats> BattleRef<'_, R> {
    /// What one of an ability's costs comes to for a user.
    #[inline]
    pub fn cost(&self, user: Slot, amount: Amount) -> Fixed {
        self.amount(amount, &Scope::between(user, user)).narrow().max(Fixed::ZERO)
    }

    /// Whether `Use` can have a fighter use an ability.
    pub(super) fn can_use_at_once(&self, user: Slot, ability: AbilityId) -> bool {
        self.can_act(user) && self.holds(self.definitions()[ability].requires, &Scope::between(user, user))
    }
}

impl<R: ReadAll> BattleRef<'_, R> {
    #[inline(always)]
    fn unready(&self, user: Slot, known: &Known, ability: &Ability) -> Option<Unready> {
        if known.charges_left(ability) == Some(0) {
            Some(Unready::NoCharges)
        } else if self.abilities(user).wait(known) > 0 {
            Some(Unready::CoolingDown)
        } else if ability.is_free && self.is_asked_out_of_turn(user) {
            Some(Unready::OutOfTurn)
        } else if ability.requires.is_some() && !self.holds(ability.requires, &Scope::between(user, user)) {
            Some(Unready::Requires)
        } else if ability.costs.is_empty() {
            None
        } else {
            self.first_unpaid_cost(user, ability).map(Unready::Cost)
        }
    }

    #[inline(never)]
    fn first_unpaid_cost(self, user: Slot, ability: &Ability) -> Option<usize> {
        ability.costs.iter().position(|&(stat, amount)| {
            let cost = self.cost(user, amount);
            let left = self.base_value(user, stat).minus(cost);
            self.effective_value(user, stat) < cost || stat.clamp(left) != left
        })
    }

    /// Under `Declared` free abilities resolve as they are chosen, but not those of the stunned.
    fn is_asked_out_of_turn(self, user: Slot) -> bool {
        self.asks(Question::Telegraph) || self.asks(Question::Declaration) && !self.can_act(user)
    }

    /// Whether cooldown, charges, costs and `requires` allow an ability.
    #[inline(never)]
    pub fn is_ready(self, user: Slot, known: &Known, ability: &Ability) -> bool {
        self.unready(user, known, ability).is_none()
    }

    /// Whether an ability is ready and has someone to land on.
    pub fn is_usable(&self, user: Slot, id: AbilityId) -> bool {
        let ability = &self.definitions()[id];
        self.is_ready(user, &self.abilities(user).known(id), ability) && self.has_target(user, &ability.target)
    }

    /// The same, with the reason if it is not.
    pub fn usable(&self, user: Slot, id: AbilityId) -> Result<(), Illegal> {
        let ability = &self.definitions()[id];
        let known = self.abilities(user).known(id);
        match (self.unready(user, &known, ability), ability.requires) {
            (Some(Unready::NoCharges), _) => Err(Illegal::NoCharges),
            (Some(Unready::OutOfTurn), _) => Err(Illegal::OutOfTurn),
            (Some(Unready::Cost(place)), _) => {
                let (stat, amount) = ability.costs[place];
                Err(Illegal::Costs(self.cost(user, amount), self.definitions().any_stat_name(stat)))
            }
            (Some(Unready::CoolingDown), _) if ability.cooldown == 0 => Err(Illegal::UsedThisTurn),
            (Some(Unready::CoolingDown), _) => Err(Illegal::CoolingDown(self.abilities(user).wait(&known))),
            (Some(Unready::Requires), Some(formula)) => {
                Err(Illegal::Requires(self.definitions()[formula].text.clone()))
            }
            _ if self.is_usable(user, id) => Ok(()),
            _ => Err(Illegal::NoTarget),
        }
    }

    /// Whether a fighter may be picked for an ability whose target is chosen.
    pub fn aimable(&self, user: Slot, ability: AbilityId, target: Slot) -> Result<(), Illegal> {
        let Target::Group(group) = &self.definitions()[ability].target else { return Err(Illegal::WrongTarget) };
        if !self.is_among(group.among, target) || target.side() != self.side_of(user, group) {
            return Err(Illegal::WrongTarget);
        }
        self.in_reach(user, group, self.is_taunted(&Scope::between(user, user), group), target)
    }

    #[inline]
    pub(super) fn in_reach(&self, user: Slot, group: &Group, is_taunted: bool, target: Slot) -> Result<(), Illegal> {
        if self.hides_from(group, target) {
            Err(Illegal::Untargetable)
        } else if !self.admits(&Scope::between(user, user), group, target) {
            Err(Illegal::WrongTarget)
        } else if is_taunted && !self.has(target, StatusBits::TAUNTS) {
            Err(Illegal::Taunted)
        } else {
            Ok(())
        }
    }

    /// Checks a command against what the battle waits for.
    pub fn check(&self, command: &Command) -> Result<Choice, Illegal> {
        let user = self.scheduler.chooser().ok_or(Illegal::NobodysTurn)?;
        let is_gap = self.asks(Question::Replacement);
        match &command.instruction {
            Instruction::ComeOn if is_gap => {
                let mut bench = self.off_field(user.side(), Place::Bench);
                bench.find(|&slot| self.id(slot) == command.actor).map(Choice::ComeOn).ok_or(Illegal::GapToFill)
            }
            Instruction::ComeOn => Err(Illegal::NoGap),
            _ if is_gap => Err(Illegal::GapToFill),
            _ if command.actor != self.id(user) => Err(Illegal::NotItsTurn),
            _ if let Some(declared) = self.binding_of_asked(user) => self.check_bound(user, declared, command),
            Instruction::Pass if self.abilities(user).all().any(|ability| self.is_usable(user, ability)) => {
                Err(Illegal::MustAct)
            }
            Instruction::Pass => Ok(Choice::Pass),
            Instruction::Use(name, target) => self.check_use(user, name, *target),
        }
    }

    fn check_bound(&self, user: Slot, declared: Choice, command: &Command) -> Result<Choice, Illegal> {
        if self.command(user, declared) == *command {
            return Ok(declared);
        }
        let Instruction::Use(name, target) = &command.instruction else { return Err(Illegal::Bound) };
        Some(self.check_use(user, name, *target)?).filter(|&choice| self.is_free(choice)).ok_or(Illegal::Bound)
    }

    fn check_use(&self, user: Slot, name: &Name, target: Option<FighterId>) -> Result<Choice, Illegal> {
        let mut known = self.abilities(user).all();
        let ability =
            known.find(|&ability| self.definitions()[ability].name == *name).ok_or(Illegal::UnknownAbility)?;
        self.usable(user, ability)?;
        match (self.definitions()[ability].target.choice(), target) {
            (None, None) => Ok(Choice::Use(ability, None)),
            (Some(_), Some(id)) => {
                let target = self.slot_of(id).ok_or(Illegal::WrongTarget)?;
                self.aimable(user, ability, target).map(|()| Choice::Use(ability, Some(target)))
            }
            _ => Err(Illegal::WrongTarget),
        }
    }

    /// The command that stands for the choice of the fighter that was asked.
    pub fn command(&self, asked: Slot, choice: Choice) -> Command {
        let (actor, instruction) = match choice {
            Choice::Use(ability, target) => {
                (asked, Instruction::Use(self.definitions()[ability].name.clone(), target.map(|slot| self.id(slot))))
            }
            Choice::Pass => (asked, Instruction::Pass),
            Choice::ComeOn(benched) => (benched, Instruction::ComeOn),
        };
        Command { actor: self.id(actor), instruction }
    }
}
