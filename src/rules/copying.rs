//! Copying a battle's parts without allocating.

/// A list of plain values, or a list for each team.
pub(crate) trait List {
    /// As `clone_from`, but in one move, and none if there is nothing to copy.
    fn copy_from(&mut self, other: &Self);
}

impl<T: Copy> List for Vec<T> {
    #[inline(always)]
    fn copy_from(&mut self, other: &Self) {
        self.clear();
        if !other.is_empty() {
            self.extend_from_slice(other);
        }
    }
}

impl<L: List> List for [L; 2] {
    #[inline(always)]
    fn copy_from(&mut self, other: &Self) {
        self[0].copy_from(&other[0]);
        self[1].copy_from(&other[1]);
    }
}

/// Implements `Clone` so that `clone_from` reuses each field's memory, which a derived one does not.
///
/// A field that is left out does not compile.
macro_rules! clone_in_place {
    ($name:ident { $($field:ident),* } $(lists { $($list:ident),* })?) => {
        impl Clone for $name {
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field),)* $($($list: self.$list.clone(),)*)? }
            }

            #[inline(always)]
            fn clone_from(&mut self, other: &Self) {
                $(Clone::clone_from(&mut self.$field, &other.$field);)*
                $($($crate::rules::List::copy_from(&mut self.$list, &other.$list);)*)?
            }
        }
    };
}

pub(crate) use clone_in_place;
