//! Rates in percent. Rounding never turns "nearly always" into "always", or "hardly ever" into "never".

/// `62.5%`, or `99.98%` where one decimal place would make it 100.
pub(crate) fn percent(rate: f64) -> String {
    format!("{}%", points(rate))
}

/// The same without the sign.
pub(crate) fn points(rate: f64) -> String {
    let points = 100.0 * rate;
    let gap_to_an_end = points.min(100.0 - points);
    let shows_the_gap = |&places: &usize| gap_to_an_end * 10_f64.powi(places as i32) > 0.501;
    let places = (1..=12).find(shows_the_gap).unwrap_or(1);
    format!("{points:.places$}")
}

/// `62`, `>99` or `<1`, for where there is little room.
pub(crate) fn whole_points(rate: f64) -> String {
    let points = 100.0 * rate;
    if rate < 1.0 && points > 99.0 {
        ">99".into()
    } else if rate > 0.0 && points < 1.0 {
        "<1".into()
    } else {
        format!("{points:.0}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_all_is_100_and_only_none_is_0() {
        let rates = [0.0, 1e-9, 0.0002, 0.0005, 0.625, 0.9995, 0.9998, 1.0];
        let exact = ["0.0%", "0.0000001%", "0.02%", "0.05%", "62.5%", "99.95%", "99.98%", "100.0%"];
        assert_eq!(rates.map(percent), exact);
        assert_eq!(rates.map(whole_points), ["0", "<1", "<1", "<1", "62", ">99", ">99", "100"]);
    }
}
