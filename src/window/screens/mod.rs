//! The screens outside a battle, and the way between them.

mod campaign;
mod current_campaign;
mod lists;
mod options;
mod skirmish;
mod title;

pub(super) use current_campaign::{CurrentCampaign, OpenCampaign};
pub(super) use skirmish::Draft;

use super::{
    current_battle::CurrentBattle,
    drawing::battlefield::spawn_backdrop,
    shared::{Action, Canvas, Focus, FrameSystems, Refresh, Screen, theme::*},
};
use bevy::{ecs::system::SystemParam, prelude::*};

#[derive(Component)]
struct PageRoot;

/// Builds the current screen in place of what was there.
#[derive(SystemParam)]
struct Page<'w, 's> {
    old: Query<'w, 's, Entity, With<PageRoot>>,
    canvas: Res<'w, Canvas>,
    screen: Res<'w, State<Screen>>,
    commands: Commands<'w, 's>,
}

impl Page<'_, '_> {
    /// A backdrop, dimmed by `veil`, with a column of 1240 by 690 in the middle of it.
    fn build(&mut self, place: &str, veil: f32, fill: impl FnOnce(&mut Ui)) {
        self.old.iter().for_each(|entity| self.commands.entity(entity).despawn());
        self.commands.spawn((PageRoot, centred(cover()), DespawnOnExit(*self.screen.get()))).with_children(|ui| {
            spawn_backdrop(ui, place, &self.canvas, 1.0);
            ui.spawn((cover(), BackgroundColor(INK.with_alpha(veil))));
            ui.spawn(Node { width: px(1240), height: px(690), ..column(10.0) }).with_children(fill);
        });
    }
}

/// The way back, a title, and whatever else belongs in the top row.
fn header(ui: &mut Ui, title: &str, more: impl FnOnce(&mut Ui)) {
    ui.spawn(Node { height: px(44), flex_shrink: 0.0, ..row(14.0) }).with_children(|ui| {
        ui.spawn(button("‹ Back", Action::Go(Screen::Title), Look::Plain));
        ui.spawn((heading(clip(title, 40), 30.0), shadow(2.0)));
        ui.spawn(spacer());
        more(ui);
    });
}

/// Runs a screen's builder whenever it is stale.
fn add_page<M>(app: &mut App, screen: Screen, build: impl IntoScheduleConfigs<bevy::ecs::system::ScheduleSystem, M>) {
    app.add_systems(Update, build.in_set(FrameSystems::Build).run_if(on_message::<Refresh>).run_if(in_state(screen)));
}

pub(super) fn plugin(app: &mut App) {
    let arrive = |mut refresh: MessageWriter<Refresh>, mut focus: ResMut<Focus>| {
        refresh.write_default();
        focus.0 = None;
    };
    app.add_systems(Update, (navigate, arrive.run_if(state_changed::<Screen>)).in_set(FrameSystems::Act)).add_plugins(
        (title::plugin, lists::plugin, options::plugin, skirmish::plugin, current_campaign::plugin, campaign::plugin),
    );
}

fn navigate(
    mut actions: ParamSet<(MessageReader<Action>, MessageWriter<Action>)>,
    current: Option<Res<CurrentBattle>>,
    mut next: ResMut<NextState<Screen>>,
    mut exit: MessageWriter<AppExit>,
) {
    for action in actions.p0().read().cloned().collect::<Vec<_>>() {
        match (action, &current) {
            (Action::Go(screen), _) if screen != Screen::Battle => NextState::set_if_neq(&mut next, screen),
            (Action::Leave, Some(current)) => {
                actions.p1().write(Action::Go(current.home));
            }
            (Action::Quit, _) => {
                exit.write_default();
            }
            _ => {}
        }
    }
}
