//! The fighters as the animation has shown them so far.

use super::{
    formation::{Above, Formation},
    line::Line,
    shelf,
};
use crate::{
    rules::{
        Ability, Among, AnyStat, Appearance, Definitions, Effect, Event, FighterBundle, FighterId, Fixed, Health, Name,
        Place, Question, Side, Stat, StatusId, Target, TeamStatId,
    },
    sim::Snapshot,
    window::{
        current_battle::{Cue, CurrentBattle, Positions},
        shared::{Canvas, FrameSystems},
    },
};
use bevy::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

/// The most custom stats that are followed for the plates.
const GAUGES: usize = 16;

/// What a fighter's plate says.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Vitals {
    pub hp: i64,
    pub max_hp: i64,
    pub count: i64,
    pub shield: i64,
    /// Each copy of a status that is no trait, with its turns.
    pub statuses: Vec<(StatusId, Option<u32>)>,
    /// Its base value of each of the battle's gauges.
    pub gauges: Vec<Fixed>,
}

impl Vitals {
    /// Whether anything is shown above its plate.
    pub fn has_chips(&self) -> bool {
        self.shield > 0 || !self.statuses.is_empty() || self.gauges.iter().any(|&gauge| gauge != Fixed::ZERO)
    }
}

pub(super) struct ShownFighter {
    pub name: Name,
    pub art: Appearance,
    pub side: Side,
    pub is_stack: bool,
    pub place: Place,
    pub wave: u32,
    pub vitals: Vitals,
    /// Where it is in its line, or last was, from 0 at the front.
    pub spot: usize,
}

impl ShownFighter {
    pub fn is_in_line(&self) -> bool {
        self.place == Place::Field
    }
}

#[derive(Resource, Default)]
pub(crate) struct Roster {
    pub(super) fighters: BTreeMap<FighterId, ShownFighter>,
    pub(super) formation: Formation,
    /// Goes up whenever everyone must be drawn anew.
    pub(super) generation: u32,
    /// Whose turn is being shown.
    pub(super) actor: Option<FighterId>,
    /// The custom stats that go up and down in this battle, such as mana.
    pub(super) gauges: Vec<Stat>,
    /// Whether any rule turns on ranks.
    pub(super) shows_ranks: bool,
    /// Each team's stats, but for those that it does not state and that have always been 0.
    pub(super) team_stats: [BTreeMap<TeamStatId, Fixed>; 2],
    /// Those of each team who are shown off the field, in order.
    pub(super) shelves: [Vec<FighterId>; 2],
    /// Whether an ability can be aimed at the dead, who are then kept on the shelf.
    shows_the_fallen: bool,
    has_shelf: bool,
    lines: [Line; 2],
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

/// The custom stats that a cost or an effect changes.
fn gauges(definitions: &Definitions) -> Vec<Stat> {
    let costs = definitions.abilities.iter().flat_map(|ability| &ability.costs).map(|&(stat, _)| stat);
    let changed = definitions.effects.iter().filter_map(|effect| match *effect {
        Effect::Change { stat, .. } | Effect::Set { stat, .. } => Some(stat),
        _ => None,
    });
    let indices = costs.chain(changed).filter_map(|stat| match stat {
        AnyStat::Fighter(Stat::Custom(index)) => Some(index),
        _ => None,
    });
    indices.collect::<BTreeSet<_>>().into_iter().take(GAUGES).map(Stat::Custom).collect()
}

impl Roster {
    /// Where a fighter stands. For one on a shelf, it is where a figure's feet would be.
    pub(super) fn feet(&self, id: FighterId) -> Vec2 {
        let Some(member) = self.fighters.get(&id) else { return Vec2::ZERO };
        match self.shelf_place(id).filter(|_| member.place != Place::Dead) {
            Some(place) => shelf::centre(self, member.side, place) + Vec2::Y * self.formation.size * 0.45,
            None => self.feet_in_line(member),
        }
    }

    /// Where a fighter stands in its line, or last did.
    pub(super) fn feet_in_line(&self, member: &ShownFighter) -> Vec2 {
        self.formation.feet(member.side, member.spot)
    }

