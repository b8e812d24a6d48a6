//! What the book says about its experiments, checked by events and counts and never by the clock.

#[path = "../../../ch06-invokedynamic/examples/lab/mod.rs"]
#[allow(clippy::duplicate_mod, reason = "the steps have copies of their own")]
mod lab;

use std::any::Any;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use ch03_runtime::event::Event;
use ch03_runtime::prelude::*;
use ch11_jit::events::Compilation;
use jdk_samples::{check_samples, isolated, sample};

use crate::VM;
use crate::passes::{around, last_graph, print, section};

/// Keeps an output for the book, without comparing it: machine code, or what varies with the JDK.
pub(crate) fn records(name: &str, text: &str) {
    if std::env::var_os("SIPHON_RECORD").is_some() {
        insta::assert_snapshot!(name, text);
    }
}

/// Runs a sample, compiling only its own methods and waiting for each.
fn run(name: &str, more: &[&str]) -> String {
    let only = format!("-XX:CompileCommand=compileonly,{name}*::*");
    sample(&format!("ch11/{name}")).run_with(VM, &[&["-Xbatch", &only], more].concat()).success()
}

/// A log with `#` for its times and for the numbers of its compilations.
fn masked(log: &str) -> String {
    let mask = |line: &str| match line.split_once(' ') {
        Some((first, rest)) if first.starts_with("cid=") => format!("cid=# {rest}"),
        _ if line.contains(" bytes)") && !line.trim_start().starts_with('@') => {
            format!("  #  #{}", &line[12..])
        }
        _ => line.into(),
    };
    Vec::from_iter(log.lines().filter(|line| !line.starts_with("microseconds")).map(mask))
        .join("\n")
}

/// The highest tier that `Warm.score` reaches on a VM.
fn top_tier(vm: VmBuilder) -> u8 {
    static TOP: AtomicU8 = AtomicU8::new(0);
    let listen = |event: &dyn Event| {
        let compilation = (event as &dyn Any).downcast_ref::<Compilation>();
        compilation
            .filter(|it| it.method.name() == "score")
            .map(|it| TOP.fetch_max(it.tier, Relaxed));
    };
    ch11_jit::flags::BACKGROUND_COMPILATION.set(false);
    lab::boot(vm.sink(listen), Some(&sample("ch11/Warm").classes()), |t| {
        lab::load(t, "Warm").and_then(|class| lab::call(t, class, "batch")).map(drop)
    });
    TOP.load(Relaxed)
}

#[test]
fn the_samples_run_as_on_hotspot() {
    check_samples(VM, |sample| sample.name().starts_with("ch11/"));
}

#[test]
fn the_last_chapter_only_interprets() {
    isolated(|| assert_eq!(top_tier(ch10_jmm::vm()), 0));
}

#[test]
fn this_chapter_reaches_tier_4() {
    isolated(|| assert_eq!(top_tier(ch11_jit::vm()), 4));
}

#[test]
fn the_log_shows_3_and_then_4_unless_it_is_capped() {
    insta::assert_snapshot!("warm", masked(&run("Warm", &["-XX:+PrintCompilation"])));
    let capped = run("Warm", &["-XX:+PrintCompilation", "-XX:TieredStopAtLevel=1"]);
    insta::assert_snapshot!("capped", masked(&capped));
    assert!(!run("Warm", &["-XX:+PrintCompilation", "-Xint"]).contains("Warm::"));
}

#[test]
fn a_full_code_cache_stops_only_the_compilers() {
    let output = sample("ch11/Once").run_with(VM, &["-Xcomp", "-XX:ReservedCodeCacheSize=16k"]);
    insta::assert_snapshot!("full", output.stderr.clone() + &output.stdout);
    assert_eq!(output.success(), sample("ch11/Once").recorded());
}

#[test]
fn a_loop_is_compiled_while_it_runs() {
    let log = run("Once", &["-XX:+PrintCompilation", "-Xlog:deoptimization::none"]);
    insta::assert_snapshot!("once", masked(&log));
    insta::assert_snapshot!("once_graph", section(&print("Once", &[]), "main", "after build"));
}

/// What `PrintInlining` says under the tier 4 compilation of a method.
fn decisions(log: &str, method: &str) -> String {
    let heading = format!("4       {method} (");
    let lines = log.lines().skip_while(|line| !line.contains(&heading)).skip(1);
    let calls = lines.take_while(|line| line.trim_start().starts_with('@'));
    lab::short(Vec::from_iter(calls.map(|line| &line[28..])).join("\n"))
}

const INLINING: [&str; 2] = ["-XX:+PrintCompilation", "-XX:+PrintInlining"];

