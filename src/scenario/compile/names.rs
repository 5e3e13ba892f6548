//! What names refer to: definitions, stats and tags, all without regard to case.

use super::{compiler::File, report::Report, spelling::Spellings};
use crate::{
    format::{self, IndexMap, SharedByFighters, SharedByFiles},
    rules::{AnyStat, Name, Stat, TagId, TeamStatId, formula::Reading},
    scenario::{document::Document, error::nearest, printable, read::Written, unknown},
};
use bevy::reflect::Reflect;
use std::collections::{HashMap, HashSet};

/// What marks the name of a stat as a team's.
const TEAM_PREFIX: &str = "team.";
/// The most custom stats in a scenario, and the most team stats.
const CUSTOM_STATS: usize = 1_000;

/// A name, safe to show anywhere.
pub(super) fn name(written: &str) -> Name {
    printable(written.trim()).into()
}

/// Running text on one line, safe to show anywhere.
pub(super) fn prose(written: &str) -> Name {
    printable(&written.split_whitespace().collect::<Vec<_>>().join(" ")).into()
}

/// The same for every spelling of a name.
fn key(written: &str) -> String {
    printable(written.trim()).to_lowercase()
}

/// Names in the order first seen.
#[derive(Default)]
struct Index {
    names: Vec<Name>,
    places: HashMap<String, u32>,
}

impl Index {
    fn find(&self, written: &str) -> Option<u32> {
        self.places.get(&key(written)).copied()
    }

    fn add(&mut self, written: &str) -> u32 {
        *self.places.entry(key(written)).or_insert_with(|| {
            self.names.push(name(written));
            self.names.len() as u32 - 1
        })
    }

    fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        self.names.iter().map(|name| &**name)
    }
}

/// A definition, and the file that it is in.
pub(super) struct Defined<'a, T> {
    pub name: Name,
    pub written: &'a T,
    pub document: &'a Document,
}

/// The definitions of one kind, from every file. A later one takes the place of an earlier namesake.
pub(super) struct Registry<'a, T> {
    kind: &'static str,
    index: Index,
    defined: Vec<Defined<'a, T>>,
}

impl<'a, T> Registry<'a, T> {
    pub fn gather(
        files: &[File<'a>],
        kind: &'static str,
        section: fn(SharedByFiles<'a>) -> &'a IndexMap<String, T>,
    ) -> Self {
        let mut registry = Self { kind, index: Index::default(), defined: Vec::new() };
        for file in files {
            for (key, written) in section(file.written.shared()) {
                let defined = Defined { name: name(key), written, document: file.document };
                match registry.defined.get_mut(registry.index.add(key) as usize) {
                    Some(overridden) => *overridden = defined,
                    None => registry.defined.push(defined),
                }
            }
        }
        registry
    }

    pub fn len(&self) -> usize {
        self.defined.len()
    }

    pub fn get(&self, place: usize) -> Defined<'a, T> {
        let Defined { name, written, document } = &self.defined[place];
        Defined { name: name.clone(), written, document }
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.index.find(name).map(|place| place as usize)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.index.iter()
    }

    pub fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// The place of the definition that a value names.
    pub fn look_up(&self, name: &(impl Reflect + AsRef<str>), report: &Report) -> Option<u32> {
        self.index.find(name.as_ref()).or_else(|| report.fail_unknown(name, self.kind, self.index.iter()))
    }
}

/// The custom stats and the tags.
#[derive(Default)]
pub(super) struct Names {
    stats: Index,
    team_stats: Index,
    tags: Index,
    /// How many tags some file gives to something; the rest are only asked about.
    given_tags: usize,
    /// Those tags, once one that is not among them has been asked about.
    spellings: Option<Spellings>,
    /// The stats that some of a campaign's battles have, and others lack.
    partial_stats: HashSet<String>,
    /// The stats that a formula, a modifier, an effect or a cost names.
    used_stats: HashSet<String>,
}

fn teams_in(file: &Written) -> Vec<&format::Team> {
    match file {
        Written::Scenario(scenario) => scenario.teams.iter().collect(),
        Written::Campaign(campaign) => campaign.battles.iter().map(|battle| &battle.foes).collect(),
    }
}

/// Every fighter in a file's teams or battles.
fn fighters_in(file: &Written) -> impl Iterator<Item = SharedByFighters<'_>> {
    teams_in(file).into_iter().flat_map(|team| &team.fighters).map(format::Fighter::shared)
}

