//! What flies and fades: projectiles, slashes, numbers and words.

use super::{Layers, Roster};
use crate::{
    rules::{Ability, DamageTaken, Definitions, Event, FighterId, Fixed, Look},
    window::{
        current_battle::{AnimationClock, Cue, CurrentBattle},
        shared::{FrameSystems, Settings, StayAwake, art::Picture, theme::*},
    },
};
use bevy::prelude::*;

/// The most effects at once; in a crowd the rest go unseen.
const MOST: usize = 160;
/// The most words that a new one steps down past.
const MOST_STACKED: usize = 6;

#[derive(Component, Clone, Copy, Default)]
struct Flight {
    seconds: f32,
    life: f32,
    displacement: Vec2,
    /// How high it arcs, turning as it goes.
    arc: f32,
    /// Its size at the start; it ends at 1.
    from_scale: f32,
    /// If it is a word, the room that it took at the start.
    room: Option<Rect>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (spawn_effects.in_set(FrameSystems::Build), fly.in_set(FrameSystems::Animate))
            .run_if(resource_exists::<CurrentBattle>),
    );
}

/// An icon and its colour.
type Paint = (&'static str, Color);

fn paint(Look { icon, colour: [red, green, blue] }: Look) -> Paint {
    (icon, Color::srgb_u8(red, green, blue))
}

/// That of the ability or the status which has dealt some damage, if it has a look.
fn paint_of(harm: &DamageTaken, definitions: &Definitions) -> Option<Paint> {
    let of_ability = definitions.ability_named(&harm.cause).and_then(|ability| definitions[ability].look);
    of_ability.or_else(|| definitions[definitions.status_named(&harm.cause)?].look).map(paint)
}

struct EffectPainter<'a, 'u> {
    ui: &'a mut Ui<'u>,
    roster: &'a Roster,
    /// Where the words that can still be read began.
    taken: Vec<Rect>,
    motion: f32,
}

impl EffectPainter<'_, '_> {
    /// The first room that is free, from this one down. Words rise alike, so they then never meet.
    fn take_room(&mut self, mut room: Rect) -> Rect {
        for _ in 0..MOST_STACKED {
            let Some(other) = self.taken.iter().find(|other| !other.intersect(room).is_empty()) else { break };
            room = Rect::from_center_size(room.center() + Vec2::Y * (other.max.y - room.min.y + 0.5), room.size());
        }
        self.taken.push(room);
        room
    }

    fn word(&mut self, id: FighterId, words: &str, size: f32, colour: Color) {
        let scale = (self.roster.formation.size / 130.0).clamp(0.55, 1.15);
        let words = clip(words, 24);
        let size = (size * scale).round();
        let mut centre = self.roster.centre(id) - Vec2::Y * self.roster.formation.size * 0.3;
        // Over a shelf there is no room to rise from.
        centre = centre.max(Vec2::new(50.0, self.roster.formation.shelf.y + 56.0));
        let room =
            self.take_room(Rect::from_center_size(centre, Vec2::new(0.62 * words.chars().count() as f32, 1.1) * size));
        let corner = room.center() - Vec2::new(150.0, 0.6 * size);
        let flight = Flight {
            life: 1.25,
            displacement: Vec2::NEG_Y * 34.0 * scale,
            from_scale: 0.5,
            room: Some(room),
            ..default()
        };
        self.ui
            .spawn((flight, bold(words, size, colour), shadow(2.0), placed(corner, Vec2::new(300.0, 32.0)), ZIndex(1)))
            .insert(TextLayout::justify(Justify::Center));
    }

    fn sprite(&mut self, name: &'static str, centre: Vec2, size: f32, colour: Color, flight: Flight) {
        if self.motion > 0.0 {
            self.ui.spawn((
                flight,
                placed(centre - size / 2.0, Vec2::splat(size)),
                Picture::icon(name, size).tinted(colour),
            ));
        }
    }

    fn pop(&mut self, id: FighterId, name: &'static str, share: f32, colour: Color) {
        let flight = Flight { life: 0.45, from_scale: 0.3, ..default() };
        self.sprite(name, self.roster.centre(id), self.roster.formation.size * share, colour, flight);
    }

    /// Small icons that scatter, or rise if `lift` is above 0.
    fn scatter(&mut self, id: FighterId, name: &'static str, lift: f32, colour: Color) {
        let size = self.roster.formation.size;
        for index in 0..if self.roster.formation.is_compact { 0 } else { 6 } {
            let way = Vec2::from_angle(index as f32 * 1.047 + id.0 as f32);
            let flight =
                Flight { life: 0.6, displacement: (way * 0.3 - Vec2::Y * lift) * size, from_scale: 0.4, ..default() };
            self.sprite(name, self.roster.centre(id) + way * size * 0.16, size * 0.15, colour, flight);
        }
    }

    fn harm(&mut self, harm: &DamageTaken, suffix: &str, size: f32, colour: Color) {
        self.word(harm.target, &format!("−{}{suffix}", brief(harm.damage)), size, colour);
        if harm.kills > 0
            && !self.roster.formation.is_compact
            && self.roster.fighters.get(&harm.target).is_some_and(|member| member.is_stack)
        {
            self.word(harm.target, &format!("{} slain", brief(harm.kills)), 16.0, BAD);
        }
    }

    fn show(&mut self, event: &Event, definitions: &Definitions) {
        match *event {
            Event::Strike { critical, ref harm, .. } => {
                let paint = paint_of(harm, definitions);
                let (icon, colour) = paint.unwrap_or(("slash", PAPER));
                self.pop(harm.target, if harm.absorbed > 0 { "shield" } else { icon }, 0.55, colour);
                self.scatter(harm.target, "spark", 0.0, paint.map_or(GOLD, |(_, colour)| colour));
                if critical { self.harm(harm, " crit!", 32.0, GOLD) } else { self.harm(harm, "", 27.0, PAPER) }
            }
            Event::Hurt { ref harm, .. } => {
                let (icon, colour) = paint_of(harm, definitions).unwrap_or(("drop", BAD));
                self.scatter(harm.target, icon, -0.25, colour);
                self.harm(harm, "", 23.0, BAD);
            }
            Event::Healed { target, .. } if event.is_rescue() => self.word(target, "Clings on", 22.0, GOLD),
            Event::Healed { target, amount, .. } => {
                self.scatter(target, "cross", 0.35, GOOD);
                self.word(target, &format!("+{}", brief(amount)), 25.0, GOOD);
            }
            Event::Shielded { target, amount, .. } => {
                self.pop(target, "ring", 1.1, WARD);
                self.word(target, &format!("+{} shield", brief(amount)), 18.0, WARD);
            }
            Event::Applied { target, ref status, .. } => {
                if let Some(status) = definitions.status_named(status).map(|id| &definitions[id]) {
                    let colour = status_colour(status);
                    let (icon, tint) = status.look.map_or((status_icon(definitions, status), colour), paint);
                    self.scatter(target, icon, 0.2, tint);
                    self.word(target, &status.name, 18.0, colour);
                }
            }
            Event::Changed { target, ref stat, by, .. } if by != Fixed::ZERO => {
                self.word(
                    target,
                    &format!("{}{by} {}", if by > Fixed::ZERO { "+" } else { "" }, stat.replace('_', " ")),
                    16.0,
                    WARD,
                );
            }
            Event::Used { fighter, ref ability, .. } if &**ability != Ability::ATTACK_NAME => {
                self.pop(fighter, "ring", 1.15, GOLD.with_alpha(0.6));
                self.word(fighter, ability, 20.0, GOLD);
            }
            Event::Skipped { fighter, ref status } => {
                self.scatter(fighter, "stars", 0.3, GOLD);
                self.word(fighter, status, 20.0, GOLD);
            }
            Event::Joined { fighter, by: Some(_), .. } => self.pop(fighter, "summon", 1.2, WARD),
            Event::Died { fighter, .. } => {
                let flight = Flight {
                    life: 1.0,
                    // It sinks with the body, away from the rising numbers.
                    displacement: Vec2::Y * self.roster.formation.size * 0.15,
                    from_scale: 0.5,
                    ..default()
                };
                self.sprite("skull", self.roster.centre(fighter), self.roster.formation.size * 0.34, PAPER, flight);
            }
            Event::Revived { target, .. } => {
                self.pop(target, "summon", 1.2, GOOD);
                self.word(target, "Returns", 20.0, GOOD);
            }
            Event::Rolled { target, ref name, value, .. } => {
                self.word(target, &format!("{} {value}", name.replace('_', " ")), 17.0, WARD);
            }
            Event::Redirected { to, .. } => self.word(to, "Steps in", 20.0, GOLD),
            Event::Cancelled { target, ref status, .. } => {
                self.pop(target, "shield", 0.8, WARD);
                self.word(target, status, 20.0, WARD);
            }
            Event::Waited { fighter } => self.pop(fighter, "hourglass", 0.4, PAPER),
            Event::ExtraTurn { fighter } => self.word(fighter, "Extra turn", 20.0, GOOD),
            Event::Delayed { fighter, by } if by < Fixed::ZERO => self.word(fighter, "Hastened", 18.0, GOOD),
            Event::Delayed { fighter, .. } => self.word(fighter, "Delayed", 18.0, BAD),
            Event::Evaded { target, .. } | Event::Missed { target, .. } => self.word(target, "Miss", 22.0, WARD),
            Event::Resisted { target, .. } | Event::Immune { target, .. } => self.word(target, "Immune", 18.0, WARD),
            Event::Passed { fighter } | Event::Forfeited { fighter, .. } => self.word(fighter, "Passes", 18.0, MUTED),
            _ => {}
        }
    }
}

fn spawn_effects(
    mut cues: MessageReader<Cue>,
    (roster, current, layers, settings): (Res<Roster>, Res<CurrentBattle>, Res<Layers>, Res<Settings>),
    flights: Query<&Flight>,
    mut commands: Commands,
) {
    let shown: Vec<_> = cues.read().take(MOST.saturating_sub(flights.iter().len())).collect();
    if !shown.is_empty() {
        let taken = flights.iter().filter_map(|flight| flight.room).collect();
        let mut layer = commands.entity(layers.effects);
        if shown.iter().any(|cue| matches!(cue, Cue::Begin | Cue::Jump)) {
            layer.despawn_related::<Children>();
        }
        layer.with_children(|ui| {
            let mut painter = EffectPainter { ui, roster: &roster, taken, motion: settings.motion() };
            for cue in shown {
                match *cue {
                    Cue::Event(ref event) => painter.show(event, &current.scenario.setup.definitions),
                    Cue::Windup { attacker, target, is_ranged: true, look } => {
                        let from = roster.centre(attacker);
                        let size = roster.formation.size;
                        let flight = Flight {
                            life: AnimationClock::WINDUP,
                            displacement: roster.centre(target) - from,
                            arc: 0.3 * size,
                            from_scale: 1.0,
                            ..default()
                        };
                        let (icon, colour) = look.map_or(("arrow", PAPER), paint);
                        painter.sprite("glow", from, size * 0.6, colour, flight);
                        painter.sprite(icon, from, size * 0.42, colour, flight);
                    }
                    _ => {}
                }
            }
        });
    }
    cues.clear();
}

fn fly(
    mut flights: Query<(
        Entity,
        &mut Flight,
        &mut UiTransform,
        AnyOf<(&mut ImageNode, (&mut TextColor, &mut TextShadow))>,
    )>,
    (clock, settings): (Res<AnimationClock>, Res<Settings>),
    mut awake: MessageWriter<StayAwake>,
    mut commands: Commands,
) {
    for (entity, mut flight, mut transform, (image, text)) in &mut flights {
        awake.write_default();
        flight.seconds += clock.delta;
        let progress = flight.seconds / flight.life;
        if progress >= 1.0 {
            commands.entity(entity).try_despawn();
            continue;
        }
        let is_projectile = flight.arc > 0.0;
        let along =
            if is_projectile { progress } else { EaseFunction::CubicOut.sample_clamped(progress) * settings.motion() };
        let place = flight.displacement * along - Vec2::Y * flight.arc * 4.0 * progress * (1.0 - progress);
        let heading = if is_projectile {
            (flight.displacement - Vec2::Y * flight.arc * 4.0 * (1.0 - 2.0 * progress)).to_angle()
        } else {
            0.0
        };
        let scale = 1.0
            + (flight.from_scale - 1.0)
                * (1.0 - EaseFunction::BackOut.sample_clamped(flight.seconds / 0.2))
                * settings.motion();
        *transform = UiTransform {
            translation: Val2::px(place.x, place.y),
            scale: Vec2::splat(scale),
            rotation: Rot2::radians(heading),
        };
        let alpha = if is_projectile { 1.0 } else { 1.0 - EaseFunction::QuarticIn.sample_clamped(progress) };
        image.into_iter().for_each(|mut image| image.color.set_alpha(alpha));
        if let Some((mut colour, mut shadow)) = text {
            colour.0.set_alpha(alpha);
            shadow.color.set_alpha(alpha);
        }
    }
}
