//! What other threads work out about the battle: the odds, the foes' intents, and how it all went.

use super::{Cue, CurrentBattle};
use crate::{
    balance::{Batch, BattleReview, Rate, Watch, assumed_ais},
    rules::{FighterId, Name},
    sim::Snapshot,
    window::shared::{
        FrameSystems, Refresh, Settings,
        job::{self, Job},
    },
};
use bevy::prelude::*;
use std::sync::Arc;

/// The most foes whose intents are worked out.
const INTENTS: usize = 24;

/// What a foe would do if nothing changed.
pub(crate) struct Intent {
    pub foe: FighterId,
    pub ability: Name,
    pub victims: Vec<FighterId>,
}

#[derive(Resource, Default)]
pub(crate) struct Predictions {
    /// Each side's chance of winning.
    pub odds: Option<[Rate; 2]>,
    pub intents: Vec<Intent>,
    /// The moment that the odds are being worked out for, and whether a first estimate is still awaited.
    estimating: Option<(Arc<Snapshot>, bool, Job<[Rate; 2]>)>,
    /// The moment that the intents are of.
    watched: Option<Arc<Snapshot>>,
    watching: Option<Job<Vec<Intent>>>,
}

/// How a finished battle went.
#[derive(Resource, Default)]
pub(crate) struct Review {
    pub battle_review: Option<BattleReview>,
    writing: Option<Job<BattleReview>>,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Predictions>()
        .init_resource::<Review>()
        .add_systems(
            Update,
            (forget, estimate_odds, predict_intents, write_review)
                .chain()
                .in_set(FrameSystems::Follow)
                .run_if(resource_exists::<CurrentBattle>),
        )
        .add_systems(
            OnExit(crate::window::shared::Screen::Battle),
            |mut predictions: ResMut<Predictions>, mut review: ResMut<Review>| {
                *predictions = default();
                *review = default();
            },
        );
}

fn forget(mut cues: MessageReader<Cue>, mut predictions: ResMut<Predictions>, mut review: ResMut<Review>) {
    for cue in cues.read() {
        match cue {
            Cue::Begin => {
                *predictions = default();
                *review = default();
            }
            Cue::Jump => predictions.estimating = None,
            _ => {}
        }
    }
}

fn estimate_odds(current: Res<CurrentBattle>, settings: Res<Settings>, mut predictions: ResMut<Predictions>) {
    let Predictions { odds, estimating, .. } = &mut *predictions;
    if let Some((_, is_awaited, job)) = estimating
        && let Some(estimate) = job.poll()
    {
        *odds = Some(estimate);
        *is_awaited = false;
    }
    // In a huge battle an estimate outlasts a turn, and cancelling each one would never give any.
    let is_stale = estimating.as_ref().is_none_or(|(moment, is_awaited, _)| {
        !Arc::ptr_eq(moment, &current.seen) && (!is_awaited || current.has_ended())
    });
    if is_stale && !settings.hide_odds {
        let moment = current.seen.clone();
        let job = Job::batches(move |watch, send| {
            let is_slow = moment.setup.searching_ai().is_some();
            let first = (if is_slow { 400 } else { 2_000 } / moment.fighters().len().max(1) as u64).clamp(4, 150);
            for runs in [first, 8 * first] {
                if let Ok(rates) = Batch::of(runs).odds(&moment, assumed_ais(&moment.setup), watch) {
                    send(rates);
                }
            }
        });
        *estimating = Some((current.seen.clone(), true, job));
    }
}

fn predict_intents(
    current: Res<CurrentBattle>,
    settings: Res<Settings>,
    mut predictions: ResMut<Predictions>,
    mut refresh: MessageWriter<Refresh>,
) {
    let wanted = (current.awaits_player() && !settings.hide_intents).then(|| current.seen.clone());
    if wanted.as_ref().map(Arc::as_ptr) != predictions.watched.as_ref().map(Arc::as_ptr) {
        predictions.intents = Vec::new();
        predictions.watched = wanted.clone();
        predictions.watching = wanted.map(|moment| Job::once(move |watch| intents(&moment, watch)));
        refresh.write_default();
    }
    if let Some(intents) = job::finish(&mut predictions.watching) {
        predictions.intents = intents;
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

fn write_review(current: Res<CurrentBattle>, mut review: ResMut<Review>, mut refresh: MessageWriter<Refresh>) {
    if !current.is_reviewing() {
        *review = default();
    } else if review.battle_review.is_none() && review.writing.is_none() {
        let start = Snapshot::new(current.scenario.setup.clone(), current.seed);
        let commands = current.history.commands.clone();
        let record = current.record.as_ref().map(|record| record.events.clone());
        review.writing = Some(Job::batches(move |watch, send| match record {
            Some(events) => BattleReview::read(start.setup, &events, watch, send),
            None => BattleReview::write(start, &commands, watch, send),
        }));
    } else if let Some(battle_review) = review.writing.as_ref().and_then(Job::poll) {
        review.battle_review = Some(battle_review);
        refresh.write_default();
    }
}
