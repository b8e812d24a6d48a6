//! The VM so far, as a command.

fn main() -> std::process::ExitCode {
    ch04_interpreter::launcher::main(ch12_tools::vm())
}
