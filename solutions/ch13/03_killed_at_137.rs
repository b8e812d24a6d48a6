//! Solution: a default heap that respects every limit on the process.

use std::fs;
use std::path::Path;

/// A quarter of the memory that this process may use.
///
/// `machine` is the bytes that the machine has. `mount` is where the groups are, which is usually
/// `/sys/fs/cgroup`. `group` is the process's own, as `/proc/self/cgroup` names it: `/a/b`.
pub fn default_heap(machine: u64, mount: &Path, group: &str) -> u64 {
    // SOLUTION
    let groups = Path::new(group.trim_start_matches('/')).ancestors();
    groups.filter_map(|group| limit(&mount.join(group))).fold(machine, u64::min) / 4
    // STARTER
    // limit(&mount.join(group)).or_else(|| limit(mount)).unwrap_or(machine) / 4
    // END
}

/// The limit that is written in one group's folder, if there is one.
fn limit(folder: &Path) -> Option<u64> {
    fs::read_to_string(folder.join("memory.max")).ok()?.trim().parse().ok()
}

#[path = "../../exercises/ch13/tests/03_killed_at_137.rs"]
mod tests;
