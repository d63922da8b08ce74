//! Decimal numbers, with only the operations whose result equals that of Terraform's binary floating point.

use super::{Failure, Outcome, invalid};
use std::fmt;

const FRACTION_DIGITS: u32 = 18;
const ONE: i128 = 10_i128.pow(FRACTION_DIGITS);
/// A `Number` is a binary fraction if and only if its units are a multiple of this.
const BINARY_UNIT: i128 = 5_i128.pow(FRACTION_DIGITS);
const BINARY_ONE: i128 = 1 << FRACTION_DIGITS;
const INEXACT: Failure = Failure::Unknown("the number depends on floating-point precision");

/// A fixed-point decimal, in units of 10^-18.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Number(i128);

impl From<i64> for Number {
    fn from(integer: i64) -> Self {
        Self(i128::from(integer) * ONE)
    }
}

impl Number {
    pub(super) const ZERO: Self = Self(0);

    /// Parses a number literal, or a string that is converted to a number.
    pub(super) fn parse(text: &str) -> Outcome<Self> {
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits = [whole, fraction].concat();
        let is_decimal = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        if !is_decimal(&digits) || !is_decimal(exponent.strip_prefix(['-', '+']).unwrap_or(exponent)) {
            // Go also parses infinities and binary exponents.
            let has_binary_exponent = unsigned.contains(['p', 'P']) && !unsigned.starts_with(char::is_alphabetic);
            let may_be_valid = has_binary_exponent || unsigned.eq_ignore_ascii_case("inf");
            return if may_be_valid { Err(INEXACT) } else { invalid("expected a number") };
        }
        let significant = digits.trim_end_matches('0');
        let is_negative = text.starts_with('-');
        if significant.is_empty() {
            return if is_negative { Err(INEXACT) } else { Ok(Self::ZERO) };
        }
        let scale = i64::from(FRACTION_DIGITS) + whole.len() as i64 - significant.len() as i64;
        let units = || {
            let scale = u32::try_from(scale.checked_add(exponent.parse().ok()?)?).ok()?;
            significant.parse::<i128>().ok()?.checked_mul(10_i128.checked_pow(scale)?)
        };
        units().map(|units| Self(if is_negative { -units } else { units })).ok_or(INEXACT)
    }

    pub(crate) fn as_integer(self) -> Option<i64> {
        i64::try_from(self.0 / ONE).ok().filter(|_| self.0 % ONE == 0)
    }

    /// Returns the number in units of 2^-18, if the 64-bit mantissa that Terraform uses at least holds it exactly.
    fn to_binary(self) -> Outcome<i128> {
        let units = self.0 / BINARY_UNIT;
        if self.0 % BINARY_UNIT == 0 && i64::try_from(units).is_ok() { Ok(units) } else { Err(INEXACT) }
    }

    /// Fails if Terraform could round `units`, or print it with fewer digits.
    fn from_binary(units: i128) -> Outcome<Self> {
        let number = Self(i128::from(i64::try_from(units).or(Err(INEXACT))?) * BINARY_UNIT);
        let mut significant = number.0.abs();
        while significant >= ONE && significant % 10 == 0 {
            significant /= 10;
        }
        if significant < ONE { Ok(number) } else { Err(INEXACT) }
    }

    /// Returns `numerator / denominator` in binary units. A zero with a negative factor is printed as `-0`.
    fn from_ratio(numerator: i128, denominator: i128, has_negative_factor: bool) -> Outcome<Self> {
        if denominator == 0 || numerator % denominator != 0 || (numerator == 0 && has_negative_factor) {
            return Err(INEXACT);
        }
        Self::from_binary(numerator / denominator)
    }

    pub(super) fn add(self, other: Self) -> Outcome<Self> {
        Self::from_binary(self.to_binary()? + other.to_binary()?)
    }

    pub(super) fn subtract(self, other: Self) -> Outcome<Self> {
        Self::from_binary(self.to_binary()? - other.to_binary()?)
    }

    pub(super) fn multiply(self, other: Self) -> Outcome<Self> {
        Self::from_ratio(self.to_binary()? * other.to_binary()?, BINARY_ONE, self.min(other) < Self::ZERO)
    }

    pub(super) fn divide(self, other: Self) -> Outcome<Self> {
        Self::from_ratio(self.to_binary()? * BINARY_ONE, other.to_binary()?, other < Self::ZERO)
    }

    pub(super) fn remainder(self, other: Self) -> Outcome<Self> {
        Self::from_binary(self.to_binary()?.checked_rem(other.to_binary()?).ok_or(INEXACT)?)
    }

    pub(super) fn negate(self) -> Outcome<Self> {
        if self == Self::ZERO { Err(INEXACT) } else { Ok(Self(-self.0)) }
    }

    pub(super) fn abs(self) -> Self {
        Self(self.0.abs())
    }

    pub(super) fn floor(self) -> Outcome<Self> {
        self.0.div_euclid(ONE).checked_mul(ONE).map(Self).ok_or(INEXACT)
    }

    pub(super) fn ceil(self) -> Outcome<Self> {
        Ok(Self(-Self(-self.0).floor()?.0))
    }
}

impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", if self.0 < 0 { "-" } else { "" }, self.0.abs() / ONE)?;
        match self.0.abs() % ONE {
            0 => Ok(()),
            fraction => write!(out, ".{}", format!("{fraction:018}").trim_end_matches('0')),
        }
    }
}
