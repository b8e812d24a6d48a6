//! Step 5: the table grows, and then forgets. We stand in for the collector.

use std::process::ExitCode;

use ch03_runtime::event::Event;
use ch07_strings::event::TAGS;
use ch07_strings::{Table, Text, lab};

fn log(event: &dyn Event) {
    if event.tags() == TAGS {
        println!("  [{TAGS}] {event}");
    }
}

/// Runs the step.
pub fn main() -> ExitCode {
    ch03_runtime::lab::print(ch07_strings::install(ch03_runtime::vm()).sink(log), |t| {
        let table = Table::of(t).expect("this VM has the table");
        // ANCHOR: forget
        println!("interning 20000 strings");
        for number in 0..20_000 {
            t.scope(|t| t.literal(&format!("{number:05}")).map(drop))?;
        }
        for limit in ["15000", "05000", "00100"] {
            println!("keeping those below {limit}");
            let visited = lab::sweep(t, |string| *Text::of(string).bytes < *limit.as_bytes());
            println!("  visited {visited} slots, {} strings left", table.statistics(t).entries);
        }
        // ANCHOR_END: forget
        Ok(String::new())
    })
}