#[test]
fn small_callees_are_inlined_unless_that_is_forbidden() {
    insta::assert_snapshot!("inlining", decisions(&run("Warm", &INLINING), "Warm::score"));
    let forbidden = [&INLINING[..], &["-XX:CompileCommand=dontinline,Warm$Point::plus"]].concat();
    let calls = decisions(&run("Warm", &forbidden), "Warm::score");
    let plus = calls.lines().find(|line| line.contains("::plus")).expect("it is still called");
    insta::assert_snapshot!("dontinline", plus);
}

#[test]
fn a_call_is_built_for_the_classes_that_it_has_seen() {
    let classes = sample("ch11/Shapes").classes();
    for kinds in ["1", "3"] {
        let flags = "-Xbatch -XX:+PrintIdeal -XX:CompileCommand=compileonly,Shapes*::* \
            -XX:CompileCommand=print,Shapes::price Shapes";
        let printed =
            classes.run_on(VM, &Vec::from_iter(flags.split(' ').chain([kinds]))).success();
        insta::assert_snapshot!(format!("price_{kinds}"), last_graph(&printed, "price"));
    }
}

#[test]
fn a_lambda_leaves_no_trace() {
    insta::assert_snapshot!("grow", last_graph(&print("Shapes", &[]), "grow"));
    let calls = decisions(&run("Shapes", &INLINING), "Shapes::grow");
    assert!(calls.contains("lambda$grow$0"), "{calls}");
    records("grow_inlining", &calls);
}

#[test]
fn a_wrong_guess_rebuilds_frames_an_object_and_its_lock() {
    insta::assert_snapshot!("surprise", masked(&run("Surprise", &["-Xlog:deoptimization::none"])));
}

#[test]
fn a_new_class_breaks_code_that_is_running() {
    let flags = ["-XX:CompileCommand=dontinline,Late::readNews", "-Xlog:deoptimization::none"];
    let log = masked(&run("Late", &[&flags[..], &["-XX:+PrintCompilation"]].concat()));
    let lines = log.lines().filter(|line| line.contains("::bill") || !line.contains("::"));
    insta::assert_snapshot!("late", Vec::from_iter(lines).join("\n"));
    insta::assert_snapshot!("bill", section(&print("Late", &flags[..1]), "bill", "after loads"));
}

#[test]
fn a_plain_stop_flag_is_missed_only_once_its_load_is_hoisted() {
    insta::assert_snapshot!("stop", around(&print("Stop", &[]), "work", "hoist"));
    assert_eq!(run("Stop", &[]), sample("ch11/Stop").recorded());
    for flag in ["-Xint", "-XX:TieredStopAtLevel=3"] {
        assert_eq!(run("Stop", &[flag]), "stopped\n");
    }
}

#[test]
fn a_volatile_stop_flag_is_never_missed() {
    let source = std::fs::read_to_string(sample("ch11/Stop").file()).unwrap();
    let classes =
        jdk_samples::compile(&source.replace("static boolean", "static volatile boolean"));
    assert_eq!(classes.run_on(VM, &["-Xbatch", "Stop"]).success(), "stopped\n");
}

#[test]
fn temporary_objects_cause_collections_only_without_escape_analysis() {
    let collections = |flag| run("Temporary", &["-Xlog:gc", flag]).matches("Pause").count();
    assert_eq!(collections("-XX:+DoEscapeAnalysis"), 0);
    let without = collections("-XX:-DoEscapeAnalysis");
    assert!(without > 15, "72 MB go through an Eden of 3, in {without} collections");
    records("collections", &without.to_string());
    insta::assert_snapshot!("width", around(&print("Temporary", &[]), "width", "escape"));
}

#[test]
fn a_private_object_is_locked_only_without_lock_elimination() {
    let locks = |flag| {
        let printed = print("Passes", &[flag]);
        ["alone", "shared"].map(|method| last_graph(&printed, method).matches("Lock").count())
    };
    assert_eq!(locks("-XX:+EliminateLocks"), [0, 1]);
    assert_eq!(locks("-XX:-EliminateLocks"), [2, 2]);
}

#[test]
fn an_exception_that_keeps_being_caught_becomes_a_jump() {
    insta::assert_snapshot!("sell", last_graph(&print("Refusal", &[]), "sell"));
    for inlining in ["-XX:+Inline", "-XX:-Inline"] {
        let log = run("Refusal", &["-Xlog:deoptimization", inlining]);
        assert_eq!(log.matches("Uncaught in").count(), 200, "of 2,000 that are thrown");
        assert!(log.ends_with(&sample("ch11/Refusal").recorded()));
    }
}
