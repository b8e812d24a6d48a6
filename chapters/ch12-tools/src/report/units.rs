//! Sizes, counts and times, as people like to read them.

use std::fmt::{self, Display, Formatter};

/// A size, such as `12.5 MiB`.
pub struct Bytes(pub u64);

impl Display for Bytes {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let power = (self.0.max(1).ilog2() / 10).min(3);
        let unit = ["B", "KiB", "MiB", "GiB"][power as usize];
        let (amount, places) =
            (self.0 as f64 / f64::from(1 << (10 * power)), power.min(1) as usize);
        f.pad(&format!("{amount:.places$} {unit}"))
    }
}

/// A number with commas in it.
pub struct Count(pub u64);

impl Display for Count {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut digits = self.0.to_string();
        (1..digits.len()).rev().skip(2).step_by(3).for_each(|at| digits.insert(at, ','));
        f.pad(&digits)
    }
}

/// A time that is given in microseconds.
pub struct Micros(pub u64);

impl Display for Micros {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(&match self.0 {
            0..1_000 => format!("{} µs", self.0),
            1_000..1_000_000 => format!("{:.1} ms", self.0 as f64 / 1e3),
            _ => format!("{:.2} s", self.0 as f64 / 1e6),
        })
    }
}
