//! `without`: taking away what a fighter or a creature would inherit.

use super::compiler::Compiler;
use crate::{
    format::{INHERITED_LISTS, SharedByFighters},
    rules::{AbilityId, FighterBundle, StatusId},
    scenario::tree::Shape,
};

impl Compiler<'_> {
    /// Takes away every ability, trait and tag of these names, and the steps of a plan that use those abilities.
    ///
    /// A name such as `traits.Rage` is taken from that list alone.
    pub fn take_away(&self, names: &[String], bundle: &mut FighterBundle) {
        let is_known = |name: &str| self.abilities.has(name) || self.names.tag(name).is_some();
        for name in names {
            let in_one_list =
                name.split_once('.').filter(|(list, _)| INHERITED_LISTS.contains(list) && !is_known(name));
            let bare = in_one_list.map_or(name.as_str(), |(_, bare)| bare);
            if !is_known(bare) {
                let tags = self.names.tags().iter().map(|tag| &**tag);
                self.report.fail_unknown::<()>(name, "ability, trait or tag", self.abilities.names().chain(tags));
                continue;
            }
            let is_from = |wanted| in_one_list.is_none_or(|(list, _)| list == wanted);
            // The plain attack comes before the file's own abilities.
            let ability =
                self.abilities.find(bare).filter(|_| is_from("abilities")).map(|place| AbilityId(place as u32 + 1));
            let status = self.statuses.find(bare).filter(|_| is_from("traits")).map(|place| StatusId(place as u32));
            let tag = self.names.tag(bare).filter(|_| is_from("tags"));
            let profile = bundle.profile.edit();
            let mut had_it = tag.is_some_and(|tag| profile.tags.has(tag));
            profile.tags = profile.tags.iter().copied().filter(|&other| Some(other) != tag).collect();
            profile.plan.retain(|step| Some(step.ability) != ability);
            had_it |= ability.is_some_and(|ability| bundle.abilities.forget(ability));
            while let Some(index) = bundle.statuses.active.iter().position(|active| Some(active.status) == status) {
                bundle.statuses.remove(index);
                had_it = true;
            }
            if !had_it {
                self.report.warn(name, "this does nothing: it has no such ability, trait or tag");
            }
        }
    }

    /// Warns of a list that is written as `[]`, as if that took away what is inherited.
    pub fn lint_empty_lists(&self, written: SharedByFighters, inherited: &FighterBundle) {
        let lists = [
            (written.abilities, inherited.abilities.listed.len()),
            (written.traits, inherited.statuses.active.len()),
            (written.tags, inherited.profile.0.tags.len()),
        ];
        for (list, inherited) in lists.into_iter().filter(|_| self.report.is_checking()) {
            let is_in_vain = list.is_empty() && inherited > 0 && written.without.is_empty();
            if is_in_vain && self.report.place(list).node.shape == Shape::List {
                self.report
                    .warn(list, "a list adds to the inherited one: to take something away, name it in `without`");
            }
        }
    }
}
