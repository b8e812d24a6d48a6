//! The `siphon` command, which stands in for `java`.

// ANCHOR: main
fn main() -> std::process::ExitCode {
    ch04_interpreter::launcher::main(siphon::vm())
}
// ANCHOR_END: main
