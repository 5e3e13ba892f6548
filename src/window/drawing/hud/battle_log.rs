//! The last lines of the story log.

use super::LOG_WIDTH;
use crate::{
    log::Story,
    rules::Event,
    window::{
        current_battle::{Cue, CurrentBattle},
        shared::{Canvas, FrameSystems, Screen, theme::*},
    },
};
use bevy::prelude::*;
use std::collections::VecDeque;

/// The rows that fit, and the characters in each.
const ROWS: usize = 9;
const COLUMNS: usize = 54;

#[derive(Component)]
struct BattleLog;

#[derive(Default)]
struct Pages {
    story: Option<Story>,
    lines: VecDeque<String>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, write_battle_log.in_set(FrameSystems::Build).run_if(resource_exists::<CurrentBattle>));
}

impl Pages {
    fn tell(&mut self, event: &Event) {
        let line = self.story.as_mut().and_then(|story| story.tell(event));
        // A long line folds before its toll, so that rows can be counted.
        match line.as_deref().map(|line| (line, line.rsplit_once(": ").filter(|_| line.chars().count() > COLUMNS))) {
            Some((_, Some((deed, toll)))) => self.lines.extend([format!("{deed}:"), format!(" \u{2003}{toll}")]),
            Some((line, None)) => self.lines.push_back(line.into()),
            None => {}
        }
        self.lines.drain(..self.lines.len().saturating_sub(ROWS));
    }
}

fn write_battle_log(
    mut cues: MessageReader<Cue>,
    (current, canvas): (Res<CurrentBattle>, Res<Canvas>),
    old: Query<Entity, With<BattleLog>>,
    mut pages: Local<Pages>,
    mut commands: Commands,
) {
    if cues.is_empty() && !canvas.is_changed() {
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
        let (early, late) = shown.split_at(shown.len().saturating_sub(4 * ROWS));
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
            for (index, line) in pages.lines.iter().enumerate() {
                let colour = if !line.starts_with(' ') {
                    GOLD
                } else if index + 1 == pages.lines.len() {
                    PAPER
                } else {
                    MUTED
                };
                ui.spawn((text(clip(line.trim_start_matches(' '), COLUMNS + 4), 12.0, colour), TextLayout::no_wrap()));
            }
        });
}
