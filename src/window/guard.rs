//! Asking before something is lost.

use super::{
    screens::{CurrentCampaign, Draft},
    shared::{Action, Dialog, Refresh, Request, Screen},
    workbench::Workbench,
};
use bevy::prelude::*;

/// Lets requests through as actions, unless they would lose something that the player has not given up.
pub(super) fn guard(
    mut requests: MessageReader<Request>,
    (workbench, current_campaign): (Res<Workbench>, Option<Res<CurrentCampaign>>),
    (screen, draft): (Res<State<Screen>>, Option<Res<Draft>>),
    mut dialog: ResMut<Dialog>,
    (mut actions, mut refresh): (MessageWriter<Action>, MessageWriter<Refresh>),
) {
    let skirmish = draft.as_ref().map(|draft| &draft.skirmish).filter(|_| *screen.get() == Screen::Skirmish);
    let shown_campaign = current_campaign.as_ref().filter(|_| *screen.get() == Screen::Campaign);
    for Request(action) in requests.read() {
        refresh.write_default();
        *dialog = match action.clone() {
            Action::Menu => Dialog::Menu,
            Action::Help => Dialog::Help,
            Action::Inspect(fighter) | Action::Explain(fighter, _) => Dialog::Inspect(fighter),
            Action::Study(side, name) if let Some(campaign) = shown_campaign => {
                campaign.sheet_of(side, &name).unwrap_or_default()
            }
            Action::Fight if let Some(skirmish) = skirmish.filter(|skirmish| skirmish.has_gold_to_spare()) => {
                Dialog::Ask(format!("You have {} gold unspent.", skirmish.gold()), "Fight anyway", Action::Fight)
            }
            Action::Reload if workbench.is_edited() => Dialog::Ask(
                "The file has changed on disk, and the workbench has unsaved edits.".into(),
                "Load it and lose them",
                Action::Reload,
            ),
            action @ (Action::Go(_) | Action::Open(_) | Action::Leave | Action::Quit) if workbench.is_edited() => {
                Dialog::Ask("The workbench has unsaved edits.".into(), "Discard them", action)
            }
            Action::NewCampaign
                if current_campaign.as_ref().is_some_and(|current_campaign| current_campaign.is_under_way()) =>
            {
                Dialog::Ask("Your army and its victories will be lost.".into(), "Start again", Action::NewCampaign)
            }
            action => {
                actions.write(if let Action::Surely(action) = action { *action } else { action });
                Dialog::None
            }
        };
    }
}
