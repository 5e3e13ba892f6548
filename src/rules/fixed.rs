//! Exact arithmetic with four decimal places.

use serde::{Deserialize, Serialize};
use std::fmt;

const SCALE: i64 = 10_000;

/// A number with four decimal places, so that 100 × 1.15 is exactly 115.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "f64", into = "f64")]
pub struct Fixed(pub(crate) i64);

impl Fixed {
    /// 0.
    pub const ZERO: Self = Self(0);
    /// 1.
    pub const ONE: Self = Self(SCALE);

    /// A whole number.
    #[inline]
    pub const fn whole(number: i64) -> Self {
        Self(number.saturating_mul(SCALE))
    }

    /// The largest whole number that is not above this one.
    #[inline]
    pub const fn floor(self) -> i64 {
        self.0.div_euclid(SCALE)
    }

    /// What is left above the floor.
    pub(crate) const fn fraction(self) -> Self {
        Self(self.0.rem_euclid(SCALE))
    }

    /// The whole part, rounded towards 0.
    pub(crate) const fn truncate(self) -> i64 {
        self.0 / SCALE
    }

    pub(crate) const fn is_whole(self) -> bool {
        self.0 % SCALE == 0
    }

    #[inline]
    pub(crate) fn plus(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }

    #[inline]
    pub(crate) fn minus(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    /// `self × factor − less` as [`Wide::points`], for three numbers that are not negative.
    #[inline(always)]
    pub(crate) fn points_of(self, factor: Self, less: Self) -> i64 {
        let points = |raw: i64| ((raw - less.0).max(0).unsigned_abs() / SCALE.unsigned_abs()) as i64;
        if factor == Self::ONE {
            return points(self.0);
        }
        std::hint::cold_path();
        match self.0.checked_mul(factor.0) {
            Some(product) => points((product as u64 / SCALE.unsigned_abs()) as i64),
            None => self.large_points_of(factor, less),
        }
    }

    #[cold]
    fn large_points_of(self, factor: Self, less: Self) -> i64 {
        Wide::from(self).times(factor.into()).minus(less.into()).points()
    }

    /// The product, truncated to four places.
    #[inline]
    pub(crate) fn times(self, other: Self) -> Self {
        match self.0.checked_mul(other.0) {
            Some(product) => Self(product / SCALE),
            None => Wide::from(self).times_large(other.into()).narrow(),
        }
    }
}

impl From<f64> for Fixed {
    /// Rounds to four places, saturating; NaN becomes 0.
    fn from(number: f64) -> Self {
        Wide::from(number).narrow()
    }
}

impl From<Fixed> for f64 {
    fn from(number: Fixed) -> Self {
        number.0 as f64 / SCALE as f64
    }
}

impl fmt::Display for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        let size = self.0.unsigned_abs();
        let text = format!("{sign}{}.{:04}", size / SCALE as u64, size % SCALE as u64);
        f.pad(text.trim_end_matches('0').trim_end_matches('.'))
    }
}

/// A [`Fixed`] with room for what formulas and the largest stacks work out. It saturates at ±10³⁰.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Wide(i128);

impl Wide {
    pub const ZERO: Self = Self(0);
    const SCALE: i128 = SCALE as i128;
    const LIMIT: i128 = 10_i128.pow(34);

    #[inline]
    fn bounded(raw: i128) -> Self {
        if Self(raw).small().is_some() {
            return Self(raw);
        }
        std::hint::cold_path();
        Self(raw.clamp(-Self::LIMIT, Self::LIMIT))
    }

    /// The raw value, where the processor's own division can take it.
    #[inline]
    fn small(self) -> Option<i64> {
        i64::try_from(self.0).ok()
    }

    #[inline]
    pub fn whole(number: i64) -> Self {
        Self(i128::from(number) * Self::SCALE)
    }

    #[inline]
    pub fn narrow(self) -> Fixed {
        Fixed(self.small().unwrap_or(if self.0 < 0 { -i64::MAX } else { i64::MAX }))
    }

    #[inline]
    pub fn plus(self, other: Self) -> Self {
        Self::bounded(self.0 + other.0)
    }

    #[inline]
    pub fn minus(self, other: Self) -> Self {
        Self::bounded(self.0 - other.0)
    }

    #[inline]
    pub fn times(self, other: Self) -> Self {
        match self.small().zip(other.small()).and_then(|(a, b)| a.checked_mul(b)) {
            Some(product) => Self((product / SCALE).into()),
            None => self.times_large(other),
        }
    }

    #[cold]
    fn times_large(self, other: Self) -> Self {
        Self::bounded(self.0.saturating_mul(other.0) / Self::SCALE)
    }

