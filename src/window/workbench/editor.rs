//! Sliders and fields for fighters and abilities.

use super::{
    Edit, Workbench,
    panel::{PanelState, caption, paint, team_paint},
};
use crate::{
    balance::Axis,
    format::{self, NumberRange},
    log::describe,
    rules::{AbilityId, Fixed, Side, Stat, limits},
    scenario::Scenario,
    window::shared::theme::{self, clip},
};
use bevy_egui::egui::{self, RichText};

/// A number in the file.
struct NumberField {
    path: String,
    label: String,
    /// Whose it is.
    owner: String,
    value: f64,
    least: f64,
    most: f64,
    step: f64,
}

impl NumberField {
    /// Its ends are those of its field.
    fn new(path: String, owner: &str, label: &str, value: Fixed, range: &NumberRange) -> Self {
        let least = *range.ends.start() as f64;
        let most = *range.ends.end() as f64;
        let is_factor = least >= 0.0 && *range.ends.end() <= limits::MULTIPLIER;
        let is_large = value.is_whole() && f64::from(value).abs() > 2.0;
        let step = if range.is_whole || (!is_factor && (least >= 0.0 || is_large)) { 1.0 } else { 0.01 };
        let label = label.replace('_', " ");
        Self { path, label, owner: owner.into(), value: value.into(), least, most, step }
    }

    /// One row of a grid. Touching it makes it the chosen number.
    fn show(&self, ui: &mut egui::Ui, workbench: &mut Workbench, scenario: &Scenario) {
        let mut value = workbench.pending(&self.path).and_then(|value| value.parse().ok()).unwrap_or(self.value);
        // The slider's ends follow the value, but never while it is being dragged.
        let id = egui::Id::new(&self.path);
        let usual = (3.0 * self.value.abs()).max(if self.step < 1.0 { 1.0 } else { 10.0 });
        let reach = ui.data(|data| data.get_temp::<f64>(id)).filter(|&reach| {
            ui.input(|input| input.pointer.any_down()) || (usual / 3.0..=usual * 4.0).contains(&reach)
        });
        let reach = reach.unwrap_or(usual);
        ui.data_mut(|data| data.insert_temp(id, reach));
        let from = self.least.max(-reach);
        let to = self.most.min(reach);

        let is_chosen = workbench.chosen.as_ref().is_some_and(|chosen| chosen.0.path == self.path);
        let label = ui.selectable_label(is_chosen, clip(&self.label, 18));
        let slider = ui.add(
            egui::Slider::new(&mut value, from..=to)
                .clamping(egui::SliderClamping::Never)
                .step_by(self.step)
                .show_value(false),
        );
        let field = egui::DragValue::new(&mut value)
            .range(self.least..=self.most)
            .speed(self.step / 4.0)
            .update_while_editing(false);
        // Whatever may be negative may also be a fraction, even if its slider moves in whole steps.
        let is_whole = self.step >= 1.0 && self.least >= 0.0;
        let field = ui.add(
            field.custom_formatter(|number, _| Fixed::from(if is_whole { number.round() } else { number }).to_string()),
        );
        ui.end_row();
        let is_changed = slider.changed() || field.changed();
        if is_changed {
            workbench.set(
                &self.path,
                Fixed::from(if is_whole { value.round() } else { value }.clamp(self.least, self.most)),
            );
        }
        if is_changed || label.clicked() {
            let axis = Axis::range(&self.path, from.into(), to.into(), self.step.into());
            if !is_chosen {
                workbench.study.curve = Vec::new();
                workbench.study.verdict = None;
                workbench.study.chart(scenario, Some(axis.clone()));
            }
            workbench.chosen = Some((axis, format!("{} {}", clip(&self.owner, 18), self.label)));
        }
    }
}

fn number_fields(
    ui: &mut egui::Ui,
    name: &str,
    workbench: &mut Workbench,
    scenario: &Scenario,
    number_fields: impl Iterator<Item = NumberField>,
) {
    egui::Grid::new(name)
        .min_col_width(60.0)
        .spacing([7.0, 3.0])
        .show(ui, |ui| number_fields.take(200).for_each(|number_field| number_field.show(ui, workbench, scenario)));
}

