//! A battle rebuilt from its events alone, for a replay that today's rules would play differently.

use super::{Flat, Sim, Snapshot};
use crate::rules::{
    BattleMut, Event, Fighter, FighterBundle, FighterId, Health, Name, Place, Question, Setup, Slot, Spot, Stat,
    TeamStats, TurnStep, limits,
};
use std::sync::Arc;

type RecordedBattle<'a> = BattleMut<'a, Flat, ()>;

impl Snapshot {
    /// The field as a record's first events fill it.
    pub(crate) fn at_start_of(record: &[Event], setup: Arc<Setup>) -> Self {
        let mut start = Self { sim: Sim { team_stats: TeamStats::new(&setup), ..Sim::default() }, setup };
        start.sim.scheduler.turn_step = TurnStep::Between;
        for event in record.iter().take_while(|event| matches!(event, Event::Joined { by: None, .. })) {
            start.follow(event);
        }
        start
    }

    /// Makes an event true, with no regard to the rules. One about nobody on the field is passed over.
    pub(crate) fn follow(&mut self, event: &Event) {
        self.sim.with_battle(&self.setup, &mut (), |battle| follow(battle, event));
    }
}

fn follow(battle: &mut RecordedBattle, event: &Event) -> Option<()> {
    let definitions = &*battle.setup.definitions;
    match *event {
        Event::Joined { fighter: id, side, ref name, count, hp, by, place, rank } => {
            if battle.view().slot_of(id).is_none() {
                let slot =
                    battle.join(&newcomer(battle.setup, Fighter { id, side }, name, by.is_some(), count), Spot::Back);
                battle.relocate(slot, place, rank);
                set_health(battle, id, |health| health.set(count, hp))?;
            }
        }
        Event::Moved { fighter, to, rank, .. } => battle.relocate(living_slot(battle, fighter)?, to, rank),
        Event::Swapped { fighter, with } => {
            let (user, target) = living_slot(battle, fighter).zip(living_slot(battle, with))?;
            battle.view().can_swap(user, target).then(|| battle.swap(user, target))?;
        }
        Event::Revived { target, hp, place, .. } => {
            let slot = battle.view().slot_of(target).filter(|&slot| battle.view().place(slot) == Place::Dead)?;
            battle.revive(slot, slot, hp);
            battle.relocate(slot, place, None);
        }
        Event::Round { round } => {
            battle.sort_by_speed();
            battle.scheduler.turns.queue.cursor = 0;
            battle.scheduler.is_in_round = true;
            battle.scheduler.round = round;
        }
        Event::Turn { fighter } | Event::Resumed { fighter } => {
            let slot = living_slot(battle, fighter)?;
            battle.scheduler.turns.queue.take_out_of_turn(slot);
            battle.scheduler.turn_step = TurnStep::Begun { actor: slot, lost_to: None };
            battle.scheduler.question = Some((Question::Turn, slot));
            if matches!(event, Event::Turn { .. }) {
                let bundle = &mut battle.fighters.bundles_mut()[slot.index()];
                bundle.abilities.count_turn();
                bundle.statuses.tick();
            }
        }
        Event::Used { fighter, ref ability, .. } => {
            let abilities = &mut living(battle, fighter)?.abilities;
            let used = abilities.all().find(|&id| definitions[id].name == *ability)?;
            abilities.spend(used, &definitions[used]);
        }
        Event::Strike { ref harm, .. } | Event::Hurt { ref harm, .. } => {
            let statuses = &mut living(battle, harm.target)?.statuses;
            statuses.shield = (statuses.shield - harm.absorbed).max(0);
            set_health(battle, harm.target, |health| health.set(harm.count, harm.hp))?;
        }
        Event::Healed { target, revived, hp, .. } => {
            set_health(battle, target, |health| health.set(health.count() + revived, hp))?;
        }
        Event::Resized { fighter, hp, max_hp } => set_health(battle, fighter, |health| {
            let starting_count = health.max_hp() / health.unit();
            health.resize((max_hp / starting_count).clamp(1, limits::STAT));
            health.set(health.count(), hp);
        })?,
        Event::Died { fighter, .. } | Event::Left { fighter } => {
            let slot = living_slot(battle, fighter)?;
            set_health(battle, fighter, |health| health.set(0, 0))?;
            battle.take_out(slot, Place::Dead);
        }
        Event::Shielded { target, total, .. } => living(battle, target)?.statuses.shield = total,
        Event::Applied { by, target, ref status, turns } => {
            let slot = living_slot(battle, target)?;
            let source = battle.view().slot_of(by).unwrap_or(slot);
            let statuses = &mut battle.fighters.bundles_mut()[slot.index()].statuses;
            statuses.apply(definitions, definitions.status_named(status)?, turns, Some(source));
            let bits = statuses.bits;
            battle.lineup.mark(slot, bits);
        }
        Event::Ended { fighter, ref status, .. } => {
            let statuses = &mut living(battle, fighter)?.statuses;
            let copies =
                statuses.active.iter().enumerate().filter(|(_, active)| definitions[active.status].name == *status);
            let (index, _) = copies.min_by_key(|(_, active)| active.turns.unwrap_or(u32::MAX))?;
            statuses.remove(index);
        }
        Event::Changed { target, ref stat, value, .. } => {
            let built_in = Stat::BUILT_IN.into_iter().map(|(_, stat)| stat);
            let mut stats = built_in.chain((0..definitions.stats.len() as u16).map(Stat::Custom));
            living(battle, target)?.set_base_stat(stats.find(|&each| definitions.stat_name(each) == *stat)?, value);
        }
        Event::TeamChanged { side, ref stat, value, .. } => {
            battle.team_stats.set(side, definitions.team_stat_named(stat)?, value);
        }
        Event::End { ref outcome, rounds } => {
            battle.scheduler.outcome = Some(outcome.clone());
            battle.scheduler.round = rounds;
        }
        Event::Skipped { .. }
        | Event::Passed { .. }
        | Event::Triggered { .. }
        | Event::Declared { .. }
        | Event::Forfeited { .. }
        | Event::ExtraTurn { .. }
        | Event::Delayed { .. }
        | Event::Redirected { .. }
        | Event::Cancelled { .. }
        | Event::Waited { .. }
        | Event::Rolled { .. }
        | Event::Missed { .. }
        | Event::Evaded { .. }
        | Event::Immune { .. }
        | Event::Resisted { .. } => {}
    }
    Some(())
}

