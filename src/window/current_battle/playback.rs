//! The timing of the animation: events are cued one after another.

use super::{CurrentBattle, state::Phase};
use crate::{
    rules::{Ability, Definitions, Event, FighterId, Fixed, Look, Name},
    window::shared::{FrameSystems, Refresh, Settings, StayAwake},
};
use bevy::prelude::*;

/// What the screen should now show.
#[derive(Message, Clone)]
pub(crate) enum Cue {
    /// A battle is about to start.
    Begin,
    /// The battle has gone to another moment without animation.
    Jump,
    /// A strike is on its way.
    Windup {
        attacker: FighterId,
        target: FighterId,
        is_ranged: bool,
        look: Option<Look>,
    },
    Event(Event),
    /// The animation has caught up with the battle.
    Settled,
}

/// A fighter that has wound up, and those that it has struck since.
struct Swing {
    attacker: FighterId,
    struck: Vec<FighterId>,
}

/// The animation's clock.
#[derive(Resource, Default)]
pub(crate) struct AnimationClock {
    /// How far it has moved in this frame, in seconds at normal speed.
    pub delta: f32,
    wait: f32,
    swing: Option<Swing>,
    /// The ability or status that is at work.
    cause: Option<Name>,
}

impl AnimationClock {
    /// How long a strike takes to arrive.
    pub const WINDUP: f32 = 0.28;
}

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Cue>()
        .init_resource::<AnimationClock>()
        .add_systems(Update, cue_events.in_set(FrameSystems::Cue).run_if(resource_exists::<CurrentBattle>));
}

/// How long an event holds the screen.
fn duration(event: &Event) -> f32 {
    match event {
        Event::Turn { .. }
        | Event::Resumed { .. }
        | Event::Declared { .. }
        | Event::TeamChanged { .. }
        | Event::Ended { .. }
        | Event::Resized { .. }
        | Event::Triggered { .. } => 0.0,
        Event::Joined { by: None, .. } | Event::Changed { by: Fixed::ZERO, .. } => 0.0,
        Event::Used { ability, .. } => {
            if &**ability == Ability::ATTACK_NAME {
                0.1
            } else {
                0.4
            }
        }
        Event::Round { round: 1 } | Event::End { .. } => 0.7,
        Event::Strike { .. }
        | Event::Evaded { .. }
        | Event::Missed { .. }
        | Event::Immune { .. }
        | Event::Skipped { .. }
        | Event::Died { .. }
        | Event::Moved { .. }
        | Event::Swapped { .. }
        | Event::Revived { .. }
        | Event::Joined { .. } => 0.45,
        Event::Waited { .. }
        | Event::Rolled { .. }
        | Event::Redirected { .. }
        | Event::Cancelled { .. }
        | Event::Forfeited { .. }
        | Event::ExtraTurn { .. }
        | Event::Delayed { .. }
        | Event::Hurt { .. }
        | Event::Healed { .. }
        | Event::Passed { .. }
        | Event::Round { .. }
        | Event::Left { .. } => 0.3,
        Event::Shielded { .. } | Event::Applied { .. } | Event::Resisted { .. } | Event::Changed { .. } => 0.16,
    }
}

fn strike(event: &Event) -> Option<(FighterId, FighterId)> {
    match event {
        Event::Strike { attacker, harm, .. } => Some((*attacker, harm.target)),
        Event::Evaded { attacker, target }
        | Event::Missed { attacker, target, .. }
        | Event::Immune { attacker, target, .. } => Some((*attacker, *target)),
        _ => None,
    }
}

impl AnimationClock {
    /// Whether a strike belongs to the swing that has been shown, as those of an area attack do.
    fn is_in_swing(&self, (attacker, target): (FighterId, FighterId)) -> bool {
        self.swing.as_ref().is_some_and(|swing| swing.attacker == attacker && !swing.struck.contains(&target))
    }

    /// Starts a swing, if the event is a strike that needs one.
    fn wind_up(&mut self, event: &Event, definitions: &Definitions) -> Option<Cue> {
        let (attacker, target) = strike(event).filter(|&strike| !self.is_in_swing(strike))?;
        let ability = definitions.abilities.iter().find(|ability| Some(&ability.name) == self.cause.as_ref());
        let is_ranged = ability.is_some_and(|ability| ability.is_ranged(definitions));
        self.wait += Self::WINDUP;
        self.swing = Some(Swing { attacker, struck: Vec::new() });
        Some(Cue::Windup { attacker, target, is_ranged, look: ability.and_then(|ability| ability.look) })
    }

    /// Notes an event that is being shown, and holds the screen for it.
    fn show(&mut self, event: &Event, next: Option<&Event>) {
        match event {
            Event::Used { ability: cause, .. } | Event::Triggered { status: cause, .. } => {
                self.cause = Some(cause.clone())
            }
            Event::Turn { .. } | Event::Resumed { .. } => self.swing = None,
            _ => {}
        }
        if let Some((_, target)) = strike(event)
            && let Some(swing) = &mut self.swing
        {
            swing.struck.push(target);
        }
        let swing_goes_on = next.and_then(strike).is_some_and(|next| self.is_in_swing(next));
        self.wait += if swing_goes_on { 0.07 } else { duration(event) };
    }
}

fn cue_events(
    (mut current, mut clock): (ResMut<CurrentBattle>, ResMut<AnimationClock>),
    (time, settings): (Res<Time>, Res<Settings>),
    mut cues: MessageWriter<Cue>,
    (mut refresh, mut awake): (MessageWriter<Refresh>, MessageWriter<StayAwake>),
) {
    // A crowd is played faster, or its battle would take all day.
    let crowd = (current.latest.snapshot.fighters().len() as f32 / 16.0).max(1.0);
    clock.delta = time.delta_secs().min(0.1) * f32::from(settings.speed()) * crowd;
    if current.phase != Phase::Animating {
        clock.wait = 0.0;
        clock.swing = None;
        return;
    }
    clock.wait -= clock.delta;
    while clock.wait <= 0.0
        && let Some(event) = current.history.next_event_to_show().cloned()
    {
        // A skipped turn has no command for a pause to hold back.
        if matches!(event, Event::Skipped { .. }) && current.is_paused() && !current.pace.take_step() {
            clock.wait = 0.0;
            return;
        }
        if let Some(windup) = clock.wind_up(&event, &current.scenario.setup.definitions) {
            cues.write(windup);
            continue;
        }
        current.history.events_shown += 1;
        if let Event::Turn { fighter } | Event::Resumed { fighter } = event {
            current.acting = Some(fighter);
            refresh.write_default();
        }
        clock.show(&event, current.history.next_event_to_show());
        cues.write(Cue::Event(event));
    }
    awake.write_default();
    if clock.wait <= 0.0 {
        clock.wait = 0.0;
        if current.catch_up() {
            cues.write(Cue::Settled);
            refresh.write_default();
        }
    }
}
