//! The workbench: the battle's scenario as text that can be edited, with odds that follow every change.
//!
//! Every number that it shows comes from [`crate::balance`].

mod editor;
mod evidence;
pub(super) mod panel;
mod saving;
mod study;

use super::{
    current_battle::{Begin, CurrentBattle},
    shared::{
        Action, Canvas, FrameSystems, Notice, Refresh, Screen,
        job::{self, Job},
    },
};
use crate::{
    balance::{Axis, Rate, Summary, whole_points},
    rules::Side,
    scenario::{Error, Scenario, Sources},
};
use bevy::prelude::*;
use study::Study;

/// The width of the panel on the canvas.
const WIDTH: f32 = 430.0;

/// A change to the scenario's text.
#[derive(Clone, Debug, PartialEq)]
enum Edit {
    /// A path and its value.
    Set(String, String),
    Add(Side),
    Copy(Side, usize),
    Remove(Side, usize),
}

/// Says that the scenario has been saved as another file, which is the open one from now on.
#[derive(Message)]
pub(super) struct SavedCopy(pub std::path::PathBuf);

/// The state of the workbench, which follows the battle on screen whether or not its panel is open.
#[derive(Resource, Default)]
pub struct Workbench {
    is_open: bool,
    /// The text as it was loaded or last saved.
    saved: Option<Sources>,
    /// The scenario with the edits so far.
    scenario: Option<Scenario>,
    /// Edits that wait their turn, and those being compiled.
    waiting: Vec<Edit>,
    applying: Option<(Vec<Edit>, Job<Result<Scenario, Error>>)>,
    /// Why the last edit or save did not work.
    refusal: Option<String>,
    /// The number whose curve is drawn, and what to call it.
    chosen: Option<(Axis, String)>,
    study: Study,
    /// Whether it has written to the file, after which values from the command line no longer apply.
    pub(super) has_written: bool,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Workbench>()
        .add_message::<SavedCopy>()
        .add_systems(Update, (toggle, apply_edits).in_set(FrameSystems::Act))
        .add_systems(Update, (follow_battles, follow_study).chain().in_set(FrameSystems::Follow))
        .add_systems(OnExit(Screen::Battle), |mut workbench: ResMut<Workbench>, mut canvas: ResMut<Canvas>| {
            *workbench = default();
            canvas.panel = 0.0;
        });
}

impl Workbench {
    /// Whether there are edits that have not been saved.
    pub fn is_edited(&self) -> bool {
        let differs = self
            .scenario
            .as_ref()
            .zip(self.saved.as_ref())
            .is_some_and(|(scenario, saved)| scenario.sources.differ_from(saved));
        differs || self.applying.is_some() || !self.waiting.is_empty()
    }

    /// The latest estimate of the scenario's odds.
    pub fn odds(&self) -> Option<&Summary> {
        self.study.summary.as_ref().filter(|_| !self.study.is_stale)
    }

    /// Sets the value at a path.
    pub fn set(&mut self, path: &str, value: impl ToString) {
        self.waiting.retain(|edit| !matches!(edit, Edit::Set(other, _) if other == path));
        self.waiting.push(Edit::Set(path.into(), value.to_string()));
    }

    /// Whether this is the very text that was loaded or last saved.
    pub(super) fn has_saved(&self, sources: &Sources) -> bool {
        self.saved.as_ref().is_some_and(|saved| !saved.differ_from(sources))
    }

    /// The value that a path is about to have, so that a slider does not spring back while it is compiled.
    fn pending(&self, path: &str) -> Option<&str> {
        let edits = self.applying.iter().flat_map(|applying| &applying.0).chain(&self.waiting);
        edits.rev().find_map(|edit| {
            if let Edit::Set(other, value) = edit { (other == path).then_some(&**value) } else { None }
        })
    }

    /// `62% → 54% ± 1`.
    fn headline(&self) -> Option<String> {
        let now: Rate = self.odds()?.win_rates[0];
        let before = self.study.before.map(|before| format!("{}% → ", whole_points(before))).unwrap_or_default();
        let margin =
            if now.margin() > 0.0 { format!(" ± {:.0}", (100.0 * now.margin()).max(1.0)) } else { String::new() };
        Some(format!("{before}{}%{margin}", whole_points(now.rate)))
    }

    fn restudy(&mut self) {
        if let Some(scenario) = &self.scenario {
            self.study.begin(scenario, self.chosen.as_ref().map(|chosen| chosen.0.clone()).filter(|_| self.is_open));
        }
    }
}

