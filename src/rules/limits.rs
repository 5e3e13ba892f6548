//! The bounds on what a battle may hold.

/// The largest `count`, `health`, `attack`, `defense`, `speed`, `roll` or custom stat.
pub const STAT: i64 = 1_000_000;
/// The largest `multiplier`, `power` or other factor that a file may state.
pub const FACTOR: i64 = 100;
/// Where a product of factors saturates.
pub const MULTIPLIER: i64 = 10_000;
/// The largest amount that a file may state as a number.
pub const AMOUNT: i64 = STAT * STAT;
/// Where damage, healing and shields saturate.
pub const DAMAGE: i64 = 1_000_000_000_000_000;
/// The most fighters that one team may ever field.
pub const TEAM: usize = 1_000;
/// The most abilities, traits or tags that a fighter may list.
pub const KIT: usize = 1_000;
/// The largest `cost`.
pub const COST: i64 = 1_000_000_000;
/// The largest fighter id that a file may state.
pub const ID: i64 = 4_000_000_000;
/// The largest `max_rounds`, `turns`, `cooldown`, `charges`, `per_round` or `per_battle`.
pub const ROUNDS: i64 = 1_000_000_000;
/// The most copies of one status on one fighter.
pub const COPIES: i64 = 1_000;
/// Triggers that set one another off more than this deep, for each fighter in the battle, are in a loop.
pub const DEPTH_FOR_EACH_FIGHTER: usize = 4;
/// The most effects in a loop.
pub const CHAIN: u32 = 100_000;
/// The most effects in one turn, however they are nested.
pub const TURN_EFFECTS: u32 = 20_000_000;
/// The most pieces of work that may wait at once.
pub const PENDING: usize = 2_000_000;
/// The most characters in a formula.
pub const FORMULA_LENGTH: usize = 10_000;
/// The deepest nesting in a formula.
pub const FORMULA_DEPTH: usize = 64;
/// The most battles in one batch.
pub const RUNS: u64 = 1_000_000_000;
/// The most measures in a scenario.
pub const MEASURES: usize = 100;
/// The most creatures above one that `extends` another.
pub const ANCESTORS: usize = 16;
/// The most abilities, traits and tags that all creatures together inherit through `extends`.
pub const INHERITED: usize = 1_000_000;
/// The most dice in one throw.
pub const DICE: i64 = 1_000;
/// The most names from `Let` that may hold at once.
pub const NAMED_VALUES: usize = 64;
/// The most extra turns, hastenings and revivals in one round.
pub const REPEATS: u32 = 10_000;
/// A round may hold this many turns for each fighter in the battle. Any more are surplus.
pub const TURNS_FOR_EACH_FIGHTER: usize = 10;
/// The most surplus turns in a battle.
pub const SURPLUS_TURNS: u32 = 100_000;
/// The most positions, times the fighters in each, that exact odds are worked out over.
pub const EXACT_FIGHTERS: usize = 1_000_000;
/// The most work on exact odds, in steps of about one draw or one effect.
pub const EXACT_WORK: u64 = 150_000_000;
