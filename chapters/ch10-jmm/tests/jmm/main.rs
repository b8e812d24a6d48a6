//! Locks, litmus tests and the race detector, from Rust and from Java.

mod litmus;
mod locks;
mod model;
mod races;

const VM: &str = env!("CARGO_BIN_EXE_ch10-jmm");
