//! Every legal choice of a fighter, counted without listing a whole team where nothing is in the way.

use super::{
    AbilityId, BattleRef, Choice, Group, Place, Question, ReadAll, Slot, StatusBits, formula::Scope, lineup::Standing,
};
use smallvec::SmallVec;

/// Some choices in a row.
#[derive(Clone, Copy)]
enum Run<'a> {
    One(Choice),
    /// An ability on each of a team's living, the weakest first.
    OnEach(AbilityId, &'a [Standing]),
}

impl Run<'_> {
    fn len(&self) -> usize {
        match self {
            Self::One(_) => 1,
            Self::OnEach(_, living) => living.len(),
        }
    }

    fn get(&self, place: usize) -> Choice {
        match *self {
            Self::One(choice) => choice,
            Self::OnEach(ability, living) => Choice::Use(ability, Some(living[living.len() - 1 - place].slot)),
        }
    }
}

/// A fighter's legal choices: by ability, and then the weakest target first. There is always one.
#[derive(Default)]
pub(crate) struct Choices<'a>(SmallVec<[Run<'a>; 8]>);

impl Choices<'_> {
    pub fn len(&self) -> usize {
        self.0.iter().map(Run::len).sum()
    }

    pub fn get(&self, mut place: usize) -> Option<Choice> {
        for run in &self.0 {
            if place < run.len() {
                return Some(run.get(place));
            }
            place -= run.len();
        }
        None
    }

    pub fn iter(&self) -> impl Iterator<Item = Choice> {
        self.0.iter().flat_map(|run| (0..run.len()).map(|place| run.get(place)))
    }

    fn add(&mut self, choices: impl IntoIterator<Item = Choice>) {
        self.0.extend(choices.into_iter().map(Run::One));
    }
}

impl<'a, R: ReadAll> BattleRef<'a, R> {
    /// What the fighter that is being asked may choose.
    pub fn choices(&self, user: Slot) -> Choices<'a> {
        let mut choices = Choices::default();
        if self.asks(Question::Replacement) {
            choices.add(self.off_field(user.side(), Place::Bench).map(Choice::ComeOn));
            return choices;
        }
        let binding = self.binding_of_asked(user);
        let is_open = |&ability: &AbilityId| binding.is_none() || self.definitions()[ability].is_free;
        choices.add(binding);
        let abilities = self.abilities(user);
        let is_ready = |&id: &AbilityId| self.is_ready(user, &abilities.known(id), &self.definitions()[id]);
        for ability in abilities.all().filter(is_open).filter(is_ready) {
            match self.definitions()[ability].target.choice() {
                None => choices.add(self.is_usable(user, ability).then_some(Choice::Use(ability, None))),
                Some(group) => self.add_targets(user, ability, group, &mut choices),
            }
        }
        if choices.len() == 0 {
            choices.add([Choice::Pass]);
        }
        choices
    }

    fn add_targets(&self, user: Slot, ability: AbilityId, group: &Group, choices: &mut Choices<'a>) {
        let side = self.side_of(user, group);
        let is_taunted = self.is_taunted(&Scope::between(user, user), group);
        let aim = |target| {
            self.in_reach(user, group, is_taunted, target).is_ok().then_some(Choice::Use(ability, Some(target)))
        };
        if !group.among.is_on_field() {
            choices.add(self.pool_off_field(side, group.among).into_iter().filter_map(aim));
        } else if is_taunted || group.filter.is_some() || self.anyone_has(StatusBits::HIDES) {
            choices.add(self.lineup.living(side).filter_map(aim));
        } else {
            choices.0.push(Run::OnEach(ability, &self.lineup.by_hp[side.index()]));
        }
    }
}
