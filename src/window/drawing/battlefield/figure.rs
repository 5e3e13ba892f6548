//! A fighter's body: it breathes, walks, lunges, flinches and falls.

use super::{Layers, Roster, roster::ShownFighter};
use crate::{
    rules::{Ability, Event, FighterId, Side},
    window::{
        current_battle::{AnimationClock, Cue, CurrentBattle},
        shared::{Action, Dialog, FrameSystems, Settings, StayAwake, art::Picture, theme::*},
    },
};
use bevy::{platform::collections::HashMap, prelude::*};
use std::f32::consts::PI;

/// How long a flinch, a fall and an arrival last.
const FLINCH: f32 = 0.35;
const FALL: f32 = 0.7;
const ARRIVAL: f32 = 0.4;
/// How long a walk to another place in the line takes.
const WALK: f32 = 0.4;

/// The units that stand behind a stack's leader: the count that each needs, and its place and size in heights.
const FOLLOWERS: [(i64, Vec2, f32); 3] =
    [(12, Vec2::new(-0.04, -0.2), 0.66), (5, Vec2::new(0.24, -0.12), 0.7), (2, Vec2::new(-0.27, -0.08), 0.74)];

#[derive(Component)]
struct Figure {
    id: FighterId,
    /// How far its last lunge takes it.
    reach: Vec2,
    /// Where it stands, and from how far off it is walking there.
    feet: Vec2,
    came_from: Vec2,
    /// The seconds since each happened.
    lunge: f32,
    hit: f32,
    dodge: f32,
    walk: f32,
    age: f32,
    gone: f32,
}

/// How a figure looks at one moment.
struct Pose {
    shift: Vec2,
    growth: f32,
    rotation: Rot2,
    /// How brightly a hit lights it.
    flash: f32,
    alpha: f32,
}

impl Figure {
    fn start_lunge(&mut self, reach: Vec2, head_start: f32) {
        self.reach = reach;
        self.lunge = head_start;
    }

    fn advance_timers(&mut self, seconds: f32, is_in_line: bool) {
        self.lunge += seconds;
        self.hit += seconds;
        self.dodge += seconds;
        self.walk += seconds;
        self.age += seconds;
        self.gone = if is_in_line { 0.0 } else { self.gone + seconds };
    }

    fn way_left(&self) -> Vec2 {
        self.came_from * (1.0 - EaseFunction::CubicInOut.sample_clamped(self.walk / WALK))
    }

    fn walk_to(&mut self, feet: Vec2) {
        self.came_from = self.feet + self.way_left() - feet;
        self.feet = feet;
        self.walk = 0.0;
    }

    fn is_moving(&self) -> bool {
        self.lunge.min(self.hit).min(self.dodge).min(self.walk).min(self.age) < 1.0
    }

    /// `motion` is 0 under reduced motion, and otherwise 1.
    fn pose(&self, member: &ShownFighter, size: f32, motion: f32) -> Pose {
        let ease = |function: EaseFunction, progress: f32| function.sample_clamped(progress);
        let way_out = ease(EaseFunction::BackIn, self.lunge / AnimationClock::WINDUP);
        let way_back = ease(EaseFunction::CubicInOut, (self.lunge - AnimationClock::WINDUP) / 0.36);
        let flinch = 1.0 - ease(EaseFunction::QuadraticOut, self.hit / FLINCH);
        let fall = ease(EaseFunction::QuadraticIn, self.gone / FALL);
        // One that is not dead walks off.
        let (topple, retreat) = if member.place.is_out() { (fall, 0.0) } else { (0.0, fall) };
        let back = if member.side == Side::First { -1.0 } else { 1.0 };
        let recoil = 0.12 * flinch + 0.3 * (PI * (self.dodge / FLINCH).min(1.0)).sin();
        Pose {
            shift: (self.way_left()
                + self.reach * (way_out - way_back)
                + Vec2::new(back * (recoil + retreat), 0.2 * topple) * size)
                * motion,
            growth: 1.0 - motion * (1.0 - ease(EaseFunction::BackOut, self.age / ARRIVAL)),
            rotation: Rot2::radians(back * 0.9 * topple * motion),
            flash: flinch * (0.6 + 4.0 * motion),
            alpha: (1.0 - fall) * (self.age / ARRIVAL).min(1.0),
        }
    }
}

