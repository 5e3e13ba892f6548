//! The one way in which the rules ask for chance.

use super::{Fixed, Side};

/// What hangs on a draw. Fair dice ignore it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stake {
    /// Whether a fighter of this side misses.
    Miss(Side),
    /// Something in which this side hopes for a yes, or for a high number.
    Luck(Side),
    /// A pick among equals, such as a random target or a tie.
    Pick,
}

/// A source of chance: a battle's own dice, or a script. It is never asked what is certain.
pub trait Chance {
    /// Whether something happens whose odds are above 0 and below 1.
    fn happens(&mut self, odds: Fixed, stake: Stake) -> bool;

    /// A whole number from 0 to just below `bound`, which is at least 2. Each is as likely as any other.
    fn below(&mut self, bound: i64, stake: Stake) -> i64;

    /// The sum of `count` such numbers. A source that follows every outcome can then follow each sum only once.
    fn sum_below(&mut self, count: i64, bound: i64, stake: Stake) -> i64 {
        (0..count).map(|_| self.below(bound, stake)).sum()
    }
}

impl<C: Chance + ?Sized> Chance for &mut C {
    fn happens(&mut self, odds: Fixed, stake: Stake) -> bool {
        C::happens(self, odds, stake)
    }

    fn below(&mut self, bound: i64, stake: Stake) -> i64 {
        C::below(self, bound, stake)
    }

    fn sum_below(&mut self, count: i64, bound: i64, stake: Stake) -> i64 {
        C::sum_below(self, count, bound, stake)
    }
}

/// The draws that the rules make. One whose outcome is certain asks for nothing.
pub(crate) trait Draws: Chance {
    #[inline(always)]
    fn test(&mut self, odds: Fixed, stake: Stake) -> bool {
        odds > Fixed::ZERO && (odds >= Fixed::ONE || self.happens(odds, stake))
    }

    /// From 0 to `most`.
    #[inline(always)]
    fn roll(&mut self, most: i64, side: Side) -> i64 {
        if most > 0 { self.below(most + 1, Stake::Luck(side)).max(0).min(most) } else { 0 }
    }

    /// An index below `len`.
    #[inline]
    fn pick(&mut self, len: usize) -> usize {
        if len < 2 { 0 } else { (self.below(len as i64, Stake::Pick) as usize).min(len - 1) }
    }
}

impl<C: Chance + ?Sized> Draws for C {}
