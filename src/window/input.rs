//! Clicks and keys to actions. Whatever one can do, so can the other.

use super::{
    current_battle::{CurrentBattle, Selection},
    drawing::dialog::DialogRoot,
    guard::guard,
    shared::{
        Action, Dialog, Focus, FrameSystems, Request, Screen, Setting, Typing,
        theme::{Button, Look},
        towards,
    },
};
use crate::rules::{Control, Side};
use bevy::{
    ecs::system::SystemParam,
    input::{
        keyboard::{Key, KeyboardInput},
        mouse::AccumulatedMouseScroll,
    },
    picking::{hover::HoverMap, pointer::PointerId},
    prelude::*,
};

/// The lines of the journal that a key scrolls.
const PAGE: isize = 5;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<HoverMap>()
        .add_systems(Update, (follow_mouse, follow_wheel, follow_keys, guard).chain().in_set(FrameSystems::Input));
}

#[derive(SystemParam)]
struct Buttons<'w, 's> {
    buttons: Query<'w, 's, (Entity, &'static Button, &'static UiGlobalTransform)>,
    parents: Query<'w, 's, &'static ChildOf>,
    dialogs: Query<'w, 's, (), With<DialogRoot>>,
}

impl Buttons<'_, '_> {
    /// The buttons that keys can reach, in reading order.
    fn reachable(&self, in_dialog: bool) -> Vec<(&Button, Vec2)> {
        let is_in_dialog = |entity| self.parents.iter_ancestors(entity).any(|parent| self.dialogs.contains(parent));
        let all = self
            .buttons
            .iter()
            .filter(|(entity, button, _)| button.look != Look::Bare && is_in_dialog(*entity) == in_dialog);
        let mut buttons: Vec<_> = all.map(|(_, button, place)| (button, place.translation)).collect();
        buttons.sort_by(|a, b| a.1.y.total_cmp(&b.1.y).then(a.1.x.total_cmp(&b.1.x)));
        buttons
    }
}

fn follow_mouse(
    (hovers, mouse): (Res<HoverMap>, Res<ButtonInput<MouseButton>>),
    buttons: Buttons,
    mut last: Local<Option<Action>>,
    mut focus: ResMut<Focus>,
    mut requests: MessageWriter<Request>,
) {
    let hits = hovers.get(&PointerId::Mouse).into_iter().flat_map(|hits| hits.keys().copied());
    let mut lineage = hits.flat_map(|hit| [hit].into_iter().chain(buttons.parents.iter_ancestors(hit)));
    let hovered = lineage.find_map(|entity| buttons.buttons.get(entity).ok()).map(|(_, button, _)| button);
    let action = hovered.map(|button| button.action.clone());
    let has_moved = std::mem::replace(&mut *last, action.clone()) != action;
    let is_bare = hovered.is_some_and(|button| button.look == Look::Bare);
    if has_moved {
        focus.0.clone_from(&action);
    }
    requests.write_batch(match action.filter(|_| hovered.is_some_and(|button| button.look != Look::Off)) {
        Some(Action::Point(fighter)) if mouse.just_pressed(MouseButton::Right) => {
            Some(Request(Action::Inspect(fighter)))
        }
        Some(seek @ Action::Seek(_)) if has_moved && is_bare && mouse.pressed(MouseButton::Left) => Some(Request(seek)),
        action => action.filter(|_| mouse.just_pressed(MouseButton::Left)).map(Request),
    });
}

fn follow_wheel(
    (wheel, screen, dialog): (Res<AccumulatedMouseScroll>, Res<State<Screen>>, Res<Dialog>),
    mut requests: MessageWriter<Request>,
) {
    if wheel.delta.y != 0.0 && *screen.get() == Screen::Battle && !dialog.is_open() {
        requests.write(Request(Action::Scroll(wheel.delta.y.signum() as isize)));
    }
}

fn arrow(key: &Key) -> Option<IVec2> {
    match key {
        Key::ArrowLeft => Some(IVec2::NEG_X),
        Key::ArrowRight => Some(IVec2::X),
        Key::ArrowUp => Some(IVec2::NEG_Y),
        Key::ArrowDown => Some(IVec2::Y),
        _ => None,
    }
}

