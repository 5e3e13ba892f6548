//! The ability and target that the player has picked, and what they would do.

use super::{Cue, CurrentBattle};
use crate::{
    rules::{AbilityId, Command, FighterId, Illegal, Instruction, Name, Question, Slot},
    sim::{Preview, Snapshot},
    window::shared::{
        Action, Focus, FrameSystems, Notice, Refresh, Request,
        job::{self, Job},
        towards,
    },
};
use bevy::prelude::*;
use std::collections::HashMap;

/// One of the acting fighter's abilities, or the filling of a gap in the line.
pub(crate) struct Offer {
    /// `None` for a gap.
    pub ability: Option<AbilityId>,
    pub name: Name,
    pub usable: Result<(), Illegal>,
    /// Those who can be picked for it, weakest first. Empty if it picks its own.
    pub targets: Vec<FighterId>,
}

#[derive(Resource, Default)]
pub(crate) struct Selection {
    /// The fighter whose command is awaited from a player.
    actor: Option<FighterId>,
    /// The basic attack first, and the last resorts last. Empty unless a player's command is awaited.
    pub offers: Vec<Offer>,
    pub chosen: usize,
    pub target: Option<FighterId>,
    /// The fighter under the mouse.
    pub pointed: Option<FighterId>,
    /// The ability under the mouse.
    pub studied: Option<usize>,
    pub preview: Option<Preview>,
    /// The command that the preview is of, or is being made for.
    previewed: Option<Command>,
    previewing: Option<Job<Option<Preview>>>,
}

/// Where each fighter is on screen, which arrow keys go by. Whatever draws the fighters fills it in.
#[derive(Resource, Default)]
pub(crate) struct Positions(pub HashMap<FighterId, Vec2>);

pub(super) fn plugin(app: &mut App) {
    // Each has its own condition: a battle can begin between the two, and a shared one is only asked once a frame.
    let act = handle_aim_actions.in_set(FrameSystems::Act);
    let follow = (make_offers, follow_pointer, follow_preview).chain().in_set(FrameSystems::Follow);
    app.init_resource::<Selection>()
        .init_resource::<Positions>()
        .add_systems(Update, act.run_if(resource_exists::<CurrentBattle>))
        .add_systems(Update, follow.run_if(resource_exists::<CurrentBattle>));
}

impl Selection {
    pub fn offer(&self) -> Option<&Offer> {
        self.offers.get(self.chosen).filter(|offer| offer.usable.is_ok())
    }

    fn command(&self) -> Option<Command> {
        let (actor, instruction) = match self.offer() {
            Some(Offer { ability: None, .. }) => (self.target, Instruction::ComeOn),
            Some(offer) => (self.actor, Instruction::Use(offer.name.clone(), self.target)),
            None => (self.actor, Instruction::Pass),
        };
        Some(Command { actor: actor?, instruction })
    }

    /// Selects an ability, keeping the target if it can.
    fn choose(&mut self, place: usize) {
        if let Some(offer) = self.offers.get(place).filter(|offer| offer.usable.is_ok()) {
            self.target =
                self.target.filter(|target| offer.targets.contains(target)).or(offer.targets.first().copied());
            self.chosen = place;
        }
    }

    /// Why the selected ability cannot be aimed at a fighter of the kind that it is for.
    pub fn refusal(&self, seen: &Snapshot, fighter: FighterId) -> Option<Illegal> {
        let battle = seen.view();
        let aimable = battle.aimable(battle.scheduler.chooser()?, self.offer()?.ability?, battle.slot_of(fighter)?);
        aimable.err().filter(|why| *why != Illegal::WrongTarget)
    }

    /// Whether a click on a fighter would use the selected ability.
    pub fn takes(&self, fighter: FighterId) -> bool {
        let is_touched = || self.preview.as_ref().is_some_and(|preview| preview.contains_key(&fighter));
        self.offer().is_some_and(|offer| offer.targets.contains(&fighter) || offer.targets.is_empty() && is_touched())
    }
}

fn make_offers(
    current: Res<CurrentBattle>,
    mut cues: MessageReader<Cue>,
    mut aim: ResMut<Selection>,
    mut refresh: MessageWriter<Refresh>,
) {
    let is_new_turn = cues.read().filter(|cue| matches!(cue, Cue::Begin | Cue::Jump | Cue::Settled)).count() > 0;
    if !is_new_turn && current.awaits_player() != aim.offers.is_empty() {
        return;
    }
    let offers = current
        .seen
        .sim
        .scheduler
        .chooser()
        .filter(|_| current.awaits_player())
        .map(|asked| offers(&current.seen, asked));
    let actor = current.seen.chooser().filter(|_| current.awaits_player());
    *aim = Selection { actor, offers: offers.unwrap_or_default(), ..default() };
    let first = aim.offers.iter().position(|offer| offer.usable.is_ok());
    aim.choose(first.unwrap_or(0));
    refresh.write_default();
}

