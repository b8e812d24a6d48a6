use super::*;

const MACHINE: u64 = 64_000;

/// Writes some groups' limits, and checks the heap of a process that is in `group`.
#[track_caller]
fn heap_is(wanted: u64, group: &str, limits: &[(&str, &str)]) {
    let above = tempfile::tempdir().unwrap();
    let mount = above.path().join("cgroup");
    for (folder, limit) in [("..", "4")].iter().chain(limits) {
        fs::create_dir_all(&mount).and_then(|()| fs::create_dir_all(mount.join(folder))).unwrap();
        fs::write(mount.join(folder).join("memory.max"), format!("{limit}\n")).unwrap();
    }
    let heap = default_heap(MACHINE, &mount, group);
    assert!(heap == wanted, "in {group}, with {limits:?}, the heap is {heap} and not {wanted}");
}

#[test]
fn a_container_sees_its_limit_at_the_top() {
    heap_is(500, "/", &[("", "2000")]);
    heap_is(16_000, "/", &[("", "max")]);
}

#[test]
fn a_service_has_a_limit_of_its_own() {
    heap_is(500, "/shop.slice/till", &[("shop.slice/till", "2000"), ("shop.slice/door", "100")]);
}

#[test]
fn the_lowest_limit_above_it_counts() {
    heap_is(250, "/a/b/c", &[("a/b/c", "max"), ("a", "1000")]);
    heap_is(250, "/a/b/c", &[("a/b/c", "8000"), ("a/b", "1000"), ("", "4000")]);
    heap_is(250, "/a", &[("a", "8000"), ("", "1000"), ("a/b", "8")]);
}

#[test]
fn no_limit_can_add_to_the_machine() {
    heap_is(16_000, "/", &[("", "9223372036854771712")]);
    heap_is(16_000, "/a", &[]);
}
