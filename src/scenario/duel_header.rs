//! Telling a duel's header from a title, and which column it puts where.

/// The columns, in their usual order.
pub(super) const COLUMNS: [&str; 4] = ["name", "amount", "health", "damage"];

/// The words of a head that name each column. A head with several goes by the first here: `HP amount` is the health.
const WORDS: [(usize, &[&str]); 4] = [
    (0, &["name"]),
    (2, &["health", "hp", "maxhp", "hitpoints", "hit", "life"]),
    (3, &["damage", "dmg", "attack", "atk"]),
    (1, &["amount", "count", "number", "quantity", "qty"]),
];

/// If a line is a header, the place of each column in it, or else why that is unclear.
pub(super) fn header(fields: &[String], is_separated_as_the_stacks: bool) -> Option<Result<[usize; 4], String>> {
    if fields.iter().any(|field| field.replace(',', ".").parse::<f64>().is_ok()) {
        return None;
    }
    let heads: Vec<&str> = match fields {
        [line] => line.split([' ', '|']).filter(|word| !word.is_empty()).collect(),
        _ => fields.iter().map(String::as_str).collect(),
    };
    let columns: Vec<_> = heads.iter().map(|head| column_named(head)).collect();
    let known = columns.iter().flatten().count();
    let has_the_shape = fields.len() == COLUMNS.len() && is_separated_as_the_stacks;
    if !(has_the_shape || known >= 3 || known == 2 && fields.len() > 2) {
        return None;
    }
    let place = |column| columns.iter().position(|&named| named == Some(column));
    // `Units` heads the names in some tables, and the amounts in others.
    let amount = place(1).or_else(|| heads.iter().rposition(|head| head.eq_ignore_ascii_case("units")));
    let numbers = [amount, place(2), place(3)];
    if let (4, [Some(amount), Some(health), Some(damage)]) = (heads.len(), numbers)
        && let Some(name) = (0..4).find(|&place| !numbers.contains(&Some(place)))
    {
        return Some(Ok([name, amount, health, damage]));
    }
    let lacking: Vec<_> =
        COLUMNS[1..].iter().zip(numbers).filter(|(_, place)| place.is_none()).map(|(name, _)| *name).collect();
    let fault = if lacking.is_empty() {
        format!("has {} columns", heads.len())
    } else {
        format!("does not say which column is `{}`", lacking.join("` or `"))
    };
    Some(Err(format!("this header {fault}: name the four columns {}, in any order", COLUMNS.join(", "))))
}

/// The place in [`COLUMNS`] of the one that a head names.
fn column_named(head: &str) -> Option<usize> {
    let head = head.to_lowercase();
    let words: Vec<_> = head.split(|letter: char| !letter.is_alphabetic()).collect();
    // `UnitCount` and `Damages` name a column, but `Attacker` and `Country` do not.
    let is_named =
        |known: &&str| words.iter().any(|word| word.ends_with(known) || word.strip_suffix('s') == Some(known));
    WORDS.into_iter().find(|(_, known)| known.iter().any(is_named)).map(|(column, _)| column)
}
