//! Following a path. A name may hold dots, so every step whose word begins the rest of the path is tried.

use super::{location::Location, outline::Outline, steps::Step};
use crate::scenario::{
    Error, Sources,
    error::{nearest, options},
    sources::sections,
};

/// Where a path leads.
pub(in crate::scenario) struct Found<'a> {
    /// One, unless the path has a wildcard.
    pub locations: Vec<Location<'a>>,
    pub has_wildcard: bool,
}

struct Search<'a> {
    outline: Outline<'a>,
    /// Each place that the path leads to, with a path that leads only there.
    found: Vec<(Location<'a>, String)>,
    has_wildcard: bool,
    /// The dead end that was furthest along.
    dead_end: Option<DeadEnd>,
}

struct DeadEnd {
    /// How many bytes of the path were left.
    left: usize,
    /// What could have come there.
    valid: Vec<String>,
}

impl Sources {
    /// Follows a path, or says what would be valid.
    pub(in crate::scenario) fn locate(&self, path: &str) -> Result<Found<'_>, Error> {
        let lowered = path.trim().to_lowercase();
        let mut search = Search { outline: Outline::of(self), found: Vec::new(), has_wildcard: false, dead_end: None };
        // A short name is a fighter's before it is a team's or a definition's.
        search.follow(search.outline.fighters_by_name(), &lowered, "");
        if search.found.is_empty() {
            search.follow(search.outline.first_steps(), &lowered, "");
        }
        let Search { outline, found, has_wildcard, dead_end } = search;
        if found.len() > 1 && !has_wildcard {
            let alternatives = options(found.iter().map(|(_, exact)| exact.as_str()));
            return Err(Error::new(format!("the path `{path}` is ambiguous: {alternatives}")));
        }
        if !found.is_empty() {
            return Ok(Found { locations: found.into_iter().map(|(location, _)| location).collect(), has_wildcard });
        }
        let past_the_start = dead_end.filter(|end| end.left < lowered.len());
        let dead_end = past_the_start.unwrap_or_else(|| DeadEnd { left: lowered.len(), valid: first_words(&outline) });
        Err(dead_end.explain(path, &lowered))
    }
}

fn first_words(outline: &Outline) -> Vec<String> {
    let sections = outline.first_fields().iter().copied().chain(sections().map(|section| section.name));
    sections.map(String::from).chain(listed_words(outline.fighters_by_name())).collect()
}

fn listed_words(steps: Vec<Step>) -> impl Iterator<Item = String> {
    steps.into_iter().filter_map(|step| step.words.into_iter().next())
}

/// What is left of a path after a word, if it begins with that word.
fn after<'p>(word: &str, path: &'p str) -> Option<&'p str> {
    let rest = path.strip_prefix(&word.to_lowercase())?;
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix('.').filter(|rest| !rest.is_empty()) }
}

impl<'a> Search<'a> {
    /// Tries each step on what is left of the path. `trail` is an exact path to here, ending in a dot.
    fn follow(&mut self, steps: Vec<Step<'a>>, path: &str, trail: &str) {
        let mut has_moved = false;
        let by_name =
            steps.iter().filter_map(|step| Some((step, step.words.iter().find_map(|word| after(word, path))?)));
        let mut taken: Vec<_> = by_name.collect();
        if taken.is_empty() {
            taken.extend(steps.iter().filter_map(|step| Some((step, after(step.wildcard.as_ref()?, path)?))));
            self.has_wildcard |= !taken.is_empty();
        }
        for (step, rest) in taken {
            has_moved |= self.enter(step.location.clone(), rest, format!("{trail}{}", step.exact));
        }
        if !has_moved && self.dead_end.as_ref().is_none_or(|end| path.len() < end.left) {
            self.dead_end = Some(DeadEnd { left: path.len(), valid: listed_words(steps).collect() });
        }
    }

    /// Goes on from a place. False if the path goes on and there is nothing to go into.
    fn enter(&mut self, location: Location<'a>, rest: &str, trail: String) -> bool {
        if rest.is_empty() {
            self.found.push((location, trail));
            return true;
        }
        match location.value() {
            Some(node) => self.follow(self.outline.steps_into(&location, node), rest, &format!("{trail}.")),
            None if location.usual_text().is_some() => {
                self.found.push((Location { is_on_the_way: true, ..location }, format!("{trail}.{rest}")));
            }
            None => return false,
        }
        true
    }
}

impl DeadEnd {
    fn explain(&self, path: &str, lowered: &str) -> Error {
        let valid = || self.valid.iter().map(String::as_str);
        let (good, bad) = lowered.split_at(lowered.len() - self.left);
        let good = path.trim().get(..good.len()).unwrap_or(good);
        let place = if good.is_empty() { "at its start".into() } else { format!("after `{good}`") };
        let wrong_word = bad.split('.').next().unwrap_or(bad);
        let advice = nearest(wrong_word, valid(), 2).map(|word| format!(" Did you mean `{word}`?")).unwrap_or_default();
        Error::new(format!("the path `{path}` leads nowhere: {place}, {}.{advice}", options(valid())))
    }
}
