//! Plans.

use super::{compiler::Compiler, formulas::Context};
use crate::{
    format,
    rules::{Among, FighterBundle, PlanStep, Target},
};

impl Compiler<'_> {
    pub fn plan_step(&mut self, written: &format::PlanStep) -> Option<PlanStep> {
        let format::PlanStep { use_, when, target } = written;
        let when = self.condition(when.as_ref(), Context::QUESTION);
        let aim = target
            .as_ref()
            .and_then(|target| self.target(target, Context { has_target: true, picks_one: true, ..Context::QUESTION }));
        let ability = self.ability_named(use_)?;
        let Some(aim) = aim else { return Some(PlanStep { ability, when, target: None }) };
        let name = &self.definitions[ability].name;
        let Some(choice) = self.definitions[ability].target.choice() else {
            return self.report.fail(target, format!("`{name}` picks its own targets, so a plan cannot aim it"));
        };
        let among = if let Target::Group(group) = aim { group.among } else { Among::Allies };
        if among != choice.among {
            return self
                .report
                .fail(target, format!("`{name}` cannot be aimed at these: it takes one of `{:?}`", choice.among));
        }
        Some(PlanStep { ability, when, target: Some(aim) })
    }

    /// Complains of a step, the fighter's own or inherited, whose ability it does not have.
    pub fn check_plan(&self, bundle: &FighterBundle, written: &format::Fighter) {
        let is_unknown = |step: &&PlanStep| bundle.abilities.all().all(|known| known != step.ability);
        if let Some(step) = bundle.profile.0.plan.iter().find(is_unknown) {
            let name = &self.definitions[step.ability].name;
            self.report
                .lacks(written, format!("this fighter's plan uses `{name}`, which is not among its `abilities`"));
        }
    }
}
