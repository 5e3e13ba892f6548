//! What other threads work out about the battle: the odds, the foes' intents, and how it all went.

use super::{Bout, Cue};
use crate::{
    balance::{Batch, Chronicle, Rate, Watch, assumed_ais},
    game::{
        GameSystems, Refresh,
        job::{self, Job},
        settings::Settings,
    },
    rules::{FighterId, Name},
    sim::Snapshot,
};
use bevy::prelude::*;
use std::sync::Arc;

/// The most foes whose intents are worked out.
const INTENTS: usize = 24;

/// What a foe would do if nothing changed.
pub(in crate::game) struct Intent {
    pub foe: FighterId,
    pub ability: Name,
    pub victims: Vec<FighterId>,
}

#[derive(Resource, Default)]
pub(in crate::game) struct Insight {
    /// Each side's chance of winning.
    pub odds: Option<[Rate; 2]>,
    pub intents: Vec<Intent>,
    /// The moment that the odds are being worked out for, and whether a first estimate is still awaited.
    reckoning: Option<(Arc<Snapshot>, bool, Job<[Rate; 2]>)>,
    /// The moment that the intents are of.
    watched: Option<Arc<Snapshot>>,
    watching: Option<Job<Vec<Intent>>>,
}

/// How a finished battle went.
#[derive(Resource, Default)]
pub(in crate::game) struct Review {
    pub chronicle: Option<Chronicle>,
    writing: Option<Job<Chronicle>>,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Insight>()
        .init_resource::<Review>()
        .add_systems(
            Update,
            (forget, reckon_odds, watch_foes, write_review)
                .chain()
                .in_set(GameSystems::Follow)
                .run_if(resource_exists::<Bout>),
        )
        .add_systems(
            OnExit(crate::game::Screen::Battle),
            |mut insight: ResMut<Insight>, mut review: ResMut<Review>| (*insight, *review) = default(),
        );
}

fn forget(mut cues: MessageReader<Cue>, mut insight: ResMut<Insight>, mut review: ResMut<Review>) {
    for cue in cues.read() {
        match cue {
            Cue::Begin => (*insight, *review) = default(),
            Cue::Jump => insight.reckoning = None,
            _ => {}
        }
    }
}

fn reckon_odds(bout: Res<Bout>, settings: Res<Settings>, mut insight: ResMut<Insight>) {
    let Insight { odds, reckoning, .. } = &mut *insight;
    if let Some((_, is_awaited, job)) = reckoning
        && let Some(estimate) = job.poll()
    {
        (*odds, *is_awaited) = (Some(estimate), false);
    }
    // In a huge battle an estimate outlasts a turn, and cancelling each one would never give any.
    let is_stale = reckoning
        .as_ref()
        .is_none_or(|(moment, is_awaited, _)| !Arc::ptr_eq(moment, &bout.seen) && (!is_awaited || bout.has_ended()));
    if is_stale && !settings.hide_odds {
        let moment = bout.seen.clone();
        let job = Job::batches(move |watch, send| {
            let first = (2_000 / moment.fighters().len().max(1) as u64).clamp(4, 150);
            for runs in [first, 8 * first] {
                if let Ok(rates) = Batch::of(runs).odds(&moment, assumed_ais(&moment.setup), watch) {
                    send(rates);
                }
            }
        });
        *reckoning = Some((bout.seen.clone(), true, job));
    }
}

fn watch_foes(
    bout: Res<Bout>,
    settings: Res<Settings>,
    mut insight: ResMut<Insight>,
    mut refresh: MessageWriter<Refresh>,
) {
    let wanted = (bout.awaits_player() && !settings.hide_intents).then(|| bout.seen.clone());
    if wanted.as_ref().map(Arc::as_ptr) != insight.watched.as_ref().map(Arc::as_ptr) {
        (insight.intents, insight.watched) = (Vec::new(), wanted.clone());
        insight.watching = wanted.map(|moment| Job::once(move |watch| intents(&moment, watch)));
        refresh.write_default();
    }
    if let Some(intents) = job::finish(&mut insight.watching) {
        insight.intents = intents;
        refresh.write_default();
    }
}

fn intents(moment: &Snapshot, watch: &Watch) -> Vec<Intent> {
    let battle = moment.view();
    let foes = battle.scheduler.chooser().map(|actor| actor.side().other());
    let foes =
        foes.into_iter().flat_map(|side| battle.lineup.living(side)).take(INTENTS).take_while(|_| !watch.is_stopped());
    foes.filter_map(|slot| {
        moment.intent(slot).map(|(ability, victims)| Intent { foe: battle.id(slot), ability, victims })
    })
    .collect()
}

fn write_review(bout: Res<Bout>, mut review: ResMut<Review>, mut refresh: MessageWriter<Refresh>) {
    if !bout.is_complete {
        *review = default();
    } else if review.chronicle.is_none() && review.writing.is_none() {
        let (start, commands) = (Snapshot::new(bout.scenario.setup.clone(), bout.seed), bout.commands.clone());
        let record = bout.record.as_ref().map(|record| record.events.clone());
        review.writing = Some(Job::batches(move |watch, send| match record {
            Some(events) => Chronicle::read(start.setup, &events, watch, send),
            None => Chronicle::write(start, &commands, watch, send),
        }));
    } else if let Some(chronicle) = review.writing.as_ref().and_then(Job::poll) {
        review.chronicle = Some(chronicle);
        refresh.write_default();
    }
}
