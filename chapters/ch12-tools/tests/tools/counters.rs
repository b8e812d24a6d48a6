//! `jps` and `jstat`, and the file that they read.

use std::collections::HashMap;
use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};

use ch12_tools::counters::file::Published;

use crate::running::{Running, assert_holds, eventually, record};

/// The last row of one of `jstat`'s tables, by column. A dash is left out.
fn row(table: &str) -> HashMap<&str, f64> {
    let [names, values] =
        [table.lines().next(), table.lines().last()].map(|it| it.unwrap().split_whitespace());
    names.zip(values).filter_map(|(name, value)| Some((name, value.parse().ok()?))).collect()
}

#[test]
fn jps_names_the_program_and_its_flags() {
    let vm = Running::sample("Kitchen", &["-Xmx32m", "Kitchen", "lunch"]);
    vm.counters();
    let line = format!("{} Kitchen lunch -Xmx32m\n", vm.id());
    assert_holds(&vm.tool("jps -lmv"), &[&line]);
    record("jps", &line);
}

#[test]
fn jstat_sees_the_counters_advance() {
    let vm = Running::sample("Kitchen", &["-Xms32m", "-Xmx32m", "-Xmn10m", "Kitchen"]);
    vm.counters();
    let first = vm.tool("jstat -gc PID");
    let first = row(&first);
    assert_eq!(
        [first["EC"], first["S0C"], first["S1C"], first["OC"]],
        [8192.0, 1024.0, 1024.0, 22528.0]
    );
    eventually(|| {
        let table = vm.tool("jstat -gcutil PID 300 6");
        record("gcutil", &table);
        (row(&table)["YGC"] > first["YGC"] && row(&table)["O"] > 0.0).then_some(())
    });
    let before = row(&vm.tool("jstat -gc PID"))["FGC"];
    assert_eq!(vm.ask("GC.run"), "0\n");
    let table =
        eventually(|| Some(vm.tool("jstat -gccause -t PID")).filter(|it| row(it)["FGC"] > before));
    assert!(row(&table)["Timestamp"] > 0.0, "{table}");

    let (classes, compiler) = (vm.tool("jstat -class PID"), vm.tool("jstat -compiler PID"));
    assert!(row(&classes)["Loaded"] > 400.0, "{classes}");
    assert!(row(&compiler)["Compiled"] > 0.0, "{compiler}");
    record("class", &classes);
    record("compiler", &compiler);
}

#[test]
fn jstat_follows_every_kind_of_heap() {
    for (collector, column) in [("G1", "YGC"), ("ConcMarkSweep", "YGC"), ("MarkSweep", "FGC")] {
        let vm =
            Running::sample("Kitchen", &["-Xmx16m", &format!("-XX:+Use{collector}GC"), "Kitchen"]);
        vm.counters();
        let table =
            eventually(|| Some(vm.tool("jstat -gc PID")).filter(|it| row(it)[column] > 0.0));
        assert!(row(&table)["OU"] <= row(&table)["OC"] && row(&table)["MU"] > 0.0, "{table}");
    }
}

#[test]
fn the_file_and_the_socket_are_private_and_go_with_the_vm() {
    for ending in [None, Some(libc::SIGTERM)] {
        let mut vm = Running::sample("Kitchen", &["Kitchen"]);
        let counters = vm.counters();
        assert!(!vm.socket().exists(), "nothing listens until a tool knocks");
        vm.ask("VM.uptime");
        let files = [counters, vm.socket()];
        assert_eq!(files.each_ref().map(|it| fs::metadata(it).unwrap().mode() & 0o777), [0o600; 2]);
        match ending {
            Some(signal) => {
                vm.signal(signal);
                assert_eq!(vm.wait(), Some(128 + signal));
            }
            None => assert_eq!(vm.finish().0, Some(0)),
        }
        assert_eq!(files.map(|it| it.exists()), [false; 2]);
    }
}

#[test]
fn a_folder_that_is_a_link_or_open_to_others_is_refused() {
    let top = tempfile::tempdir().unwrap();
    let [real, link, open] = ["real", "link", "open"].map(|name| top.path().join(name));
    [&real, &open].iter().for_each(|folder| fs::create_dir(folder).unwrap());
    fs::set_permissions(&open, Permissions::from_mode(0o777)).unwrap();
    symlink(&real, &link).unwrap();
    for folder in [link, open] {
        let error = Published::create(&folder.join("7"), &[], &[]).err().unwrap();
        assert_holds(&error.to_string(), &["is not a folder that only this user can change"]);
        assert_eq!(fs::read_dir(folder).unwrap().count(), 0);
    }
}

#[test]
fn a_link_in_the_files_place_is_replaced_and_not_followed() {
    let folder = tempfile::tempdir().unwrap();
    fs::set_permissions(&folder, Permissions::from_mode(0o700)).unwrap();
    let [precious, file, draft] = ["precious", "7", "7.tmp"].map(|name| folder.path().join(name));
    fs::write(&precious, "untouched").unwrap();
    [&file, &draft].iter().for_each(|name| symlink(&precious, name).unwrap());
    Published::create(&file, &[], &[]).unwrap();
    assert_eq!(fs::read_to_string(precious).unwrap(), "untouched");
    assert!(fs::symlink_metadata(file).unwrap().is_file());
}
