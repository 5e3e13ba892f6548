//! Everything that a battle needs in order to start.

use super::{Ai, Control, DamageRule, Definitions, FighterBundle, Fixed, Name, Order, Side, TeamStatId, Ties};
use std::sync::Arc;

/// A validated battle, ready to be played on any seed. [`crate::Scenario`] makes one from a file.
///
/// The default has the default rules and no fighters, for a game that spawns its own.
#[derive(Clone, Debug)]
pub struct Setup {
    /// The two teams, in file order.
    pub teams: [Team; 2],
    pub(crate) rules: Rules,
    pub(crate) definitions: Arc<Definitions>,
    /// In file order, which is the order of their slots.
    pub(crate) fighters: Vec<FighterBundle>,
}

impl Default for Setup {
    fn default() -> Self {
        let team = |side| Team {
            name: Team::usual_name(side).into(),
            control: Control::Computer,
            ai: Ai::Classic,
            telegraphs: false,
            stats: Vec::new(),
        };
        Self { teams: Side::BOTH.map(team), rules: Rules::default(), definitions: Arc::default(), fighters: Vec::new() }
    }
}

impl Setup {
    /// A puzzle's battle: plain strikes, which always end it, and so no round limit.
    pub(crate) fn endless(fighters: Vec<FighterBundle>) -> Self {
        Self { fighters, rules: Rules { max_rounds: u64::MAX, ..Rules::default() }, ..Self::default() }
    }

    /// The team on one side.
    pub fn team(&self, side: Side) -> &Team {
        &self.teams[side.index()]
    }

    /// Each side's AI.
    pub fn ais(&self) -> [Ai; 2] {
        self.teams.each_ref().map(|team| team.ai)
    }

    /// The same battle with one AI on both sides.
    #[must_use]
    pub fn played_by(mut self, ai: Ai) -> Self {
        self.teams.iter_mut().for_each(|team| team.ai = ai);
        self
    }

    /// The first of them that searches, and so makes battles slow to play out.
    pub(crate) fn searching_ai(&self) -> Option<Ai> {
        self.ais().into_iter().find(|ai| ai.searches())
    }
}

/// A team's name and who commands it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Team {
    /// What logs and reports call it.
    pub name: Name,
    /// Who commands it in the window. Headless runs always use `ai`.
    pub control: Control,
    /// How the computer plays it.
    pub ai: Ai,
    /// Whether its fighters declare their commands a turn ahead, in view of the other team.
    pub telegraphs: bool,
    /// The stats that it states, as they are at the start.
    pub(crate) stats: Vec<(TeamStatId, Fixed)>,
}

impl Team {
    /// The name of a team that states none.
    pub(crate) fn usual_name(side: Side) -> &'static str {
        ["A", "B"][side.index()]
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rules {
    pub damage: DamageRule,
    pub order: Order,
    pub ties: Ties,
    pub max_rounds: u64,
    /// The most fighters in a line.
    pub field: Option<usize>,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            damage: DamageRule::Subtract,
            order: Order::Speed,
            ties: Ties::LowestId,
            max_rounds: 10_000,
            field: None,
        }
    }
}
