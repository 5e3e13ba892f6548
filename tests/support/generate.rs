//! Seeded scenarios: over the whole vocabulary, plain ones, and mirror matches from the bestiary.

use fray::{
    Scenario,
    balance::{Batch, Watch},
    play::random_army,
    rules::Ai,
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use std::{cell::RefCell, ops::RangeInclusive};

pub struct Chance(RefCell<Xoshiro256PlusPlus>);

impl Chance {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed).into())
    }

    pub fn int(&self, range: RangeInclusive<usize>) -> usize {
        self.0.borrow_mut().random_range(range)
    }

    pub fn one<T: Clone>(&self, options: &[T]) -> T {
        options.choose(&mut *self.0.borrow_mut()).unwrap().clone()
    }

    /// A field, one time in `odds`.
    fn maybe(&self, odds: usize, field: impl FnOnce() -> String) -> String {
        if self.int(1..=odds) == 1 { field() + ", " } else { String::new() }
    }

    fn many(&self, count: RangeInclusive<usize>, item: impl Fn() -> String) -> String {
        (0..self.int(count)).map(|_| item() + ", ").collect()
    }

    fn name(&self, prefix: char) -> String {
        format!("\"{prefix}{}\"", self.int(0..=4))
    }

    fn stat(&self) -> &'static str {
        self.one(&[
            "health",
            "attack",
            "defense",
            "speed",
            "multiplier",
            "roll_min",
            "roll_max",
            "evasion",
            "crit_chance",
            "mana",
        ])
    }

    fn amount(&self) -> &'static str {
        self.one(&[
            "0",
            "3",
            "11",
            "2.5",
            "\"user.count * 2\"",
            "\"sqrt(target.hp) - round\"",
            "\"max(user.mana, target.max_hp / 5)\"",
            "\"if(mod(round, 2), pow(1.5, abs(user.mana)), stacks(target, 'Bad'))\"",
            "\"sum(everyone, each.attack) / 9 + count(foes, each.hp < each.max_hp)\"",
        ])
    }

    fn condition(&self) -> &'static str {
        self.one(&[
            "\"round > 1\"",
            "\"count(allies) <= count(foes)\"",
            "\"user.hp < user.max_hp or user.mana > 2\"",
            "\"not has(user, 'Bad')\"",
            "\"user.id != 2 and round < 9\"",
        ])
    }

    fn target(&self, has_other: bool) -> String {
        let count = self.maybe(2, || format!("count: {}", self.int(1..=2)));
        let prefer = self
            .maybe(3, || format!("prefer: {}", self.one(&["LowestHp", "HighestHp", "First", "Random", "MostWounded"])));
        let filter = self.maybe(5, || "where: \"target.hp > 9\"".into());
        match self.int(0..=if has_other { 9 } else { 6 }) {
            0 => "Me".into(),
            1 => "Everyone".into(),
            2 => format!("Allies({count}{prefer}{filter})"),
            3 | 4 => format!("Foes({count}{prefer}{filter})"),
            5 | 6 => "Foes(count: 1)".into(),
            7 => "Subject".into(),
            _ => "Other".into(),
        }
    }

    fn effects(&self, depth: usize, has_other: bool) -> String {
        let inner = || self.effects(depth + 1, has_other);
        let effect = || match self.int(0..=if depth < 2 { 14 } else { 11 }) {
            0..=2 => format!("Strike(power: {})", self.one(&["0.5", "1.0", "1.15"])),
            3 => format!(
                "Strike(damage: {})",
                self.one(&["Heroes3", "Formula(\"(user.attack + roll) * multiplier - 2\")"])
            ),
            4 | 5 => format!("{}(amount: {})", self.one(&["Hurt", "Hurt", "Heal", "Restore", "Shield"]), self.amount()),
            6..=8 => {
                format!(
                    "Apply(status: {}, {})",
                    self.name('S'),
                    self.one(&["turns: 1", "turns: 2", "turns: \"4 - round\"", ""])
                )
            }
            9 => format!("Cleanse({})", self.one(&["tag: \"Bad\"", ""])),
            10 => format!(
                "{}: {}, stat: \"{}\")",
                self.one(&["Change(by", "Change(by", "Set(to"]),
                self.one(&["1", "-2", "0.25"]),
                self.stat()
            ),
            11 => "If(when: \"round == 2 and user.id < 9\", then: [Summon(creature: \"Minion\", count: 2)])".into(),
            12 => format!("Chance(odds: 0.4, then: {}, else: {})", inner(), inner()),
            13 => format!("If(when: {}, then: {}, else: {})", self.condition(), inner(), inner()),
            _ => format!("On(target: {}, effects: {})", self.target(has_other), inner()),
        };
        format!("[{}]", self.many(1..=2, effect))
    }

    fn status(&self) -> String {
        let trigger = || {
            let on = self.int(0..=8);
            let hooks = [
                "BattleStart",
                "RoundStart",
                "TurnStart",
                "TurnEnd",
                "AfterStriking",
                "WhenStruck",
                "WhenDamaged",
                "Kill",
                "Death",
            ];
            let of =
                if on > 1 { self.maybe(4, || format!("of: {}", self.one(&["Allies", "Foes"]))) } else { String::new() };
            let (when, target) = (self.maybe(4, || format!("when: {}", self.condition())), self.target(on > 3));
            let limit = self.one(&["per_round: 1", "per_round: 2", "per_battle: 3"]);
            format!("(on: {}, {of}{when}target: {target}, {limit}, effects: {})", hooks[on], self.effects(1, on > 3))
        };
        let modifier = || match self.int(0..=3) {
            0 => format!("Plus(\"{}\", {})", self.stat(), self.one(&[-3, 1, 4])),
            1 => format!("Times(\"{}\", {})", self.stat(), self.one(&[0.5, 1.15, 2.0])),
            _ => format!("{}(\"Fire\", {})", self.one(&["Dealt", "Taken"]), self.one(&[0.0, 1.5])),
        };
        let flag = self
            .maybe(3, || format!("flags: [{}]", self.one(&["SkipTurn", "Taunt", "Untargetable", "Immune(\"Bad\")"])));
        let (tags, stacking) =
            (self.maybe(2, || "tags: [\"Bad\"]".into()), self.maybe(3, || "stacking: UpTo(2)".into()));
        format!(
            "({tags}{stacking}{flag}modifiers: [{}], triggers: [{}])",
            self.many(0..=2, modifier),
            self.many(0..=2, trigger)
        )
    }

    fn ability(&self) -> String {
        let limits =
            [self.maybe(2, || format!("cooldown: {}", self.int(1..=3))), self.maybe(3, || "charges: 2".into())]
                .concat();
        let extras =
            [self.maybe(5, || format!("requires: {}", self.condition())), self.maybe(2, || "tags: [\"Fire\"]".into())]
                .concat();
        format!("(target: {}, {limits}{extras}effects: {})", self.target(false), self.effects(0, false))
    }

    fn numbers(&self) -> String {
        let ranges = [1..=4, 8..=40, 2..=12, 0..=3, 1..=3, 0..=2, 2..=4];
        let [count, health, attack, defense, speed, least, most] = ranges.map(|range| self.int(range));
        let multiplier = self.one(&[1.0, 1.0, 1.15, 0.29]);
        format!(
            "count: {count}, health: {health}, attack: {attack}, defense: {defense}, speed: {speed}, roll: ({least}, {most}), multiplier: {multiplier}"
        )
    }

    /// A scenario that may use any part of the format.
    pub fn anything(&self, ais: &[&str]) -> String {
        let shelf = |prefix: char, item: &dyn Fn() -> String| {
            (0..=4).map(|index| format!("\"{prefix}{index}\": {},\n", item())).collect::<String>()
        };
        let fighter = || {
            let luck = self.maybe(3, || "evasion: 0.2, crit_chance: 0.3".into());
            let (basic, aim) = (
                self.maybe(6, || format!("basic: {}", self.name('A'))),
                self.one(&["LowestHp", "HighestHp", "First", "Random"]),
            );
            let kit = format!(
                "abilities: [{}], traits: [{}]",
                self.many(0..=2, || self.name('A')),
                self.many(0..=1, || self.name('S'))
            );
            format!("({}, {luck}{basic}targeting: {aim}, stats: {{\"mana\": 3}}, {kit})\n", self.numbers())
        };
        let damage =
            self.one(&["Subtract", "Subtract", "Heroes3", "Formula(\"user.count * user.attack * multiplier + roll\")"]);
        let [first, second] =
            [0, 1].map(|_| format!("(ai: {}, fighters: [{}])", self.one(ais), self.many(1..=4, fighter)));
        format!(
            "(rules: (damage: {damage}, ties: {}, max_rounds: 12),\nstatuses: {{{}}},\nabilities: {{{}}},\n\
             creatures: {{\"Base\": ({}), \"Minion\": (extends: \"Base\", traits: [{}])}},\nteams: [{first}, {second}])",
            self.one(&["LowestId", "Random"]),
            shelf('S', &|| self.status()),
            shelf('A', &|| self.ability()),
            self.numbers(),
            self.name('S'),
        )
    }

    /// A scenario with no abilities, of `size` fighters a side.
    pub fn plain(&self, size: usize) -> String {
        let [first, second] = [0, 1].map(|_| self.many(size..=size, || format!("({})", self.numbers())));
        super::text(&format!("rules: (ties: {}),", self.one(&["LowestId", "Random"])), &first, &second)
    }
}

/// Five stacks from the bestiary against the same five, with random ties.
pub fn mirror(seed: u64, [first, second]: [Ai; 2]) -> Scenario {
    let troops = random_army(seed).unwrap();
    let army: String =
        troops.iter().map(|troop| format!("(creature: {:?}, count: {}),", troop.creature, troop.count)).collect();
    let teams = format!("[(ai: {first}, fighters: [{army}]), (ai: {second}, fighters: [{army}])]");
    super::scenario(&format!("(uses: [\"builtin:bestiary\"], rules: (ties: Random, max_rounds: 100), teams: {teams})"))
}

/// How often one AI beats another, over some mirror matches played `runs` times from each seat.
pub fn win_rate(ai: Ai, foe: Ai, matches: u64, runs: u64) -> f64 {
    let wins = |seed, seats, side: usize| {
        Batch { seed, ..Batch::of(runs) }.run(&mirror(seed, seats).setup, &Watch::default()).unwrap().wins[side]
    };
    (0..matches).map(|seed| wins(seed, [ai, foe], 0) + wins(seed, [foe, ai], 1)).sum::<u64>() as f64
        / (2 * matches * runs) as f64
}
