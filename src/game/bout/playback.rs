//! The timing of the animation: events are cued one after another.

use super::Bout;
use crate::{
    battle::Progress,
    game::{GameSystems, Refresh, StayAwake, settings::Settings},
    rules::{Ability, Event, FighterId, Fixed, Name},
};
use bevy::prelude::*;

/// What the screen should now show.
#[derive(Message, Clone)]
pub(in crate::game) enum Cue {
    /// A battle is about to start.
    Begin,
    /// The battle has gone to another moment without animation.
    Jump,
    /// A strike is on its way.
    Windup {
        attacker: FighterId,
        target: FighterId,
        is_ranged: bool,
    },
    Event(Event),
    /// The animation has caught up with the battle.
    Settled,
}

/// The animation's clock.
#[derive(Resource, Default)]
pub(in crate::game) struct Tempo {
    /// How far it has moved in this frame, in seconds at normal speed.
    pub delta: f32,
    wait: f32,
    /// Who has wound up, and whom it has struck since.
    swing: Option<(FighterId, Vec<FighterId>)>,
    /// The ability or status that is at work.
    cause: Option<Name>,
}

impl Tempo {
    /// How long a strike takes to arrive.
    pub const WINDUP: f32 = 0.28;
}

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Cue>()
        .init_resource::<Tempo>()
        .add_systems(Update, cue_events.in_set(GameSystems::Cue).run_if(resource_exists::<Bout>));
}

/// How long an event holds the screen.
fn beat(event: &Event) -> f32 {
    match event {
        Event::Turn { .. } | Event::Ended { .. } | Event::Resized { .. } | Event::Triggered { .. } => 0.0,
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
        | Event::Immune { .. }
        | Event::Skipped { .. }
        | Event::Died { .. }
        | Event::Joined { .. } => 0.45,
        Event::Hurt { .. } | Event::Healed { .. } | Event::Passed { .. } | Event::Round { .. } | Event::Left { .. } => {
            0.3
        }
        Event::Shielded { .. } | Event::Applied { .. } | Event::Resisted { .. } | Event::Changed { .. } => 0.16,
    }
}

fn strike(event: &Event) -> Option<(FighterId, FighterId)> {
    match event {
        Event::Strike { attacker, harm, .. } => Some((*attacker, harm.target)),
        Event::Evaded { attacker, target } | Event::Immune { attacker, target, .. } => Some((*attacker, *target)),
        _ => None,
    }
}

impl Tempo {
    /// Whether a strike belongs to the swing that has been shown, as those of an area attack do.
    fn is_in_swing(&self, (attacker, target): (FighterId, FighterId)) -> bool {
        self.swing.as_ref().is_some_and(|swing| swing.0 == attacker && !swing.1.contains(&target))
    }
}

fn cue_events(
    (mut bout, mut tempo): (ResMut<Bout>, ResMut<Tempo>),
    (time, settings): (Res<Time>, Res<Settings>),
    mut cues: MessageWriter<Cue>,
    (mut refresh, mut awake): (MessageWriter<Refresh>, MessageWriter<StayAwake>),
) {
    // A crowd is played faster, or its battle would take all day.
    let crowd = (bout.now.fighters().len() as f32 / 16.0).max(1.0);
    tempo.delta = time.delta_secs().min(0.1) * f32::from(settings.speed()) * crowd;
    if bout.is_settled || bout.rush.is_some() {
        (tempo.wait, tempo.swing) = (0.0, None);
        return;
    }
    tempo.wait -= tempo.delta;
    while tempo.wait <= 0.0
        && let Some(event) = bout.events.get(bout.shown).cloned()
    {
        if matches!(event, Event::Skipped { .. }) && bout.is_paused && !std::mem::take(&mut bout.may_step) {
            tempo.wait = 0.0;
            return;
        }
        if let Some((attacker, target)) = strike(&event).filter(|&strike| !tempo.is_in_swing(strike)) {
            let definitions = &bout.scenario.setup.definitions;
            let ability = definitions.abilities.iter().find(|ability| Some(&ability.name) == tempo.cause.as_ref());
            let is_ranged = ability.is_some_and(|ability| ability.is_ranged(definitions));
            cues.write(Cue::Windup { attacker, target, is_ranged });
            (tempo.wait, tempo.swing) = (tempo.wait + Tempo::WINDUP, Some((attacker, Vec::new())));
            continue;
        }
        match &event {
            Event::Used { ability: cause, .. } | Event::Triggered { status: cause, .. } => {
                tempo.cause = Some(cause.clone())
            }
            Event::Turn { .. } => tempo.swing = None,
            _ => {}
        }
        if let Some(((_, target), swing)) = strike(&event).zip(tempo.swing.as_mut()) {
            swing.1.push(target);
        }
        bout.shown += 1;
        let goes_on = bout.events.get(bout.shown).and_then(strike).is_some_and(|next| tempo.is_in_swing(next));
        tempo.wait += if goes_on { 0.07 } else { beat(&event) };
        cues.write(Cue::Event(event));
    }
    awake.write_default();
    if tempo.wait <= 0.0 {
        tempo.wait = 0.0;
        if bout.progress != Progress::Running {
            (bout.is_settled, bout.seen) = (true, bout.now.clone());
            if bout.progress == Progress::Over {
                let at = bout.at;
                bout.commands.truncate(at);
                (bout.is_complete, bout.is_resolving) = (true, false);
            }
            cues.write(Cue::Settled);
            refresh.write_default();
        }
    }
}
