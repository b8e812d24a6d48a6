//! The tools so far. Chapter 13 ships the same program as `siphon-tools`.

fn main() -> std::process::ExitCode {
    ch12_tools::toolbox::main()
}
