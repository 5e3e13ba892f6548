//! Drafting an army.

use super::{Page, add_page, header};
use crate::{
    play::{Difficulty, Skirmish},
    rules::{Creature, Name, Side},
    scenario::Troop,
    window::{
        current_battle::Begin,
        drawing::hud::sheet,
        shared::{Action, Focus, FrameSystems, Notice, Refresh, Screen, Settings, theme::*},
    },
};
use bevy::prelude::*;

/// About what one click spends.
const HANDFUL: i64 = 500;

#[derive(Resource)]
pub(in crate::window) struct Draft {
    pub skirmish: Skirmish,
    /// It picks the foe, and is the battle's.
    seed: u64,
    /// The creature whose sheet is shown.
    studied: Option<Name>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Skirmish), open_draft)
        .add_systems(Update, draft.in_set(FrameSystems::Act).run_if(resource_exists::<Draft>));
    add_page(app, Screen::Skirmish, build_draft.run_if(resource_exists::<Draft>));
}

/// Reads the bestiary, which may have been edited, and hires the last army again.
fn open_draft(
    old: Option<Res<Draft>>,
    mut commands: Commands,
    mut notices: MessageWriter<Notice>,
    mut next: ResMut<NextState<Screen>>,
) {
    match Skirmish::new() {
        Ok(mut skirmish) => {
            old.iter()
                .flat_map(|old| old.skirmish.army())
                .for_each(|troop| skirmish.hire(&troop.creature, troop.count));
            commands.insert_resource(Draft { skirmish, seed: fresh_seed(), studied: None });
        }
        Err(error) => {
            notices.write(error.into());
            next.set(Screen::Title);
        }
    }
}

/// A seed that differs from one game to the next.
pub(super) fn fresh_seed() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0) % 1_000_000
}

fn draft(
    mut actions: MessageReader<Action>,
    mut draft: ResMut<Draft>,
    (settings, focus, screen): (Res<Settings>, Res<Focus>, Res<State<Screen>>),
    (mut begin, mut notices, mut refresh): (MessageWriter<Begin>, MessageWriter<Notice>, MessageWriter<Refresh>),
) {
    for action in actions.read().filter(|_| *screen.get() == Screen::Skirmish) {
        match action {
            Action::Hire(creature, units) | Action::Adjust(creature, units) => draft.skirmish.hire(creature, *units),
            Action::DraftAtRandom => draft.skirmish.draft_at_random(fresh_seed()),
            Action::Fight if !draft.skirmish.army().is_empty() => {
                let seed = draft.seed;
                match draft.skirmish.battle(settings.difficulty, seed) {
                    Ok(scenario) => {
                        begin.write(Begin::New(scenario, seed, Screen::Skirmish));
                    }
                    Err(error) => {
                        notices.write(error.into());
                    }
                }
            }
            _ => {}
        }
    }
    if let Some(Action::Hire(creature, _) | Action::Adjust(creature, _) | Action::Study(_, creature)) = &focus.0
        && draft.studied.as_ref() != Some(creature)
    {
        draft.studied = Some(creature.clone());
        refresh.write_default();
    }
}

fn build_draft(mut page: Page, draft: Res<Draft>, settings: Res<Settings>) {
    let skirmish = &draft.skirmish;
    page.build("crypt", 0.6, |ui| {
        header(ui, "Skirmish", |ui| {
            ui.spawn(text(
                format!("Up to {} stacks, and {} gold in each.", Skirmish::STACKS, Skirmish::STACK_BUDGET),
                15.0,
                PAPER,
            ));
            ui.spawn((
                panel(8.0, row(8.0)),
                children![icon("coin", 22.0, GOLD), bold(format!("{} left", skirmish.gold()), 18.0, GOLD)],
            ));
            ui.spawn(button(
                "Draft for me",
                Action::DraftAtRandom,
                if skirmish.army().is_empty() { Look::Primary } else { Look::Plain },
            ));
        });
        ui.spawn(grown(Node { column_gap: px(10), ..default() })).with_children(|ui| {
            let grid = Node {
                width: px(762),
                flex_shrink: 0.0,
                flex_wrap: FlexWrap::Wrap,
                row_gap: px(6),
                column_gap: px(6),
                overflow: Overflow::clip(),
                ..default()
            };
            ui.spawn(grid).with_children(|ui| skirmish.creatures().for_each(|creature| offer(ui, skirmish, creature)));
            ui.spawn(grown(column(6.0))).with_children(|ui| {
                foe(ui, &draft, settings.difficulty);
                ui.spawn(panel(14.0, Node { overflow: Overflow::clip(), ..grown(column(7.0)) })).with_children(|ui| {
                    let studied = skirmish.creatures().find(|creature| Some(&creature.name) == draft.studied.as_ref());
                    if let Some(creature) = studied.or(skirmish.creatures().next()) {
                        creature
                            .faction
                            .as_ref()
                            .map(|faction| ui.spawn(bold(faction.to_uppercase(), 12.0, MUTED)).id());
                        sheet::alone(ui, &skirmish.bestiary.definitions, &creature.bundle);
                    }
                });
            });
        });
        ui.spawn(Node { height: px(116), column_gap: px(10), ..default() }).with_children(|ui| {
            ui.spawn(Node { width: px(762), column_gap: px(6), ..default() }).with_children(|ui| {
                (0..Skirmish::STACKS).for_each(|place| stack(ui, skirmish, skirmish.army().get(place)));
            });
            ui.spawn(grown(column(7.0))).with_children(|ui| {
                ui.spawn(row(6.0)).with_children(|ui| {
                    for difficulty in Difficulty::ALL {
                        let look = Look::selected_if(difficulty == settings.difficulty);
                        let (_, gold) = difficulty.opponent();
                        let labels = children![
                            bold(format!("{difficulty:?}"), 16.0, look.ink()),
                            text(format!("Foe has {gold} gold"), 12.0, MUTED)
                        ];
                        ui.spawn((
                            pressable(
                                Action::Face(difficulty),
                                look,
                                Node { height: px(54), ..grown(centred(column(0.0))) },
                            ),
                            labels,
                        ));
                    }
                });
                let (look, words) = if skirmish.army().is_empty() {
                    (Look::Off, "Click creatures to hire them")
                } else {
                    (Look::Primary, "Fight")
                };
                ui.spawn((
                    pressable(Action::Fight, look, grown(centred(default()))),
                    children![lettering(SERIF, words, 21.0, look.ink())],
                ));
            });
        });
    });
}

