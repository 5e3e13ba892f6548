//! Abilities and statuses in words, made from their data so that they cannot lie.

use super::plural;
use crate::rules::{
    Ability, Among, Amount, Block, Book, DamageRule, Effect, Fixed, Flag, FormulaId, Group, Hook, Label, Modifier,
    Prefer, Stacking, Stat, Status, Target, Trigger, Whose,
};

/// What an ability does, in a few sentences.
pub(crate) fn ability(book: &Book, ability: &Ability) -> String {
    let tags: Vec<_> = ability.tags.iter().map(|&tag| book[tag].clone()).collect();
    sentences([
        Some(format!(
            "{}: {}",
            target(book, &ability.target),
            effects(book, ability.effects, ability.target == Target::Me)
        )),
        ability.requires.map(|formula| format!("only if {}", words(book, formula))),
        (ability.cooldown > 0).then(|| format!("cooldown {}", plural(ability.cooldown, "turn"))),
        ability.charges.map(|charges| plural(charges, "use")),
        (!tags.is_empty()).then(|| tags.join(", ")),
    ])
}

/// An ability's description, and then that of each status that it applies.
pub(crate) fn ability_and_statuses(book: &Book, described: &Ability) -> Vec<String> {
    let statuses = book.leaves(described.effects).into_iter().filter_map(|effect| match effect {
        Effect::Apply { status: id, .. } => Some(format!("{}: {}", book[id].name, status(book, &book[id]))),
        _ => None,
    });
    let mut lines: Vec<_> = [ability(book, described)].into_iter().chain(statuses).collect();
    lines.dedup();
    lines
}

/// What a status does, in a few sentences.
pub(crate) fn status(book: &Book, status: &Status) -> String {
    let flags = status.flags.iter().map(|flag| match *flag {
        Flag::SkipTurn => "loses its turns".into(),
        Flag::Taunt => "foes must aim at it".into(),
        Flag::Untargetable => "foes cannot aim at it".into(),
        Flag::Immune(label) => format!("cannot be given {}", labelled(book, label)),
    });
    let modifiers = status.modifiers.iter().map(|modifier| match *modifier {
        Modifier::Plus(stat, amount) => bonus(book, stat, amount),
        Modifier::Times(Stat::Multiplier, factor) => format!("strikes ×{factor} as hard"),
        Modifier::Times(stat, factor) => format!("×{factor} {}", book.stat_name(stat).replace('_', " ")),
        Modifier::Dealt(tag, factor) => format!("deals ×{factor} with {} strikes", book[tag]),
        Modifier::Taken(tag, Fixed::ZERO) => format!("is immune to {} strikes", book[tag]),
        Modifier::Taken(tag, factor) => format!("takes ×{factor} from {} strikes", book[tag]),
    });
    let triggers = status.triggers.iter().map(|each| trigger(book, each));
    let stacking = if let Stacking::UpTo(most) = status.stacking { Some(format!("stacks up to {most}")) } else { None };
    let text = sentences(flags.chain(modifiers).chain(triggers).chain(stacking).map(Some));
    if text.is_empty() { "Does nothing by itself.".into() } else { text }
}

fn sentences(parts: impl IntoIterator<Item = Option<String>>) -> String {
    let sentence = |part: String| {
        let mut letters = part.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect::<String>()
    };
    parts.into_iter().flatten().map(sentence).collect::<Vec<_>>().join(" ")
}

