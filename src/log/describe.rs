//! Abilities and statuses in words, made from their data so that they cannot lie.

use super::{phrases, plural};
use crate::rules::{
    Ability, Among, Amount, AnyStat, Block, DamageRule, Definitions, Effect, EventOwner, Fixed, Flag, FormulaId, Group,
    Modifier, Preference, Stacking, Stat, Status, SummonPlace, TagId, Target, Trigger, TriggerEvent,
};

/// What an ability does, in a few sentences.
pub(crate) fn ability(definitions: &Definitions, ability: &Ability) -> String {
    let tags: Vec<_> = ability.tags.iter().map(|&tag| definitions[tag].clone()).collect();
    let costs: Vec<_> = ability.costs.iter().map(|&cost| self::cost(definitions, cost)).collect();
    sentences([
        (!ability.first.is_empty()).then(|| format!("first: {}", effects(definitions, ability.first, true))),
        Some(format!(
            "{}: {}",
            target(definitions, &ability.target),
            effects(definitions, ability.effects, ability.target == Target::Me)
        )),
        ability.accuracy.map(|accuracy| format!("{} to hit", percent(definitions, accuracy))),
        (!costs.is_empty()).then(|| format!("costs {}", costs.join(" and "))),
        (ability.priority != Amount::Number(Fixed::ZERO))
            .then(|| format!("priority {}", number(definitions, ability.priority))),
        ability.is_free.then(|| "free, once a turn".into()),
        ability.requires.map(|formula| format!("only if {}", condition(definitions, formula))),
        (ability.cooldown > 0).then(|| format!("cooldown {}", plural(ability.cooldown, "turn"))),
        ability.charges.map(|charges| plural(charges, "use")),
        (!tags.is_empty()).then(|| tags.join(", ")),
    ])
}

/// An ability's description, and then that of each status that it applies.
pub(crate) fn ability_and_statuses(definitions: &Definitions, described: &Ability) -> Vec<String> {
    let statuses = definitions.ability_leaves(described).into_iter().filter_map(|effect| match effect {
        Effect::Apply { status: id, .. } => {
            Some(format!("{}: {}", definitions[id].name, status(definitions, &definitions[id])))
        }
        _ => None,
    });
    let mut lines: Vec<_> = [ability(definitions, described)].into_iter().chain(statuses).collect();
    lines.dedup();
    lines
}

/// What a status does, in a few sentences.
pub(crate) fn status(definitions: &Definitions, status: &Status) -> String {
    let flags = status.flags.iter().map(|flag| match *flag {
        Flag::SkipTurn => "loses its turns".into(),
        Flag::Taunt => "foes must aim at it".into(),
        Flag::Untargetable => "foes cannot aim at it".into(),
        Flag::Bystander => "takes turns from outside the line, where nothing can aim at it".into(),
        Flag::Immune(tag) => format!("cannot be given {}", labelled(definitions, tag)),
    });
    let modifiers = status.modifiers.iter().map(|each| modifier(definitions, each));
    let triggers = status.triggers.iter().map(|each| trigger(definitions, each));
    let stacking = if let Stacking::UpTo(most) = status.stacking { Some(format!("stacks up to {most}")) } else { None };
    let text = sentences(flags.chain(modifiers).chain(triggers).chain(stacking).map(Some));
    if text.is_empty() { "Does nothing by itself.".into() } else { text }
}

fn modifier(definitions: &Definitions, modifier: &Modifier) -> String {
    let number = |amount| number(definitions, amount);
    match *modifier {
        Modifier::Plus(stat, amount) => bonus(definitions, AnyStat::Fighter(stat), amount),
        Modifier::Times(Stat::Multiplier, factor) => format!("strikes ×{} as hard", number(factor)),
        Modifier::Times(stat, factor) => {
            format!("×{} {}", number(factor), stat_words(definitions, AnyStat::Fighter(stat)))
        }
        Modifier::Dealt(tag, factor) => format!("deals ×{} with {} strikes", number(factor), definitions[tag]),
        Modifier::Taken(tag, Amount::Number(Fixed::ZERO)) => format!("is immune to {} strikes", definitions[tag]),
        Modifier::Taken(tag, factor) => format!("takes ×{} from {} strikes", number(factor), definitions[tag]),
    }
}

