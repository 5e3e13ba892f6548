//! The teams, who commands each, and the live chance of winning between them.

use super::{View, toolbar::tip};
use crate::{
    balance::{Rate, assumed_ais, whole_points},
    rules::{Control, Side},
    window::{
        current_battle::{CurrentBattle, Predictions},
        shared::{Action, FrameSystems, Settings, StayAwake, theme::*},
    },
};
use bevy::prelude::*;

/// One team's part of the bar, or its figure.
#[derive(Component)]
struct Chance(Side);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, slide_chances.in_set(FrameSystems::Animate).run_if(resource_exists::<CurrentBattle>));
}

pub(super) fn teams(ui: &mut Ui, view: &View) {
    let figure = |side| (Chance(side), bold("", 15.0, team_colour(side)), Node { width: px(52), ..default() });
    ui.spawn(Node { height: px(28), justify_content: JustifyContent::SpaceBetween, ..row(8.0) }).with_children(|ui| {
        team(ui, view, Side::First);
        if !view.settings.hide_odds {
            ui.spawn(figure(Side::First)).insert(TextLayout::justify(Justify::Right));
            ui.spawn(grown(Node { align_items: AlignItems::Center, ..column(1.0) })).with_children(|ui| {
                let bar = Node {
                    width: percent(100),
                    height: px(10),
                    justify_content: JustifyContent::SpaceBetween,
                    ..rounded(4.0, default())
                };
                ui.spawn((bar, BackgroundColor(EDGE))).with_children(|ui| {
                    for side in Side::BOTH {
                        ui.spawn((Chance(side), rounded(4.0, default()), BackgroundColor(team_colour(side))));
                    }
                });
                let [first, second] = assumed_ais(&view.current.scenario.setup);
                let players = if view.current.is_a_game() {
                    "the computer plays on from here".into()
                } else if first == second {
                    format!("{first} plays both teams")
                } else {
                    format!("{first} plays against {second}")
                };
                ui.spawn(text(format!("Chance to win, if {players}"), 11.5, MUTED)).insert(TextLayout::no_wrap());
            });
            ui.spawn(figure(Side::Second));
        }
        team(ui, view, Side::Second);
    });
}

fn team(ui: &mut Ui, view: &View, side: Side) {
    let team = view.current.scenario.setup.team(side);
    let is_wide = view.canvas.is_wide();
    let (name, who, offer) = match view.current.control[side.index()] {
        Control::Player => ("person", "Player".into(), "Let the computer play this team"),
        Control::Computer if view.current.is_a_game() => ("cog", "Computer".into(), "Take command of this team"),
        Control::Computer => ("cog", team.ai.to_string(), "Take command of this team"),
    };
    let node = Node {
        padding: UiRect::horizontal(px(8)),
        column_gap: px(7),
        align_items: AlignItems::Center,
        ..sized(if is_wide { 270.0 } else { 215.0 }, 28.0)
    };
    let can_swap = view.current.can_swap_control(side);
    let offer = if can_swap { offer } else { "The foe takes no orders from you" };
    ui.spawn(pressable(Action::Swap(side), Look::on_if(can_swap), node)).with_children(|ui| {
        let title = Node { overflow: Overflow::clip(), ..grown(default()) };
        ui.spawn(title).with_children(|ui| {
            ui.spawn(bold(clip(&team.name, if is_wide { 19 } else { 12 }), 14.0, team_colour(side)))
                .insert(TextLayout::no_wrap());
        });
        ui.spawn(fact(name, who, 13.0, MUTED));
        tip(ui, view, &Action::Swap(side), offer);
    });
}

/// A chance in percent. One that is only estimated is never 0% or 100%, whatever its few battles did.
fn chance(estimate: Rate) -> String {
    let rate = if estimate.margin() > 0.0 { estimate.rate.clamp(0.001, 0.999) } else { estimate.rate };
    format!("{}%", whole_points(rate))
}

fn slide_chances(
    mut parts: Query<(&Chance, &mut Node, Option<&mut Text>)>,
    (predictions, time, settings): (Res<Predictions>, Res<Time>, Res<Settings>),
    mut shown: Local<Vec2>,
    mut awake: MessageWriter<StayAwake>,
) {
    let goal = predictions.odds.map_or(*shown, |odds| Vec2::new(odds[0].rate as f32, odds[1].rate as f32));
    *shown = if settings.reduced_motion || shown.distance(goal) < 0.002 {
        goal
    } else {
        shown.lerp(goal, (7.0 * time.delta_secs()).min(0.5))
    };
    if *shown != goal {
        awake.write_default();
    }
    for (&Chance(side), node, text) in &mut parts {
        match text {
            Some(mut text) => {
                text.set_if_neq(Text(predictions.odds.map_or("…".into(), |odds| chance(odds[side.index()]))));
            }
            None => {
                node.map_unchanged(|node| &mut node.width).set_if_neq(percent(100.0 * shown[side.index()]));
            }
        }
    }
}
