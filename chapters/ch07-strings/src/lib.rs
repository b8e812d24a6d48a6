//! Chapter 7: the StringTable, which keeps one string for each text.
//!
//! Every literal and every call of `String.intern` asks the table. It is native memory, and the
//! strings are ordinary objects on the heap, to which it holds only *weak* references: being in
//! the table keeps no string alive.
//!
//! # Invariants
//!
//! - No two live strings in the table have the same text.
//! - An entry's place depends on its text, never on its string's address, so strings may move.
//! - Between two safepoints, an entry that a reader can reach does not change, and is not freed.
//!
//! # Reading order
//!
//! 1. `text.rs`: what makes two strings equal.
//! 2. `chains.rs`: a hash table of one size, which can be read while it is written.
//! 3. `published.rs`: replacing it under its readers.
//! 4. `table.rs`: interning, growing and forgetting.
//! 5. `statistics.rs`: what `-XX:+PrintStringTableStatistics` prints.

mod chains;
pub mod event;
pub mod lab;
mod published;
mod size;
mod statistics;
mod table;
mod text;

use std::io::{self, Write};

use ch03_runtime::flags;
use ch03_runtime::prelude::*;
pub use size::TableSize;
pub use statistics::Statistics;
pub use table::Table;
pub use text::Text;

flags! { FLAGS:
    STRING_TABLE_SIZE: TableSize = "StringTableSize", TableSize::DEFAULT,
        "The fewest buckets in the table of interned strings, from 128 to 16777216.";
    PRINT_STRING_TABLE_STATISTICS: bool = "PrintStringTableStatistics", false,
        "Describes the table of interned strings as the VM exits.";
}

// ANCHOR: vm
/// Gives the table to any VM, even one that runs no code.
pub fn install(vm: VmBuilder) -> VmBuilder {
    vm.strings(Table::new())
        .native("java/lang/String", "intern", Thread::intern)
        .with_flags(FLAGS)
        .with_log_tags(&[event::TAGS])
        .on_exit(print_statistics)
}

/// The VM so far: it interns strings without keeping them alive.
pub fn vm() -> VmBuilder {
    install(ch06_invokedynamic::vm())
}
// ANCHOR_END: vm

fn print_statistics(t: &mut Thread) {
    if let Some(table) = Table::of(t).filter(|_| PRINT_STRING_TABLE_STATISTICS.get()) {
        let report = table.statistics(t).to_string();
        _ = t.blocking(|| io::stdout().write_all(report.as_bytes())); // the reader may have gone
    }
}