    /// The middle of its figure.
    pub fn centre(&self, id: FighterId) -> Vec2 {
        self.feet(id) - Vec2::Y * self.formation.size * 0.45
    }

    fn shelf_place(&self, id: FighterId) -> Option<usize> {
        let member = self.fighters.get(&id).filter(|member| !member.is_in_line())?;
        self.shelves[member.side.index()].iter().position(|&shelved| shelved == id)
    }

    fn vitals(&self, fighter: &FighterBundle) -> Vitals {
        let FighterBundle { health, statuses, .. } = fighter;
        let active = statuses.active.iter().filter(|active| !active.is_trait);
        Vitals {
            hp: health.hp(),
            max_hp: health.max_hp(),
            count: health.count(),
            shield: statuses.shield(),
            statuses: active.map(|active| (active.status, active.turns)).collect(),
            gauges: self.gauges.iter().map(|&stat| fighter.base_stat(stat)).collect(),
        }
    }

    fn add(&mut self, fighter: &FighterBundle) {
        let shown = ShownFighter {
            name: fighter.name(),
            art: fighter.profile.art().clone(),
            side: fighter.fighter.side,
            is_stack: fighter.health.max_hp() > fighter.health.unit(),
            place: fighter.place,
            wave: fighter.profile.0.wave,
            vitals: self.vitals(fighter),
            spot: 0,
        };
        self.fighters.insert(fighter.fighter.id, shown);
    }

    fn refill(&mut self, battle: &Snapshot) {
        let definitions = &*battle.setup.definitions;
        let aims_at_the_dead =
            |ability: &Ability| ability.target.choice().is_some_and(|group| group.among == Among::Fallen);
        let minds_the_line =
            |effect: &Effect| matches!(effect, Effect::Move(_) | Effect::On { target: Target::Adjacent, .. });
        *self = Self {
            generation: self.generation + 1,
            formation: self.formation,
            gauges: gauges(definitions),
            shows_ranks: definitions.formulas.iter().any(|formula| formula.reads.rank)
                || definitions.effects.iter().any(minds_the_line),
            shows_the_fallen: definitions.abilities.iter().any(aims_at_the_dead),
            ..default()
        };
        battle.fighters().iter().for_each(|fighter| self.add(fighter));
        self.catch_up_with(battle);
    }

    /// Takes on all that a battle says, whatever its events have.
    fn catch_up_with(&mut self, battle: &Snapshot) {
        for fighter in battle.fighters() {
            let vitals = self.vitals(fighter);
            if let Some(member) = self.fighters.get_mut(&fighter.fighter.id) {
                member.vitals = vitals;
                member.place = fighter.place;
            }
        }
        for side in Side::BOTH {
            let shown = &mut self.team_stats[side.index()];
            shown.extend(battle.setup.team(side).stats.iter().copied());
            for stat in (0..battle.setup.definitions.team_stats.len() as u32).map(TeamStatId) {
                let value = battle.sim.team_stats.get(side, stat);
                if value != Fixed::ZERO || shown.contains_key(&stat) {
                    shown.insert(stat, value);
                }
            }
            self.lines[side.index()].take_order(&battle.line(side));
        }
    }

    /// Takes a fighter to a place; in a line, to a rank or else to the back.
    fn relocate(&mut self, id: FighterId, place: Place, rank: Option<u32>) {
        let Some(member) = self.fighters.get_mut(&id) else { return };
        member.place = place;
        let line = &mut self.lines[member.side.index()];
        line.remove(id);
        if place == Place::Field {
            // The killed have left the battle's line by now, though their deaths may not have been shown.
            let is_alive = |other: &FighterId| self.fighters.get(other).is_some_and(|other| other.vitals.hp > 0);
            let ahead = rank.map(|rank| rank.saturating_sub(1) as usize);
            let displaced = ahead.and_then(|ahead| line.iter().map(|(_, other)| other).filter(is_alive).nth(ahead));
            line.insert(id, displaced);
        }
    }

    fn swap(&mut self, one: FighterId, other: FighterId) {
        let places = [other, one].map(|id| self.fighters.get(&id).map(|member| member.place));
        for (id, place) in [one, other].into_iter().zip(places) {
            if let Some((member, place)) = self.fighters.get_mut(&id).zip(place) {
                member.place = place;
            }
        }
        self.lines.iter_mut().for_each(|line| line.swap(one, other));
    }

