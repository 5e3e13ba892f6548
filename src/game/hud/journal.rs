//! The last lines of the story log.

use super::{BOTTOM, JOURNAL};
use crate::{
    game::{Bout, GameSystems, Screen, bout::Cue, theme::*},
    log::Story,
    rules::Event,
};
use bevy::prelude::*;
use std::collections::VecDeque;

/// The rows that fit, and the characters in each.
const ROWS: usize = 9;
const COLUMNS: usize = 54;

#[derive(Component)]
struct Journal;

#[derive(Default)]
struct Pages {
    story: Option<Story>,
    lines: VecDeque<String>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, write_journal.in_set(GameSystems::Build).run_if(resource_exists::<Bout>));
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

fn write_journal(
    mut cues: MessageReader<Cue>,
    (bout, canvas): (Res<Bout>, Res<Canvas>),
    old: Query<Entity, With<Journal>>,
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
        *pages = Pages { story: Some(Story::new(&bout.scenario.setup).without_sums()), ..default() };
        let (early, late) = bout.events[..bout.shown].split_at(bout.shown.saturating_sub(4 * ROWS));
        early.iter().filter(|event| matches!(event, Event::Joined { .. })).for_each(|event| pages.tell(event));
        late.iter().for_each(|event| pages.tell(event));
    }
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    if !canvas.is_wide() {
        return;
    }
    let corner = Vec2::new(canvas.width() - JOURNAL - 8.0, canvas.size.y - BOTTOM + 8.0);
    let node = Node {
        flex_direction: FlexDirection::Column,
        justify_content: JustifyContent::End,
        overflow: Overflow::clip(),
        padding: UiRect::axes(px(9), px(4)),
        ..rounded(7.0, placed(corner, Vec2::new(JOURNAL, BOTTOM - 15.0)))
    };
    commands
        .spawn((Journal, node, BackgroundColor(INK), GlobalZIndex(1), DespawnOnExit(Screen::Battle)))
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
