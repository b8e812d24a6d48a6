//! Programs of every kind, run on the interpreter and on whatever knows the answer.

use std::collections::BTreeSet;
use std::fs;

use ch01_classfile::operands::Spelling;
use ch01_classfile::{ClassFile, Opcode, Reader};
use ch04_interpreter::stack_machine::{Fault, StackMachine, Value};
use jdk_samples::{Sample, compile, full, samples};
use pretty_assertions::assert_eq;

use crate::program::Program;
use crate::{VM, generator};

/// The programs in `tests/programs`, and a test for each.
macro_rules! programs {
    ($($name:ident)*) => {
        const PROGRAMS: &[&str] = &[$(stringify!($name)),*];
        $(#[test]
        fn $name() {
            let program = Program::named(stringify!($name));
            program.check(VM, &program.on_hotspot());
        })*
    };
}

programs!(subroutines shuffles narrowing handlers linkage dispatch);

/// The samples that need no `System.out`.
fn bare_samples() -> impl Iterator<Item = Sample> {
    let is_bare = |it: &Sample| fs::read_to_string(it.file()).unwrap().contains("class Out");
    samples().into_iter().filter(|it| it.name().starts_with("ch04/")).filter(is_bare)
}

#[test]
fn the_samples_print_what_hotspot_printed() {
    for sample in bare_samples() {
        for flag in ["-XX:+FuseBytecodes", "-XX:-FuseBytecodes", "-XX:-UseIntrinsics"] {
            let output = sample.run_with(VM, &[flag]).success();
            if sample.is_recorded_by_this_jdk() {
                assert_eq!(sample.recorded(), output, "{} with {flag}", sample.name());
            } else {
                sample.check_with(VM, &[flag]);
            }
        }
    }
}

/// One line of a program's report, as the stack machine has it. Every handler catches everything.
fn on_stack_machine(class: &ClassFile<'_>, name: &str) -> String {
    let mut machine = StackMachine::new(class, (name, "()J"), &[]).unwrap();
    loop {
        let thrown = match machine.run() {
            Ok(Some(Value::Long(checksum))) => return format!("{name} = {checksum}\n"),
            Err(Fault::Thrown(class)) => class.replace('/', "."),
            other => panic!("{name}: {other:?}"),
        };
        let frame = &mut machine.frames[0];
        let mut rows = frame.code.exception_table.iter();
        match rows.find(|row| (row.start..row.end).contains(&(frame.pc as u16))) {
            Some(row) => (frame.pc, frame.stack) = (row.handler.into(), vec![Value::Null]),
            None => return format!("{name} threw {thrown}\n"),
        }
    }
}

pub const SEEDS: u64 = 500;

#[test]
fn random_bytecode_runs_as_on_the_stack_machine_and_on_hotspot() {
    for batch in 0..if full() { 40 } else { 2 } {
        let seeds = batch * SEEDS..(batch + 1) * SEEDS;
        let program = Program::assemble(&generator::class(seeds.clone()));
        let class = ClassFile::parse(&program.classes[0]).unwrap();
        let expected = program.on_hotspot();
        let mut lines = expected.lines().step_by(2);
        for seed in seeds {
            // The stack machine's exceptions have no messages.
            let hotspot = lines.next().and_then(|line| line.split(':').next()).unwrap();
            assert_eq!(hotspot, on_stack_machine(&class, &format!("seed{seed}")).trim_end());
        }
        let finished = expected.lines().filter(|line| line.contains(" = ")).count() as u64 / 2;
        assert!(finished > SEEDS / 2, "only {finished} ran to the end");
        program.check(VM, &expected);
    }
}

#[test]
fn between_them_the_programs_use_every_opcode() {
    let mut files = Program::assemble(&generator::class(0..SEEDS)).classes;
    files.extend(PROGRAMS.iter().flat_map(|name| Program::named(name).classes));
    for classes in bare_samples().map(|sample| sample.classes()) {
        files.extend(classes.names().iter().map(|name| classes.bytes(name)));
    }
    let mut unused: BTreeSet<_> = Opcode::ALL.iter().copied().collect();
    for file in files.iter().map(|bytes| ClassFile::parse(bytes).unwrap()) {
        for code in file.methods.iter().filter_map(|method| method.code(&file.pool).unwrap()) {
            let mut reader = Reader::new(code.bytecode);
            while let Ok(spelling) = Spelling::read(&mut reader) {
                unused
                    .retain(|&it| it != spelling.opcode && !(spelling.wide && it == Opcode::Wide));
            }
        }
    }
    assert_eq!(Vec::from_iter(unused), [Opcode::Invokedynamic], "that is for chapter 6");
}

#[test]
fn invokedynamic_is_an_error_and_not_a_crash() {
    let lambda = "class Main { public static void main(String[] a) { Runnable r = () -> {}; } }";
    let output = compile(lambda).run_on(VM, &["Main"]);
    assert!(output.code() == Some(1) && output.stderr.contains("until chapter 6"), "{output}");
}

#[test]
fn an_uncaught_exception_has_its_message_and_its_lines() {
    let classes = compile(
        "class Main {
            static int at(int[] values, int index) { return values[index]; }
            public static void main(String[] args) {
                at(new int[1], 0);
                at(new int[1], 7);
            }
        }",
    );
    let hotspot = classes.run_on(jdk_samples::jdk().java(), &["Main"]);
    let siphon = classes.run_on(VM, &["Main"]);
    assert_eq!((hotspot.code(), hotspot.stderr), (siphon.code(), siphon.stderr));
}

#[test]
fn a_larger_stack_goes_deeper_and_a_full_heap_can_be_caught() {
    let classes = compile(
        "class Main {
            static int depth;
            static native void print(int value);
            static void dive() { depth++; dive(); }
            public static void main(String[] args) {
                try { dive(); } catch (StackOverflowError e) { print(depth); }
                try { while (true) args = new String[99]; } catch (OutOfMemoryError e) { print(0); }
            }
        }",
    );
    let [small, large] = ["-Xss256k", "-Xss1m"].map(|flag| {
        let output = classes.run_on(VM, &[flag, "-Xmx8m", "Main"]).success();
        output.strip_suffix("\n0\n").unwrap().parse::<u32>().unwrap()
    });
    assert!(large > 10_000 && large > 3 * small, "{small} and {large}");
}