/// One at 0 hp counts until its death is told of.
fn living_slot(battle: &RecordedBattle, id: FighterId) -> Option<Slot> {
    battle.view().slot_of(id).filter(|&slot| !battle.view().place(slot).is_out())
}

fn living<'a>(battle: &'a mut RecordedBattle, id: FighterId) -> Option<&'a mut FighterBundle> {
    let slot = living_slot(battle, id)?;
    battle.fighters.bundles_mut().get_mut(slot.index())
}

fn set_health(battle: &mut RecordedBattle, id: FighterId, change: impl FnOnce(&mut Health)) -> Option<()> {
    let slot = living_slot(battle, id)?;
    battle.lineup.max_hp[slot.index()] = battle.change_health(slot, |health, ()| {
        change(health);
        health.max_hp()
    });
    Some(())
}

/// The scenario's own fighter or creature as far as it is known, with the name and the units on record.
fn newcomer(setup: &Setup, fighter: Fighter, name: &Name, is_summoned: bool, count: i64) -> FighterBundle {
    let listed = setup.fighters.iter().find(|listed| !is_summoned && listed.fighter.id == fighter.id);
    let known = listed.or_else(|| setup.definitions.creature_named(name).map(|creature| &creature.bundle));
    let mut bundle = known.cloned().unwrap_or_default();
    bundle.fighter = fighter;
    bundle.profile.edit().name = Some(name.clone());
    bundle.health = Health::stack(count, bundle.health.unit());
    bundle
}

#[cfg(test)]
mod tests {
    use crate::{
        Scenario,
        rules::{Event, Place, Question, Side},
        sim::Snapshot,
    };

    fn state(battle: &Snapshot) -> Vec<String> {
        let living =
            battle.fighters().iter().filter(|fighter| fighter.health.is_alive() && fighter.place != Place::Waiting);
        let state = living.map(|fighter| {
            let statuses: Vec<_> = fighter.statuses.active.iter().map(|active| (active.status, active.turns)).collect();
            format!(
                "{:?}",
                (fighter.fighter, fighter.place, fighter.health, fighter.attack, fighter.statuses.shield(), statuses)
            )
        });
        state.collect()
    }

    #[test]
    fn a_battles_events_lead_to_its_state_at_every_turn() {
        for name in ["warbands", "boss", "auto-battler", "dungeon", "heroes", "elements", "ambush"] {
            let setup = Scenario::open(format!("builtin:{name}")).unwrap().setup;
            let mut played = Snapshot::new(setup.clone(), 0);
            let mut events: Vec<Event> = played.advance();
            let mut followed = Snapshot::at_start_of(&events, setup);
            loop {
                events.iter().for_each(|event| followed.follow(event));
                assert_eq!(state(&followed), state(&played), "{name}");
                assert_eq!(followed.outcome(), played.outcome(), "{name}");
                for side in Side::BOTH {
                    assert_eq!(followed.line(side), played.line(side), "{name}");
                    assert_eq!(followed.team_stat(side, "points"), played.team_stat(side, "points"), "{name}");
                }
                if played.sim.scheduler.asks(Question::Turn) {
                    assert_eq!(followed.chooser(), played.chooser(), "{name}");
                }
                let Some(command) = played.suggestion() else { break };
                events = [played.apply_command(&command).unwrap(), played.advance()].concat();
            }
        }
    }
}