fn offers(seen: &Snapshot, asked: Slot) -> Vec<Offer> {
    let battle = seen.view();
    let commands = seen.commands();
    if battle.scheduler.asks(Question::Replacement) {
        let targets = commands.iter().map(|command| command.actor).collect();
        return vec![Offer { ability: None, name: "Send in".into(), usable: Ok(()), targets }];
    }
    let offer = |id: AbilityId| {
        let name = battle.definitions()[id].name.clone();
        let aims = commands.iter().filter_map(|command| match &command.instruction {
            Instruction::Use(ability, target) if *ability == name => Some(*target),
            _ => None,
        });
        let aims: Vec<_> = aims.collect();
        let usable = battle.usable(asked, id).and(if aims.is_empty() { Err(Illegal::Bound) } else { Ok(()) });
        Offer { ability: Some(id), name, usable, targets: aims.into_iter().flatten().collect() }
    };
    let abilities = &battle.fighter(asked).abilities;
    let mut known: Vec<_> = abilities.all().collect();
    known.sort_by_key(|&id| (id != abilities.basic.id, battle.definitions()[id].is_last_resort));
    known.into_iter().map(offer).collect()
}

fn follow_pointer(focus: Res<Focus>, mut aim: ResMut<Selection>, mut refresh: MessageWriter<Refresh>) {
    let (pointed, studied) = match focus.0 {
        Some(Action::Point(fighter)) => (Some(fighter), None),
        Some(Action::Choose(place)) => (None, Some(place)),
        _ => (None, None),
    };
    if (pointed, studied) != (aim.pointed, aim.studied) {
        aim.pointed = pointed;
        aim.studied = studied;
        aim.target =
            pointed.filter(|fighter| aim.offer().is_some_and(|offer| offer.targets.contains(fighter))).or(aim.target);
        refresh.write_default();
    }
}

fn follow_preview(current: Res<CurrentBattle>, mut aim: ResMut<Selection>, mut refresh: MessageWriter<Refresh>) {
    if aim.command() != aim.previewed {
        let command = aim.command();
        let seen = current.seen.clone();
        aim.preview = None;
        aim.previewed = command.clone();
        aim.previewing = command.map(|command| Job::once(move |_| seen.preview(&command).ok()));
    }
    if let Some(preview) = job::finish(&mut aim.bypass_change_detection().previewing) {
        aim.preview = preview;
        refresh.write_default();
    }
}

fn handle_aim_actions(
    mut actions: MessageReader<Action>,
    mut current: ResMut<CurrentBattle>,
    mut aim: ResMut<Selection>,
    positions: Res<Positions>,
    (mut requests, mut notices): (MessageWriter<Request>, MessageWriter<Notice>),
) {
    for action in actions.read() {
        let is_used = match *action {
            Action::Confirm => true,
            Action::Choose(place) if place == aim.chosen => aim.offer().is_some_and(|offer| offer.targets.is_empty()),
            Action::Point(fighter) if aim.takes(fighter) => {
                aim.target = aim.target.map(|_| fighter);
                true
            }
            _ => false,
        };
        match *action {
            _ if is_used => {
                if let Some(command) = aim.command().filter(|_| current.awaits_player()) {
                    current.order(command);
                }
            }
            Action::Choose(place) => aim.choose(place),
            Action::NextAbility => {
                let mut places = (1..=aim.offers.len()).map(|step| (aim.chosen + step) % aim.offers.len());
                let next = places.find(|&place| aim.offers[place].usable.is_ok());
                aim.choose(next.unwrap_or(0));
            }
            Action::MoveTarget(step) => {
                aim.target = aim
                    .offer()
                    .zip(aim.target)
                    .map(|(offer, target)| next_target(&offer.targets, target, step, &positions))
            }
            Action::Point(fighter) if let Some(why) = aim.refusal(&current.seen, fighter) => {
                notices.write(Notice::bad(format!("Out of reach: {why}.")));
            }
            // A stray click while a turn is being shown opens nothing.
            Action::Point(fighter) if current.awaits_player() || current.is_paused() || current.has_ended() => {
                requests.write(Request(Action::Inspect(fighter)));
            }
            _ => {}
        }
    }
}

/// The target that lies in a direction, or else the next in the list, so that each arrow always does something.
fn next_target(targets: &[FighterId], from: FighterId, step: IVec2, positions: &Positions) -> FighterId {
    let position = |fighter| positions.0.get(&fighter).copied().unwrap_or_default();
    let places = targets.iter().map(|&target| (target, position(target)));
    let place = targets.iter().position(|&target| target == from).unwrap_or(0) as i32;
    let listed = targets[(place + step.element_sum()).rem_euclid(targets.len() as i32) as usize];
    towards(position(from), step.as_vec2(), places).unwrap_or(listed)
}
