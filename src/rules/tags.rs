//! The tags of an ability, a status or a fighter.

use super::TagId;
use std::ops::Deref;

/// Tags in the order in which they were written, with a quick test for each.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tags {
    list: Vec<TagId>,
    /// A bit for each id below 64, which is every id in most scenarios.
    low_ids: u64,
}

impl Tags {
    #[inline(always)]
    pub fn has(&self, tag: TagId) -> bool {
        match self.low_ids.checked_shr(tag.0) {
            Some(bits) => bits & 1 == 1,
            None => self.has_high_id(tag),
        }
    }

    #[cold]
    fn has_high_id(&self, tag: TagId) -> bool {
        self.list.contains(&tag)
    }
}

impl Deref for Tags {
    type Target = [TagId];

    fn deref(&self) -> &[TagId] {
        &self.list
    }
}

impl Extend<TagId> for Tags {
    fn extend<I: IntoIterator<Item = TagId>>(&mut self, tags: I) {
        for tag in tags {
            self.list.push(tag);
            self.low_ids |= 1_u64.checked_shl(tag.0).unwrap_or(0);
        }
    }
}

impl FromIterator<TagId> for Tags {
    fn from_iter<I: IntoIterator<Item = TagId>>(tags: I) -> Self {
        let mut all = Self::default();
        all.extend(tags);
        all
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn low_and_high_ids_are_told_apart() {
        let tags: Tags = [3, 63, 64, 130].map(TagId).into_iter().collect();
        let found: Vec<_> = (0..200).filter(|&id| tags.has(TagId(id))).collect();
        assert_eq!(found, [3, 63, 64, 130]);
    }
}
