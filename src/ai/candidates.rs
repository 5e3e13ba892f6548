//! Which choices a search tries.

use super::{playout::Style, score::Threats};
use crate::rules::{AbilityId, BattleRef, Choice, ReadAll, Slot};

/// A choice that is still in the running.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub choice: Choice,
    /// How its team goes on.
    pub style: Style,
    /// How many times it has been tried.
    tries: u32,
    /// By how much it has beaten the usual choice on the same dice, added up, and the same of the squares.
    pub total_gain: f64,
    total_squares: f64,
}

impl Candidate {
    pub fn add_gain(&mut self, gain: f64) {
        self.tries += 1;
        self.total_gain += gain;
        self.total_squares += gain * gain;
    }

    /// Its mean gain, less so many standard errors.
    pub fn sure_gain(&self, errors: f64) -> f64 {
        let tries = f64::from(self.tries);
        let mean = self.total_gain / tries;
        let variance = (self.total_squares - tries * mean * mean).max(0.0) / (tries - 1.0).max(1.0);
        mean - errors * (variance / tries).sqrt()
    }
}

/// The most targets that are tried for one ability. Each try copies the battle, so a crowd gets fewer.
fn most_targets(fighters: usize) -> usize {
    (384 / fighters.max(1)).clamp(3, 16)
}

/// The usual choice first, so that it wins ties, and then the others.
pub(super) fn of<R: ReadAll>(
    battle: BattleRef<'_, R>,
    actor: Slot,
    legal: &[Choice],
    usual: Choice,
    threats: &Threats,
) -> Vec<Candidate> {
    let team = || battle.present().filter(|slot| slot.side() == actor.side()).map(|slot| battle.abilities(slot));
    let has_abilities = team().any(|abilities| !abilities.listed.is_empty());
    let has_a_cost = |id: &AbilityId| !battle.definitions()[*id].costs.is_empty();
    let can_save = team().any(|abilities| abilities.all().filter(has_a_cost).count() > 1);
    let priority = |choice: &Choice| subject(*choice).map_or(0.0, |slot| threats.priority(battle, slot));
    let are_alike = |one: &Choice, other: &Choice| match (one, other) {
        (Choice::Use(one, _), Choice::Use(other, _)) => one == other,
        _ => std::mem::discriminant(one) == std::mem::discriminant(other),
    };

    let mut tried = vec![(usual, Style::Classic)];
    for alike in legal.chunk_by(are_alike) {
        let others = shortlist(battle, alike, threats).into_iter().filter(|&choice| choice != usual);
        tried.extend(others.map(|choice| (choice, Style::Classic)));
        // The other styles are tried after each ability's most promising choice only.
        let promising = alike.iter().copied().max_by(|a, b| priority(a).total_cmp(&priority(b)));
        for (style, is_different) in [(Style::Plain, has_abilities), (Style::Saving, can_save)] {
            tried.extend(promising.filter(|_| is_different).map(|choice| (choice, style)));
        }
    }
    let candidate = |(choice, style)| Candidate { choice, style, tries: 0, total_gain: 0.0, total_squares: 0.0 };
    tried.into_iter().map(candidate).collect()
}

/// Whom a choice is about.
fn subject(choice: Choice) -> Option<Slot> {
    match choice {
        Choice::Use(_, target) => target,
        Choice::ComeOn(benched) => Some(benched),
        Choice::Pass => None,
    }
}

/// Of too many choices that differ only in their targets: in turn the most worth removing, the most dangerous and the
/// healthiest.
fn shortlist<R: ReadAll>(battle: BattleRef<'_, R>, alike: &[Choice], threats: &Threats) -> Vec<Choice> {
    let most = most_targets(battle.fighters.len());
    if alike.len() <= most {
        return alike.to_vec();
    }
    let merits: [&dyn Fn(Slot) -> f64; 3] =
        [&|slot| threats.priority(battle, slot), &|slot| threats.of(battle, slot), &|slot| {
            battle.health(slot).hp() as f64
        }];
    let mut rest = alike.to_vec();
    let mut picked = Vec::new();
    for merit in merits.into_iter().cycle().take(most) {
        let merits = rest.iter().map(|&choice| subject(choice).map_or(0.0, merit));
        let best = merits.enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
        picked.extend(best.map(|(place, _)| rest.swap_remove(place)));
    }
    picked
}