/// The army that waits.
fn foe(ui: &mut Ui, Draft { skirmish, seed, .. }: &Draft, difficulty: Difficulty) {
    let (name, troops) = skirmish.foe(difficulty, *seed);
    ui.spawn(panel(6.0, Node { flex_shrink: 0.0, ..row(5.0) })).with_children(|ui| {
        let title = children![bold("AGAINST", 11.0, MUTED), bold(clip(&name, 11), 16.0, team_colour(Side::Second))];
        ui.spawn((Node { padding: UiRect::left(px(8)), ..grown(column(0.0)) }, title));
        for Troop { creature: name, count, .. } in &troops {
            let Some(creature) = skirmish.bestiary.definitions.creature_named(name) else { continue };
            let node = Node { flex_direction: FlexDirection::Column, ..centred(sized(62.0, 72.0)) };
            ui.spawn((
                pressable(Action::Study(Side::Second, name.clone()), Look::Plain, node),
                children![portrait(creature.bundle.profile.art(), name, 50.0), bold(brief(*count), 13.0, GOLD)],
            ));
        }
    });
}

fn handful(skirmish: &Skirmish, creature: &str) -> i64 {
    (HANDFUL / skirmish.cost(creature).unwrap_or(HANDFUL)).max(1)
}

fn offer(ui: &mut Ui, skirmish: &Skirmish, Creature { name, bundle, .. }: &Creature) {
    let is_hired = skirmish.army().iter().any(|troop| troop.creature == *name);
    let look = if skirmish.room_for(name) > 0 { Look::selected_if(is_hired) } else { Look::Off };
    let node = Node { flex_direction: FlexDirection::Column, ..centred(sized(121.5, 122.0)) };
    let price = fact("coin", bundle.profile.0.cost.to_string(), 12.0, GOLD);
    ui.spawn((
        pressable(Action::Hire(name.clone(), handful(skirmish, name)), look, node),
        children![portrait(bundle.profile.art(), name, 82.0), bold(clip(name, 15), 12.5, look.ink()), price],
    ));
}

fn stack(ui: &mut Ui, skirmish: &Skirmish, troop: Option<&Troop>) {
    let Some((Troop { creature: name, count, .. }, creature)) =
        troop.and_then(|troop| Some((troop, skirmish.creatures().find(|creature| creature.name == troop.creature)?)))
    else {
        ui.spawn((panel(0.0, grown(centred(default()))), children![icon("crest", 34.0, RAISED)]));
        return;
    };
    ui.spawn(panel(4.0, grown(centred(column(2.0))))).with_children(|ui| {
        ui.spawn(portrait(creature.bundle.profile.art(), name, 74.0));
        ui.spawn(Node { width: percent(100), justify_content: JustifyContent::SpaceBetween, ..row(0.0) })
            .with_children(|ui| {
                let step = |words, units, look: Look| {
                    (
                        pressable(Action::Adjust(name.clone(), units), look, centred(sized(30.0, 28.0))),
                        children![bold(words, 17.0, look.ink())],
                    )
                };
                let units = (handful(skirmish, name) + 2) / 3;
                ui.spawn(step("−", -units, Look::Plain));
                ui.spawn(bold(count.to_string(), 18.0, GOLD));
                ui.spawn(step("+", units, Look::on_if(skirmish.room_for(name) > 0)));
            });
    });
}