fn toggle(
    mut actions: MessageReader<Action>,
    mut workbench: ResMut<Workbench>,
    mut canvas: ResMut<Canvas>,
    current: Option<Res<CurrentBattle>>,
) {
    if actions.read().filter(|action| **action == Action::Workbench).count() % 2 == 1 && current.is_some() {
        workbench.is_open ^= true;
        canvas.panel = if workbench.is_open { WIDTH } else { 0.0 };
        let Workbench { is_open, scenario, chosen, study, .. } = &mut *workbench;
        match scenario.as_ref().filter(|_| *is_open) {
            Some(scenario) if study.summary.is_some() => {
                study.chart(scenario, chosen.as_ref().map(|chosen| chosen.0.clone()))
            }
            Some(_) => workbench.restudy(),
            None => {}
        }
    }
}

fn apply_edits(mut workbench: ResMut<Workbench>, mut begin: MessageWriter<Begin>, mut refresh: MessageWriter<Refresh>) {
    if let Some(result) = workbench.applying.as_ref().and_then(|applying| applying.1.poll()) {
        workbench.applying = None;
        workbench.refusal = result.as_ref().err().map(|error| error.clone().into_message());
        begin.write_batch(result.ok().map(|scenario| Begin::Edited(workbench.scenario.insert(scenario).clone())));
        refresh.write_default();
    }
    if let Some(mut sources) = workbench
        .scenario
        .as_ref()
        .filter(|_| workbench.applying.is_none() && !workbench.waiting.is_empty())
        .map(|scenario| scenario.sources.clone())
    {
        let edits = std::mem::take(&mut workbench.waiting);
        let work = edits.clone();
        let job = Job::once(move |_| {
            work.iter().try_for_each(|edit| match *edit {
                Edit::Set(ref path, ref value) => sources.set(path, value),
                Edit::Add(side) => sources.add_fighter(side, &recruit()),
                Edit::Copy(side, place) => sources.copy_fighter(side, place),
                Edit::Remove(side, place) => sources.remove_fighter(side, place),
            })?;
            sources.scenario()
        });
        workbench.applying = Some((edits, job));
    }
}

/// The fighter that "Add" gives a team.
fn recruit() -> crate::format::Fighter {
    crate::format::Fighter {
        name: Some("Recruit".into()),
        count: Some(5),
        health: Some(20),
        attack: Some(5),
        roll: Some((0, 4)),
        speed: Some(5),
        ..default()
    }
}

fn follow_battles(mut begins: MessageReader<Begin>, mut workbench: ResMut<Workbench>) {
    for begin in begins.read() {
        let (scenario, is_another) = match begin {
            Begin::Watch(_) | Begin::Reseed(_) => continue,
            Begin::Edited(_) => {
                workbench.restudy();
                continue;
            }
            Begin::Saved(scenario) => (scenario, false),
            Begin::New(scenario, ..) | Begin::Replay(crate::play::Replay { scenario, .. }, _) => (scenario, true),
        };
        let (study, chosen) =
            if is_another { default() } else { (std::mem::take(&mut workbench.study), workbench.chosen.take()) };
        // The chosen number goes by a fighter's place, which means nothing once the places have changed.
        let names =
            |scenario: &Scenario| scenario.setup.fighters.iter().map(|fighter| fighter.name()).collect::<Vec<_>>();
        let chosen = chosen.filter(|_| workbench.scenario.as_ref().map(names) == Some(names(scenario)));
        *workbench = Workbench {
            is_open: workbench.is_open,
            saved: Some(scenario.sources.clone()),
            scenario: Some(scenario.clone()),
            study,
            chosen,
            ..default()
        };
        // A designer with a file open wants its odds at each save, panel or no panel.
        if workbench.is_open || matches!(scenario.sources.origin(), crate::scenario::Origin::File(_)) || !is_another {
            workbench.restudy();
        }
    }
}

fn follow_study(
    mut workbench: ResMut<Workbench>,
    mut notices: MessageWriter<Notice>,
    mut awake: MessageWriter<super::shared::StayAwake>,
) {
    if workbench.study.take_findings() {
        awake.write_default();
        if let Some((summary, headline)) = workbench
            .odds()
            .zip(workbench.headline())
            .filter(|_| !workbench.is_open && workbench.study.before.is_some())
        {
            notices.write(Notice::good(format!("Reloaded. {} wins {headline}", summary.teams[0])));
        }
    }
    if let Some(tuned) = job::finish(&mut workbench.study.tuning) {
        awake.write_default();
        let team = workbench.scenario.as_ref().map(|scenario| scenario.setup.teams[0].name.clone()).unwrap_or_default();
        let name = workbench.chosen.as_ref().map(|chosen| chosen.1.clone()).unwrap_or_default();
        workbench.study.verdict = Some(match tuned {
            Ok(tuning) => {
                if tuning.is_in_range() {
                    workbench.set(&tuning.path, tuning.value());
                }
                tuning.verdict(&team).replace(&tuning.path, &name)
            }
            Err(why) => why,
        });
    }
}
