//! The name, count, rank, hp, gauges and statuses under each fighter.

use super::{
    Layers, Roster,
    roster::{ShownFighter, Vitals},
};
use crate::{
    rules::{Definitions, FighterId, Fixed},
    window::{
        current_battle::{AnimationClock, CurrentBattle},
        shared::{Action, FrameSystems, StayAwake, theme::*},
    },
};
use bevy::{platform::collections::HashMap, prelude::*};

/// The most statuses that a plate shows; a sheet lists them all.
const CHIPS: usize = 4;

/// What a plate was built from.
#[derive(Component, PartialEq)]
struct Plate {
    id: FighterId,
    vitals: Vitals,
    feet: Vec2,
    /// Whether one fighter has its name, or more.
    namesakes: usize,
    generation: u32,
}

/// The pale part of a bar, which shrinks from the old hp to the new.
#[derive(Component)]
struct Trail {
    from: f32,
    to: f32,
    seconds: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (build_plates.in_set(FrameSystems::Build), shrink_trails.in_set(FrameSystems::Animate))
            .run_if(resource_exists::<CurrentBattle>),
    );
}

fn share(vitals: &Vitals) -> f32 {
    vitals.hp as f32 / vitals.max_hp.max(1) as f32
}

fn build_plates(
    roster: Res<Roster>,
    current: Res<CurrentBattle>,
    plates: Query<(Entity, &Plate)>,
    layers: Res<Layers>,
    mut commands: Commands,
) {
    if !roster.is_changed() {
        return;
    }
    let mut old: HashMap<_, _> = plates.iter().map(|(entity, plate)| (plate.id, (entity, plate))).collect();
    let mut namesakes = HashMap::<_, usize>::new();
    roster.fighters.values().for_each(|member| *namesakes.entry(&member.name).or_default() += 1);
    for (&id, member) in roster.fighters.iter().filter(|(_, member)| member.is_in_line()) {
        let namesakes = namesakes[&member.name].min(2);
        let plate = Plate {
            id,
            vitals: member.vitals.clone(),
            feet: roster.feet(id),
            namesakes,
            generation: roster.generation,
        };
        let before = old.get(&id).map(|old| old.1).filter(|old| old.generation == roster.generation);
        if before == Some(&plate) {
            old.remove(&id);
            continue;
        }
        let trail = Trail {
            from: share(before.map_or(&plate.vitals, |before| &before.vitals)),
            to: share(&plate.vitals),
            seconds: 0.0,
        };
        let formation = roster.formation;
        let feet = plate.feet;
        let size = if formation.is_compact {
            Vec2::new(formation.size, (formation.size * 0.14).max(2.5))
        } else {
            Vec2::new((formation.cell.x - 6.0).min(150.0), 33.0)
        };
        let node = Node {
            flex_direction: FlexDirection::Column,
            ..placed(feet + Vec2::new(-size.x / 2.0, size.y / 11.0), size)
        };
        let mut entity =
            commands.spawn((plate, pressable(Action::Point(id), Look::Bare, node), ChildOf(layers.plates)));
        if formation.is_compact {
            entity.with_children(|ui| compact(ui, member, trail, size));
        } else {
            entity.insert(BackgroundColor(INK)).with_children(|ui| {
                named(ui, &roster, (id, member), namesakes, trail, size.x, &current.scenario.setup.definitions)
            });
        }
    }
    old.into_values().for_each(|(entity, _)| commands.entity(entity).despawn());
}

fn bar(ui: &mut Ui, member: &ShownFighter, trail: Trail, node: Node) {
    let part = |share: f32| rounded(3.0, Node { width: percent(100.0 * share), ..cover() });
    ui.spawn((rounded(3.0, node), BackgroundColor(RAISED))).with_children(|ui| {
        let now = trail.to;
        if trail.from > now {
            ui.spawn((part(trail.from), trail, BackgroundColor(PAPER)));
        }
        ui.spawn((part(now), BackgroundColor(team_colour(member.side))));
    });
}

fn compact(ui: &mut Ui, member: &ShownFighter, trail: Trail, size: Vec2) {
    bar(ui, member, trail, sized(size.x, size.y));
    if member.is_stack && size.x > 28.0 {
        let corner = Node { position_type: PositionType::Absolute, right: px(0), bottom: percent(100), ..default() };
        ui.spawn((bold(brief(member.vitals.count), 11.0, PAPER), shadow(1.0), corner));
    }
}

