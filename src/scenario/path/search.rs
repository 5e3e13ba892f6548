//! Following a path. A name may hold dots, so every step whose word begins the rest of the path is tried.

use super::{
    location::{Location, Spot},
    steps::Step,
};
use crate::scenario::{
    Error, Sources,
    error::{nearest, options},
    sources::sections,
    tree::Shape,
};

struct Search<'a> {
    sources: &'a Sources,
    /// Each place that the path leads to, with a path that leads only there.
    found: Vec<(Location<'a>, String)>,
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
    pub(in crate::scenario) fn locate(&self, path: &str) -> Result<Location<'_>, Error> {
        let lowered = path.trim().to_lowercase();
        let mut search = Search { sources: self, found: Vec::new(), dead_end: None };
        // A short name is a fighter's before it is a team's or a definition's.
        search.follow(self.fighters_by_name(), &lowered, "");
        if search.found.is_empty() {
            search.follow(self.first_steps(), &lowered, "");
        }
        if search.found.len() > 1 {
            let alternatives = options(search.found.iter().map(|(_, exact)| exact.as_str()));
            return Err(Error::new(format!("the path `{path}` is ambiguous: {alternatives}")));
        }
        if let Some((location, _)) = search.found.pop() {
            return Ok(location);
        }
        let past_the_start = search.dead_end.filter(|end| end.left < lowered.len());
        let dead_end = past_the_start.unwrap_or_else(|| DeadEnd { left: lowered.len(), valid: self.first_words() });
        Err(dead_end.explain(path, &lowered))
    }

    fn first_words(&self) -> Vec<String> {
        let sections = ["teams", "rules"].into_iter().chain(sections().map(|section| section.name));
        sections.map(String::from).chain(listed_words(self.fighters_by_name())).collect()
    }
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
        for step in &steps {
            if let Some(rest) = step.words.iter().find_map(|word| after(word, path)) {
                has_moved |= self.enter(step.location.clone(), rest, format!("{trail}{}", step.exact));
            }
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
        match location.spot {
            Spot::Written(node) if node.shape != Shape::Absent => {
                let steps = self.sources.steps_into(location.document, node, location.schema);
                self.follow(steps, rest, &format!("{trail}."));
            }
            _ if location.usual_text.is_some() => {
                self.found.push((Location { is_on_the_way: true, ..location }, format!("{trail}.{rest}")));
            }
            _ => return false,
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
