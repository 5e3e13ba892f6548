//! The screen between a campaign's battles.

use super::{CurrentCampaign, Page, add_page, header};
use crate::{
    log::describe,
    play::Next,
    rules::{Appearance, Definitions, Name, Side},
    scenario::{CampaignBattle, Carried, Reward, Troop},
    window::shared::{Action, Screen, art::Picture, theme::*},
};
use bevy::prelude::*;

/// The most stacks that are shown in a row.
const STACKS: usize = 8;
/// The most that a reward's card pictures.
const RECRUITS: usize = 2;
/// The most lines of what a stack carries.
const BURDENS: usize = 3;

pub(super) fn plugin(app: &mut App) {
    add_page(app, Screen::Campaign, build_campaign.run_if(resource_exists::<CurrentCampaign>));
}

fn build_campaign(mut page: Page, current_campaign: Res<CurrentCampaign>) {
    let CurrentCampaign { campaign, progress, .. } = &*current_campaign;
    let definitions = &campaign.library.definitions;
    let place =
        campaign.battles.get(progress.won).or(campaign.battles.last()).and_then(|battle| battle.backdrop.as_deref());
    page.build(place.unwrap_or("meadow"), 0.3, |ui| {
        header(ui, &campaign.name, |ui| {
            road(ui, campaign.battles.len(), progress.won);
            ui.spawn(button("Start again", Action::NewCampaign, Look::on_if(current_campaign.is_under_way())));
        });
        ui.spawn(grown(centred(default()))).with_children(|ui| {
            ui.spawn(panel(22.0, Node { width: px(1000), ..centred(column(12.0)) })).with_children(|ui| match progress
                .next(campaign)
            {
                Next::Battle(battle) => briefing(ui, &current_campaign, battle),
                Next::Reward(rewards) => {
                    ui.spawn(heading("Choose your reward", 30.0));
                    let is_wounded = progress.army.iter().any(|troop| troop.carried.wounds > 0);
                    let wounds = if is_wounded { "The wounded march on." } else { "The wounded have mended." };
                    ui.spawn(text(format!("The fallen stay fallen. {wounds}"), 15.0, MUTED));
                    let cards = Node {
                        column_gap: px(12),
                        row_gap: px(8),
                        width: percent(100),
                        justify_content: JustifyContent::Center,
                        ..default()
                    };
                    ui.spawn(cards).with_children(|ui| {
                        rewards.iter().enumerate().for_each(|(place, each)| reward(ui, definitions, place, each))
                    });
                }
                Next::Finished => {
                    ui.spawn(icon("crown", 96.0, GOLD));
                    ui.spawn(heading("The campaign is won", 38.0));
                    let units: i64 = progress.army.iter().map(|troop| troop.count).sum();
                    ui.spawn(text(
                        format!("{} battles fought, and {units} of your army march home.", campaign.battles.len()),
                        17.0,
                        PAPER,
                    ));
                    ui.spawn(button("Back to the title", Action::Go(Screen::Title), Look::Primary));
                }
            });
        });
        ui.spawn(panel(10.0, Node { min_height: px(132), flex_shrink: 0.0, ..row(14.0) })).with_children(|ui| {
            ui.spawn(Node { width: px(230), padding: UiRect::left(px(8)), ..column(3.0) }).with_children(|ui| {
                ui.spawn(lettering(SERIF, "Your army", 21.0, team_colour(Side::First)));
                let upgrades =
                    if progress.upgrades.is_empty() { "No upgrades yet".into() } else { progress.upgrades.join(", ") };
                ui.spawn(text(clip(&upgrades, 130), 13.5, MUTED));
            });
            ui.spawn(Node { align_items: AlignItems::Stretch, ..row(6.0) }).with_children(|ui| {
                for each in progress.army.iter().take(STACKS) {
                    ui.spawn(tile(Side::First, &each.creature)).with_children(|ui| troop(ui, definitions, each, 76.0));
                }
            });
        });
    });
}

/// A mark for each battle.
fn road(ui: &mut Ui, battles: usize, won: usize) {
    ui.spawn(panel(6.0, row(6.0))).with_children(|ui| {
        for battle in (0..battles).skip(won.saturating_sub(8)).take(14) {
            let (name, colour) = match battle.cmp(&won) {
                std::cmp::Ordering::Less => ("check", GOOD),
                order => {
                    (if battle + 1 == battles { "crown" } else { "sword" }, if order.is_eq() { GOLD } else { FAINT })
                }
            };
            ui.spawn(icon(name, 22.0, colour));
        }
    });
}

fn stack(ui: &mut Ui, art: &Appearance, name: &str, count: i64, size: f32, side: Side) {
    let label = (row(4.0), children![bold(brief(count), 14.0, GOLD), text(clip(name, 15), 12.5, PAPER)]);
    let picture = (sized(size, size), Picture::creature(art, name, size).mirrored(side == Side::Second));
    ui.spawn((Node { min_width: px(112), ..centred(column(2.0)) }, children![picture, label]));
}