    /// The quotient, truncated to four places; 0 when `other` is 0.
    #[inline]
    pub fn over(self, other: Self) -> Self {
        match self.small().and_then(|raw| raw.checked_mul(SCALE)).zip(other.small()) {
            Some((scaled, divisor)) if divisor > 0 => Self((scaled / divisor).into()),
            _ => Self::bounded((self.0 * Self::SCALE).checked_div(other.0).unwrap_or(0)),
        }
    }

    /// The square root, truncated to four places; 0 for a negative number.
    pub fn sqrt(self) -> Self {
        Self((self.0.max(0) * Self::SCALE).isqrt())
    }

    pub fn abs(self) -> Self {
        Self(self.0.abs())
    }

    /// The remainder, which has the sign of `divisor`; 0 when that is 0.
    pub fn modulo(self, divisor: Self) -> Self {
        let remainder = self.0.checked_rem(divisor.0).unwrap_or(0);
        let has_other_sign = remainder != 0 && (remainder < 0) != (divisor.0 < 0);
        Self(if has_other_sign { remainder + divisor.0 } else { remainder })
    }

    /// The power, truncated to four places; 0 where there is none.
    pub fn pow(self, exponent: Self) -> Self {
        if self == self.floor()
            && exponent == exponent.floor()
            && let Ok(exponent) = u32::try_from(exponent.0 / Self::SCALE)
        {
            let power = (self.0 / Self::SCALE).saturating_pow(exponent);
            return Self::bounded(power.saturating_mul(Self::SCALE));
        }
        if self == Self::ZERO {
            return Self::ZERO;
        }
        let scale = Self::SCALE as f64;
        let power = libm::pow(self.0 as f64 / scale, exponent.0 as f64 / scale);
        // A float may fall just short of an exact result, which truncating would then spoil: 0.7² is 0.48999….
        let nudged = power * scale * (1.0 + 1e-14);
        // The cast saturates, and makes 0 of what is not a number.
        Self::bounded(nudged as i128)
    }

    #[inline]
    pub fn floor(self) -> Self {
        match u64::try_from(self.0) {
            Ok(raw) => Self((raw - raw % SCALE.unsigned_abs()).into()),
            Err(_) => Self(self.0 - self.0.rem_euclid(Self::SCALE)),
        }
    }

    pub fn ceil(self) -> Self {
        Self(-Self(-self.0).floor().0)
    }

    /// The floor, as points of damage or healing: from 0 to the limit.
    #[inline]
    pub fn points(self) -> i64 {
        match self.small() {
            Some(raw) => (raw.max(0).unsigned_abs() / SCALE.unsigned_abs()) as i64,
            None => self.points_large(),
        }
    }

    #[cold]
    fn points_large(self) -> i64 {
        (self.0 / Self::SCALE).clamp(0, super::limits::DAMAGE.into()) as i64
    }
}

impl From<Fixed> for Wide {
    #[inline]
    fn from(number: Fixed) -> Self {
        Self(number.0.into())
    }
}

impl From<bool> for Wide {
    #[inline]
    fn from(truth: bool) -> Self {
        Self::whole(truth.into())
    }
}

impl From<f64> for Wide {
    fn from(number: f64) -> Self {
        // Rounds the shortest decimal that gives this float, which is what its author typed.
        let text = number.abs().min(1e30).to_string();
        let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
        let fifths: i128 = format!("{whole}{fraction:0<5.5}").parse().unwrap_or(0);
        Self((fifths + 5) / 10 * number.signum() as i128)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn products_are_exact() {
        assert_eq!(Fixed::whole(100).times(1.15.into()), Fixed::whole(115));
        assert_eq!(Fixed::whole(100).times(0.29.into()), Fixed::whole(29));
    }

    #[test]
    fn input_is_rounded_and_products_are_truncated() {
        assert_eq!(Fixed::from(1.00005).to_string(), "1.0001");
        assert_eq!(Fixed::from(-0.00004).to_string(), "0");
        assert_eq!(Fixed::from(f64::NAN), Fixed::ZERO);
        assert_eq!(Fixed::from(0.0003).times(0.5.into()).to_string(), "0.0001");
    }

    #[test]
    fn huge_values_saturate() {
        let huge = Wide::from(1e300);
        assert_eq!(huge.times(huge).plus(huge).points(), crate::rules::limits::DAMAGE);
        assert_eq!(huge.over(Wide::from(0.0001)), huge);
        assert_eq!(Wide::ZERO.minus(huge).times(huge).points(), 0);
    }
}
