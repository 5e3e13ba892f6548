//! The fighters as the animation has shown them so far.

use super::formation::Formation;
use crate::{
    rules::{Appearance, Event, FighterBundle, FighterId, Name, Side, StatusId},
    sim::Snapshot,
    window::{
        current_battle::{Cue, CurrentBattle, Positions},
        shared::{Canvas, FrameSystems},
    },
};
use bevy::prelude::*;
use std::collections::BTreeMap;

/// What a fighter's plate says.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Vitals {
    pub hp: i64,
    pub max_hp: i64,
    pub count: i64,
    pub shield: i64,
    /// Each copy of a status that is no trait, with its turns.
    pub statuses: Vec<(StatusId, Option<u32>)>,
}

pub(super) struct ShownFighter {
    pub name: Name,
    pub art: Appearance,
    pub side: Side,
    pub is_stack: bool,
    pub is_present: bool,
    pub vitals: Vitals,
    place: usize,
}

#[derive(Resource, Default)]
pub(crate) struct Roster {
    pub(super) fighters: BTreeMap<FighterId, ShownFighter>,
    pub(super) formation: Formation,
    /// Goes up whenever everyone must be drawn anew.
    pub(super) generation: u32,
    /// Whose turn is being shown.
    pub(super) actor: Option<FighterId>,
    /// Who stands in each of a team's places.
    places: [Vec<Option<FighterId>>; 2],
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Roster>().add_systems(
        Update,
        (follow_cues, publish_positions).chain().in_set(FrameSystems::Follow).run_if(resource_exists::<CurrentBattle>),
    );
}

fn publish_positions(current: Res<CurrentBattle>, roster: Res<Roster>, mut positions: ResMut<Positions>) {
    if !current.awaits_player() {
        positions.0.clear();
    } else if roster.is_changed() || positions.0.is_empty() {
        positions.0 = roster.fighters.keys().map(|&id| (id, roster.centre(id))).collect();
    }
}

fn vitals(FighterBundle { health, statuses, .. }: &FighterBundle) -> Vitals {
    let active = statuses.active.iter().filter(|active| !active.is_trait).map(|active| (active.status, active.turns));
    Vitals {
        hp: health.hp(),
        max_hp: health.max_hp(),
        count: health.count(),
        shield: statuses.shield(),
        statuses: active.collect(),
    }
}

impl Roster {
    /// Where a fighter stands.
    pub(super) fn feet(&self, id: FighterId) -> Vec2 {
        self.fighters.get(&id).map_or(Vec2::ZERO, |member| {
            self.formation.feet(member.side, member.place, self.places[member.side.index()].len())
        })
    }

    /// The middle of its figure.
    pub fn centre(&self, id: FighterId) -> Vec2 {
        self.feet(id) - Vec2::Y * self.formation.size * 0.45
    }

    /// Gives a fighter a place: a summoned one takes the first that the dead have left.
    fn enter(&mut self, fighter: &FighterBundle, is_summoned: bool) {
        let id = fighter.fighter.id;
        let side = fighter.fighter.side;
        let places = &mut self.places[side.index()];
        let place = places.iter().position(|place| is_summoned && place.is_none()).unwrap_or(places.len());
        places.resize(places.len().max(place + 1), None);
        places[place] = fighter.health.is_alive().then_some(id);
        let name = fighter.name();
        let art = fighter.profile.art().clone();
        let is_stack = fighter.health.max_hp() > fighter.health.unit();
        self.fighters.insert(
            id,
            ShownFighter {
                name,
                art,
                side,
                is_stack,
                is_present: fighter.health.is_alive(),
                vitals: vitals(fighter),
                place,
            },
        );
    }

    fn refill(&mut self, battle: &Snapshot) {
        *self = Self { generation: self.generation + 1, formation: self.formation, ..default() };
        for (slot, fighter) in battle.fighters().iter().enumerate() {
            self.enter(fighter, slot >= battle.setup.fighters.len());
        }
    }

    fn edit(&mut self, id: FighterId, change: impl FnOnce(&mut Vitals)) {
        self.fighters.entry(id).and_modify(|member| change(&mut member.vitals));
    }

    fn show(&mut self, event: &Event, now: &Snapshot) {
        let status = |name: &Name| now.setup.definitions.status_named(name);
        match *event {
            Event::Turn { fighter } => self.actor = Some(fighter),
            Event::End { .. } => self.actor = None,
            Event::Joined { fighter, count, hp, by: Some(_), .. } => {
                if let Some(summoned) = now.fighters().iter().rfind(|each| each.fighter.id == fighter) {
                    let mut fresh = summoned.clone();
                    fresh.health = crate::rules::Health::stack(count, hp / count.max(1));
                    fresh.statuses = default();
                    self.enter(&fresh, true);
                }
            }
            Event::Strike { ref harm, .. } | Event::Hurt { ref harm, .. } => {
                self.edit(harm.target, |vitals| {
                    vitals.hp = harm.hp;
                    vitals.count = harm.count;
                    vitals.shield -= harm.absorbed;
                });
            }
            Event::Healed { target, revived, hp, .. } => {
                self.edit(target, |vitals| (vitals.hp, vitals.count) = (hp, vitals.count + revived))
            }
            Event::Shielded { target, total, .. } => self.edit(target, |vitals| vitals.shield = total),
            Event::Resized { fighter, hp, max_hp } => {
                self.edit(fighter, |vitals| (vitals.hp, vitals.max_hp) = (hp, max_hp))
            }
            Event::Applied { target, status: ref name, turns, .. } => self.edit(target, |vitals| {
                vitals.statuses.extend(
                    status(name)
                        .filter(|id| vitals.statuses.iter().all(|active| active.0 != *id))
                        .map(|id| (id, turns)),
                );
            }),
            Event::Ended { fighter, status: ref name, .. } => self.edit(fighter, |vitals| {
                vitals
                    .statuses
                    .iter()
                    .position(|active| Some(active.0) == status(name))
                    .map(|place| vitals.statuses.remove(place));
            }),
            Event::Died { fighter, .. } | Event::Left { fighter } => {
                if let Some(member) = self.fighters.get_mut(&fighter) {
                    member.is_present = false;
                    self.places[member.side.index()][member.place] = None;
                }
            }
            _ => {}
        }
    }
}

fn follow_cues(
    mut cues: MessageReader<Cue>,
    current: Res<CurrentBattle>,
    canvas: Res<Canvas>,
    mut roster: ResMut<Roster>,
) {
    let is_stale = !cues.is_empty() || canvas.is_changed();
    for cue in cues.read() {
        match cue {
            Cue::Begin => roster.refill(&current.seen),
            Cue::Jump => roster.refill(&current.latest.snapshot),
            Cue::Event(event) => roster.show(event, &current.latest.snapshot),
            Cue::Settled => {
                current
                    .seen
                    .fighters()
                    .iter()
                    .for_each(|fighter| roster.edit(fighter.fighter.id, |shown| *shown = vitals(fighter)));
                roster.actor = current.seen.chooser();
            }
            Cue::Windup { .. } => {}
        }
    }
    if is_stale {
        let formation = Formation::new(
            roster.places[0].len().max(roster.places[1].len()),
            &canvas,
            !current.scenario.hints.is_empty(),
        );
        if formation != roster.formation {
            roster.formation = formation;
            roster.generation += 1;
        }
    }
}
