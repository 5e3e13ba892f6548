//! Seeded scenarios: over the whole vocabulary, and plain ones.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use std::{cell::RefCell, ops::RangeInclusive};

const EVENTS_OF_ALL: [&str; 3] = ["BattleStart", "RoundStart", "RoundEnd"];
const EVENTS_WITH_OTHER: [&str; 10] = [
    "AfterStriking",
    "WhenStruck",
    "WhenDamaged",
    "Kill",
    "Death",
    "Targeted",
    "BeforeDamage",
    "Dying",
    "Missed",
    "Healed",
];

pub struct Generator(RefCell<Xoshiro256PlusPlus>);

impl Generator {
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
            "\"2d4 + dice(user.rank, 3)\"",
            "\"team.focus * 3 + foes.focus\"",
            "\"sqrt(target.hp) - round\"",
            "\"max(user.mana, target.max_hp / 5)\"",
            "\"if(mod(round, 2), pow(1.5, abs(user.mana)), stacks(target, 'Bad'))\"",
            "\"sum(everyone, each.attack) / 9 + count(foes, each.hp < each.max_hp)\"",
        ])
    }

    fn condition(&self) -> &'static str {
        self.one(&[
            "\"round > 1\"",
            "\"user.rank < 3 or team.focus > 1\"",
            "\"count(allies) <= count(foes)\"",
            "\"user.hp < user.max_hp or user.mana > 2\"",
            "\"not has(user, 'Bad')\"",
            "\"user.id != 2 and round < 9\"",
        ])
    }

    fn target(&self, has_other: bool) -> String {
        let count = self.maybe(2, || format!("count: {}", self.int(1..=2)));
        let preferences = ["LowestHp", "HighestHp", "First", "Last", "Random", "MostWounded"];
        let prefer = self.maybe(3, || format!("prefer: {}", self.one(&preferences)));
        let filter = self.maybe(5, || format!("where: \"{}\"", self.one(&["target.hp > 9", "target.rank < 3"])));
        match self.int(0..=if has_other { 10 } else { 7 }) {
            0 => "Me".into(),
            1 => "Everyone".into(),
            2 => format!("Allies({count}{prefer}{filter})"),
            3 | 4 => format!("Foes({count}{prefer}{filter})"),
            5 | 6 => "Foes(count: 1)".into(),
            7 => format!("{}({count}{prefer})", self.one(&["Bench", "Fallen"])),
            8 => "Subject".into(),
            _ => "Other".into(),
        }
    }

    /// An effect that holds no others. `event` is that of its trigger, or empty in an ability.
    fn simple_effect(&self, event: &str) -> String {
        let stepping_in: &[_] = match event {
            "Targeted" => &["Redirect", "Cancel"],
            "BeforeDamage" => &["Cancel", "SetDamage(to: 0)", "SetDamage(to: \"damage * 2\")"],
            "Dying" => &["Heal(amount: 3)", "Restore(amount: 50)"],
            "TurnStart" => &["Chance(odds: 0.3, then: [Cancel])"],
            _ => &[],
        };
        if !stepping_in.is_empty() && self.int(0..=1) == 0 {
            return self.one(stepping_in).into();
        }
        match self.int(0..=17) {
            0..=2 => format!("Strike(power: {})", self.one(&["0.5", "1.0", "1.15"])),
            3 => {
                let formulas = ["(user.attack + roll) * multiplier - 2", "d6 * power * dealt * taken + critical"];
                let formula = format!("Formula(\"{}\")", self.one(&formulas));
                format!("Strike(damage: {})", self.one(&["Heroes3", &formula]))
            }
            4 | 5 => format!("{}(amount: {})", self.one(&["Hurt", "Hurt", "Heal", "Restore", "Shield"]), self.amount()),
            6..=8 => {
                let turns = self.one(&["turns: 1", "turns: 2", "turns: \"4 - round\"", ""]);
                format!("Apply(status: {}, {turns})", self.name('S'))
            }
            9 => format!("Cleanse({})", self.one(&["tag: \"Bad\"", ""])),
            10 => {
                let stat = self.one(&[self.stat(), self.stat(), "team.focus"]);
                let effect = self.one(&["Change(by", "Change(by", "Set(to"]);
                format!("{effect}: {}, stat: \"{stat}\")", self.one(&["1", "-2", "0.25"]))
            }
            11 => {
                let summon =
                    format!("Summon(creature: \"Minion\", count: 2, place: {})", self.one(&["Back", "Front", "Here"]));
                format!("If(when: \"round == 2 and user.id < 9\", then: [{summon}])")
            }
            12 => format!("Move(by: {})", self.one(&["1", "-1", "9", "\"-d3\""])),
            13 => format!("On(target: {}(count: 1), effects: [Swap])", self.one(&["Bench", "Allies"])),
            14 => "On(target: Fallen(count: 1), effects: [Chance(odds: 0.5, then: [Revive(amount: 9)])])".into(),
            15 => format!("Chance(odds: 0.1, then: [{}])", self.one(&["ExtraTurn", "Wait", "Delay(by: -0.5)"])),
            16 => self.one(&["Delay(by: 0.5)", "Miss"]).into(),
            _ => format!("Chance(odds: 0.1, then: [Use(ability: {})])", self.name('A')),
        }
    }

    fn effects(&self, depth: usize, event: &str) -> String {
        let inner = || self.effects(depth + 1, event);
        let effect = || match self.int(0..=if depth < 2 { 24 } else { 17 }) {
            0..=17 => self.simple_effect(event),
            18 => format!("Chance(odds: 0.4, then: {}, else: {})", inner(), inner()),
            19 => format!("If(when: {}, then: {}, else: {})", self.condition(), inner(), inner()),
            20 => format!("Together([Strike(), On(target: Adjacent, effects: {})])", inner()),
            21 => format!("Together({})", inner()),
            22 => format!(
                "Let(name: \"x\", be: {}), Strike(then: [Hurt(amount: \"x\"), If(when: \"x\", then: {})])",
                self.amount(),
                inner()
            ),
            _ => format!("On(target: {}, effects: {})", self.target(EVENTS_WITH_OTHER.contains(&event)), inner()),
        };
        format!("[{}]", self.many(1..=2, effect))
    }

    fn trigger(&self) -> String {
        let on = self.one(&[&EVENTS_OF_ALL[..], &["TurnStart", "TurnEnd", "Arrived"], &EVENTS_WITH_OTHER].concat());
        let of = self.maybe(3, || format!("of: {}", self.one(&["Allies", "Foes"])));
        let of = if EVENTS_OF_ALL.contains(&on) { "" } else { &of };
        let when = self.maybe(4, || format!("when: {}", self.condition()));
        let target = self.maybe(2, || format!("target: {}", self.target(EVENTS_WITH_OTHER.contains(&on))));
        let limit = self.one(&["per_round: 1", "per_round: 2", "per_battle: 3"]);
        format!("(on: {on}, {of}{when}{target}{limit}, effects: {})", self.effects(1, on))
    }

    fn status(&self) -> String {
        let modifier = || match self.int(0..=3) {
            0 => format!("Plus(\"{}\", {})", self.stat(), self.one(&["-3", "1", "4", "\"count(foes) - user.rank\""])),
            1 => format!("Times(\"{}\", {})", self.stat(), self.one(&["0.5", "1.15", "2.0", "\"1 + mod(round, 2)\""])),
            _ => {
                format!("{}(\"Fire\", {})", self.one(&["Dealt", "Taken"]), self.one(&["0", "1.5", "\"user.mana / 3\""]))
            }
        };
        let flags = ["SkipTurn", "Taunt", "Taunt", "Untargetable", "Immune(\"Bad\")", "Bystander"];
        let fields = [
            self.maybe(3, || format!("flags: [{}]", self.one(&flags))),
            self.maybe(2, || "tags: [\"Bad\"]".into()),
            self.maybe(3, || "stacking: UpTo(2)".into()),
        ];
        let modifiers = self.many(0..=2, modifier);
        format!("({}modifiers: [{modifiers}], triggers: [{}])", fields.concat(), self.many(0..=3, || self.trigger()))
    }

    fn ability(&self) -> String {
        let fields = [
            self.maybe(2, || format!("cooldown: {}", self.int(1..=3))),
            self.maybe(3, || "charges: 2".into()),
            self.maybe(5, || format!("requires: {}", self.condition())),
            self.maybe(2, || "tags: [\"Fire\"]".into()),
            self.maybe(4, || format!("costs: {{{}}}", self.one(&["\"mana\": 2", "\"team.focus\": \"round / 2\""]))),
            self.maybe(5, || "free: true".into()),
            self.maybe(8, || "last_resort: true".into()),
            self.maybe(3, || format!("priority: {}", self.one(&["1", "-1", "\"d2\""]))),
            self.maybe(4, || format!("accuracy: {}", self.one(&["0.7", "\"d4 > target.rank\""]))),
            self.maybe(5, || format!("first: {}", self.effects(1, ""))),
        ];
        format!("(target: {}, {}effects: {})", self.target(false), fields.concat(), self.effects(0, ""))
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
        self.of_size(ais, 5, 12)
    }

    /// The same with few fighters and rounds, and little chance.
    pub fn small(&self, ais: &[&str]) -> String {
        let text = self.of_size(ais, 2, 3).replace("Initiative", "Initiative(by: \"d2\")").replace(")(each", ", each");
        let tame = [("2d4 + dice(user.rank, 3)", "d2"), ("d6 *", "4 *"), ("Everyone", "Me"), ("pace: 2", "pace: 3")];
        let text = tame.iter().fold(text, |text, (from, to)| text.replace(from, to));
        let rolls = (0..=2).flat_map(|least| (2..=4).map(move |most| format!("roll: ({least}, {most})")));
        rolls.fold(text, |text, roll| text.replace(&roll, "roll: (5, 5)"))
    }

    /// A generated scenario under `Classic`, without most of what only the largest build of the rules has.
    ///
    /// Now and then one such thing is left in, which the choice of a build must notice.
    pub fn mostly_regular(&self, text: String) -> String {
        let changes = [
            ("Declared", "Alternate"),
            ("Timeline(pace: 2)", "Speed"),
            ("Timeline(pace: 3)", "Speed"),
            ("telegraphs: true", "telegraphs: false"),
            ("Bystander", "Taunt"),
            ("wave: 2", "wave: 1"),
            ("wave: 3", "wave: 1"),
            ("field: 1", "field: 5"),
            ("field: 2", "field: 5"),
            ("field: 3", "field: 5"),
            ("ExtraTurn", "Miss"),
            ("Wait", "Miss"),
            ("Delay(by: -0.5)", "Miss"),
            ("Delay(by: 0.5)", "Miss"),
            ("(\"health\", \"", "(\"speed\", \""),
        ];
        let kept = self.int(0..=3 * changes.len());
        let made = changes.iter().enumerate().filter(|&(place, _)| place != kept);
        let text = made.fold(text, |text, (_, (from, to))| text.replace(from, to));
        let without_plan = |line: &str| match (line.find("plan: ["), line.find("targeting:")) {
            (Some(start), Some(end)) => format!("{}{}\n", &line[..start], &line[end..]),
            _ => format!("{line}\n"),
        };
        text.lines().map(without_plan).collect()
    }

    fn of_size(&self, ais: &[&str], team_size: usize, rounds: usize) -> String {
        let shelf = |prefix: char, item: &dyn Fn() -> String| {
            (0..=4).map(|index| format!("\"{prefix}{index}\": {},\n", item())).collect::<String>()
        };
        let fighter = |is_first: bool| {
            let own = self.name('A');
            let fields = [
                self.maybe(3, || "evasion: 0.2, crit_chance: 0.3".into()),
                self.maybe(6, || format!("basic: {}", self.name('A'))),
                self.maybe(6, || format!("wave: {}", self.int(2..=3))),
                self.maybe(5, || format!("plan: [(use: {own}, when: {})]", self.condition())),
            ];
            let aim = self.one(&["LowestHp", "HighestHp", "First", "Last", "Random"]);
            // A team needs one fighter that is surely no bystander.
            let traits = self.many(0..=if is_first { 0 } else { 2 }, || self.name('S'));
            let kit = format!("abilities: [{own}, {}], traits: [{traits}]", self.many(0..=1, || self.name('A')));
            format!("({}, {}targeting: {aim}, stats: {{\"mana\": 3}}, {kit})\n", self.numbers(), fields.concat())
        };
        let team = || {
            let telegraphs = self.maybe(4, || "telegraphs: true".into());
            let fighters = format!("{}, {}", fighter(true), self.many(0..=team_size - 1, || fighter(false)));
            format!("(ai: {}, {telegraphs}stats: {{\"focus\": 2}}, fighters: [{fighters}])", self.one(ais))
        };
        let damage = ["Subtract", "Subtract", "Heroes3", "Formula(\"user.count * user.attack * multiplier + roll\")"];
        let orders =
            ["Speed", "Initiative", "Initiative(each_round: true)", "Declared", "Alternate", "Timeline(pace: 2)"];
        let field = self.maybe(2, || format!("field: {}", self.int(1..=3)));
        format!(
            "(rules: (damage: {}, order: {}, {field}ties: {}, max_rounds: {rounds}),\nstatuses: {{{}}},\nabilities: {{{}}},\n\
             creatures: {{\"Base\": ({}), \"Minion\": (extends: \"Base\", traits: [{}])}},\nteams: [{}, {}])",
            self.one(&damage),
            self.one(&orders),
            self.one(&["LowestId", "Random"]),
            shelf('S', &|| self.status()),
            shelf('A', &|| self.ability()),
            self.numbers(),
            self.name('S'),
            team(),
            team(),
        )
    }

    /// A scenario with no abilities, of `size` fighters a side.
    pub fn plain(&self, size: usize) -> String {
        let [first, second] = [0, 1].map(|_| self.many(size..=size, || format!("({})", self.numbers())));
        super::text(&format!("rules: (ties: {}),", self.one(&["LowestId", "Random"])), &first, &second)
    }
}