fn partial_stats(campaign: &format::Campaign) -> HashSet<String> {
    let mut battles_with = HashMap::<String, usize>::new();
    for battle in &campaign.battles {
        let stats = battle.foes.fighters.iter().flat_map(|foe| foe.stats.keys());
        for stat in stats.map(|stat| key(stat)).collect::<HashSet<_>>() {
            *battles_with.entry(stat).or_default() += 1;
        }
    }
    battles_with.into_iter().filter(|(_, count)| *count < campaign.battles.len()).map(|(stat, _)| stat).collect()
}

impl Names {
    /// Notes every tag and custom stat that the files give to anything, overridden or not.
    pub fn gather(files: &[File], statuses: &Registry<format::Status>, report: &Report) -> Self {
        let mut names = Self::default();
        if let Some(File { written: Written::Campaign(campaign), .. }) = files.last() {
            names.partial_stats = partial_stats(campaign);
        }
        for status in &statuses.defined {
            names.tags.add(&status.name);
        }
        for file in files {
            let shared = file.written.shared();
            let creatures = || shared.creatures.values().map(format::Creature::shared);
            let tag_lists = [shared.tags]
                .into_iter()
                .chain(shared.statuses.values().map(|status| &status.tags))
                .chain(shared.abilities.values().map(|ability| &ability.tags))
                .chain(creatures().chain(fighters_in(file.written)).map(|bearer| bearer.tags));
            for tag in tag_lists.flatten() {
                names.tags.add(tag);
            }
            for stat in shared.stats.iter().chain(creatures().flat_map(|creature| creature.stats.keys())) {
                names.declare_stat(stat, report);
            }
            for stat in
                shared.team_stats.iter().chain(teams_in(file.written).into_iter().flat_map(|team| team.stats.keys()))
            {
                names.declare_team_stat(stat, report);
            }
            for stat in fighters_in(file.written).flat_map(|fighter| fighter.stats.keys()) {
                if !names.partial_stats.contains(&key(stat)) {
                    names.declare_stat(stat, report);
                }
            }
        }
        names.given_tags = names.tags.names.len();
        names
    }

    pub fn declare_stat(&mut self, written: &(impl Reflect + AsRef<str>), report: &Report) {
        let stat = name(written.as_ref());
        if built_in(&stat).is_some() || derived(&stat).is_some() {
            report.error(written, format!("`{stat}` is built in, so it cannot be a custom stat"));
        } else if self.stats.names.len() < CUSTOM_STATS || self.stats.find(&stat).is_some() {
            self.stats.add(&stat);
        } else {
            report.error(written, format!("too many custom stats: the limit is {CUSTOM_STATS}"));
        }
    }

    fn declare_team_stat(&mut self, written: &String, report: &Report) {
        if let Some(bare) = key(written).strip_prefix(TEAM_PREFIX) {
            report.error(written, format!("write `{bare}` here: `{TEAM_PREFIX}` goes before it only where it is used"));
        } else if self.team_stats.names.len() < CUSTOM_STATS || self.team_stats.find(written).is_some() {
            self.team_stats.add(written);
        } else {
            report.error(written, format!("too many team stats: the limit is {CUSTOM_STATS}"));
        }
    }

    pub fn team_stats(&self) -> &[Name] {
        &self.team_stats.names
    }

    pub fn declared_team_stat(&self, name: &str) -> Option<TeamStatId> {
        self.team_stats.find(name).map(TeamStatId)
    }

    /// A team stat that a file names. As with a fighter's, a library may name one that only its users will declare.
    pub fn team_stat(&mut self, name: &str, file: &Document) -> Result<TeamStatId, String> {
        if let Some(stat) = self.declared_team_stat(name) {
            return Ok(stat);
        }
        if let Some(nearest) = nearest(name, self.team_stats.iter(), 2) {
            return Err(format!("unknown team stat `{name}`: did you mean `{nearest}`?"));
        }
        if !file.is_library() || self.team_stats.names.len() >= CUSTOM_STATS {
            return Err(format!("no team has the stat `{name}`: give one `stats: {{\"{name}\": 0}}`"));
        }
        Ok(TeamStatId(self.team_stats.add(name)))
    }

