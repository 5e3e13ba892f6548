//! What the head of a column says that it holds.

use crate::{
    format::{self, schema::Schema},
    rules::Stat,
    scenario::{
        error::nearest,
        tree::{Node, name_key},
    },
};

/// What marks a custom stat whose name could be taken for something else.
const STAT_PREFIX: &str = "stats.";
const ROLL_ENDS: [&str; 2] = ["roll_min", "roll_max"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Column {
    Name,
    Field(&'static str),
    /// The lowest roll or the highest.
    RollEnd(usize),
    Stat(String),
    /// Its head begins with `#`, or is `id`.
    Remarks,
    /// It has no head.
    Blank,
}

/// The fields of a creature that can have a column of their own.
fn fields() -> impl Iterator<Item = &'static str> + Clone {
    Schema::of::<format::Creature>().fields().into_iter().map(|field| field.name).filter(|&name| name != "stats")
}

impl Column {
    /// `Crit chance` is `crit_chance`. The error is for what looks like a misspelt field.
    pub fn headed(head: &str) -> Result<Self, String> {
        let spelt = head.to_lowercase().replace([' ', '-'], "_");
        let spelt = Stat::spelling(&spelt);
        let known = fields().chain(ROLL_ENDS);
        Ok(match head.split_at_checked(STAT_PREFIX.len()) {
            Some((prefix, stat)) if prefix.eq_ignore_ascii_case(STAT_PREFIX) => Self::Stat(stat.trim().into()),
            _ if head.is_empty() => Self::Blank,
            _ if head.starts_with('#') || spelt == "id" => Self::Remarks,
            _ if spelt == "name" => Self::Name,
            _ if let Some(end) = ROLL_ENDS.iter().position(|&end| end == spelt) => Self::RollEnd(end),
            _ if let Some(field) = fields().find(|&field| field == spelt) => Self::Field(field),
            _ if let Some(field) = nearest(spelt, known, (spelt.len() / 4).min(2)) => {
                return Err(format!("did you mean `{field}`? For a custom stat, write `{STAT_PREFIX}{head}`"));
            }
            _ => Self::Stat(head.into()),
        })
    }

    /// A head that is read as this.
    pub fn head(&self) -> String {
        match self {
            Self::Name => "name".into(),
            Self::Field(field) => (*field).into(),
            Self::RollEnd(end) => ROLL_ENDS[*end].into(),
            Self::Stat(stat) if Self::headed(stat).as_ref() == Ok(self) => stat.clone(),
            Self::Stat(stat) => format!("{STAT_PREFIX}{stat}"),
            Self::Remarks => "#".into(),
            Self::Blank => String::new(),
        }
    }

    /// The creature's field that it is, or is part of.
    pub fn field(&self) -> Option<&'static str> {
        match self {
            Self::Field(field) => Some(field),
            Self::RollEnd(_) => Some("roll"),
            Self::Stat(_) => Some("stats"),
            Self::Name | Self::Remarks | Self::Blank => None,
        }
    }

    /// Whether the two would give the same value.
    pub fn overlaps(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Stat(one), Self::Stat(other)) => name_key(one) == name_key(other),
            (Self::Field("roll"), Self::RollEnd(_)) | (Self::RollEnd(_), Self::Field("roll")) => true,
            (Self::Remarks | Self::Blank, _) => false,
            _ => self == other,
        }
    }

    /// Its value in a creature, if that states it.
    pub fn value_in<'a>(&self, creature: &'a Node) -> Option<&'a Node> {
        let field = creature.get(self.field()?)?;
        let entry = match self {
            Self::RollEnd(end) => field.entries.get(*end),
            Self::Stat(stat) => field.entries.iter().find(|entry| name_key(entry.name()) == name_key(stat)),
            Self::Field(_) | Self::Name | Self::Remarks | Self::Blank => return Some(field),
        };
        entry.map(|entry| &entry.value)
    }

    /// Those that hold all that some creatures state, in the format's order. A roll has two, since a spreadsheet would
    /// take `2-5` for a date.
    pub fn all_for<'a>(creatures: impl Iterator<Item = &'a Node> + Clone) -> Vec<Self> {
        let mut columns = Vec::new();
        for field in fields().filter(|field| creatures.clone().any(|creature| creature.get(field).is_some())) {
            match field {
                "roll" => columns.extend([Self::RollEnd(0), Self::RollEnd(1)]),
                _ => columns.push(Self::Field(field)),
            }
        }
        let mut seen = std::collections::HashSet::new();
        let stats = creatures.flat_map(|creature| creature.entries_of("stats")).map(|stat| stat.name().trim());
        columns.extend(stats.filter(|stat| seen.insert(name_key(stat))).map(|stat| Self::Stat(stat.into())));
        columns
    }
}
