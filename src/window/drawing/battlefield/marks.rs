//! What is drawn on the field to help a choice: who acts, who can be picked, what they stand to lose, and whom
//! each foe means to strike.

use super::{Layers, Roster, formation::Formation};
use crate::{
    rules::{Choice, FighterId, Fixed},
    sim::{Forecast, SideEffect, Span},
    window::{
        current_battle::{CurrentBattle, Predictions, Selection},
        drawing::chance_text,
        shared::{FrameSystems, Refresh, art::Picture, theme::*},
    },
};
use bevy::prelude::*;

/// With more intents than this, only those of the fighter that is pointed at are drawn as lines.
const LINES: usize = 8;

/// A ring on the ground, which is drawn among the figures so that they stand on it.
#[derive(Component)]
struct Ring;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, build_marks.in_set(FrameSystems::Build).run_if(resource_exists::<CurrentBattle>));
}

fn build_marks(
    mut refresh: MessageReader<Refresh>,
    (roster, aim, predictions, layers): (Res<Roster>, Res<Selection>, Res<Predictions>, Res<Layers>),
    current: Res<CurrentBattle>,
    rings: Query<Entity, With<Ring>>,
    mut commands: Commands,
) {
    if refresh.read().count() == 0 && !roster.is_changed() {
        return;
    }
    rings.iter().for_each(|ring| commands.entity(ring).try_despawn());
    let size = roster.formation.size;
    let pickable = aim.offer().into_iter().flat_map(|offer| &offer.targets).filter(|_| !roster.formation.is_compact);
    let ringed = pickable
        .map(|&id| (id, if aim.target == Some(id) { PAPER } else { PAPER.with_alpha(0.18) }))
        .chain(roster.actor.map(|id| (id, GOLD)));
    let is_in_line = |id| roster.fighters.get(&id).is_some_and(|member| member.is_in_line());
    let rings: Vec<_> = ringed.filter(|&(id, _)| is_in_line(id)).collect();
    refill(&mut commands, layers.marks, |ui| {
        // The ground under each is in its team's colour, which tells mirrored armies apart.
        let standing = roster.fighters.iter().filter(|(_, member)| member.is_in_line() && !roster.formation.is_compact);
        let grounds = standing.map(|(&id, member)| (id, "glow", team_colour(member.side)));
        for (id, picture, colour) in grounds.chain(rings.into_iter().map(|(id, colour)| (id, "ring", colour))) {
            let shape = Vec2::new(1.15, 0.34) * size;
            let ring = (
                Ring,
                placed(roster.feet(id) - shape * Vec2::new(0.5, 0.68), shape),
                Picture::icon(picture, size).tinted(colour),
                GlobalZIndex(-5),
                ZIndex(1),
            );
            ui.spawn(ring);
        }
        if let Some(actor) = roster.actor.filter(|&actor| !aim.offers.is_empty() && is_in_line(actor)) {
            let top = roster.feet(actor) - Vec2::new(10.0, size + 2.0);
            ui.spawn((placed(top, Vec2::splat(20.0)), Picture::icon("pointer", 20.0).tinted(GOLD)));
        }
        // An area attack's lines would bury the rest.
        let shown =
            predictions.intents.iter().filter(|intent| intent.victims.len() <= 2 || aim.pointed == Some(intent.foe));
        let lines: Vec<_> =
            shown.flat_map(|intent| intent.victims.iter().map(|&victim| (intent.foe, victim))).collect();
        for &(foe, victim) in &lines {
            let is_pointed = aim.pointed.or(aim.target).is_some_and(|pointed| pointed == foe || pointed == victim);
            if is_pointed || lines.len() <= LINES {
                threat(
                    ui,
                    roster.centre(foe),
                    roster.centre(victim),
                    &roster.formation,
                    BAD.with_alpha(if is_pointed { 1.0 } else { 0.45 }),
                );
            }
        }
        if current.awaits_player() && !roster.formation.is_compact {
            for (&id, _) in roster.fighters.iter().filter(|(id, _)| is_in_line(**id)) {
                declaration(ui, &roster, &current, id);
            }
        }
        for (&id, forecast) in aim
            .preview
            .iter()
            .flatten()
            .filter(|(id, _)| is_in_line(**id))
            .take(60)
            .filter(|(id, _)| !roster.formation.is_compact || aim.target == Some(**id))
        {
            label(ui, &roster, id, forecast);
        }
    });
}

/// What a fighter has declared, if that is in view or is the player's own.
fn declaration(ui: &mut Ui, roster: &Roster, current: &CurrentBattle, id: FighterId) {
    let battle = current.seen.view();
    let Some(slot) = battle.slot_of(id) else { return };
    let is_own = battle.scheduler.chooser().is_some_and(|asked| asked.side() == slot.side());
    let Some(Choice::Use(ability, _)) = battle.scheduler.declarations.of(slot) else { return };
    if !is_own && !battle.telegraphs(slot.side()) {
        return;
    }
    let ability = &battle.definitions()[ability];
    let colour = if is_own { GOLD } else { BAD };
    let shape = Vec2::new(roster.formation.cell.x, 22.0);
    let corner = roster.feet(id) - Vec2::new(shape.x / 2.0, roster.formation.size * 0.96);
    ui.spawn((centred(placed(corner, shape)), GlobalZIndex(-1), Pickable::IGNORE)).with_children(|ui| {
        let node = Node { padding: UiRect::axes(px(7), px(2)), border: UiRect::all(px(1)), ..rounded(8.0, default()) };
        let words = fact(ability_icon(battle.definitions(), ability), clip(&ability.name, 16), 13.0, colour);
        ui.spawn((node, BackgroundColor(INK), BorderColor::all(colour), Pickable::IGNORE, children![words]));
    });
}

