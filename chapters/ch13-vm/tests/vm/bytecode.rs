//! Chapter 4's hardest programs again, with every object moving at every chance. A reference map
//! that is wrong by one slot shows up here. No library is booted, which keeps each collection short.

#[path = "../../../ch04-interpreter/tests/interpreter/generator.rs"]
mod generator;
#[path = "../../../ch04-interpreter/tests/interpreter/program.rs"]
#[allow(dead_code, reason = "chapter 4 uses the rest")]
mod program;

use std::path::Path;

use ch02_classloader::ClassPath;
use ch03_runtime::prelude::*;
use jdk_samples::{full, isolated_output, jdk, sample};
use pretty_assertions::assert_eq;
use program::Program;

fn run_collecting(folder: &Path, main: &'static str) {
    let mut vm = ch08_gc_algorithms::install(ch04_interpreter::vm());
    vm.options.boot_path = ClassPath::new([folder.to_owned()]).unwrap();
    for (name, value) in
        [("GCALot", "true"), ("VerifyBeforeGC", "true"), ("ThreadStackSize", "128")]
    {
        let flag = vm.flags.iter().find(|flag| flag.name() == name).unwrap();
        assert!(flag.set_text(value));
    }
    let run = move |t: &mut Thread| {
        let class = t.boot_class(main)?;
        t.invoke_named(class, ("main", "([Ljava/lang/String;)V"), args![Handle::NULL])
    };
    ch03_runtime::lab::run(vm, run).unwrap();
}

fn check_program(make: impl Fn() -> Program) {
    let output = isolated_output(|| run_collecting(make().folder.path(), "Main"));
    assert_eq!(make().on_hotspot(), output.success());
}

fn check_sample(name: &'static str) {
    let sample = sample(&format!("ch04/{name}"));
    let output = isolated_output(|| run_collecting(sample.classes().path(), name));
    assert_eq!(sample.run_on(jdk().java()).success(), output.success());
}

macro_rules! tests {
    ($($name:ident: $body:expr;)*) => {$(
        #[test]
        fn $name() {
            $body;
        }
    )*};
}

tests! {
    random: check_program(|| Program::assemble(&generator::class(0..if full() { 900 } else { 80 })));
    subroutines: check_program(|| Program::named("subroutines"));
    shuffles: check_program(|| Program::named("shuffles"));
    handlers: check_program(|| Program::named("handlers"));
    linkage: check_program(|| Program::named("linkage"));
    dispatch: check_program(|| Program::named("dispatch"));
    objects: check_sample("EveryObject");
    exceptions: check_sample("EveryThrow");
    initialisers: check_sample("EveryInit");
}
