//! `jmap -histo`: how many objects there are of each class, and how many bytes they take.

use std::cmp::Reverse;
use std::fmt::Write;

use ch03_runtime::heap::Cause;
use ch03_runtime::prelude::*;
use rustc_hash::FxHashMap;

use super::walk;

/// The table, largest first. With `collect`, weak references are cleared before it is made.
pub fn histogram(t: &mut Thread, collect: bool) -> String {
    if collect {
        t.vm.collector.collect(t, Cause::Inspection);
    }
    // ANCHOR: count
    let mut rows: Vec<_> = t.stop_the_world(|world| {
        let mut totals: FxHashMap<ClassRef, (usize, usize)> = FxHashMap::default();
        walk::reachable(world, |object| {
            let (count, bytes) = totals.entry(object.class()).or_default();
            *count += 1;
            *bytes += object.size();
        });
        // A class may be unloaded as soon as the world restarts, so it is named now.
        let row = |(class, (count, bytes))| (Reverse(bytes), label(class), count);
        totals.into_iter().map(row).collect()
    });
    // ANCHOR_END: count
    rows.sort();

    let mut table =
        format!(" num     #instances         #bytes  class name (module)\n{}\n", "-".repeat(55));
    for (rank, (Reverse(bytes), name, count)) in (1..).zip(&rows) {
        _ = writeln!(table, "{rank:4}: {count:13} {bytes:14}  {name}");
    }
    let (count, bytes) = rows.iter().fold((0, 0), |sum, row| (sum.0 + row.2, sum.1 + row.0.0));
    table + &format!("Total {count:13} {bytes:14}\n")
}

fn label(class: ClassRef) -> String {
    crate::module_label(class).map_or(class.to_string(), |module| format!("{class} ({module})"))
}
