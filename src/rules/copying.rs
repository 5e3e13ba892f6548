//! Copying a battle's parts without allocating.

/// Implements `Clone` so that `clone_from` reuses each field's memory, which a derived one does not.
///
/// A field that is left out of the list does not compile.
macro_rules! clone_in_place {
    ($name:ident { $($field:ident),* }) => {
        impl Clone for $name {
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field)),* }
            }

            #[inline]
            fn clone_from(&mut self, other: &Self) {
                $(Clone::clone_from(&mut self.$field, &other.$field);)*
            }
        }
    };
}

pub(crate) use clone_in_place;