/// The words that a formula may use only in some places.
#[derive(Clone, Copy, Default)]
pub struct Words {
    /// The parts of a strike, in a damage rule.
    pub has_strike: bool,
    pub has_each: bool,
}

impl Generator {
    /// A formula over every word that an ability can use, after a `Let` of `x`.
    pub fn formula(&self, depth: usize, words: Words) -> String {
        let Words { has_strike, has_each } = words;
        let inner = || self.formula(depth + 1, words);
        let who = || self.one(if has_each { &["user", "target", "each"][..] } else { &["user", "target"] });
        match self.int(0..=if depth < 4 { 13 } else { 4 }) {
            0 => {
                self.one(&["0", "1", "0.0001", ".5", "999999999999", "99999999999999999999999999999999", "true"]).into()
            }
            1 if has_strike => self.one(&["x", "roll", "multiplier", "power", "critical", "dealt", "taken"]).into(),
            1 => self.one(&["x", "round"]).into(),
            2 => format!(
                "{}.{}",
                who(),
                self.one(&[self.stat(), "id", "count", "hp", "max_hp", "shield", "cost", "rank"])
            ),
            3 => self.one(&["d20", "3d6", "9d1000000", "team.focus", "foes.focus", "has(strike, 'Fire')"]).into(),
            4 => format!("{}({}, 'Bad')", self.one(&["has", "stacks"]), who()),
            5..=7 => {
                let operator = self.one(&["+", "-", "*", "*", "/", "<", "<=", ">", ">=", "==", "!=", "and", "or"]);
                format!("({} {operator} {})", inner(), inner())
            }
            8 => format!("({}({}))", self.one(&["-", "not ", "floor", "ceil", "sqrt", "abs"]), inner()),
            9 | 10 => format!("{}({}, {})", self.one(&["min", "max", "mod", "pow"]), inner(), inner()),
            11 => format!("dice(round * {}, round * {})", inner(), inner()),
            12 if !has_each => {
                let among = self.one(&["allies", "foes", "everyone"]);
                format!(
                    "{}({among}, {})",
                    self.one(&["count", "sum"]),
                    self.formula(depth + 1, Words { has_each: true, ..words })
                )
            }
            _ => format!("if({}, {}, {})", inner(), inner(), inner()),
        }
    }
}

/// How many generated battles a test plays. `FRAY_BATTLES` asks for a longer hunt.
pub fn battles() -> u64 {
    std::env::var("FRAY_BATTLES").map_or(500, |count| count.parse().unwrap())
}