pub(super) fn fighters(ui: &mut egui::Ui, workbench: &mut Workbench, state: &mut PanelState, scenario: &Scenario) {
    let setup = &scenario.setup;
    // A fighter that has just been added is not there yet.
    let shown = state.fighter.min(setup.fighters.len() - 1);
    let fighter = &setup.fighters[shown];
    let side = fighter.fighter.side;
    let name = fighter.name();
    let place = setup.fighters[..shown].iter().filter(|other| other.fighter.side == side).count();
    let title = |index: usize| {
        let fighter = &setup.fighters[index];
        RichText::new(format!("{} · {}", fighter.fighter.id, clip(&fighter.name(), 18)))
            .color(team_paint(fighter.fighter.side))
    };
    ui.horizontal(|ui| {
        egui::ComboBox::from_id_salt("fighter").width(190.0).height(420.0).selected_text(title(shown)).show_ui(
            ui,
            |ui| {
                (0..setup.fighters.len()).for_each(|index| {
                    ui.selectable_value(&mut state.fighter, index, title(index));
                });
            },
        );
        for (label, edit) in
            [("Add", Edit::Add(side)), ("Copy", Edit::Copy(side, place)), ("Remove", Edit::Remove(side, place))]
        {
            if ui.button(label).clicked() {
                let end = setup.fighters.iter().filter(|other| other.fighter.side <= side).count();
                state.fighter = if label == "Remove" { shown - usize::from(place > 0) } else { end };
                workbench.chosen = None;
                workbench.waiting.push(edit);
            }
        }
    });
    let built_in = Stat::BUILT_IN.into_iter().map(|(name, stat)| (name, name.to_string(), fighter.base_stat(stat)));
    let custom = setup
        .definitions
        .stats
        .iter()
        .zip(0..)
        .map(|(name, index)| (&**name, format!("stats.{name}"), fighter.base_stat(Stat::Custom(index))));
    let all =
        [("count", "count".into(), Fixed::whole(fighter.health.count()))].into_iter().chain(built_in).chain(custom);
    let all = all.filter_map(|(label, field, value)| {
        let range = NumberRange::of::<format::Fighter>(match &*field {
            "roll_min" | "roll_max" => "roll",
            custom if custom != label => "stats",
            built_in => built_in,
        })?;
        let number_field =
            NumberField::new(format!("teams.#{}.#{place}.{field}", side.index()), &name, label, value, &range);
        Some(match &*field {
            "roll_min" => NumberField { most: fighter.roll.max.into(), ..number_field },
            "roll_max" => NumberField { least: fighter.roll.min.into(), ..number_field },
            "health" => NumberField { least: (fighter.health.wounds() + 1) as f64, ..number_field },
            _ => number_field,
        })
    });
    let team = setup.team(side);
    let of_team = setup.definitions.team_stats.iter().zip(0..).filter_map(|(stat, index)| {
        let value = team.stats.iter().find(|(stated, _)| stated.0 == index).map_or(Fixed::ZERO, |&(_, value)| value);
        let path = format!("teams.#{}.stats.{stat}", side.index());
        Some(NumberField::new(
            path,
            &team.name,
            &format!("team {stat}"),
            value,
            &NumberRange::of::<format::Team>("stats")?,
        ))
    });
    number_fields(ui, "stats", workbench, scenario, all.chain(of_team));
}

pub(super) fn abilities(ui: &mut egui::Ui, workbench: &mut Workbench, state: &mut PanelState, scenario: &Scenario) {
    let setup = &scenario.setup;
    let definitions = &scenario.setup.definitions;
    let abilities: std::collections::BTreeSet<_> = setup
        .fighters
        .iter()
        .flat_map(|fighter| fighter.abilities.all())
        .filter(|&id| id != AbilityId::ATTACK)
        .collect();
    let applied =
        abilities.iter().flat_map(|&id| definitions.leaves(definitions[id].effects)).filter_map(
            |effect| match effect {
                crate::rules::Effect::Apply { status, .. } => Some(status),
                _ => None,
            },
        );
    let statuses: std::collections::BTreeSet<_> = setup
        .fighters
        .iter()
        .flat_map(|fighter| &fighter.statuses.active)
        .map(|active| active.status)
        .chain(applied)
        .collect();
    let causes: Vec<_> = abilities
        .into_iter()
        .map(crate::rules::Cause::Ability)
        .chain(statuses.into_iter().map(crate::rules::Cause::Status))
        .collect();
    let Some(&cause) = causes.get(state.ability).or(causes.first()) else {
        return caption(ui, "No fighter here has an ability or a trait. Add one in the file, and it will appear.");
    };
    let name = cause.name(definitions);
    egui::ComboBox::from_id_salt("ability").width(240.0).height(420.0).selected_text(clip(&name, 30)).show_ui(
        ui,
        |ui| {
            for (index, cause) in causes.iter().enumerate() {
                ui.selectable_value(
                    &mut state.ability,
                    index,
                    format!(
                        "{}{}",
                        clip(&cause.name(definitions), 30),
                        if cause.ability().is_some() { "" } else { " (status)" }
                    ),
                );
            }
        },
    );
    let (section, words, cooldown) = match cause {
        crate::rules::Cause::Ability(id) => {
            ("abilities", describe::ability(definitions, &definitions[id]), Some(definitions[id].cooldown))
        }
        crate::rules::Cause::Status(id) => ("statuses", describe::status(definitions, &definitions[id]), None),
    };
    ui.add(egui::Label::new(RichText::new(clip(&words, 500)).color(paint(theme::MUTED))).wrap());
    let path = format!("{section}.{name}");
    let mut numbers = scenario.sources.numbers(&path);
    numbers.retain(|number| number.path != ".cooldown");
    let cooldown = cooldown.zip(NumberRange::of::<format::Ability>("cooldown")).map(|(turns, range)| {
        NumberField::new(format!("{path}.cooldown"), &name, "cooldown", Fixed::whole(turns.into()), &range)
    });
    let numbers = numbers.iter().map(|number| {
        NumberField::new(format!("{path}{}", number.path), &name, &number.label, number.value, &number.range)
    });
    number_fields(ui, "numbers", workbench, scenario, numbers.chain(cooldown));
}

/// The AI of each team.
pub(super) fn ais(ui: &mut egui::Ui, workbench: &mut Workbench, scenario: &Scenario) {
    egui::Grid::new("ais").show(ui, |ui| {
        for side in Side::BOTH {
            let team = scenario.setup.team(side);
            ui.label(RichText::new(clip(&team.name, 12)).color(team_paint(side)));
            ui.horizontal(|ui| {
                for (name, ai) in crate::rules::Ai::ALL {
                    if ui.selectable_label(ai == team.ai, name).clicked() && ai != team.ai {
                        workbench.set(&format!("teams.#{}.ai", side.index()), name);
                    }
                }
            });
            ui.end_row();
        }
    });
}
