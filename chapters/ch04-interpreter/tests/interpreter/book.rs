//! Every output that the book's chapter 4 shows, apart from the samples' own.

use ch01_classfile::ClassFile;
use ch01_classfile::javap::{Options, javap};
use insta::assert_snapshot;
use jdk_samples::{isolated, jdk, sample};

use crate::{VM, steps};

/// Compares text that depends on javac or the library: exactly on the reference JDK, and on any
/// JDK for the words that the book's argument rests on.
#[track_caller]
pub fn shown(name: &str, text: &str, words: &str) {
    assert!(text.contains(words), "{words:?} is not in\n{text}");
    if jdk().is_reference() {
        insta::with_settings!({ prepend_module_to_snapshot => false }, {
            assert_snapshot!(name, text);
        });
    }
}

pub fn class(name: &str) -> Vec<u8> {
    sample(&format!("ch04/{name}")).classes().bytes(name)
}

fn fib_folder() -> std::path::PathBuf {
    sample("ch04/Fib").classes().path().into()
}

#[test]
fn chapter_3_cannot_run_fibonacci() {
    let report = || steps::before::report(ch03_runtime::vm(), fib_folder()).unwrap();
    isolated(|| shown("before", &report(), "until chapter 4"));
}

#[test]
fn chapter_4_can() {
    shown("fib", &sample("ch04/Fib").run_on(VM).success(), "832040");
}

#[test]
fn entries_are_resolved_when_they_are_reached() {
    isolated(|| shown("pool", &steps::resolve::report(fib_folder()).unwrap(), "a pointer"));
}

#[test]
fn traces() {
    for (snapshot, file, method, arguments, words) in [
        ("trace_average", "Steps", "average", &["3", "9"][..], "returns 6 "),
        ("trace_literals", "Steps", "literals", &[], "[7L _]"),
        ("trace_stuck", "Steps", "stuck", &["1"], "returns 0 "),
        ("trace_bump", "Steps", "bump", &[], "dup_x2"),
        ("trace_fib", "Fib", "fib", &["2"], "returns 1 "),
        ("count_fib", "Fib", "fib", &["25"], "returns 75025 "),
    ] {
        shown(snapshot, &steps::trace::report(&class(file), method, arguments).unwrap(), words);
    }
}

#[test]
fn the_steps_say_what_is_wrong() {
    let trace = |method, arguments| steps::trace::report(&class("Steps"), method, arguments);
    for (result, complaint) in [
        (trace("avrage", &[]), "no method called avrage"),
        (trace("average", &["1"]), "is (II)I, but was given (I)"),
        (trace("stuck", &["x"]), "x is not an int"),
        (trace("make", &[]), "needs objects"),
        (steps::form::report(&class("Fib"), "print", &[]), "no code"),
        (steps::form::report(&class("Fib"), "fib", &["--map"]), "--map is neither"),
    ] {
        let error = result.unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
    }
}

#[test]
fn bytecode() {
    let options = Options { private: true, code: true, ..Options::default() };
    let listing = javap(&ClassFile::parse(&class("Steps")).unwrap(), options).unwrap();
    for (method, words) in [("make", "dup"), ("guarded", "any"), ("locked", "monitorexit")] {
        let text = listing.split("\n\n").find(|it| it.contains(&format!(" {method}("))).unwrap();
        let trim = |line: &str| match (line.split_once('#'), line.rsplit_once(' ')) {
            (Some((code, _)), Some((_, meaning))) => format!("{}{meaning}\n", &code[4..]),
            _ => format!("{}\n", &line[4..]),
        };
        let text: String = text.lines().skip(2).map(trim).collect();
        shown(&format!("javap_{method}"), &text.replace("java/lang/", ""), words);
    }
}

#[test]
fn only_methods_that_are_called_are_translated() {
    let log = sample("ch04/Fib").run_with(VM, &["-Xlog:interpreter+translate::none"]).success();
    assert!(!log.contains("<init>"), "{log}");
    shown("translated", &log, "Fib.fib");
}

#[test]
fn hello_world_is_still_out_of_reach() {
    shown("hello", &sample("Hello").run_on(VM).stderr, "NullPointerException");
}