/// A dashed arc with an arrowhead.
fn threat(ui: &mut Ui, from: Vec2, to: Vec2, formation: &Formation, colour: Color) {
    let length = from.distance(to).max(1.0);
    let inset = 0.3 * formation.size;
    // It clears those who stand between, as far as there is room above them.
    let height = (length * 0.22).min(from.y.min(to.y) - formation.top).max(length.min(500.0) * 0.075);
    let point = |distance: f32| {
        from.lerp(to, distance / length) - Vec2::Y * 4.0 * height * (distance / length) * (1.0 - distance / length)
    };
    let turned = |distance: f32, more: f32| {
        UiTransform::from_rotation(Rot2::radians((point(distance + 1.0) - point(distance)).to_angle() + more))
    };
    for dash in 0..((length - 2.0 * inset) / 20.0) as usize {
        let distance = length - inset - 20.0 * dash as f32 - 16.0;
        let shape = Vec2::new(11.0, 2.5);
        ui.spawn((
            rounded(2.0, placed(point(distance) - shape / 2.0, shape)),
            turned(distance, 0.0),
            BackgroundColor(colour),
            Pickable::IGNORE,
        ));
    }
    let head = placed(point(length - inset) - 8.0, Vec2::splat(16.0));
    ui.spawn((
        head,
        turned(length - inset, -std::f32::consts::FRAC_PI_2),
        Picture::icon("pointer", 16.0).tinted(colour),
    ));
}

/// The damage when it lands. A range would be swollen by a rare critical hit, so the mean stands for it.
fn typical_damage(&Forecast { damage, mean_damage, to_hit, .. }: &Forecast) -> String {
    let if_it_lands = mean_damage / to_hit.filter(|&to_hit| to_hit > Fixed::ZERO).map_or(1.0, f64::from);
    let typical = (if_it_lands.round() as i64).max(damage.least).min(damage.most);
    format!("{}{}", if damage.least == damage.most { "" } else { "≈" }, brief(typical))
}

fn label(ui: &mut Ui, roster: &Roster, id: FighterId, forecast: &Forecast) {
    let span = |span: Span| {
        if span.least == span.most { brief(span.most) } else { format!("{}–{}", brief(span.least), brief(span.most)) }
    };
    let is_stack = roster.fighters.get(&id).is_some_and(|member| member.is_stack);
    let kills = match forecast.to_kill {
        _ if is_stack => span(forecast.kills),
        Fixed::ONE => String::new(),
        to_kill => chance_text(to_kill, forecast.is_exact),
    };
    let may_miss = forecast.to_hit.filter(|&to_hit| Fixed::ZERO < to_hit && to_hit < Fixed::ONE);
    let parts = [
        (forecast.damage.most > 0).then(|| ("sword", typical_damage(forecast), BAD)),
        may_miss.map(|to_hit| ("target", chance_text(to_hit, forecast.is_exact), WARD)),
        (forecast.kills.most > 0).then_some(("skull", kills, PAPER)),
        (forecast.healing.most > 0).then(|| ("cross", span(forecast.healing), GOOD)),
        (forecast.shield.most > 0).then(|| ("shield", span(forecast.shield), WARD)),
        (!forecast.statuses.is_empty()).then(|| ("spark", String::new(), GOLD)),
        forecast.side_effects.iter().find_map(|(each, _)| match each {
            SideEffect::Moves(rank) => Some(("swap", format!("#{rank}"), GOLD)),
            SideEffect::IsDelayed => Some(("hourglass", String::new(), GOLD)),
            _ => None,
        }),
        forecast.is_blocked.then(|| ("shield", "Blocked".into(), WARD)),
        forecast.is_immune.then(|| ("shield", "Immune".into(), WARD)),
        (forecast.to_hit == Some(Fixed::ZERO)).then(|| ("eye", "Evades".into(), WARD)),
    ];
    if parts.iter().all(Option::is_none) {
        return;
    }
    let shape = Vec2::new(roster.formation.cell.x.max(112.0), 48.0);
    // It stands on the plate's statuses, and so leaves the face clear.
    let has_statuses = roster.fighters.get(&id).is_some_and(|member| member.vitals.has_chips());
    let corner = roster.feet(id) - Vec2::new(shape.x / 2.0, shape.y + if has_statuses { 19.0 } else { 0.0 });
    ui.spawn((
        Node { align_items: AlignItems::End, ..centred(placed(corner, shape)) },
        GlobalZIndex(-1),
        Pickable::IGNORE,
    ))
    .with_children(|ui| {
        let node =
            Node { padding: UiRect::axes(px(7), px(3)), flex_wrap: FlexWrap::Wrap, ..rounded(8.0, centred(row(6.0))) };
        ui.spawn((node, BackgroundColor(INK), Pickable::IGNORE)).with_children(|ui| {
            parts.into_iter().flatten().for_each(|(name, words, colour)| {
                ui.spawn(fact(name, words, if roster.formation.size > 140.0 { 16.0 } else { 13.0 }, colour));
            });
        });
    });
}
