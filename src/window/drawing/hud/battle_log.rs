//! The journal: the story log, which can be scrolled back.

use super::LOG_WIDTH;
use crate::{
    log::Story,
    rules::Event,
    window::{
        current_battle::{Cue, CurrentBattle},
        shared::{Action, Canvas, FrameSystems, Screen, theme::*},
    },
};
use bevy::prelude::*;
use std::collections::VecDeque;

/// The most lines that fit.
const ROWS: usize = 9;
/// The most that are kept.
const LINES: usize = 500;

#[derive(Component)]
struct BattleLog;

#[derive(Default)]
struct Pages {
    story: Option<Story>,
    lines: VecDeque<String>,
    /// How many of the latest lines have been scrolled past.
    back: usize,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, write_battle_log.in_set(FrameSystems::Build).run_if(resource_exists::<CurrentBattle>));
}

impl Pages {
    fn tell(&mut self, event: &Event) {
        let Some(line) = self.story.as_mut().and_then(|story| story.tell(event)) else { return };
        self.lines.push_back(line);
        self.lines.drain(..self.lines.len().saturating_sub(LINES));
        // What is being read stays in place.
        self.scroll(isize::from(self.back > 0));
    }

    fn scroll(&mut self, lines: isize) {
        self.back = self.back.saturating_add_signed(lines).min(self.lines.len().saturating_sub(ROWS / 2));
    }
}

/// A long line then folds before its toll, and not inside it.
fn with_its_toll_together(line: &str) -> String {
    match line.rsplit_once(": ").filter(|_| line.starts_with(' ')) {
        Some((deed, toll)) => format!("{deed}: {}", toll.replace(' ', "\u{a0}")),
        None => line.into(),
    }
}

fn write_battle_log(
    mut cues: MessageReader<Cue>,
    mut actions: MessageReader<Action>,
    (current, canvas): (Res<CurrentBattle>, Res<Canvas>),
    old: Query<Entity, With<BattleLog>>,
    mut pages: Local<Pages>,
    mut commands: Commands,
) {
    let back = pages.back;
    for action in actions.read() {
        match *action {
            Action::Scroll(lines) => pages.scroll(lines),
            // A player who acts wants to see what comes of it.
            Action::Confirm | Action::Point(_) => pages.back = 0,
            _ => {}
        }
    }
    if cues.is_empty() && !canvas.is_changed() && pages.back == back {
        return;
    }
    let mut has_jumped = false;
    for cue in cues.read() {
        match cue {
            Cue::Event(event) => pages.tell(event),
            Cue::Begin | Cue::Jump => has_jumped = true,
            Cue::Windup { .. } | Cue::Settled => {}
        }
    }
    if has_jumped {
        *pages = Pages { story: Some(Story::new(&current.scenario.setup).without_sums()), ..default() };
        let shown = current.history.shown();
        let (early, late) = shown.split_at(shown.len().saturating_sub(2 * LINES));
        early.iter().filter(|event| matches!(event, Event::Joined { .. })).for_each(|event| pages.tell(event));
        late.iter().for_each(|event| pages.tell(event));
    }
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    if !canvas.is_wide() {
        return;
    }
    let corner = Vec2::new(canvas.width() - LOG_WIDTH - 8.0, canvas.size.y - Canvas::BOTTOM_BAR + 8.0);
    let node = Node {
        flex_direction: FlexDirection::Column,
        justify_content: JustifyContent::End,
        overflow: Overflow::clip(),
        padding: UiRect::axes(px(9), px(4)),
        ..rounded(7.0, placed(corner, Vec2::new(LOG_WIDTH, Canvas::BOTTOM_BAR - 15.0)))
    };
    commands
        .spawn((BattleLog, node, BackgroundColor(INK), GlobalZIndex(1), DespawnOnExit(Screen::Battle)))
        .with_children(|ui| {
            let end = pages.lines.len() - pages.back;
            for index in end.saturating_sub(ROWS)..end {
                let line = &pages.lines[index];
                let colour = if !line.starts_with(' ') {
                    GOLD
                } else if index + 1 == pages.lines.len() {
                    PAPER
                } else {
                    MUTED
                };
                ui.spawn((
                    text(clip(with_its_toll_together(line).trim_start(), 200), 12.0, colour),
                    Node { flex_shrink: 0.0, ..default() },
                ));
            }
            if pages.back > 0 {
                ui.spawn((bold(format!("↓ {} more", pages.back), 12.0, WARD), Node { flex_shrink: 0.0, ..default() }));
            }
        });
}