fn number(definitions: &Definitions, amount: Amount) -> String {
    match amount {
        Amount::Number(number) => number.to_string(),
        Amount::Formula(formula) => format!("[{}]", words(definitions, formula)),
    }
}

fn percent(definitions: &Definitions, amount: Amount) -> String {
    match amount {
        Amount::Number(share) => format!("{}%", share.times(Fixed::whole(100))),
        Amount::Formula(_) => number(definitions, amount),
    }
}

/// `6 mana`.
fn cost(definitions: &Definitions, (stat, amount): (AnyStat, Amount)) -> String {
    format!("{} {}", number(definitions, amount), stat_words(definitions, stat))
}

fn stat_words(definitions: &Definitions, stat: AnyStat) -> String {
    definitions.any_stat_name(stat).replace('_', " ")
}

fn sentences(parts: impl IntoIterator<Item = Option<String>>) -> String {
    let sentence = |part: String| {
        let mut letters = part.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect::<String>()
    };
    parts.into_iter().flatten().map(sentence).collect::<Vec<_>>().join(" ")
}

fn trigger(definitions: &Definitions, trigger: &Trigger) -> String {
    let (who, whose) = match trigger.of {
        EventOwner::Me => ("it", "its"),
        EventOwner::Allies => ("an ally", "an ally's"),
        EventOwner::Foes => ("a foe", "a foe's"),
    };
    let moment = match trigger.on {
        TriggerEvent::BattleStart => "at the start of the battle".into(),
        TriggerEvent::RoundStart => "at the start of each round".into(),
        TriggerEvent::RoundEnd => "at the end of each round".into(),
        TriggerEvent::Arrived => format!("when {who} comes on"),
        TriggerEvent::Targeted => format!("when {who} is targeted"),
        TriggerEvent::BeforeDamage => format!("before {who} takes damage"),
        TriggerEvent::Dying => format!("when {who} would die"),
        TriggerEvent::Missed => format!("when {who} is missed"),
        TriggerEvent::Healed => format!("when {who} is healed"),
        TriggerEvent::TurnStart => format!("at the start of {whose} turn"),
        TriggerEvent::TurnEnd => format!("at the end of {whose} turn"),
        TriggerEvent::AfterStriking => format!("after {who} strikes"),
        TriggerEvent::WhenStruck => format!("when {who} is struck"),
        TriggerEvent::WhenDamaged => format!("when {who} is damaged"),
        TriggerEvent::Kill => format!("when {who} kills"),
        TriggerEvent::Death => format!("when {who} dies"),
    };
    let on_whom = match (trigger.target, trigger.on) {
        (Target::Me, _) => None,
        (
            Target::Other,
            TriggerEvent::WhenStruck
            | TriggerEvent::WhenDamaged
            | TriggerEvent::Targeted
            | TriggerEvent::BeforeDamage
            | TriggerEvent::Dying
            | TriggerEvent::Missed,
        ) => Some("the attacker".into()),
        (Target::Other, TriggerEvent::Healed) => Some("the healer".into()),
        (Target::Other, TriggerEvent::AfterStriking | TriggerEvent::Kill) => Some("the victim".into()),
        (Target::Other, TriggerEvent::Death) => Some("the killer".into()),
        (other, _) => Some(target(definitions, &other)),
    };
    let parts = [
        Some(moment),
        trigger.when.map(|formula| format!("if {}", condition(definitions, formula))),
        trigger.per_round.map(|most| format!("{} a round", times(most))),
        trigger.per_battle.map(|most| format!("{} a battle", times(most))),
        on_whom.map(|whom| format!("on {whom}")),
    ];
    format!(
        "{}: {}",
        parts.into_iter().flatten().collect::<Vec<_>>().join(", "),
        effects(definitions, trigger.effects, trigger.target == Target::Me)
    )
}

fn times(count: u32) -> String {
    match count {
        1 => "once".into(),
        2 => "twice".into(),
        more => format!("{more} times"),
    }
}

