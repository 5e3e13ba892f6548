//! The one check of who can act and what they may do, for the player, the AI and the triggers.

use super::{AbilityId, BattleRef, FighterId, Group, Name, ReadAll, Slot, StatusBits, Target, formula::Scope};
use bevy::ecs::message::Message;
use serde::{Deserialize, Serialize};

/// What a fighter is told to do on its turn. Each one carried out is also sent as a message.
#[derive(Message, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// Use the ability of this name (the plain attack is `Attack`), on a target if it lets one be chosen.
    Use(Name, Option<FighterId>),
    /// Do nothing, which is legal only when nothing else is.
    Pass,
}

/// A [`Command`] that has passed the check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    Use(AbilityId, Option<Slot>),
    Pass,
}

/// Why a command is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message says it")]
pub enum Illegal {
    #[error("no fighter is waiting for a command")]
    NobodysTurn,
    #[error("the fighter has no such ability")]
    UnknownAbility,
    #[error("ready in {0} turn{s}", s = if *.0 == 1 { "" } else { "s" })]
    CoolingDown(u64),
    #[error("no charges left")]
    NoCharges,
    #[error("only if {0}")]
    Requires(Name),
    #[error("no valid target")]
    NoTarget,
    #[error("not a valid target")]
    WrongTarget,
    #[error("cannot be targeted")]
    Untargetable,
    #[error("a taunting foe must be targeted")]
    Taunted,
    #[error("a fighter that can act may not pass")]
    MustAct,
}

/// Why an ability is not ready, before any words are spent on it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Unready {
    CoolingDown,
    NoCharges,
    Requires,
}

impl<R: ReadAll> BattleRef<'_, R> {
    #[inline(always)]
    fn unready(&self, user: Slot, id: AbilityId) -> Option<Unready> {
        if id == AbilityId::ATTACK {
            return None;
        }
        let abilities = self.abilities(user);
        let ability = &self.definitions()[id];
        if abilities.charges_left(id, ability) == Some(0) {
            Some(Unready::NoCharges)
        } else if abilities.wait(id) > 0 {
            Some(Unready::CoolingDown)
        } else {
            (!self.holds(ability.requires, &Scope::between(user, user))).then_some(Unready::Requires)
        }
    }

    /// Whether cooldown, charges and `requires` allow an ability.
    #[inline(always)]
    pub fn is_ready(&self, user: Slot, ability: AbilityId) -> bool {
        self.unready(user, ability).is_none()
    }

    /// Whether an ability is ready and has someone to land on.
    pub fn usable(&self, user: Slot, id: AbilityId) -> Result<(), Illegal> {
        let ability = &self.definitions()[id];
        match (self.unready(user, id), ability.requires) {
            (Some(Unready::NoCharges), _) => Err(Illegal::NoCharges),
            (Some(Unready::CoolingDown), _) => Err(Illegal::CoolingDown(self.abilities(user).wait(id))),
            (Some(Unready::Requires), Some(formula)) => {
                Err(Illegal::Requires(self.definitions()[formula].text.clone()))
            }
            _ if self.reaches(&Scope::between(user, user), &ability.target, |_| true) => Ok(()),
            _ => Err(Illegal::NoTarget),
        }
    }

    /// Whether a fighter may be picked for an ability whose target is chosen.
    pub fn aimable(&self, user: Slot, ability: AbilityId, target: Slot) -> Result<(), Illegal> {
        let Target::Group(group) = &self.definitions()[ability].target else { return Err(Illegal::WrongTarget) };
        if !self.is_alive(target) || target.side() != self.side_of(user, group) {
            return Err(Illegal::WrongTarget);
        }
        self.in_reach(user, group, self.is_taunted(&Scope::between(user, user), group), target)
    }

    #[inline]
    fn in_reach(&self, user: Slot, group: &Group, is_taunted: bool, target: Slot) -> Result<(), Illegal> {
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

    /// Appends every legal choice, weakest target first, with at most `most` targets for each ability.
    pub fn choices(&self, user: Slot, most: usize, choices: &mut Vec<Choice>) {
        let before = choices.len();
        for ability in self.abilities(user).all().filter(|&ability| self.is_ready(user, ability)) {
            match self.definitions()[ability].target.choice() {
                None => choices.extend(self.usable(user, ability).ok().map(|()| Choice::Use(ability, None))),
                Some(group) => {
                    let living = self.lineup.living(self.side_of(user, group));
                    let is_taunted = self.is_taunted(&Scope::between(user, user), group);
                    let targets = living.filter(|&target| self.in_reach(user, group, is_taunted, target).is_ok());
                    choices.extend(targets.take(most).map(|target| Choice::Use(ability, Some(target))));
                }
            }
        }
        if choices.len() == before {
            choices.push(Choice::Pass);
        }
    }

    /// Checks a command for the fighter whose turn it is.
    pub fn check(&self, command: &Command) -> Result<Choice, Illegal> {
        let user = self.scheduler.chooser().ok_or(Illegal::NobodysTurn)?;
        let mut known = self.abilities(user).all();
        let Command::Use(name, target) = command else {
            return if known.any(|ability| self.usable(user, ability).is_ok()) {
                Err(Illegal::MustAct)
            } else {
                Ok(Choice::Pass)
            };
        };
        let ability =
            known.find(|&ability| self.definitions()[ability].name == *name).ok_or(Illegal::UnknownAbility)?;
        self.usable(user, ability)?;
        match (self.definitions()[ability].target.choice(), target) {
            (None, None) => Ok(Choice::Use(ability, None)),
            (Some(_), &Some(id)) => {
                let target = self.lineup.slot_of(id).ok_or(Illegal::WrongTarget)?;
                self.aimable(user, ability, target).map(|()| Choice::Use(ability, Some(target)))
            }
            _ => Err(Illegal::WrongTarget),
        }
    }

    /// The command that stands for a choice.
    pub fn command(&self, choice: Choice) -> Command {
        match choice {
            Choice::Use(ability, target) => {
                Command::Use(self.definitions()[ability].name.clone(), target.map(|slot| self.id(slot)))
            }
            Choice::Pass => Command::Pass,
        }
    }
}
