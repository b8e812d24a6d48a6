//! The VM that this chapter's labs run on. It can boot the library, and log what is initialised.

use ch04_interpreter::initialize::Initializing;

fn main() -> std::process::ExitCode {
    let vm = ch08_gc_algorithms::vm().with_log_tags(&[Initializing::TAGS]);
    ch04_interpreter::launcher::main(vm)
}