fn trigger(book: &Book, trigger: &Trigger) -> String {
    let (who, whose) = match trigger.of {
        Whose::Me => ("it", "its"),
        Whose::Allies => ("an ally", "an ally's"),
        Whose::Foes => ("a foe", "a foe's"),
    };
    let moment = match trigger.on {
        Hook::BattleStart => "at the start of the battle".into(),
        Hook::RoundStart => "at the start of each round".into(),
        Hook::TurnStart => format!("at the start of {whose} turn"),
        Hook::TurnEnd => format!("at the end of {whose} turn"),
        Hook::AfterStriking => format!("after {who} strikes"),
        Hook::WhenStruck => format!("when {who} is struck"),
        Hook::WhenDamaged => format!("when {who} is damaged"),
        Hook::Kill => format!("when {who} kills"),
        Hook::Death => format!("when {who} dies"),
    };
    let on_whom = match (trigger.target, trigger.on) {
        (Target::Me, _) => None,
        (Target::Other, Hook::WhenStruck | Hook::WhenDamaged) => Some("the attacker".into()),
        (Target::Other, Hook::AfterStriking | Hook::Kill) => Some("the victim".into()),
        (Target::Other, Hook::Death) => Some("the killer".into()),
        (other, _) => Some(target(book, &other)),
    };
    let parts = [
        Some(moment),
        trigger.when.map(|formula| format!("if {}", words(book, formula))),
        trigger.per_round.map(|most| format!("{} a round", times(most))),
        trigger.per_battle.map(|most| format!("{} a battle", times(most))),
        on_whom.map(|whom| format!("on {whom}")),
    ];
    format!(
        "{}: {}",
        parts.into_iter().flatten().collect::<Vec<_>>().join(", "),
        effects(book, trigger.effects, trigger.target == Target::Me)
    )
}

fn times(count: u32) -> String {
    match count {
        1 => "once".into(),
        2 => "twice".into(),
        more => format!("{more} times"),
    }
}

fn target(book: &Book, target: &Target) -> String {
    let Group { among, count, prefer, filter } = match target {
        Target::Me => return "self".into(),
        Target::Other => return "the other fighter".into(),
        Target::Subject => return "that fighter".into(),
        Target::Group(group) => *group,
    };
    let (one, many) = if among == Among::Foes { ("foe", "foes") } else { ("ally", "allies") };
    let who = match count {
        _ if among == Among::Everyone => "everyone".into(),
        None => format!("all {many}"),
        Some(1) => format!("one {one}"),
        Some(count) => format!("{count} {many}"),
    };
    let order = match prefer.filter(|_| count.is_some()) {
        None => "",
        Some(Prefer::LowestHp) => " with the lowest hp",
        Some(Prefer::HighestHp) => " with the highest hp",
        Some(Prefer::First) => " at the front",
        Some(Prefer::Random) => " at random",
        Some(Prefer::MostWounded) => " missing the most hp",
    };
    format!("{who}{order}{}", filter.map(|formula| format!(" where {}", words(book, formula))).unwrap_or_default())
}

fn effects(book: &Book, block: Block, on_self: bool) -> String {
    let parts: Vec<_> = book[block].iter().map(|each| effect(book, each, on_self)).collect();
    if parts.is_empty() { "nothing".into() } else { parts.join(", then ") }
}

