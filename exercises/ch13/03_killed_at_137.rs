//! # Exit code 137 (bug, about 15 minutes)
//!
//! This is how a VM chooses its heap when there is no `-Xmx`. It was tested in a container, and worked. Elsewhere it
//! gets processes killed, with no `OutOfMemoryError`. There are three faults in its one line.
//!
//! Linux puts each process in a *control group*, which is a folder in a tree. A group's file `memory.max` holds a number
//! of bytes or the word `max`, or is missing. The limit applies to the group and to all the groups beneath it, whatever
//! their own files say.
//!
//! - Read:  book/src/ch13/applications.md
//! - Tests: tests/03_killed_at_137.rs
//! - Run:   cargo learn killed_at_137
//! - Stuck: cargo learn hint killed_at_137

use std::fs;
use std::path::Path;

/// A quarter of the memory that this process may use.
///
/// `machine` is the bytes that the machine has. `mount` is where the groups are, which is usually
/// `/sys/fs/cgroup`. `group` is the process's own, as `/proc/self/cgroup` names it: `/a/b`.
pub fn default_heap(machine: u64, mount: &Path, group: &str) -> u64 {
    limit(&mount.join(group)).or_else(|| limit(mount)).unwrap_or(machine) / 4
}

/// The limit that is written in one group's folder, if there is one.
fn limit(folder: &Path) -> Option<u64> {
    fs::read_to_string(folder.join("memory.max")).ok()?.trim().parse().ok()
}

#[path = "tests/03_killed_at_137.rs"]
mod tests;