    /// Works out where everyone is drawn.
    fn arrange(&mut self, canvas: &Canvas, has_hints: bool) {
        for side in Side::BOTH {
            let order = |member: &ShownFighter| match member.place {
                Place::Aside => Some((0, 0)),
                Place::Bench => Some((1, 0)),
                Place::Dead if self.shows_the_fallen => Some((2, 0)),
                Place::Waiting => Some((3, member.wave)),
                Place::Field | Place::Dead | Place::Gone => None,
            };
            let own = self.fighters.iter().filter(|(_, member)| member.side == side);
            let shelved: BTreeSet<_> = own.filter_map(|(&id, member)| Some((order(member)?, id))).collect();
            self.shelves[side.index()] = shelved.into_iter().map(|(_, id)| id).collect();
        }
        self.has_shelf |=
            self.shelves.iter().any(|shelf| !shelf.is_empty()) || self.team_stats.iter().any(|stats| !stats.is_empty());
        let places = self.lines[0].capacity.max(self.lines[1].capacity);
        let formation = Formation::new(places, canvas, Above { has_hints, has_shelf: self.has_shelf });
        if formation != self.formation {
            self.formation = formation;
            self.generation += 1;
        }
        for line in &mut self.lines {
            if !formation.is_compact {
                line.close();
            }
            for (spot, id) in line.iter() {
                self.fighters.entry(id).and_modify(|member| member.spot = spot);
            }
        }
    }

    fn edit(&mut self, id: FighterId, change: impl FnOnce(&mut Vitals)) {
        self.fighters.entry(id).and_modify(|member| change(&mut member.vitals));
    }

    fn show(&mut self, event: &Event, now: &Snapshot) {
        let definitions = &*now.setup.definitions;
        let status = |name: &Name| definitions.status_named(name);
        match *event {
            Event::Turn { fighter } | Event::Resumed { fighter } => self.actor = Some(fighter),
            Event::End { .. } => self.actor = None,
            Event::Joined { fighter, count, hp, by, place, rank, .. } => {
                let is_known = self.fighters.get(&fighter).is_some_and(|member| member.place != Place::Waiting);
                if let Some(newcomer) = now.fighters().iter().rfind(|each| each.fighter.id == fighter && !is_known) {
                    if by.is_some() || !self.fighters.contains_key(&fighter) {
                        let mut fresh = newcomer.clone();
                        fresh.health = Health::stack(count, hp / count.max(1));
                        fresh.statuses = default();
                        self.add(&fresh);
                    }
                    self.relocate(fighter, place, rank);
                }
            }
            Event::Moved { fighter, to, rank, .. } => self.relocate(fighter, to, rank),
            Event::Swapped { fighter, with } => self.swap(fighter, with),
            Event::Revived { target, count, hp, place, .. } => {
                self.edit(target, |vitals| {
                    *vitals = Vitals { hp, count, shield: 0, statuses: Vec::new(), ..vitals.clone() }
                });
                self.relocate(target, place, None);
            }
            Event::Changed { target, ref stat, value, .. } => {
                if let Some(gauge) = self.gauges.iter().position(|&gauge| definitions.stat_name(gauge) == *stat) {
                    self.edit(target, |vitals| vitals.gauges[gauge] = value);
                }
            }
            Event::TeamChanged { side, ref stat, value, .. } => {
                if let Some(stat) = definitions.team_stat_named(stat) {
                    self.team_stats[side.index()].insert(stat, value);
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
            Event::Died { fighter, .. } => self.relocate(fighter, Place::Dead, None),
            Event::Left { fighter } => self.relocate(fighter, Place::Gone, None),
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
                roster.catch_up_with(&current.seen);
                let is_gap = current.seen.sim.scheduler.asks(Question::Replacement);
                roster.actor = current.seen.chooser().filter(|_| !is_gap);
            }
            Cue::Windup { .. } => {}
        }
    }
    if is_stale {
        roster.arrange(&canvas, !current.scenario.hints.is_empty());
    }
}
