//! The commonest shapes of formula as a player would say them.

const COMPARISONS: [(&str, &str); 6] =
    [("<=", "is at most"), (">=", "is at least"), ("==", "is"), ("!=", "is not"), ("<", "is below"), (">", "is above")];

/// So much of something: `a third of the damage again`, or with the noun `hp`, `8 hp per unit in this stack`.
pub(super) fn amount(formula: &str, noun: &str) -> String {
    let per_unit = scaled(formula, '*').filter(|&(value, _)| value == "user.count");
    let divided = scaled(formula, '/').and_then(|(text, divisor)| Some((value(text)?, divisor)));
    match (per_unit, quantity(formula), divided) {
        (Some((_, factor)), ..) => format!("{factor} {noun} per unit in this stack"),
        (_, Some(words), _) if noun == "damage" && words.ends_with("the damage") => format!("{words} again"),
        (_, Some(words), _) => format!("{noun} equal to {words}"),
        (.., Some((whole, divisor))) => format!("1 {noun} for each {divisor} of {whole}"),
        _ => format!("[{}] {noun}", with_eased_symbols(formula)),
    }
}

/// A formula that is true or false: `the target's hp is below half of the target's max hp`.
pub(crate) fn condition(formula: &str) -> String {
    let alternative = |text: &str| text.split(" and ").map(clause).collect::<Vec<_>>().join(" and ");
    formula.split(" or ").map(alternative).collect::<Vec<_>>().join(" or ")
}

fn clause(text: &str) -> String {
    let comparison = COMPARISONS.into_iter().find_map(|(sign, verb)| {
        let (left, right) = text.split_once(sign)?;
        Some(format!("{} {verb} {}", quantity(left)?, quantity(right)?))
    });
    comparison.unwrap_or_else(|| with_eased_symbols(text))
}

/// The two sides of `VALUE * 8` or `VALUE / 3`.
fn scaled(text: &str, sign: char) -> Option<(&str, f64)> {
    let (value, number) = text.split_once(sign)?;
    Some((value.trim(), number.trim().parse().ok().filter(|&number: &f64| number > 0.0 && number.is_finite())?))
}

/// A value, or a share of one that has a plain name.
fn quantity(text: &str) -> Option<String> {
    let share = match (scaled(text, '/'), scaled(text, '*')) {
        (Some((text, 3.0)), _) => return Some(format!("a third of {}", value(text)?)),
        (Some((text, divisor)), _) => Some((text, 1.0 / divisor)),
        (_, product) => product,
    };
    let Some((text, share)) = share else { return value(text) };
    let percent = (share * 100.0).round();
    let words = match share {
        0.5 => "half of".into(),
        0.25 => "a quarter of".into(),
        1.0.. => format!("{share} times"),
        _ if (share * 100.0 - percent).abs() < 1e-9 => format!("{percent}% of"),
        _ => return None,
    };
    Some(format!("{words} {}", value(text)?))
}

/// A number, `damage` or somebody's stat.
fn value(text: &str) -> Option<String> {
    let text = text.trim();
    if text == "damage" {
        return Some("the damage".into());
    }
    if text.parse::<f64>().is_ok() {
        return Some(text.into());
    }
    let (who, stat) = text.split_once('.')?;
    let whose = match who {
        "user" => "its own",
        "target" => "the target's",
        "other" => "the other's",
        _ => return None,
    };
    let stat = if stat == "count" { "number of units" } else { stat };
    let is_one_word = text.chars().all(|letter| letter.is_alphanumeric() || "._".contains(letter));
    is_one_word.then(|| format!("{whose} {}", stat.replace('_', " ")))
}

/// What has no phrase of its own stays a formula.
pub(super) fn with_eased_symbols(formula: &str) -> String {
    let swaps = [
        ("user.", "own "),
        ("target.", "target's "),
        ("other.", "other's "),
        ("each.", "its "),
        ("team.", "team "),
        ("foes.", "foes' "),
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
        && let Some((tag, after)) = rest.split_once(')')
    {
        let who = who
            .trim()
            .replace("user", "it")
            .replace("each", "it")
            .replace("strike", "the strike")
            .replace("other", "the other");
        let tag = tag.trim().trim_matches(['\'', '"']);
        text = match before.strip_suffix("not ") {
            Some(before) => format!("{before}{who} is not {tag}{after}"),
            None => format!("{before}{who} is {tag}{after}"),
        };
    }
    text
}

#[cfg(test)]
mod tests {
    use super::{amount, condition};

    #[test]
    fn common_amounts_are_said_in_words_and_others_stay_formulas() {
        for (formula, noun, words) in [
            ("damage / 3", "damage", "a third of the damage again"),
            ("damage / 2", "hp", "hp equal to half of the damage"),
            ("user.max_hp / 25", "damage", "damage equal to 4% of its own max hp"),
            ("user.max_hp / 60", "Skeleton", "1 Skeleton for each 60 of its own max hp"),
            ("user.count * 42", "hp", "42 hp per unit in this stack"),
            ("target.attack * 1.5", "damage", "damage equal to 1.5 times the target's attack"),
            ("user.hp + damage / 3", "hp", "[own hp + damage / 3] hp"),
            ("user.hp / 3 * 2", "hp", "[own hp / 3 × 2] hp"),
        ] {
            assert_eq!(amount(formula, noun), words);
        }
    }

    #[test]
    fn conditions_are_said_clause_by_clause() {
        for (formula, words) in [
            ("user.count >= 15", "its own number of units is at least 15"),
            (
                "has(target, 'Wet') and user.hp < user.max_hp * 0.7",
                "target is Wet and its own hp is below 70% of its own max hp",
            ),
            ("not (user.hp < 5 or round > 2)", "not (own hp < 5 or round > 2)"),
        ] {
            assert_eq!(condition(formula), words);
        }
    }
}
