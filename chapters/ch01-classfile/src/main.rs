//! The VM so far. It cannot run a class yet, but it can read one: this is our `javap`.

fn main() -> std::process::ExitCode {
    ch01_classfile::command::main("ch01-classfile", lexopt::Parser::from_env())
}
