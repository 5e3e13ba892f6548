//! Structs that have most of their fields in common. `serde(flatten)` would turn them into maps in RON.

/// Declares some structs that each begin with the same fields, and a view of just those fields.
///
/// Every field may be left out of the file.
macro_rules! structs_sharing_fields {
    ($(#[$view_doc:meta])* view $view:ident $shared:tt $($(#[$doc:meta])* pub struct $name:ident $own:tt)*) => {
        structs_sharing_fields!(@view $(#[$view_doc])* $view $shared);
        $(structs_sharing_fields!(@struct $(#[$doc])* $name $view $shared $own);)*
    };
    (@view $(#[$doc:meta])* $view:ident { $($(#[$attribute:meta])* pub $field:ident: $type:ty,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        #[allow(dead_code, reason = "a view has every shared field, whether or not the compiler needs it")]
        pub(crate) struct $view<'a> {
            $(pub $field: &'a $type,)*
        }
    };
    (
        @struct $(#[$doc:meta])* $name:ident $view:ident
        { $($(#[$($attribute:tt)*])* pub $field:ident: $type:ty,)* }
        { $($(#[$($own_attribute:tt)*])* pub $own_field:ident: $own_type:ty,)* }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize, bevy::reflect::Reflect)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            $(
                $(#[$($attribute)*])*
                #[serde(default, skip_serializing_if = "is_unset")]
                pub $field: $type,
            )*
            $(
                $(#[$($own_attribute)*])*
                #[serde(default, skip_serializing_if = "is_unset")]
                pub $own_field: $own_type,
            )*
        }

        impl $name {
            pub(crate) fn shared(&self) -> $view<'_> {
                $view { $($field: &self.$field,)* }
            }
        }
    };
}

pub(super) use structs_sharing_fields;
