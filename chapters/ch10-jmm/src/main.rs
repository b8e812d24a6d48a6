//! The VM so far, behind `java`'s command line.

fn main() -> std::process::ExitCode {
    ch04_interpreter::launcher::main(ch10_jmm::vm())
}
