//! Locks, litmus tests and the race detector, from Rust and from Java.

mod figures;
mod litmus;
mod locks;
mod model;
mod races;
mod steps;

const VM: &str = env!("CARGO_BIN_EXE_ch10-jmm");

/// What the book shows of a run that is never the same twice. `SIPHON_RECORD=1` makes it anew.
fn recording(name: &str, make: impl FnOnce() -> String) -> String {
    let file =
        jdk_samples::root().join(format!("chapters/ch10-jmm/tests/jmm/recordings/{name}.txt"));
    if std::env::var_os("SIPHON_RECORD").is_some() {
        std::fs::write(&file, make()).unwrap();
    }
    std::fs::read_to_string(file).unwrap()
}