fn effect(book: &Book, effect: &Effect, on_self: bool) -> String {
    let number = |amount| match amount {
        Amount::Number(number) => number.to_string(),
        Amount::Formula(formula) => format!("[{}]", words(book, formula)),
    };
    let percent = |amount| match amount {
        Amount::Number(share) => format!("{}%", share.times(Fixed::whole(100))),
        formula => number(formula),
    };
    let grouped = |block: Block, words: String| if book[block].len() > 1 { format!("({words})") } else { words };
    let inner = |block: Block| grouped(block, effects(book, block, on_self));
    let otherwise =
        |block: Block| if book[block].is_empty() { String::new() } else { format!(", otherwise {}", inner(block)) };
    match *effect {
        Effect::Strike { power, damage } => {
            let power = if power == Amount::Number(Fixed::ONE) {
                String::new()
            } else {
                format!(" at {} power", percent(power))
            };
            match damage {
                None => format!("strike{power}"),
                Some(DamageRule::Formula(formula)) => format!("strike{power} for [{}]", words(book, formula)),
                Some(DamageRule::Subtract) => format!("strike{power} by the Subtract rule"),
                Some(DamageRule::Heroes3) => format!("strike{power} by the Heroes3 rule"),
            }
        }
        Effect::Hurt(amount) => format!("{} {} damage", if on_self { "take" } else { "deal" }, number(amount)),
        Effect::Heal(amount) => format!("heal {}", number(amount)),
        Effect::Restore(amount) => format!("restore {} hp, reviving units", number(amount)),
        Effect::Shield(amount) => format!("shield {}", number(amount)),
        Effect::Apply { status, turns } => {
            let lasting = turns.map(|turns| format!(" for {}", plural(turns, "turn"))).unwrap_or_default();
            format!("{} {}{lasting}", if on_self { "gain" } else { "apply" }, book[status].name)
        }
        Effect::Cleanse(None) => "remove all statuses".into(),
        Effect::Cleanse(Some(label)) => format!("remove {}", labelled(book, label)),
        Effect::Change { stat, by: Amount::Number(by) } => bonus(book, stat, by),
        Effect::Change { stat, by } => format!("change {} by {}", book.stat_name(stat), number(by)),
        Effect::Summon { creature, count } => format!("summon {} {}", number(count), book[creature].name),
        Effect::Chance { odds, then, otherwise: other } => {
            format!("{} chance to {}{}", percent(odds), inner(then), otherwise(other))
        }
        Effect::If { when, then, otherwise: other } => {
            format!("if {}, {}{}", words(book, when), inner(then), otherwise(other))
        }
        Effect::On { target: ref whom, effects: block } => {
            let words = grouped(block, effects(book, block, *whom == Target::Me));
            let says_whom = *whom == Target::Me
                && book[block].iter().all(|each| matches!(each, Effect::Apply { .. } | Effect::Hurt(_)));
            if says_whom { words } else { format!("{words} ({})", target(book, whom)) }
        }
    }
}

/// `+2 attack`, `−25% evasion`.
fn bonus(book: &Book, stat: Stat, by: Fixed) -> String {
    let (sign, size) = if by < Fixed::ZERO { ('−', Fixed::ZERO.minus(by)) } else { ('+', by) };
    let size = if matches!(stat, Stat::Evasion | Stat::CritChance) {
        format!("{}%", size.times(Fixed::whole(100)))
    } else {
        size.to_string()
    };
    format!("{sign}{size} {}", book.stat_name(stat).replace('_', " "))
}

/// `Poisoned`, or `Harmful statuses` for a tag.
fn labelled(book: &Book, label: Label) -> String {
    let is_tag = book.statuses.iter().all(|status| status.labels[0] != label);
    format!("{}{}", book[label], if is_tag { " statuses" } else { "" })
}

/// A formula, with its symbols eased for a player.
fn words(book: &Book, formula: FormulaId) -> String {
    readable(&book[formula].text)
}

/// The text of a formula, with its symbols eased for a player.
pub(crate) fn readable(formula: &str) -> String {
    let swaps = [
        ("user.", "own "),
        ("target.", "target's "),
        ("other.", "other's "),
        ("max_hp", "max hp"),
        ("*", "×"),
        (">=", "≥"),
        ("<=", "≤"),
        ("==", "="),
        ("!=", "≠"),
    ];
    let mut text = swaps.iter().fold(formula.to_string(), |text, (from, to)| text.replace(from, to));
    while let Some((before, rest)) = text.split_once("has(")
        && let Some((who, rest)) = rest.split_once(',')
        && let Some((label, after)) = rest.split_once(')')
    {
        let (who, label) = (
            who.trim().replace("user", "it").replace("strike", "the strike").replace("other", "the other"),
            label.trim().trim_matches(['\'', '"']),
        );
        text = match before.strip_suffix("not ") {
            Some(before) => format!("{before}{who} is not {label}{after}"),
            None => format!("{before}{who} is {label}{after}"),
        };
    }
    text
}
