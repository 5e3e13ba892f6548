//! Files to validated values, with located errors.
//!
//! A file's text is parsed into a tree, which is read as a [`crate::format`] value, which is compiled. Paths and edits
//! work on the text, and so keep its comments.

pub(crate) mod assets;
mod campaign;
mod carry;
mod change;
mod compile;
mod content;
mod document;
mod duel;
mod duel_header;
mod edit;
mod error;
mod expectation;
mod export;
pub(crate) mod kits;
mod libraries;
mod numbers;
mod origin;
mod overrides;
mod path;
pub(crate) mod picture;
mod places;
mod read;
mod scan;
mod sources;
mod splice;
mod table;
mod tree;
mod write;

pub use campaign::{Campaign, CampaignBattle, Reward, Troop};
pub use carry::Carried;
pub use content::{Content, Library, Scenario};
pub use duel::parse_duel;
pub use error::Error;
pub use expectation::Expectation;
pub use numbers::Number;
pub use origin::Origin;
pub use sources::Sources;

pub(crate) use campaign::players_team;
pub(crate) use carry::Carry;
pub(crate) use change::ambiguous;
pub(crate) use error::{Warning, printable, unknown};
pub(crate) use expectation::{Check, Counted};
pub(crate) use origin::{REPLAY_BYTES, Text};
pub(crate) use overrides::{OverrideCheck, Usage};
pub(crate) use table::inert;
pub(crate) use write::{Destination, check_writable, create_new, folder_of, write_atomically};
