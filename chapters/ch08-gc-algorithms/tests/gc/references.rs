//! Soft, weak and phantom references, finalizers, cleaners and loaders, under every collector.

use jdk_samples::{full, jdk, sample};
use pretty_assertions::assert_eq;

use crate::{COLLECTORS, VM, cc, on_both, shows_shape};

/// Checks a sample against one run of HotSpot, under each collector with the verifier on.
fn under_each(name: &str, flags: &[&str]) -> String {
    let expected = sample(name).run_with(jdk().java(), flags).success();
    for collector in COLLECTORS {
        let flags = [flags, &[collector, "-XX:+VerifyAfterGC"]].concat();
        assert_eq!(sample(name).run_with(VM, &flags).success(), expected, "with {collector}");
    }
    expected
}

#[test]
fn an_object_dies_with_its_last_root() {
    under_each("ch08/Roots", &[]);
}

#[test]
fn one_collection_clears_and_queues_a_weak_reference() {
    under_each("ch08/Weak", &[]);
}

#[test]
fn soft_references_go_before_the_heap_is_full() {
    under_each("ch08/Cache", &[]);
}

#[test]
fn an_idle_soft_reference_expires() {
    under_each("ch08/Idle", &[]);
}

#[test]
fn a_phantom_reference_waits_for_the_second_death() {
    under_each("ch08/Phoenix", &[]);
}

#[test]
fn the_kinds_of_reference_work_together() {
    under_each("ch08/Corners", &[]);
}

#[test]
fn a_cleaner_runs_once() {
    under_each("ch08/Tidy", &[]);
}

#[test]
fn a_weak_jni_reference_outlasts_a_finalizer() {
    let library = cc::library("Watcher", include_str!("../../../../jdk-samples/ch08/Watcher.c"));
    let path = format!("-Djava.library.path={}", library.path().display());
    let output = under_each("ch08/Watcher", &[&path, "--enable-native-access=ALL-UNNAMED"]);
    insta::assert_snapshot!("watcher", output);
}

#[test]
fn dropped_direct_buffers_are_freed_by_a_collection() {
    under_each("ch05/DirectLitter", &[]);
    let flags = ["-XX:MaxDirectMemorySize=32m", "-Xlog:gc::none"];
    shows_shape("litter", &sample("ch05/DirectLitter").run_with(VM, &flags).success());
}

#[test]
fn direct_buffers_pile_up_if_nobody_may_ask_for_a_collection() {
    let [ours, theirs] = on_both("ch05/DirectLitter", &["-XX:+DisableExplicitGC"]);
    assert_eq!(ours, theirs);
    insta::assert_snapshot!("litter_disabled", ours);
}

#[test]
fn dead_loaders_give_their_metaspace_back() {
    if full() {
        under_each("ch08/Redeploy", &[]);
    } else {
        sample("ch08/Redeploy").check_with(VM, &[COLLECTORS[2], "-XX:+VerifyAfterGC"]);
    }
}

#[test]
fn noclassgc_keeps_every_class() {
    for log in on_both("ch08/Unload", &["-Xnoclassgc"]) {
        assert!(log.ends_with("dropped the instance\n"), "{log}");
    }
    let output = sample("ch08/Redeploy").run_with(VM, &["-Xnoclassgc"]);
    assert!(output.stderr.contains("java.lang.OutOfMemoryError: Metaspace"), "{output}");
}

#[test]
fn living_loaders_fill_metaspace() {
    let log = sample("ch03/FullMetaspace").run_with(VM, &["-Xlog:gc::none"]).success();
    assert!(log.contains("Pause Full (Metadata GC Clear Soft References)"), "{log}");
    assert!(log.ends_with("java.lang.OutOfMemoryError: Metaspace\n"), "{log}");
    let lines: Vec<_> = log.lines().filter(|line| line.contains("Meta")).collect();
    shows_shape("metaspace", &lines.join("\n"));
}
