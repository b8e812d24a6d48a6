//! # Busy now (measure, about 15 minutes)
//!
//! A container may have no `top`, but every thread dump has a `cpu=` for each thread. Given two dumps taken
//! a few seconds apart, find the thread that was busiest between them. The parsing is done for you. Then
//! try it on two real dumps of `jdk-samples/ch12/Busy.java`.
//!
//! - Read:  book/src/ch12/stacks.md
//! - Tests: tests/02_busy_now.rs
//! - Run:   cargo learn busy_now
//! - Stuck: cargo learn hint busy_now

use std::collections::HashMap;

/// The name of the thread that used the most processor time between two dumps of one VM, with the
/// milliseconds that it used. It is `None` if no thread used any.
pub fn busiest<'d>(earlier: &'d str, later: &'d str) -> Option<(&'d str, f64)> {
    let before: HashMap<&str, f64> = HashMap::new();
    let later: Vec<_> = threads(later).map(|it| (it.name, it.nid, it.cpu)).collect();
    todo!("fill {before:?} from {} lines, and compare with {later:?}", earlier.lines().count())
}

/// What the first line of a thread's entry says.
struct Heading<'d> {
    name: &'d str,
    nid: &'d str,
    /// The milliseconds of processor time that it has used in its life.
    cpu: f64,
}

fn threads(dump: &str) -> impl Iterator<Item = Heading<'_>> {
    dump.lines().filter_map(|line| {
        let (name, rest) = line.strip_prefix('"')?.rsplit_once('"')?;
        let field = |key| rest.split(' ').find_map(|word| word.strip_prefix(key));
        let cpu = field("cpu=")?.strip_suffix("ms")?.parse().ok()?;
        Some(Heading { name, nid: field("nid=")?, cpu })
    })
}

#[path = "tests/02_busy_now.rs"]
mod tests;
