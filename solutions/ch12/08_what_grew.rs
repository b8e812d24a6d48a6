//! Solution: the difference between two histograms.

use std::collections::BTreeMap;

/// The classes that take more bytes in `after` than in `before`, and how many more. The one that
/// has grown most comes first, and a tie goes by name.
pub fn growth<'h>(before: &'h str, after: &'h str) -> Vec<(&'h str, i64)> {
    let mut changes = BTreeMap::<&str, i64>::new();
    // SOLUTION
    for (histogram, sign) in [(before, -1), (after, 1)] {
        for line in histogram.lines() {
            if let [rank, _, bytes, class, ..] = Vec::from_iter(line.split_whitespace())[..]
                && let (true, Ok(bytes)) = (rank.ends_with(':'), bytes.parse::<i64>())
            {
                *changes.entry(class).or_default() += sign * bytes;
            }
        }
    }
    let mut grown: Vec<_> = changes.into_iter().filter(|change| change.1 > 0).collect();
    grown.sort_by_key(|change| -change.1);
    grown
    // STARTER
    // todo!("compare\n{before}\nwith\n{after}")
    // END
}

#[path = "../../exercises/ch12/tests/08_what_grew.rs"]
mod tests;
