//! The JDK's own tools, run against Siphon, and Siphon's own.

mod attach;
mod beans;
mod bench;
mod counters;
mod dominators;
mod dumps;
mod heap;
mod report;
mod running;
mod steps;
mod threads;

const VM: &str = env!("CARGO_BIN_EXE_ch12-tools");

#[test]
fn the_vm_so_far_says_hello() {
    jdk_samples::sample("Hello").check_on(VM);
}