    /// A fighter's stat or, as `team.NAME`, its team's.
    pub fn any_stat(&mut self, name: &str, file: &Document) -> Result<AnyStat, String> {
        match name.split_at_checked(TEAM_PREFIX.len()) {
            Some((prefix, stat)) if prefix.eq_ignore_ascii_case(TEAM_PREFIX) && !self.has_stat(name) => {
                self.team_stat(stat, file).map(AnyStat::Team)
            }
            _ if !self.has_stat(name)
                && built_in(name).is_none()
                && self.declared_team_stat(name).is_some()
                && !file.is_library() =>
            {
                Err(format!("`{name}` is a team's stat: write `{TEAM_PREFIX}{name}`"))
            }
            _ => self.stat(name, file, &[]).map(AnyStat::Fighter),
        }
    }

    pub fn stats(&self) -> &[Name] {
        &self.stats.names
    }

    pub fn tags(&self) -> &[Name] {
        &self.tags.names
    }

    /// Whether any file has a custom stat of this name.
    pub fn has_stat(&self, name: &str) -> bool {
        self.custom_stat(name).is_some() || self.partial_stats.contains(&key(name))
    }

    pub fn is_stat_used(&self, name: &str) -> bool {
        self.used_stats.contains(&key(name))
    }

    pub fn custom_stat(&self, name: &str) -> Option<Stat> {
        self.stats.find(name).map(|index| Stat::Custom(index as u16))
    }

    /// A stat that a file names. A library may name one that only its users will declare, unless it looks misspelt.
    ///
    /// `more` are other words that would be right in its place.
    pub fn stat(&mut self, name: &str, file: &Document, more: &[&'static str]) -> Result<Stat, String> {
        self.used_stats.insert(key(name));
        if let Some(stat) = built_in(name).or_else(|| self.custom_stat(name)) {
            return Ok(stat);
        }
        if derived(name).is_some() {
            return Err(format!("`{name}` can be read in a formula, but not modified or changed"));
        }
        if !file.is_library() && self.partial_stats.contains(&key(name)) {
            return Err(format!(
                "only some of this campaign's battles have the stat `{name}`: add `stats: [\"{name}\"]` to the campaign"
            ));
        }
        if !file.is_library() && key(name) == "rank" {
            return Err("`rank` can be read in a formula, but not modified or changed: use `Move`".into());
        }
        let built_in = Stat::BUILT_IN.map(|stat| stat.0);
        let known: Vec<&str> = built_in.into_iter().chain(more.iter().copied()).chain(self.stats.iter()).collect();
        if let Some(nearest) = nearest(name, known.iter().copied(), 2) {
            return Err(format!("unknown stat `{name}`: did you mean `{nearest}`?"));
        }
        if !file.is_library() || self.stats.names.len() >= CUSTOM_STATS {
            return Err(format!(
                "{}; or give a fighter `stats: {{\"{name}\": 0}}`",
                unknown("stat", name, known.iter().copied())
            ));
        }
        Ok(Stat::Custom(self.stats.add(name) as u16))
    }

    /// A tag or a status's name, if any file has it.
    pub fn tag(&self, name: &str) -> Option<TagId> {
        self.tags.find(name).map(TagId)
    }

    /// A tag or a status's name, where it is given.
    pub fn given_tag(&mut self, name: &str) -> TagId {
        TagId(self.tags.add(name))
    }

    /// A tag or a status's name, where it is asked about. One that nothing has is fine, unless it looks misspelt.
    pub fn asked_tag(&mut self, name: &str, file: &Document) -> Result<TagId, String> {
        if !file.is_recorded
            && self.tags.find(name).is_none()
            && let Some(nearest) = self.nearest_given_tag(name)
        {
            return Err(format!(
                "no status or tag is called `{name}`: did you mean `{nearest}`? If not, list it in the file's own `tags`"
            ));
        }
        Ok(self.given_tag(name))
    }

    fn nearest_given_tag(&mut self, name: &str) -> Option<&str> {
        let slips = (name.chars().count() / 4).min(2);
        let spellings = self.spellings.get_or_insert_with(|| Spellings::of(self.tags.iter().take(self.given_tags)));
        nearest(name, spellings.near(name, slips).into_iter().map(|place| &*self.tags.names[place]), slips)
    }
}

fn built_in(name: &str) -> Option<Stat> {
    let name = key(name);
    Stat::BUILT_IN.into_iter().find(|stat| stat.0 == Stat::spelling(&name)).map(|stat| stat.1)
}

/// What a formula can read from a fighter, and is no stat.
pub(super) fn derived(name: &str) -> Option<Reading> {
    Reading::DERIVED.into_iter().find(|reading| reading.0.eq_ignore_ascii_case(name)).map(|reading| reading.1)
}
