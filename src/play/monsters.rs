//! The team-battle puzzle's interface, over the ECS.

use crate::{
    battle::Headless,
    log::{Format, Log},
    rules::{
        Attack, Defense, Fighter, FighterBundle, FighterId, Fixed, Health, Multiplier, Setup, Side, Speed, limits,
    },
};
use std::{collections::HashSet, sync::Arc};

/// The most lines that a simulation returns.
const LINES: usize = 1_000_000;

/// A monster: a stack of one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Monster {
    /// Unique in a battle. The lower id wins ties.
    pub id: u32,
    /// From 1 to 1,000,000.
    pub hp: i64,
    /// From 0 to 1,000,000.
    pub attack: i64,
    /// From 0 to 1,000,000.
    pub defense: i64,
    /// From 0 to 1,000,000.
    pub speed: i64,
    /// From 0 to 100, rounded to four places. It applies before defense.
    pub multiplier: f64,
}

/// Why a battle could not be simulated.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SimulationError {
    /// A team is empty or too large.
    #[error("a team needs from 1 to {most} monsters, but one has {0}", most = limits::TEAM)]
    TeamSize(usize),
    /// Two monsters share an id.
    #[error("id {0} is repeated")]
    RepeatedId(u32),
    /// The monster with this id has this stat out of its range.
    #[error("the {1} of monster {0} is out of range")]
    OutOfRange(u32, &'static str),
    /// The log would be too long to hold.
    #[error("the battle is longer than the limit of {LINES} lines")]
    TooLong,
}

impl Monster {
    /// A monster with a multiplier of 1.
    pub fn new(id: u32, hp: i64, attack: i64, defense: i64, speed: i64) -> Self {
        Self { id, hp, attack, defense, speed, multiplier: 1.0 }
    }

    fn fighter(&self, side: Side) -> Result<FighterBundle, SimulationError> {
        let stat = |value: i64, least, name| {
            if (least..=limits::STAT).contains(&value) {
                Ok(value)
            } else {
                Err(SimulationError::OutOfRange(self.id, name))
            }
        };
        if !(0.0..=limits::FACTOR as f64).contains(&self.multiplier) {
            return Err(SimulationError::OutOfRange(self.id, "multiplier"));
        }
        Ok(FighterBundle {
            fighter: Fighter { id: FighterId(self.id), side },
            health: Health::new(stat(self.hp, 1, "hp")?),
            attack: Attack(Fixed::whole(stat(self.attack, 0, "attack")?)),
            defense: Defense(Fixed::whole(stat(self.defense, 0, "defense")?)),
            speed: Speed(Fixed::whole(stat(self.speed, 0, "speed")?)),
            multiplier: Multiplier(self.multiplier.into()),
            ..FighterBundle::default()
        })
    }
}

/// A checked battle between two teams of monsters.
#[derive(Clone, Debug)]
pub struct BattleSimulator(Arc<Setup>);

impl BattleSimulator {
    /// Checks the teams.
    pub fn new(team_a: impl AsRef<[Monster]>, team_b: impl AsRef<[Monster]>) -> Result<Self, SimulationError> {
        let mut ids = HashSet::new();
        let mut fighters = Vec::new();
        for (team, side) in [team_a.as_ref(), team_b.as_ref()].into_iter().zip(Side::BOTH) {
            if !(1..=limits::TEAM).contains(&team.len()) {
                return Err(SimulationError::TeamSize(team.len()));
            }
            for monster in team {
                if !ids.insert(monster.id) {
                    return Err(SimulationError::RepeatedId(monster.id));
                }
                fighters.push(monster.fighter(side)?);
            }
        }
        Ok(Self(Arc::new(Setup::endless(fighters))))
    }

    /// A line for each strike, as it happens, however many there are.
    pub fn lines(&self) -> impl Iterator<Item = String> + use<> {
        let mut log = Log::new(Format::Strikes, &self.0);
        Headless::new(self.0.clone(), 0).flat_map(move |event| log.lines(&event))
    }

    /// All the lines, unless there are over a million.
    pub fn simulate(&self) -> Result<Vec<String>, SimulationError> {
        let lines: Vec<_> = self.lines().take(LINES + 1).collect();
        if lines.len() > LINES { Err(SimulationError::TooLong) } else { Ok(lines) }
    }
}

/// Fights two teams of monsters to the end, and returns a line for each strike.
///
/// ```
/// use fray::{Monster, simulate_battle};
///
/// let log = simulate_battle([Monster::new(1, 50, 20, 5, 10)], [Monster::new(2, 30, 10, 5, 5)])?;
/// assert_eq!(log[0], "Monster 1 attacked Monster 2 for 15 damage");
/// # Ok::<(), fray::SimulationError>(())
/// ```
pub fn simulate_battle(
    team_a: impl AsRef<[Monster]>,
    team_b: impl AsRef<[Monster]>,
) -> Result<Vec<String>, SimulationError> {
    BattleSimulator::new(team_a, team_b)?.simulate()
}
