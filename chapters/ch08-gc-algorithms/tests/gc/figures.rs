//! The traces of the book's moving figures. `INSTA_UPDATE=always` records them anew.

mod ages;
#[path = "../../src/semispace/cheney.rs"]
mod cheney;
mod classics;
mod picture;

use book_trace::Trace;
use ch03_runtime::prelude::*;
use jdk_samples::isolated_output;

fn records(name: &str, record: fn() -> Trace) {
    insta::assert_snapshot!(name, isolated_output(|| print!("{}", record())).success());
}

/// A VM that has this chapter's collectors and runs no code.
fn bare() -> VmBuilder {
    ch08_gc_algorithms::install(ch03_runtime::vm())
}

/// Names as a sentence has them: "`A`, `B` and `C`".
fn list(names: impl IntoIterator<Item = char>) -> String {
    let names: Vec<_> = names.into_iter().map(|name| format!("`{name}`")).collect();
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

#[test]
fn one_heap_under_mark_sweep() {
    records("sweep", classics::sweep);
}

#[test]
fn one_heap_under_copying() {
    records("copy", classics::copy);
}

#[test]
fn one_heap_under_mark_compact() {
    records("compact", classics::compact);
}

#[test]
fn objects_age_through_the_generations() {
    records("ages", ages::record);
}