fn target(definitions: &Definitions, target: &Target) -> String {
    let Group { among, count, prefer, filter } = match target {
        Target::Me => return "self".into(),
        Target::Other => return "the other fighter".into(),
        Target::Subject => return "that fighter".into(),
        Target::Adjacent => return "its neighbours".into(),
        Target::Group(group) => *group,
    };
    let (one, many) = match among {
        Among::Foes => ("foe", "foes"),
        Among::Allies | Among::Everyone => ("ally", "allies"),
        Among::Bench => ("benched ally", "benched allies"),
        Among::Fallen => ("fallen ally", "fallen allies"),
    };
    let who = match count {
        _ if among == Among::Everyone => "everyone".into(),
        None => format!("all {many}"),
        Some(1) => format!("one {one}"),
        Some(count) => format!("{count} {many}"),
    };
    let order = match prefer.filter(|_| count.is_some()) {
        None => "",
        Some(Preference::LowestHp) => " with the lowest hp",
        Some(Preference::HighestHp) => " with the highest hp",
        Some(Preference::First) => " at the front",
        Some(Preference::Last) => " at the back",
        Some(Preference::Random) => " at random",
        Some(Preference::MostWounded) => " missing the most hp",
    };
    format!(
        "{who}{order}{}",
        filter.map(|formula| format!(" where {}", condition(definitions, formula))).unwrap_or_default()
    )
}

fn effects(definitions: &Definitions, block: Block, on_self: bool) -> String {
    let parts: Vec<_> = definitions[block].iter().map(|each| effect(definitions, each, on_self)).collect();
    if parts.is_empty() { "nothing".into() } else { parts.join(", then ") }
}

