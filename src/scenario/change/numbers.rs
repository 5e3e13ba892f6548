//! Relative changes to numbers.

use super::{Change, Operator};
use crate::{
    rules::Fixed,
    scenario::{
        Error,
        path::Location,
        scan,
        tree::{Node, Shape, quote},
    },
};

/// The new value as RON, unless it is the same as the old. A whole number is rounded to the nearest.
pub(super) fn changed(change: &Change, location: &Location) -> Result<Option<String>, Error> {
    let Change { path, operator, value } = change;
    let operand = scan::number(value).filter(|number| number.is_finite());
    let operand =
        operand.ok_or_else(|| Error::new(format!("{path} can be changed only by a number, not `{value}`")))?;
    let node = location.value().or(location.inherited.first().map(|place| place.node));
    if let Some(formula) = node.filter(|node| node.shape == Shape::Text) {
        let sign = super::SIGNS.iter().find(|(_, each)| each == operator).map_or('+', |(sign, _)| *sign);
        return Ok(Some(quote(&format!("({}) {sign} {}", formula.word, Fixed::from(operand)))));
    }
    let Some(old) = node.map_or(location.schema.usual_number(), Node::number) else {
        return Err(Error::new(format!("{path} has no number to change: give it one with `=`")));
    };
    let new = Fixed::from(match operator {
        Operator::Replace => operand,
        Operator::Add => old + operand,
        Operator::Subtract => old - operand,
        Operator::Multiply => old * operand,
    });
    let is_whole = location.schema.number_range().is_some_and(|range| range.is_whole);
    let new = if is_whole { f64::from(new).round().into() } else { new };
    Ok((new != Fixed::from(old)).then(|| new.to_string()))
}
