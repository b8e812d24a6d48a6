//! `siphon-tools heap`: reads a heap dump, HotSpot's or ours, and says what keeps the memory alive.
//!
//! The dump stays in its file. What is built beside it is a few arrays of numbers, with one entry
//! for each object or reference, and nothing here recurses on the heap's shape.
//!
//! 1. `format.rs`: the records of an HPROF file.
//! 2. `dump.rs` and `inspect.rs`: an index of the objects, and what can be asked of one.
//! 3. `graph.rs` and `dominators.rs`: paths and ownership, in any graph.
//! 4. `analysis.rs` and `suspect.rs`: the histogram, retained sizes and the likeliest leak.
//! 5. `text.rs`, `page.rs` and `command.rs`: saying so.

mod analysis;
pub(crate) mod command;
mod dominators;
mod dump;
pub mod format;
mod graph;
mod inspect;
mod page;
mod suspect;
mod text;

pub use analysis::{Analysis, Hop, Path, Tally};
pub use dominators::Dominators;
pub use dump::{Dump, Progress};
pub use graph::{Graph, Node, ROOT};
pub use inspect::Link;
pub use suspect::Suspect;
