//! # The thread that stops for nothing (bug, about 20 minutes)
//!
//! These two native methods give the right answers. Yet a server that uses them freezes now and then,
//! with every thread idle and a log that blames a garbage collection which took hardly any time.
//!
//! Change each so that it cannot hold up a thread that wants to stop the world. `checksum` should still
//! run at full speed, so don't reach a safepoint for each byte.
//!
//! - Read:  book/src/ch03/safepoints.md
//! - Tests: tests/05_stop_for_nothing.rs
//! - Run:   cargo learn stop_for_nothing
//! - Stuck: cargo learn hint stop_for_nothing

use std::io::Read;

use ch03_runtime::prelude::*;

/// Fills a `byte[]` from a stream, and says how many bytes it got before the stream ended.
pub fn read_into(t: &mut Thread, mut stream: impl Read, array: Handle) -> std::io::Result<usize> {
    let mut buffer = Vec::new();
    let wanted = t.object(array).length() as u64;
    stream.by_ref().take(wanted).read_to_end(&mut buffer)?;
    t.object(array).elements().iter().zip(&buffer).for_each(|(to, &byte)| to.set(byte as i8));
    Ok(buffer.len())
}

/// The sum of a `byte[]` of any length. It reads at most 65,536 elements between safepoints.
pub fn checksum(t: &mut Thread, array: Handle) -> i64 {
    t.object(array).elements::<i8>().iter().map(|byte| i64::from(byte.get())).sum()
}

#[path = "tests/05_stop_for_nothing.rs"]
mod tests;
