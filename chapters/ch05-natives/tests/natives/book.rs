//! Every output that the book's chapter 5 shows.

use std::fs;
use std::path::Path;

use ch02_classloader::{ClassPath, Image};
use ch03_runtime::{Handle, args};
use insta::assert_snapshot;
use jdk_samples::{isolated_output, jdk, sample, shape};

use crate::{VM, run_with_c, same_with_c, steps};

/// Checks the words that the book's argument rests on, and on the reference JDK the whole text.
#[track_caller]
fn shown(name: &str, text: &str, words: &[&str]) {
    words.iter().for_each(|word| assert!(text.contains(word), "no {word:?} in\n{text}"));
    if jdk().is_reference() {
        assert_snapshot!(name, text);
    }
}

/// Like [`shown`], for a text whose numbers may drift. Delete the snapshot to take new ones.
#[track_caller]
fn shown_roughly(name: &str, text: &str, words: &[&str]) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/natives/snapshots");
    let old = fs::read_to_string(folder.join(format!("natives__book__{name}.snap")));
    let old = old.as_deref().ok().and_then(|old| old.split_once("\n---\n")).map(|(_, body)| body);
    shown(name, old.filter(|old| shape(old) == shape(text)).unwrap_or(text), words);
}

#[test]
fn hello_fails_on_the_last_chapters_vm_and_runs_on_this_one() {
    let hello = sample("Hello");
    let before = isolated_output(|| {
        let mut vm = ch04_interpreter::vm();
        vm.options.boot_path = ClassPath::new([hello.classes().path().to_owned()]).unwrap();
        let trace = vm.run(|t| {
            let (class, main) = (t.boot_class("Hello").unwrap(), "([Ljava/lang/String;)V");
            assert!(t.invoke_named(class, ("main", main), args![Handle::NULL]).is_err());
            t.describe(t.catch())
        });
        print!("Exception in thread \"main\" {}", trace.unwrap());
    });
    shown("hello_before", &before.success(), &["NullPointerException"]);
    hello.check_on(VM);
}

#[test]
fn step_symbols() {
    let image = Image::open(&jdk().home().join("lib/modules")).unwrap();
    let report = steps::symbols::report(image.find_class("java/io/FileOutputStream").unwrap().1);
    shown("symbols", &report.unwrap(), &["Java_java_io_FileOutputStream_writeBytes___3BIIZ"]);
}

#[test]
fn step_call_c() {
    assert_snapshot!("call_c", isolated_output(|| steps::call_c::main().unwrap()).success());
}

#[test]
fn step_table() {
    assert_snapshot!("table", isolated_output(steps::table::main).success());
}

#[test]
fn step_impostor() {
    let text = isolated_output(|| steps::impostor::main().unwrap()).success();
    shown("impostor", &text, &["has called Rust", "Int(1000)"]);
}

#[test]
fn step_boot() {
    let text = isolated_output(|| steps::boot::main().unwrap()).success();
    shown_roughly("boot", &text, &["initPhase1", "initPhase2", "Reference Handler"]);
}

#[test]
fn c_reads_a_field_and_calls_back() {
    shown("counter", &same_with_c("Counter", &[]), &["42\n", "'void Counter.reset()'"]);
}

#[test]
fn a_trace_runs_through_c() {
    shown("sandwich", &same_with_c("Sandwich", &[]), &["Sandwich.c(Native Method)"]);
}

#[test]
fn crossings_are_timed() {
    shown_roughly("crossing", &run_with_c("Crossing", VM, &[]).success(), &["C borrows"]);
}

#[test]
fn the_logs_of_hello() {
    let log =
        |tags: &str| sample("Hello").run_with(VM, &[&format!("-Xlog:{tags}::none")]).success();
    let (natives, classes) = (log("jni+resolve"), log("class+load"));
    let last: Vec<_> = natives.lines().rev().take(2).collect();
    shown("natives_log", &format!("{}\n{}", last[1], last[0]), &["writeBytes"]);

    let landmarks = ["Object", "String", "Thread", "PrintStream", "ModuleBootstrap", "Hello"];
    let is_landmark = |line: &str| {
        let name = line.split(' ').next().and_then(|name| name.rsplit('.').next());
        name.is_some_and(|name| landmarks.contains(&name))
    };
    let lines = (1..).zip(classes.lines()).filter(|(_, line)| is_landmark(line));
    let text: String = lines.map(|(number, line)| format!("{number}:{line}\n")).collect();
    shown_roughly("class_log", &text, &["1:java.lang.Object", ":Hello source"]);
}

#[test]
fn reflection_inflates_when_it_is_told_to() {
    let flags = ["-Dsun.reflect.inflationThreshold=2"];
    let text = sample("ch05/Inflation").run_with(VM, &flags).success();
    shown("inflation", &text, &["call 1:"]);
}

#[test]
fn with_no_collection_direct_buffers_are_never_freed() {
    let litter = sample("ch05/DirectLitter");
    let ours = litter.run_on(VM).success();
    shown("litter", &ours, &["out of memory after 8"]);
    assert_eq!(litter.run_with(jdk().java(), &["-XX:+DisableExplicitGC"]).success(), ours);
}

#[test]
fn hotspot_counts_direct_buffers() {
    assert_snapshot!("pools", sample("ch05/BufferPools").run_on(jdk().java()).success());
}

#[test]
fn the_samples_that_need_no_later_chapter() {
    sample("ch05/DirectHoard").check_on(VM);
}
