//! The campaign that is being played, and its saved progress.

use super::skirmish::fresh_seed;
use crate::{
    play::{CampaignProgress, Next, ProgressFile},
    rules::{Outcome, Side},
    scenario::{Campaign, Origin},
    window::{
        current_battle::{Begin, Cue, CurrentBattle},
        shared::{Action, DataFolder, Dialog, FrameSystems, Notice, Refresh, Screen},
    },
};
use bevy::prelude::*;

/// Takes up a campaign where it was left.
#[derive(Message)]
pub(crate) struct OpenCampaign(pub Campaign);

#[derive(Resource)]
pub(crate) struct CurrentCampaign {
    pub(super) campaign: Campaign,
    pub(super) progress: CampaignProgress,
    /// The progress as it was when the battle on screen began, since that battle can be played again.
    before_battle: CampaignProgress,
    file: ProgressFile,
}

impl CurrentCampaign {
    /// The sheet of a stack as it will go into the coming battle, or else of the creature of that name.
    pub fn sheet_of(&self, side: Side, name: &str) -> Option<Dialog> {
        let coming = self.progress.battle(&self.campaign).ok();
        let mut fighters = coming.iter().flat_map(|scenario| &scenario.setup.fighters);
        let fighter = fighters.find(|each| each.fighter.side == side && &*each.name() == name);
        if let Some((scenario, fighter)) = coming.as_ref().zip(fighter) {
            return Some(Dialog::Study(scenario.setup.definitions.clone(), fighter.clone().into()));
        }
        let definitions = &self.campaign.library.definitions;
        Some(Dialog::Study(definitions.clone(), definitions.creature_named(name)?.bundle.clone().into()))
    }

    pub fn is_under_way(&self) -> bool {
        self.progress.won > 0
    }
}

/// Opens the built-in campaign.
pub(super) fn open_built_in() -> Action {
    Action::Open(Origin::BuiltIn("campaign.ron".into()))
}

pub(super) fn plugin(app: &mut App) {
    app.add_message::<OpenCampaign>().add_systems(
        Update,
        (open_campaign, advance_campaign.run_if(resource_exists::<CurrentCampaign>)).chain().in_set(FrameSystems::Act),
    );
}

fn open_campaign(
    mut openings: MessageReader<OpenCampaign>,
    (folder, current): (Res<DataFolder>, Option<Res<CurrentBattle>>),
    mut next: ResMut<NextState<Screen>>,
    (mut notices, mut refresh): (MessageWriter<Notice>, MessageWriter<Refresh>),
    mut commands: Commands,
) {
    let Some(OpenCampaign(campaign)) = openings.read().last() else { return };
    let mut file = ProgressFile::new(&folder.0.join("progress"), campaign);
    let saved = file.load(campaign).unwrap_or_else(|error| {
        notices.write(error.into());
        None
    });
    let progress = saved.unwrap_or_else(|| CampaignProgress::new(campaign, fresh_seed()));
    commands.insert_resource(CurrentCampaign {
        campaign: campaign.clone(),
        before_battle: progress.clone(),
        progress,
        file,
    });
    if current.is_some() {
        commands.remove_resource::<CurrentBattle>();
    }
    NextState::set_if_neq(&mut next, Screen::Campaign);
    refresh.write_default();
}

fn advance_campaign(
    (mut actions, mut cues): (MessageReader<Action>, MessageReader<Cue>),
    mut current_campaign: ResMut<CurrentCampaign>,
    (current, screen): (Option<Res<CurrentBattle>>, Res<State<Screen>>),
    (mut begin, mut notices): (MessageWriter<Begin>, MessageWriter<Notice>),
) {
    let CurrentCampaign { campaign, progress, before_battle, file } = &mut *current_campaign;
    let saved = progress.clone();
    for action in actions.read().filter(|_| *screen.get() == Screen::Campaign) {
        match (action, progress.next(campaign)) {
            (Action::NewCampaign, _) => *progress = CampaignProgress::new(campaign, fresh_seed()),
            (&Action::TakeReward(place), Next::Reward(rewards)) => {
                rewards.get(place).into_iter().for_each(|reward| progress.take(reward))
            }
            (Action::Fight, Next::Battle(_)) => match progress.battle(campaign) {
                Ok(scenario) => {
                    *before_battle = progress.clone();
                    begin.write(Begin::New(scenario, progress.seed, Screen::Campaign));
                }
                Err(error) => {
                    notices.write(error.into());
                }
            },
            _ => {}
        }
    }
    // The latest victory counts, and a later defeat does not take it away.
    if cues.read().filter(|cue| matches!(cue, Cue::Settled)).count() > 0
        && let Some(current) = current.filter(|current| current.home == Screen::Campaign && current.has_ended())
        && (current.seen.outcome() == Some(&Outcome::Win(Side::First)) || progress.won == before_battle.won)
    {
        *progress = before_battle.clone();
        progress.conclude(campaign, &current.seen);
    }
    if *progress != saved {
        notices.write_batch(match file.save(progress) {
            Ok(aside) => aside.map(|path| Notice::bad(format!("Your earlier progress is kept as {}", path.display()))),
            Err(error) => Some(error.into()),
        });
    }
}