fn follow_keys(
    mut keys: MessageReader<KeyboardInput>,
    (typing, held, screen, dialog): (Res<Typing>, Res<ButtonInput<KeyCode>>, Res<State<Screen>>, Res<Dialog>),
    (current, aim): (Option<Res<CurrentBattle>>, Res<Selection>),
    buttons: Buttons,
    mut focus: ResMut<Focus>,
    mut requests: MessageWriter<Request>,
) {
    let is_chord =
        held.any_pressed([KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::AltLeft, KeyCode::SuperLeft]);
    for input in keys.read().filter(|input| input.state.is_pressed() && !typing.0) {
        let key = &input.logical_key;
        let in_dialog = dialog.is_open();
        let current = current.as_deref().filter(|_| *screen.get() == Screen::Battle);
        let action = match (key, &*dialog, current) {
            _ if input.repeat && arrow(key).is_none() || is_chord && input.key_code != KeyCode::KeyZ => None,
            (Key::F11, ..) => Some(Action::Toggle(Setting::Fullscreen)),
            (Key::Escape, ..) if in_dialog => Some(Action::Dismiss),
            (Key::Escape | Key::Enter, ..)
                if buttons.buttons.iter().any(|button| button.1.action == Action::GiveUp) =>
            {
                Some(Action::GiveUp)
            }
            (_, &Dialog::Inspect(fighter), Some(current)) => Some(
                arrow(key)
                    .map_or(Action::Dismiss, |step| Action::Inspect(current.neighbour(fighter, step.element_sum()))),
            ),
            (_, Dialog::None, Some(current)) => {
                let action = battle_key(input, current, &aim);
                if action.is_some() {
                    focus.0 = None;
                }
                action
            }
            (Key::Escape, ..) => Some(Action::Go(Screen::Title)),
            _ => menu_key(key, &buttons.reachable(in_dialog), &mut focus),
        };
        requests.write_batch(action.map(Request));
    }
}

/// Arrows and Tab move the focus; Enter presses what has it, or else the primary button.
fn menu_key(key: &Key, buttons: &[(&Button, Vec2)], focus: &mut Focus) -> Option<Action> {
    let focused = buttons.iter().position(|(button, _)| focus.0.as_ref() == Some(&button.action));
    let usual = buttons.iter().position(|(button, _)| button.look == Look::Primary);
    let is_content =
        |(button, _): &(&Button, Vec2)| !matches!(button.action, Action::Go(_) | Action::NewCampaign | Action::Page(_));
    let usual = usual.or(buttons.iter().position(is_content)).unwrap_or(0);
    let (button, place) = *buttons.get(focused.unwrap_or(usual))?;
    let next = match (key, arrow(key)) {
        // Nothing is pressed before it has been lit.
        (Key::Enter | Key::Space | Key::Tab, _) | (_, Some(_)) if focused.is_none() && button.look != Look::Primary => {
            button
        }
        (Key::Enter | Key::Space, _) => return (button.look != Look::Off).then(|| button.action.clone()),
        (Key::Tab, _) => buttons[(focused.unwrap_or(usual) + 1) % buttons.len()].0,
        (_, Some(direction)) => towards(place, direction.as_vec2(), buttons.iter().copied())?,
        _ => return None,
    };
    focus.0 = Some(next.action.clone());
    None
}

fn battle_key(input: &KeyboardInput, current: &CurrentBattle, aim: &Selection) -> Option<Action> {
    use KeyCode::{Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9};
    // Digits go by their place, since some layouts need Shift for them; letters go by their label, if it is Latin.
    if let Some(place) = [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9]
        .iter()
        .position(|&code| code == input.key_code)
    {
        return Some(Action::Choose(place));
    }
    let letter = match &input.logical_key {
        Key::Character(letter) if letter.is_ascii() => letter.to_lowercase(),
        _ => format!("{:?}", input.key_code).trim_start_matches("Key").to_lowercase(),
    };
    let own_side = Side::BOTH
        .into_iter()
        .find(|&side| current.scenario.setup.team(side).control == Control::Player)
        .unwrap_or_default();
    Some(match (&input.logical_key, arrow(&input.logical_key), &*letter) {
        (_, Some(step), _) if current.is_reviewing() => {
            Action::Seek(current.destination().saturating_add_signed((step.x - 10 * step.y) as isize))
        }
        (_, Some(step), _) => Action::MoveTarget(step),
        (Key::Enter, ..) if current.has_ended() => Action::Leave,
        (Key::Enter, ..) if current.is_reviewing() => Action::PlayOn,
        (Key::Enter, ..) => Action::Confirm,
        (Key::Tab, ..) => Action::NextAbility,
        (Key::PageUp, ..) => Action::Scroll(PAGE),
        (Key::PageDown, ..) => Action::Scroll(-PAGE),
        (Key::Space, ..) => Action::Pause,
        (Key::Escape, ..) => Action::Menu,
        (Key::F1, ..) | (.., "h" | "?") => Action::Help,
        (.., "n" | ".") => Action::Step,
        (.., "f") => Action::Speed,
        (.., "r") => Action::Restart,
        (.., "z") => Action::Undo,
        (.., "a") => Action::Swap(own_side),
        (.., "b") => Action::Swap(own_side.other()),
        (.., "x") => Action::Resolve,
        (.., "s") => Action::SaveReplay,
        (.., "w") => Action::Workbench,
        (.., "i") => Action::Inspect(
            aim.pointed.or(aim.target).or(current.seen.chooser()).or(current
                .seen
                .fighters()
                .first()
                .map(|first| first.fighter.id))?,
        ),
        _ => return None,
    })
}
