//! The register form and its reference maps, as text.

use ch01_classfile::assemble;

use crate::book::{class, shown};
use crate::steps::{form, savings};

#[test]
fn forms_of_what_javac_writes() {
    for (snapshot, file, method, flags, words) in [
        ("plain_average", "Steps", "average", &["--plain"][..], "r3 = r0"),
        ("form_average", "Steps", "average", &[], "r2 = r0 + r1"),
        ("form_stuck", "Steps", "stuck", &[], "return r1"),
        ("form_sum", "Steps", "sum", &[], "r0[r2]"),
        ("form_fib", "Fib", "fib", &[], "invoke"),
        ("form_whole", "Steps", "whole", &[], "monitorexit"),
        ("maps_reuse", "Steps", "reuse", &["--maps"], "{r1}"),
        ("maps_guarded", "Steps", "guarded", &["--maps"], "{r0}"),
        ("maps_locked", "Steps", "locked", &["--maps"], "{r0 r1}"),
    ] {
        shown(snapshot, &form::report(&class(file), method, flags).unwrap(), words);
    }
}

#[test]
fn each_call_of_a_subroutine_has_maps_of_its_own() {
    let class = assemble(
        ".class Old
        .method static run(Ljava/lang/Object;)V
            jsr sub
            iconst_0
            istore_0
            jsr sub
            return
        sub:
            astore_1
            invokestatic Old/work()V
            ret 1
        .end method",
    );
    let maps = form::report(&class.unwrap(), "run", &["--maps"]).unwrap();
    let at_calls = maps.lines().filter(|line| line.contains("invoke"));
    let at_calls: Vec<_> = at_calls.filter_map(|line| line.split_whitespace().last()).collect();
    assert_eq!(at_calls, ["{r0}", "{}"], "{maps}");
}

#[test]
fn every_method_of_the_library_translates() {
    shown("census", &savings::report().unwrap(), "fused");
}