fn effect(definitions: &Definitions, effect: &Effect, on_self: bool) -> String {
    let number = |amount| number(definitions, amount);
    let percent = |amount| percent(definitions, amount);
    let so_much = |amount, noun| so_much(definitions, amount, noun);
    let grouped = |block: Block, words: String| if definitions[block].len() > 1 { format!("({words})") } else { words };
    let inner = |block: Block| grouped(block, effects(definitions, block, on_self));
    let otherwise = |block: Block| {
        if definitions[block].is_empty() { String::new() } else { format!(", otherwise {}", inner(block)) }
    };
    match *effect {
        Effect::Strike { power, damage, then } => {
            let power = if power == Amount::Number(Fixed::ONE) {
                String::new()
            } else {
                format!(" at {} power", percent(power))
            };
            let strike = match damage {
                None => format!("strike{power}"),
                Some(DamageRule::Formula(formula)) => format!("strike{power} for [{}]", words(definitions, formula)),
                Some(DamageRule::Subtract) => format!("strike{power} by the Subtract rule"),
                Some(DamageRule::Heroes3) => format!("strike{power} by the Heroes3 rule"),
            };
            if then.is_empty() { strike } else { format!("{strike} and, if it lands, {}", inner(then)) }
        }
        Effect::Hurt(amount) => format!("{} {}", if on_self { "take" } else { "deal" }, so_much(amount, "damage")),
        Effect::Heal(amount) => format!("heal {}", so_much(amount, "hp")),
        Effect::Restore(amount) => format!("restore {}, reviving units", so_much(amount, "hp")),
        Effect::Shield(amount) => format!("shield {}", so_much(amount, "hp")),
        Effect::Apply { status, turns } => {
            let lasting = match turns {
                None => String::new(),
                Some(Amount::Number(turns)) => format!(" for {}", plural(turns.floor(), "turn")),
                Some(formula) => format!(" for {} turns", number(formula)),
            };
            format!("{} {}{lasting}", if on_self { "gain" } else { "apply" }, definitions[status].name)
        }
        Effect::Cleanse(None) => "remove all statuses".into(),
        Effect::Cleanse(Some(tag)) => format!("remove {}", labelled(definitions, tag)),
        Effect::Change { stat, by: by @ Amount::Number(_) } => bonus(definitions, stat, by),
        Effect::Change { stat, by } => format!("change {} by {}", stat_words(definitions, stat), number(by)),
        Effect::Set { stat, to } => format!("set {} to {}", stat_words(definitions, stat), number(to)),
        Effect::Summon { creature, count, place } => {
            let place = match place {
                SummonPlace::Back => "",
                SummonPlace::Front => " at the front",
                SummonPlace::Here => " in its place",
            };
            format!("summon {}{place}", so_much(count, &definitions[creature].name))
        }
        Effect::Move(Amount::Number(by)) => {
            let verb = match (by < Fixed::ZERO, on_self) {
                (true, true) => "step forward",
                (true, false) => "pull forward",
                (false, true) => "step back",
                (false, false) => "push back",
            };
            format!("{verb} {}", plural(by.truncate().abs(), "rank"))
        }
        Effect::Move(by) => format!("move {} ranks back", number(by)),
        Effect::Use(ability) if on_self => format!("use {}", definitions[ability].name),
        Effect::Use(ability) => format!("have it use {}", definitions[ability].name),
        Effect::ExtraTurn => format!("{} an extra turn", if on_self { "take" } else { "give" }),
        Effect::Delay(Amount::Number(by)) if by < Fixed::ZERO => {
            format!("hasten the next turn by {}", percent(Amount::Number(Fixed::ZERO.minus(by))))
        }
        Effect::Delay(by) => format!("delay the next turn by {}", percent(by)),
        Effect::Together(block) => format!("all at once, {}", inner(block)),
        Effect::Redirect if on_self => "take its place".into(),
        Effect::Redirect => "turn it there".into(),
        Effect::Cancel => "stop it".into(),
        Effect::CancelTurn => "lose the action".into(),
        Effect::SetDamage(amount) => format!("make the damage {}", number(amount)),
        Effect::Miss => "miss".into(),
        Effect::Wait => "put off the rest of the turn until the end of the round".into(),
        Effect::Swap => "trade places".into(),
        Effect::Revive(amount) => format!("revive with {}", so_much(amount, "hp")),
        Effect::Chance { odds, then, otherwise: other } => {
            format!("{} chance to {}{}", percent(odds), inner(then), otherwise(other))
        }
        Effect::If { when, then, otherwise: other } => {
            format!("if {}, {}{}", condition(definitions, when), inner(then), otherwise(other))
        }
        Effect::Let { name, be, .. } => format!("let {} be {}", definitions[name], number(be)),
        Effect::On { target: ref whom, effects: block } => {
            let words = grouped(block, effects(definitions, block, *whom == Target::Me));
            let says_whom = *whom == Target::Me
                && definitions[block].iter().all(|each| matches!(each, Effect::Apply { .. } | Effect::Hurt(_)));
            if says_whom { words } else { format!("{words} ({})", target(definitions, whom)) }
        }
    }
}

/// `+2 attack`, `−25% evasion`.
fn bonus(definitions: &Definitions, stat: AnyStat, by: Amount) -> String {
    let Amount::Number(by) = by else {
        return format!("+{} {}", number(definitions, by), stat_words(definitions, stat));
    };
    let (sign, size) = if by < Fixed::ZERO { ('−', Fixed::ZERO.minus(by)) } else { ('+', by) };
    let size = if matches!(stat, AnyStat::Fighter(Stat::Evasion | Stat::CritChance)) {
        format!("{}%", size.times(Fixed::whole(100)))
    } else {
        size.to_string()
    };
    format!("{sign}{size} {}", stat_words(definitions, stat))
}

/// `Poisoned`, or `Harmful statuses` for a tag.
fn labelled(definitions: &Definitions, tag: TagId) -> String {
    let is_tag = definitions.statuses.iter().all(|status| status.tags[0] != tag);
    format!("{}{}", definitions[tag], if is_tag { " statuses" } else { "" })
}

fn words(definitions: &Definitions, formula: FormulaId) -> String {
    phrases::with_eased_symbols(&definitions[formula].text)
}

fn condition(definitions: &Definitions, formula: FormulaId) -> String {
    phrases::condition(&definitions[formula].text)
}

/// `12 damage`, or `a third of the damage again`.
fn so_much(definitions: &Definitions, amount: Amount, noun: &str) -> String {
    match amount {
        Amount::Number(number) => format!("{number} {noun}"),
        Amount::Formula(formula) => phrases::amount(&definitions[formula].text, noun),
    }
}
