//! The collectors, on a VM that runs no code and under Java programs.

mod book;
mod cms;
mod figures;
mod g1;
mod launch;
mod parallel;
mod programs;
mod references;
mod steps;

use ch03_runtime::flag::{Flag, INITIAL_HEAP_SIZE, MAX_HEAP_SIZE};
use ch03_runtime::prelude::*;
use ch09_collectors::lab::{self, Pause};
use jdk_samples::sample;

const VM: &str = env!("CARGO_BIN_EXE_ch09-collectors");

const SERIAL: &str = "-XX:+UseSerialGC";
const PARALLEL: &str = "-XX:+UseParallelGC";
const CMS: &str = "-XX:+UseConcMarkSweepGC";
const G1: &str = "-XX:+UseG1GC";

/// Runs a sample's classes with this command line in place of its header's.
fn java(name: &str, command: &str) -> String {
    sample(name).classes().run_on(VM, &command.split(' ').collect::<Vec<_>>()).success()
}

/// How many of the pauses in a log are of a kind.
fn count(log: &str, kind: &str) -> usize {
    lab::pauses(log).iter().filter(|pause| pause.is(kind)).count()
}

/// Runs `body` in a process of its own, in a heap of this many megabytes that is verified after
/// every pause. `flags` may set others.
fn on_bare(
    collector: &Flag<bool>,
    megabytes: usize,
    flags: impl FnOnce(),
    body: fn(&mut Thread) -> Result<()>,
) {
    jdk_samples::isolated(|| {
        [&INITIAL_HEAP_SIZE, &MAX_HEAP_SIZE].iter().for_each(|flag| flag.set(megabytes << 20));
        ch08_gc_algorithms::VERIFY_AFTER_GC.set(true);
        flags();
        ch03_runtime::lab::run(lab::bare(collector), body).unwrap();
    });
}

/// The pauses that a bare VM has made since the last call.
fn take_pauses() -> Vec<Pause> {
    lab::pauses(&lab::take_log(&["gc"]).join("\n"))
}

/// Puts a new `byte[]` in an element, filled with the element's index.
fn put(t: &mut Thread, shelf: Handle, index: usize, size: usize) -> Result<()> {
    let bytes = vec![index as u8; size];
    t.scope(|t| t.new_bytes(&bytes).map(|array| t.object(shelf).set_element(index, array)))
}

/// Makes an `Object[]` full of such arrays.
fn shelf(t: &mut Thread, length: usize, size: usize) -> Result<Handle> {
    let shelf = lab::objects(t, length)?;
    (0..length).try_for_each(|index| put(t, shelf, index, size)).map(|()| shelf)
}

/// Whether an element still holds what `put` put there.
fn is_intact(t: &mut Thread, shelf: Handle, index: usize) -> bool {
    t.scope(|t| t.bytes(t.object(shelf).element(index).get()).iter().all(|&it| it == index as u8))
}
