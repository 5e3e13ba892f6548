//! The systems of a step, each of which runs one phase of the rules on the components that it needs.

use super::{
    control::{Controls, GivenCommand, TeamAis},
    entities::FighterEntities,
    outside::Renumbered,
    pending::{Aim, Damage, PendingDamage, PendingTarget, StepResults},
    queries::{EffectQueries, StatQueries, TargetQueries, TriggerQueries, TurnQueries, WholeQueries},
    state::BattleResources,
};
use crate::rules::{Aimed, Command, Control, EffectFrame, FighterBundle, Proposal, Scheduled, Setup};
use bevy::prelude::*;

pub(super) fn schedule_next(mut battle: BattleResources, mut fighters: TurnQueries, mut results: ResMut<StepResults>) {
    *results = StepResults { scheduled: Some(battle.with(&mut fighters).schedule()), ..default() };
}

/// Carries out the command of the fighter whose turn it is: a player's if one has been given, or else its AI's.
pub(super) fn take_command(
    mut battle: BattleResources,
    mut fighters: TargetQueries,
    mut results: ResMut<StepResults>,
    controls: Res<Controls>,
    mut given: ResMut<GivenCommand>,
    mut ais: ResMut<TeamAis>,
    mut carried_out: MessageWriter<Command>,
) {
    let Some(Scheduled::Act(actor)) = results.scheduled else { return };
    let mut battle = battle.with(&mut fighters);
    // Another system has just killed or removed someone, so the turn is scheduled anew.
    if battle.has_work() || battle.view().outcome_by_losses().is_some() || !battle.view().is_alive(actor) {
        return;
    }
    // The world may have changed since the command was given.
    let mut choice = given.0.take().and_then(|command| battle.view().check(&command).ok());
    if choice.is_none() && controls.0[actor.side().index()] == Control::Computer {
        choice = Some(ais.0.decide(battle.view(), actor, battle.dice.seed));
    }
    let Some(choice) = choice else {
        results.is_waiting = true;
        return;
    };
    carried_out.write(battle.view().command(actor, choice));
    battle.act(actor, choice, &mut results.running);
}

/// Finds the next effect to land, and shows it.
pub(super) fn aim_effect(
    mut battle: BattleResources,
    mut fighters: TargetQueries,
    mut results: ResMut<StepResults>,
    mut pending: ResMut<PendingTarget>,
) {
    let results = &mut *results;
    if matches!(results.scheduled, Some(Scheduled::Work | Scheduled::Act(_))) {
        let mut battle = battle.with(&mut fighters);
        results.aimed = battle.aim(&mut results.running).map(|aimed| match aimed {
            Aimed::Effect(effect) => Aimed::Effect(*effect),
            Aimed::WaitingDamage => Aimed::WaitingDamage,
        });
        // A step lands one effect.
        battle.put_off(&mut results.running, battle.pending_work());
    }
    pending.0 = results.aimed.and_then(|aimed| {
        let Aimed::Effect(effect) = aimed else { return None };
        let setup = &battle.state.setup;
        aim_of(&results.running, effect.is_strike(), setup, &battle.entities)
    });
    results.was_shown = pending.0.is_some();
}

/// `None` if the target has no entity any more.
fn aim_of(frame: &EffectFrame, is_strike: bool, setup: &Setup, entities: &FighterEntities) -> Option<Aim> {
    Some(Aim {
        target: entities.entity(frame.scope.target)?,
        user: entities.entity(frame.scope.user),
        cause: frame.cause.name(&setup.definitions),
        is_strike,
    })
}

pub(super) fn propose_damage(
    mut battle: BattleResources,
    mut fighters: StatQueries,
    mut results: ResMut<StepResults>,
    mut target: ResMut<PendingTarget>,
    mut damage: ResMut<PendingDamage>,
) {
    let aim = target.0.take();
    let results = &mut *results;
    let Some(aimed) = results.aimed.take() else { return };
    if let Aimed::Effect(effect) = aimed
        && results.was_shown
    {
        let Some(slot) = aim.and_then(|aim| battle.entities.slot(aim.target)) else {
            return battle.with(&mut fighters).cancel(&effect, &mut results.running);
        };
        results.running.scope.target = slot;
    }
    results.proposal = battle.with(&mut fighters).propose(aimed, &mut results.running);
    if let Some(Proposal::Damage(proposed)) = &results.proposal {
        let aim = aim_of(&results.running, proposed.strike.is_some(), &battle.state.setup, &battle.entities);
        let is_critical = proposed.strike.is_some_and(|strike| strike.is_critical);
        damage.0 = aim.map(|aim| Damage { amount: proposed.amount, aim, is_critical });
    }
}

pub(super) fn apply_effect(
    mut battle: BattleResources,
    mut fighters: EffectQueries,
    mut results: ResMut<StepResults>,
    mut pending: ResMut<PendingDamage>,
) {
    let damage = pending.0.take();
    let Some(mut proposal) = results.proposal.take() else { return };
    let mut battle = battle.with(&mut fighters);
    let target = results.running.scope.target;
    let is_despawned =
        battle.fighters.entities.entity(target).is_some_and(|entity| !battle.fighters.queries.health.contains(entity));
    if is_despawned {
        battle.withdraw(target);
    } else {
        // Another system may have changed it since the step began.
        battle.follow_health(target);
    }
    if let Proposal::Damage(proposed) = &mut proposal {
        match damage.filter(|_| battle.view().is_alive(target)) {
            Some(damage) => proposed.adjust_to(damage.amount),
            None => return battle.note_damage(&mut results.running, 0),
        }
    }
    results.applied = battle.apply(proposal, &mut results.running);
}

pub(super) fn queue_reactions(
    mut battle: BattleResources,
    mut fighters: TriggerQueries,
    mut results: ResMut<StepResults>,
) {
    if let Some(damage) = results.applied.take() {
        results.fatal = battle.with(&mut fighters).react(damage);
    }
}

/// Declares one death, and despawns the dead. What it last was is kept, since its triggers have yet to fire.
pub(super) fn declare_death(
    mut battle: BattleResources,
    mut fighters: WholeQueries,
    mut results: ResMut<StepResults>,
    mut commands: Commands,
) {
    let mut battle = battle.with(&mut fighters);
    let Some(slot) = battle.death(results.fatal.take()) else { return };
    let mut last_state = FighterBundle::copy_of(&battle.fighters, slot);
    // The dead stay dead, whatever another system has done since the damage.
    last_state.health.hurt(i64::MAX);
    if let Some(entity) = battle.fighters.entities.unlink(slot, last_state) {
        commands.entity(entity).try_despawn();
    }
}

/// Gives the summoned and the revived their entities, and the renumbered their ids.
pub(super) fn spawn_arrivals(
    mut entities: ResMut<FighterEntities>,
    mut renumbered: ResMut<Renumbered>,
    mut commands: Commands,
) {
    entities.spawn_arrivals(|bundle| commands.spawn(bundle).id());
    for (entity, fighter) in renumbered.0.drain(..) {
        commands.entity(entity).try_insert(fighter);
    }
}
