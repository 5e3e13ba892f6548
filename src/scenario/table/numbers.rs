//! Numbers as spreadsheets write them in one country or another.

/// The characters that only ever stand between thousands.
const SPACERS: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];

/// Why a cell is no number.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum NoNumber {
    Other,
    /// It could have thousands or decimals.
    Ambiguous,
}

/// The decimal mark that goes with a separator.
pub(super) fn usual_mark(separator: u8) -> char {
    if separator == b';' { ',' } else { '.' }
}

/// Digits without what stands between their thousands, if that is where it stands.
fn ungrouped(digits: &str, is_spacer: impl Fn(char) -> bool) -> Option<String> {
    let groups: Vec<_> = digits.split(is_spacer).collect();
    let are_thousands = (1..=3).contains(&groups[0].len())
        && !groups[0].starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3);
    let joined = groups.concat();
    (joined.bytes().all(|digit| digit.is_ascii_digit()) && (groups.len() == 1 || are_thousands)).then_some(joined)
}

/// Reads `0,25`, `25%`, `1 200` or `1,200.5`, for a field that takes only whole numbers or any.
pub(super) fn read(cell: &str, is_whole: bool, separator: u8) -> Result<f64, NoNumber> {
    let (text, divisor) = cell.strip_suffix('%').map_or((cell, 1.0), |text| (text.trim_end(), 100.0));
    let (text, sign) = text.strip_prefix(['-', '−']).map_or((text.trim_start_matches('+'), 1.0), |text| (text, -1.0));
    let (text, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let as_thousands = ungrouped(text, |letter| SPACERS.contains(&letter))
        .or_else(|| ['.', ','].into_iter().find_map(|mark| ungrouped(text, |letter| letter == mark)));
    let as_decimals = text.rsplit_once(['.', ',']).and_then(|(whole, fraction)| {
        let mark = text[whole.len()..].chars().next()?;
        let whole = ungrouped(whole, |letter| SPACERS.contains(&letter) || ".,".contains(letter) && letter != mark)?;
        Some((format!("{whole}.{fraction}"), mark))
    });
    let plain = match (as_thousands, as_decimals) {
        (Some(plain), None) | (None, Some((plain, _))) => plain,
        (Some(thousands), Some((_, mark))) if is_whole && mark != usual_mark(separator) => thousands,
        (Some(_), Some((decimals, mark))) if !is_whole && mark == usual_mark(separator) => decimals,
        (Some(_), Some(_)) => return Err(NoNumber::Ambiguous),
        (None, None) => return Err(NoNumber::Other),
    };
    let number = format!("{plain}e{exponent}").parse::<f64>().ok().filter(|number| number.is_finite());
    number.map(|number| sign * number / divisor).ok_or(NoNumber::Other)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_read_as_its_writer_meant_or_not_at_all() {
        let clear = [("12", 12.0), ("0,25", 0.25), (".5", 0.5), ("0.125", 0.125), ("12,5 %", 0.125), ("−3", -3.0)];
        let grouped = [("1 200", 1200.0), ("1.200,5", 1200.5), ("1,000,000", 1e6), ("1,5E+03", 1500.0)];
        for (cell, number) in clear.into_iter().chain(grouped) {
            assert_eq!([b',', b';'].map(|separator| read(cell, false, separator)), [Ok(number), Ok(number)], "{cell}");
        }
        assert_eq!([read("1,200", true, b','), read("1.200", true, b';')], [Ok(1200.0), Ok(1200.0)]);
        assert_eq!([read("1.125", false, b','), read("1,125", false, b';')], [Ok(1.125), Ok(1.125)]);
        for (cell, is_whole, separator) in [("1.200", true, b','), ("1,200", true, b';'), ("1,125", false, b',')] {
            assert_eq!(read(cell, is_whole, separator), Err(NoNumber::Ambiguous), "{cell}");
        }
        for cell in ["", "-", "ten", "1,2,3", "12 5", "inf", "NaN", "2-5", "5 gold", "1e999"] {
            assert_eq!(read(cell, false, b','), Err(NoNumber::Other), "{cell}");
        }
    }
}
