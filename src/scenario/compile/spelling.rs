//! Finding the names that a word may be a slip for, without going through them all.

use std::collections::{BTreeMap, BTreeSet};

/// Names in a tree of their letters, in lower case.
#[derive(Default)]
pub(super) struct Spellings {
    /// The place of the name that ends here.
    place: Option<usize>,
    next: BTreeMap<char, Spellings>,
}

/// No slip is looked for in a longer name.
const MOST_LETTERS: usize = 110;

fn letters(name: &str) -> Vec<char> {
    name.to_lowercase().chars().collect()
}

impl Spellings {
    pub fn of<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let mut root = Self::default();
        for (place, letters) in names.map(letters).enumerate().filter(|(_, letters)| letters.len() <= MOST_LETTERS) {
            let end = letters.into_iter().fold(&mut root, |node, letter| node.next.entry(letter).or_default());
            end.place = Some(place);
        }
        root
    }

    /// The places of the names that differ from a word by at most so many letters added, dropped, changed or swapped.
    pub fn near(&self, word: &str, slips: usize) -> BTreeSet<usize> {
        let mut found = BTreeSet::new();
        self.search(&letters(word), slips, &mut found);
        found
    }

    fn search(&self, rest: &[char], slips: usize, found: &mut BTreeSet<usize>) {
        let after_first = rest.get(1..).unwrap_or_default();
        match rest.first() {
            None => found.extend(self.place),
            Some(first) => self.next.get(first).into_iter().for_each(|next| next.search(after_first, slips, found)),
        }
        let Some(slips) = slips.checked_sub(1) else { return };
        self.search(after_first, slips, found);
        for next in self.next.values() {
            next.search(rest, slips, found);
            next.search(after_first, slips, found);
        }
        if let [first, second, after_both @ ..] = rest
            && let Some(swapped) = self.next.get(second).and_then(|next| next.next.get(first))
        {
            swapped.search(after_both, slips, found);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_what_comparing_with_every_name_would() {
        let word = |number: u32| format!("{number:b}").replace('0', "a").replace("11", "Bc");
        let names: Vec<_> = (0..200).map(word).collect();
        let spellings = Spellings::of(names.iter().map(String::as_str));
        for asked in (0..600).step_by(7).map(word) {
            for slips in 0..=2 {
                let is_near = |&place: &usize| strsim::osa_distance(&asked, &names[place]) <= slips;
                assert_eq!(spellings.near(&asked, slips), (0..names.len()).filter(is_near).collect(), "{asked}");
            }
        }
    }
}
