//! The real plugin in an app with no window.

use super::{CombatPlugin, Controls, Progress, driver, outside::Undisturbed};
use crate::{
    rules::{Command, Control, Event, Illegal, Setup},
    sim::Snapshot,
};
use bevy::prelude::*;
use std::{collections::VecDeque, sync::Arc};

/// A battle in an ECS app of its own. As an iterator it gives the events until the end, or until a player's
/// command is needed, in constant memory.
pub struct Headless {
    app: App,
    events: VecDeque<Event>,
    commands: Option<Vec<Command>>,
}

impl Headless {
    /// A battle that the teams' AIs play.
    pub fn new(setup: Arc<Setup>, seed: u64) -> Self {
        let mut app = App::new();
        app.add_plugins(CombatPlugin).insert_resource(Undisturbed);
        driver::start(app.world_mut(), setup, seed);
        Self { app, events: VecDeque::new(), commands: None }
    }

    /// Leaves every command to [`Self::command`].
    #[must_use]
    pub fn commanded(mut self) -> Self {
        self.app.insert_resource(Controls([Control::Player; 2]));
        self
    }

    /// Keeps the commands that are carried out, for [`Self::commands`].
    #[must_use]
    pub fn recorded(self) -> Self {
        Self { commands: Some(Vec::new()), ..self }
    }

    /// The commands carried out so far, if they are [recorded](Self::recorded).
    pub fn commands(&self) -> &[Command] {
        self.commands.as_deref().unwrap_or_default()
    }

    /// Commands the fighter that waits.
    pub fn command(&mut self, command: Command) -> Result<(), Illegal> {
        driver::command(self.app.world_mut(), command)
    }

    /// A copy of the battle as it stands.
    pub fn snapshot(&mut self) -> Option<Snapshot> {
        driver::snapshot(self.app.world_mut())
    }
}

impl Iterator for Headless {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        let world = self.app.world_mut();
        let mut progress = Progress::Running;
        while self.events.is_empty() && progress == Progress::Running {
            progress = driver::step(world);
            self.events.extend(world.resource_mut::<Messages<Event>>().drain());
            let mut obeyed = world.resource_mut::<Messages<Command>>();
            match &mut self.commands {
                Some(commands) => commands.extend(obeyed.drain()),
                None => obeyed.clear(),
            }
        }
        self.events.pop_front()
    }
}