/// One drawn unit of a figure.
#[derive(Component)]
struct Body {
    /// The count at which it is shown.
    needs: i64,
}

pub(super) fn plugin(app: &mut App) {
    let systems =
        (spawn_figures.in_set(FrameSystems::Build), (cue_figures, move_figures).chain().in_set(FrameSystems::Animate));
    app.add_systems(Update, systems.run_if(resource_exists::<CurrentBattle>));
}

fn spawn_figures(
    roster: Res<Roster>,
    mut figures: Query<(&mut Figure, &mut Node)>,
    layers: Res<Layers>,
    mut generation: Local<u32>,
    mut commands: Commands,
) {
    if !roster.is_changed() {
        return;
    }
    let is_new = std::mem::replace(&mut *generation, roster.generation) != roster.generation || figures.is_empty();
    let mut standing: HashMap<_, _> = figures.iter_mut().map(|(figure, node)| (figure.id, (figure, node))).collect();
    if is_new {
        standing.clear();
        commands.entity(layers.figures).despawn_related::<Children>();
    }
    let size = roster.formation.size;
    for (&id, member) in roster.fighters.iter().filter(|(_, member)| member.is_in_line()) {
        let node = placed(roster.feet(id) - Vec2::new(size / 2.0, size * 0.955), Vec2::splat(size));
        if let Some((figure, old)) = standing.get_mut(&id) {
            if figure.feet != roster.feet(id) {
                figure.walk_to(roster.feet(id));
            }
            old.set_if_neq(rounded(7.0, node));
            continue;
        }
        let figure = Figure {
            id,
            reach: Vec2::ZERO,
            feet: roster.feet(id),
            came_from: Vec2::ZERO,
            walk: 9.0,
            lunge: 9.0,
            hit: 9.0,
            dodge: 9.0,
            age: if is_new { 9.0 } else { 0.0 },
            gone: 0.0,
        };
        let bundle = (figure, pressable(Action::Point(id), Look::Bare, node), ChildOf(layers.figures));
        commands.spawn(bundle).with_children(|ui| bodies(ui, member, size, roster.formation.is_compact));
    }
}

fn bodies(ui: &mut Ui, member: &ShownFighter, size: f32, is_compact: bool) {
    let is_crowd = member.is_stack && !is_compact;
    if !is_compact {
        let shadow = placed(Vec2::new(-0.08, 0.8) * size, Vec2::new(1.16, 0.3) * size);
        ui.spawn((shadow, Picture::icon("glow", 64.0).tinted(INK.with_alpha(0.9))));
    }
    let followers = FOLLOWERS.into_iter().filter(|_| is_crowd);
    for (needs, offset, scale) in followers.chain([(0, Vec2::ZERO, if is_crowd { 0.92 } else { 1.0 })]) {
        let offset = offset * Vec2::new(if member.side == Side::First { 1.0 } else { -1.0 }, 1.0);
        let corner = (offset + Vec2::new(0.5, 0.955) * (1.0 - scale)) * size;
        let picture = Picture::creature(&member.art, &member.name, size).mirrored(member.side == Side::Second);
        ui.spawn((Body { needs }, placed(corner, Vec2::splat(size * scale)), picture));
    }
}

