//! The strip above each line: the team's stats, its bystanders, its bench, its fallen and its later waves.

use super::{
    Layers, Roster,
    plate::{gauge_labels, gauge_value},
    roster::{ShownFighter, Vitals},
};
use crate::{
    rules::{Definitions, FighterId, Fixed, Place, Side},
    window::{
        current_battle::{CurrentBattle, Selection},
        shared::{Action, FrameSystems, Refresh, art::Picture, theme::*},
    },
};
use bevy::prelude::*;

const HEIGHT: f32 = 46.0;
const GAP: f32 = 5.0;
const MARGIN: f32 = 10.0;
/// The width of a card with words, and of one with only a picture.
const WIDE: f32 = 142.0;
const NARROW: f32 = 48.0;
/// The width of a team's stat, and the most that are shown.
const STAT: f32 = 68.0;
const STATS: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, build_shelves.in_set(FrameSystems::Build).run_if(resource_exists::<CurrentBattle>));
}

/// How one team's shelf is divided, from the edge of the screen inwards.
struct Layout {
    side: Side,
    /// The shelf's top, and the width of the field.
    frame: Vec2,
    cards_start: f32,
    card: f32,
    /// How many cards fit.
    cards: usize,
}

impl Layout {
    fn new(roster: &Roster, side: Side) -> Self {
        let frame = roster.formation.shelf;
        let cards_start = MARGIN + roster.team_stats[side.index()].len().min(STATS) as f32 * (STAT + GAP);
        let room = frame.x / 2.0 - MARGIN - cards_start;
        let wanted = roster.shelves[side.index()].len();
        let card = if wanted as f32 * (WIDE + GAP) <= room { WIDE } else { NARROW };
        Self { side, frame, cards_start, card, cards: ((room / (card + GAP)) as usize).max(2) }
    }

    /// The node of something so far from the edge.
    fn node(&self, from_edge: f32, width: f32) -> Node {
        rounded(7.0, placed(self.corner(from_edge, width), Vec2::new(width, HEIGHT)))
    }

    fn corner(&self, from_edge: f32, width: f32) -> Vec2 {
        Vec2::new(if self.side == Side::First { from_edge } else { self.frame.x - from_edge - width }, self.frame.y)
    }

    /// How far a card is from the edge. Those that do not fit share the last place.
    fn card_start(&self, place: usize) -> f32 {
        self.cards_start + place.min(self.cards - 1) as f32 * (self.card + GAP)
    }
}

/// The middle of the picture in one place of a team's shelf.
pub(super) fn centre(roster: &Roster, side: Side, place: usize) -> Vec2 {
    let layout = Layout::new(roster, side);
    layout.corner(layout.card_start(place), layout.card) + Vec2::new(NARROW, HEIGHT) / 2.0
}

fn build_shelves(
    mut refresh: MessageReader<Refresh>,
    (roster, aim, current, layers): (Res<Roster>, Res<Selection>, Res<CurrentBattle>, Res<Layers>),
    mut commands: Commands,
) {
    if refresh.read().count() == 0 && !roster.is_changed() {
        return;
    }
    let definitions = &*current.scenario.setup.definitions;
    refill(&mut commands, layers.shelves, |ui| {
        for side in Side::BOTH {
            let layout = Layout::new(&roster, side);
            for (place, (&stat, &value)) in roster.team_stats[side.index()].iter().take(STATS).enumerate() {
                team_stat(ui, layout.node(MARGIN + place as f32 * (STAT + GAP), STAT), &definitions[stat], value, side);
            }
            cards(ui, &layout, &roster, &aim, definitions);
        }
    });
}

fn team_stat(ui: &mut Ui, node: Node, name: &str, value: Fixed, side: Side) {
    let node = Node { flex_direction: FlexDirection::Column, overflow: Overflow::clip(), ..centred(node) };
    ui.spawn((node, BackgroundColor(INK), Pickable::IGNORE)).with_children(|ui| {
        ui.spawn(bold(gauge_value(value), 20.0, team_colour(side)));
        ui.spawn(text(clip(&name.replace('_', " "), 10), 11.5, MUTED)).insert(TextLayout::no_wrap());
    });
}

fn cards(ui: &mut Ui, layout: &Layout, roster: &Roster, aim: &Selection, definitions: &Definitions) {
    let shelved = &roster.shelves[layout.side.index()];
    let is_overfull = shelved.len() > layout.cards;
    // The last place shows whoever of the rest is aimed at, or else their number.
    let (fitting, rest) = shelved.split_at(if is_overfull { layout.cards - 1 } else { shelved.len() });
    let aimed_at = aim.target.filter(|target| rest.contains(target));
    for (place, id) in fitting.iter().copied().chain(aimed_at).enumerate() {
        let Some(member) = roster.fighters.get(&id) else { continue };
        let node = Node {
            border: UiRect::all(px(1.5)),
            column_gap: px(4),
            ..layout.node(layout.card_start(place), layout.card)
        };
        ui.spawn((node, BackgroundColor(INK), BorderColor::all(edge(roster, aim, id)))).with_children(|ui| {
            ui.spawn(pressable(Action::Point(id), Look::Bare, Node { overflow: Overflow::clip(), ..grown(row(3.0)) }))
                .with_children(|ui| card(ui, roster, member, layout.card == WIDE, definitions));
        });
    }
    if is_overfull && aimed_at.is_none() {
        let node = centred(layout.node(layout.card_start(fitting.len()), layout.card));
        ui.spawn((node, BackgroundColor(INK), children![bold(format!("+{}", rest.len()), 15.0, MUTED)]));
    }
}

fn edge(roster: &Roster, aim: &Selection, id: FighterId) -> Color {
    if roster.actor == Some(id) {
        GOLD
    } else if aim.target == Some(id) {
        PAPER
    } else if aim.offer().is_some_and(|offer| offer.targets.contains(&id)) {
        PAPER.with_alpha(0.35)
    } else {
        EDGE
    }
}

fn card(ui: &mut Ui, roster: &Roster, member: &ShownFighter, is_wide: bool, definitions: &Definitions) {
    let is_away = matches!(member.place, Place::Waiting | Place::Dead);
    let picture = Picture::creature(&member.art, &member.name, 44.0).mirrored(member.side == Side::Second);
    let shade = if is_away { Color::srgb(0.5, 0.5, 0.58) } else { Color::WHITE };
    ui.spawn((sized(42.0, 42.0), picture.tinted(shade)));
    if !is_wide {
        return;
    }
    let Vitals { hp, max_hp, .. } = member.vitals;
    let note = match member.place {
        Place::Waiting => format!("Wave {}", member.wave),
        Place::Dead => "Fallen".into(),
        Place::Bench => format!("Bench · {} hp", brief(hp)),
        _ => gauge_labels(roster, member, definitions).next().unwrap_or("Stands by".into()),
    };
    let words = Node { padding: UiRect::right(px(5)), ..grown(column(1.0)) };
    ui.spawn((words, Pickable::IGNORE)).with_children(|ui| {
        ui.spawn(text(clip(&member.name, 13), 12.5, if is_away { MUTED } else { PAPER })).insert(TextLayout::no_wrap());
        ui.spawn(text(clip(&note, 16), 11.0, MUTED)).insert(TextLayout::no_wrap());
        if member.place == Place::Bench {
            let bar = Node { height: px(4), ..default() };
            ui.spawn((meter(hp as f32 / max_hp.max(1) as f32, team_colour(member.side), bar), Pickable::IGNORE));
        }
    });
}