fn named(
    ui: &mut Ui,
    roster: &Roster,
    (id, member): (FighterId, &ShownFighter),
    namesakes: usize,
    trail: Trail,
    width: f32,
    definitions: &Definitions,
) {
    let Vitals { hp, count, shield, statuses, .. } = &member.vitals;
    let count = member.is_stack.then(|| brief(*count));
    let hp = brief(*hp);
    let letters = ((width - 10.0 - count.as_ref().map_or(0.0, |count| 4.0 + 8.2 * count.len() as f32)) / 6.6) as usize;
    ui.spawn(Node { height: px(19), overflow: Overflow::clip(), ..centred(row(4.0)) }).with_children(|ui| {
        count.map(|count| ui.spawn(bold(count, 13.0, GOLD)).id());
        ui.spawn(text(numbered(&member.name, id, namesakes, letters), 12.5, PAPER)).insert(TextLayout::no_wrap());
    });
    ui.spawn(Node { height: px(11), padding: UiRect::horizontal(px(5)), ..row(4.0) }).with_children(|ui| {
        if roster.shows_ranks {
            ui.spawn(bold(format!("#{}", member.spot + 1), 11.0, GOLD));
        }
        bar(ui, member, trail, Node { height: px(7), ..grown(default()) });
        ui.spawn(text(hp, 11.0, MUTED));
    });

    let mut chips = Vec::from_iter((*shield > 0).then(|| ("shield", brief(*shield), WARD, Action::Point(id))));
    for (place, (status, _)) in statuses
        .iter()
        .enumerate()
        .filter(|(place, active)| statuses[..*place].iter().all(|other| other.0 != active.0))
        .take(CHIPS)
    {
        let copies = statuses[place..].iter().filter(|active| active.0 == *status);
        let turns = copies.clone().map(|active| active.1.unwrap_or(u32::MAX)).max().filter(|&turns| turns < u32::MAX);
        let times = Some(copies.count()).filter(|&copies| copies > 1).map(|copies| format!("×{copies}"));
        let label =
            format!("{}{}", turns.map_or("∞".into(), |turns| brief(turns.max(1).into())), times.unwrap_or_default());
        let status = &definitions[*status];
        let action = Action::Explain(id, status.name.clone());
        chips.push((status_icon(definitions, status), label, status_colour(status), action));
    }
    let shelf = Node {
        position_type: PositionType::Absolute,
        bottom: px(35),
        flex_wrap: FlexWrap::WrapReverse,
        width: percent(100),
        row_gap: px(2),
        ..row(2.0)
    };
    ui.spawn(shelf).with_children(|ui| {
        let chip = |action| {
            let node = Node { height: px(18), padding: UiRect::horizontal(px(3)), ..row(2.0) };
            (pressable(action, Look::Bare, node), BackgroundColor(INK))
        };
        for label in gauge_labels(roster, member, definitions).take(2) {
            ui.spawn((chip(Action::Point(id)), children![text(label, 11.0, WARD)]));
        }
        for (name, label, colour, action) in chips {
            ui.spawn((chip(action), children![icon(name, 13.0, colour), bold(label, 11.0, colour)]));
        }
    });
}

pub(super) fn gauge_value(value: Fixed) -> String {
    if value.floor().abs() < 100 { value.to_string() } else { brief(value.floor()) }
}

/// `12 mana`, for each of a fighter's gauges that is not at 0.
pub(super) fn gauge_labels(
    roster: &Roster,
    member: &ShownFighter,
    definitions: &Definitions,
) -> impl Iterator<Item = String> {
    let gauges = roster.gauges.iter().zip(&member.vitals.gauges).filter(|(_, value)| **value != Fixed::ZERO);
    gauges.map(|(&stat, &value)| {
        format!("{} {}", gauge_value(value), clip(&definitions.stat_name(stat).replace('_', " "), 12))
    })
}

fn shrink_trails(
    mut trails: Query<(&mut Trail, &mut Node)>,
    clock: Res<AnimationClock>,
    mut awake: MessageWriter<StayAwake>,
) {
    for (mut trail, mut node) in trails.iter_mut().filter(|(trail, _)| trail.seconds < 0.6) {
        trail.seconds += clock.delta;
        node.width =
            percent(100.0 * trail.from.lerp(trail.to, EaseFunction::CubicIn.sample_clamped(trail.seconds / 0.6)));
        awake.write_default();
    }
}