/// A button that inspects the stack in it.
fn tile(side: Side, name: &Name) -> impl Bundle + use<> {
    let node = Node { padding: UiRect::vertical(px(4)), align_items: AlignItems::Center, ..column(0.0) };
    pressable(Action::Study(side, name.clone()), Look::Plain, node)
}

fn troop(ui: &mut Ui, definitions: &Definitions, Troop { creature, count, carried }: &Troop, size: f32) {
    let art = definitions.creature_named(creature).map(|known| known.bundle.profile.art());
    stack(ui, art.unwrap_or(&Appearance::Emblem), creature, *count, size, Side::First);
    for line in burdens(carried).take(BURDENS) {
        ui.spawn(text(clip(&line, 20), 11.5, MUTED));
    }
}

/// What a stack has carried out of its battles, in a few words each.
fn burdens(carried: &Carried) -> impl Iterator<Item = String> {
    let wounds = (carried.wounds > 0).then(|| format!("{} hp lost", carried.wounds));
    let stats = carried.stats.iter().map(|(stat, value)| format!("{value} {}", stat.replace('_', " ")));
    let spent = carried.spent.iter().map(|(ability, uses)| format!("{uses} × {ability} spent"));
    wounds.into_iter().chain(stats).chain(spent)
}

fn briefing(ui: &mut Ui, CurrentCampaign { campaign, progress, .. }: &CurrentCampaign, battle: &CampaignBattle) {
    let centre = TextLayout::justify(Justify::Center);
    ui.spawn(bold(format!("BATTLE {} OF {}", progress.won + 1, campaign.battles.len()), 12.5, MUTED));
    ui.spawn((heading(clip(&battle.name, 44), 32.0), Node { margin: UiRect::top(px(-8)), ..default() }));
    let opening = (progress.won == 0).then_some((&campaign.about, MUTED));
    for (words, colour) in opening.into_iter().chain([(&battle.about, PAPER)]).filter(|(words, _)| !words.is_empty()) {
        ui.spawn((text(clip(words, 330), 16.0, colour), Node { max_width: px(860), ..default() })).insert(centre);
    }
    if let Ok(scenario) = progress.battle(campaign) {
        ui.spawn(centred(row(6.0))).with_children(|ui| {
            for foe in
                scenario.setup.fighters.iter().filter(|fighter| fighter.fighter.side == Side::Second).take(STACKS)
            {
                ui.spawn(tile(Side::Second, &foe.name())).with_children(|ui| {
                    stack(ui, foe.profile.art(), &foe.name(), foe.health.count(), 104.0, Side::Second);
                });
            }
        });
    }
    ui.spawn((
        pressable(Action::Fight, Look::Primary, centred(sized(240.0, 50.0))),
        children![lettering(SERIF, "To battle", 22.0, INK)],
    ));
}

fn reward(ui: &mut Ui, definitions: &Definitions, place: usize, reward: &Reward) {
    ui.spawn(Node { max_width: px(310), ..grown(column(6.0)) }).with_children(|ui| {
        card(ui, definitions, place, reward);
        let Reward::Recruit(recruits) = reward else { return };
        for Troop { creature, .. } in recruits.iter().take(RECRUITS) {
            let label = format!("Inspect {}", clip(creature, 16));
            ui.spawn(button(&label, Action::Study(Side::First, creature.clone()), Look::Plain));
        }
    });
}

fn card(ui: &mut Ui, definitions: &Definitions, place: usize, reward: &Reward) {
    let node = Node {
        min_height: px(250),
        flex_grow: 1.0,
        padding: UiRect::all(px(14)),
        overflow: Overflow::clip(),
        ..centred(column(9.0))
    };
    ui.spawn(pressable(Action::TakeReward(place), Look::Plain, node)).with_children(|ui| {
        let words = match reward {
            Reward::Recruit(recruits) => {
                ui.spawn(bold("RECRUITS", 12.5, MUTED));
                ui.spawn(centred(row(6.0))).with_children(|ui| {
                    recruits.iter().take(RECRUITS).for_each(|each| troop(ui, definitions, each, 112.0));
                });
                let about = |troop: &Troop| definitions.creature_named(&troop.creature)?.about.as_deref();
                let unseen =
                    recruits.iter().skip(RECRUITS).map(|troop| format!("And {} × {}.", troop.count, troop.creature));
                recruits
                    .iter()
                    .take(RECRUITS)
                    .filter_map(about)
                    .map(String::from)
                    .chain(unseen)
                    .collect::<Vec<_>>()
                    .join("\n")
            }
            Reward::Upgrade(name) => {
                let status = definitions.status_named(name).map(|id| &definitions[id]);
                ui.spawn(bold("FOR EVERY STACK", 12.5, MUTED));
                ui.spawn((
                    centred(sized(100.0, 100.0)),
                    children![icon(status.map_or("up", |status| status_icon(definitions, status)), 76.0, GOLD)],
                ));
                ui.spawn(heading(clip(name, 22), 21.0));
                status.map(|status| describe::status(definitions, status)).unwrap_or_default()
            }
        };
        ui.spawn(text(clip(&words, 190), 14.0, PAPER)).insert(TextLayout::justify(Justify::Center));
    });
}