fn cue_figures(mut cues: MessageReader<Cue>, roster: Res<Roster>, mut figures: Query<&mut Figure>) {
    let mut with = |id: FighterId, change: &dyn Fn(&mut Figure)| {
        figures.iter_mut().filter(|figure| figure.id == id).for_each(|mut figure| change(&mut figure))
    };
    for cue in cues.read() {
        match *cue {
            Cue::Windup { attacker, target, is_ranged, .. } => {
                let way = roster.feet(target) - roster.feet(attacker);
                let size = roster.formation.size;
                let reach = if is_ranged { 0.1 * size } else { (way.length() - 0.7 * size).max(0.0) };
                with(attacker, &|figure| figure.start_lunge(way.normalize_or_zero() * reach, 0.0));
            }
            Cue::Event(Event::Used { fighter, ref ability, .. }) if &**ability != Ability::ATTACK_NAME => {
                with(fighter, &|figure| figure.start_lunge(Vec2::NEG_Y * roster.formation.size * 0.12, 0.1));
            }
            Cue::Event(Event::Strike { ref harm, .. } | Event::Hurt { ref harm, .. }) => {
                with(harm.target, &|figure| figure.hit = 0.0)
            }
            Cue::Event(Event::Evaded { target, .. } | Event::Missed { target, .. }) => {
                with(target, &|figure| figure.dodge = 0.0)
            }
            Cue::Event(Event::Redirected { from, to }) => {
                let way = roster.feet(from) - roster.feet(to);
                with(to, &|figure| figure.start_lunge(way * 0.5, 0.0));
            }
            _ => {}
        }
    }
}

fn move_figures(
    mut figures: Query<(Entity, &mut Figure, &mut ZIndex, &Children)>,
    mut bodies: Query<(&Body, &mut UiTransform, &mut ImageNode)>,
    (roster, clock, current, dialog): (Res<Roster>, Res<AnimationClock>, Res<CurrentBattle>, Res<Dialog>),
    (time, settings, windows): (Res<Time>, Res<Settings>, Query<&Window>),
    mut awake: MessageWriter<StayAwake>,
    mut commands: Commands,
) {
    let size = roster.formation.size;
    let motion = settings.motion();
    let is_idling = motion > 0.0
        && !roster.formation.is_compact
        && !current.is_paused()
        && !current.has_ended()
        && !dialog.is_open();
    // Breathing alone does not keep a window awake behind an editor.
    let mut is_moving = is_idling && windows.iter().any(|window| window.focused);
    for (entity, mut figure, mut depth, children) in &mut figures {
        let Some(member) = roster.fighters.get(&figure.id).filter(|_| figure.gone < FALL) else {
            commands.entity(entity).try_despawn();
            continue;
        };
        figure.advance_timers(clock.delta, member.is_in_line());
        is_moving |= figure.is_moving() || !member.is_in_line();
        let Pose { shift, growth, rotation, flash, alpha } = figure.pose(member, size, motion);
        depth.set_if_neq(ZIndex(if figure.lunge < 0.7 { 10_000 } else { figure.feet.y as i32 }));

        let mut parts = bodies.iter_many_mut(children);
        while let Some((body, mut transform, image)) = parts.fetch_next() {
            let breath = if is_idling {
                0.014 * (time.elapsed_secs() * 2.2 + figure.id.0 as f32 * 1.7 + body.needs as f32).sin()
            } else {
                0.0
            };
            let shift = shift - Vec2::Y * size * breath / 2.0;
            let scale = Vec2::new(1.0 - breath / 2.0, 1.0 + breath) * growth;
            transform.set_if_neq(UiTransform { translation: Val2::px(shift.x, shift.y), scale, rotation });
            let shade = if body.needs > 0 { 0.42 } else { 1.0 };
            let alpha = if member.vitals.count >= body.needs { alpha } else { 0.0 };
            let colour = Color::linear_rgba(shade + flash, shade + flash * 0.5, shade + flash * 0.4, alpha);
            image.map_unchanged(|image| &mut image.color).set_if_neq(colour);
        }
    }
    if is_moving {
        awake.write_default();
    }
}
