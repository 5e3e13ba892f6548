//! What `fray test` checks.

use super::attributes::{Between, TextUse, Untagged, is_unset};
use crate::{log::Format, rules::limits};
use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

/// One thing that must hold, on seed 0 or over a batch. A range needs `min`, `max` or both, and includes its ends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(deny_unknown_fields)]
pub enum Expectation {
    /// The team of this name wins.
    Winner(String),
    /// Both teams fall.
    Draw,
    /// Both still stand after `max_rounds`.
    Timeout,
    /// The battle lasts so many rounds.
    Rounds {
        /// The least.
        #[serde(default, skip_serializing_if = "is_unset")]
        #[reflect(@Between(0, limits::ROUNDS))]
        min: Option<u32>,
        /// The most.
        #[serde(default, skip_serializing_if = "is_unset")]
        #[reflect(@Between(0, limits::ROUNDS))]
        max: Option<u32>,
    },
    /// So many units are left.
    Survivors {
        /// Whose.
        fighter: FighterKey,
        /// The least.
        #[serde(default, skip_serializing_if = "is_unset")]
        #[reflect(@Between(0, limits::AMOUNT))]
        min: Option<i64>,
        /// The most.
        #[serde(default, skip_serializing_if = "is_unset")]
        #[reflect(@Between(0, limits::AMOUNT))]
        max: Option<i64>,
    },
    /// The battle's log matches a file.
    Log {
        /// The form of the log.
        format: Format,
        /// The golden log.
        #[reflect(@TextUse::Path)]
        file: String,
    },
    /// A team wins such a share of a batch.
    WinRate {
        /// Its name.
        team: String,
        /// The least.
        #[serde(default, skip_serializing_if = "is_unset")]
        #[reflect(@Between(0, 1))]
        min: Option<f64>,
        /// The most.
        #[serde(default, skip_serializing_if = "is_unset")]
        #[reflect(@Between(0, 1))]
        max: Option<f64>,
        /// The battles to play; by default 10,000.
        #[serde(default, skip_serializing_if = "is_unset")]
        #[reflect(@Between(1, limits::RUNS as i64))]
        runs: Option<u32>,
    },
    /// A batch's battles last so many rounds on average.
    MeanRounds {
        /// The least.
        #[serde(default, skip_serializing_if = "is_unset")]
        #[reflect(@Between(0, limits::ROUNDS))]
        min: Option<f64>,
        /// The most.
        #[serde(default, skip_serializing_if = "is_unset")]
        #[reflect(@Between(0, limits::ROUNDS))]
        max: Option<f64>,
        /// The battles to play; by default 10,000.
        #[serde(default, skip_serializing_if = "is_unset")]
        #[reflect(@Between(1, limits::RUNS as i64))]
        runs: Option<u32>,
    },
    /// A measure has such a mean over a batch.
    Mean {
        /// Its name.
        measure: String,
        /// The least.
        #[serde(default, skip_serializing_if = "is_unset")]
        #[reflect(@Between(-limits::AMOUNT, limits::AMOUNT))]
        min: Option<f64>,
        /// The most.
        #[serde(default, skip_serializing_if = "is_unset")]
        #[reflect(@Between(-limits::AMOUNT, limits::AMOUNT))]
        max: Option<f64>,
        /// The battles to play; by default 10,000.
        #[serde(default, skip_serializing_if = "is_unset")]
        #[reflect(@Between(1, limits::RUNS as i64))]
        runs: Option<u32>,
    },
}

/// One fighter by its id, or all of a name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(untagged)]
#[reflect(@Untagged)]
pub enum FighterKey {
    /// The id.
    Id(#[reflect(@Between(0, limits::ID))] u32),
    /// The name.
    Name(String),
}
