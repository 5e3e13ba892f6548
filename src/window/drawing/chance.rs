//! How a forecast's chances are written.

use crate::{balance::whole_points, rules::Fixed};

/// A chance from a sample is rounded to so many points, which is all that the sample can tell.
const SAMPLED_STEP: f64 = 5.0;

/// `62%`, or `~60%` from a sample. What is unsure is never 0% or 100%.
pub(super) fn chance_text(chance: Fixed, is_exact: bool) -> String {
    if is_exact || chance == Fixed::ZERO || chance == Fixed::ONE {
        return format!("{}%", whole_points(chance.into()));
    }
    match (100.0 * f64::from(chance) / SAMPLED_STEP).round() * SAMPLED_STEP {
        0.0 => format!("<{SAMPLED_STEP}%"),
        100.0 => format!(">{}%", 100.0 - SAMPLED_STEP),
        points => format!("~{points}%"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sampled_chance_is_marked_and_an_unsure_one_is_never_all_or_nothing() {
        let chances = [0.0, 0.001, 0.618, 0.999, 1.0].map(Fixed::from);
        assert_eq!(chances.map(|chance| chance_text(chance, true)), ["0%", "<1%", "62%", ">99%", "100%"]);
        assert_eq!(chances.map(|chance| chance_text(chance, false)), ["0%", "<5%", "~60%", ">95%", "100%"]);
    }
}
