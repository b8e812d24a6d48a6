//! The `siphon-tools` command: the heap dump's reader, the report of a trace, and `javap`.

fn main() -> std::process::ExitCode {
    ch12_tools::toolbox::main()
}
