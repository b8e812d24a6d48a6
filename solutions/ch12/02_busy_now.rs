//! Solution: which thread is busy, from two thread dumps.

use std::collections::HashMap;

/// The name of the thread that used the most processor time between two dumps of one VM, with the
/// milliseconds that it used. It is `None` if no thread used any.
pub fn busiest<'d>(earlier: &'d str, later: &'d str) -> Option<(&'d str, f64)> {
    // SOLUTION
    let before: HashMap<_, _> = threads(earlier).map(|it| (it.nid, it.cpu)).collect();
    let used = threads(later).map(|it| (it.name, it.cpu - before.get(it.nid).unwrap_or(&0.0)));
    used.filter(|it| it.1 > 0.0).max_by(|a, b| a.1.total_cmp(&b.1))
    // STARTER
    // let before: HashMap<&str, f64> = HashMap::new();
    // let later: Vec<_> = threads(later).map(|it| (it.name, it.nid, it.cpu)).collect();
    // todo!("fill {before:?} from {} lines, and compare with {later:?}", earlier.lines().count())
    // END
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

#[path = "../../exercises/ch12/tests/02_busy_now.rs"]
mod tests;
