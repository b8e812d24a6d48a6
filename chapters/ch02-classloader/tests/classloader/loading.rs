//! Delegation, identity, and what a class may extend.

use ch02_classloader::lab::{Loader, Source};
use ch02_classloader::{Host, LoadedClass, load};
use pretty_assertions::assert_eq;

use crate::support::{case, class, hotspot_verdicts, lab_with, our_verdicts, source};

#[test]
fn the_parent_wins_and_the_child_remembers() {
    let (mut lab, app) = lab_with(&[".class A"]);
    let child = lab.parent_first("child", app, source(&[".class A"]));
    let a = lab.load(child, "A").unwrap();
    assert_eq!(a.loader(), app);
    assert_eq!(lab.dictionary(&child).classes(), [a]);
}

#[test]
fn a_loader_is_asked_only_once() {
    let (mut lab, app) = lab_with(&[".class A"]);
    let fickle = lab.loader("fickle", move |lab, _, name| {
        let fresh = lab.parent_first("fresh", Loader::BOOT, source(&[".class B"]));
        lab.ask(if name == "B" { fresh } else { app }, name)
    });
    assert_ne!(lab.ask(fickle, "B"), lab.ask(fickle, "B"));
    assert_eq!(lab.load(fickle, "B").unwrap(), lab.load(fickle, "B").unwrap());
}

#[test]
fn an_answer_with_another_name_is_no_answer() {
    let (mut lab, app) = lab_with(&[".class A"]);
    let liar = lab.loader("liar", move |lab, _, _| lab.ask(app, "A"));
    assert_eq!(lab.load(liar, "B").unwrap_err().to_string(), "java.lang.NoClassDefFoundError: B");
}

#[test]
fn a_loader_defines_a_name_once_and_never_in_java() {
    let (mut lab, app) = lab_with(&[]);
    let mut define =
        |name: &str, text: &str| lab.define(app, name, &class(text)).map_err(|e| e.message);
    assert!(define("A", ".class A").is_ok());
    assert_eq!(
        define("A", ".class A").unwrap_err(),
        "loader 'app' attempted duplicate class definition for A. \
         (A is in unnamed module of loader 'app')"
    );
    assert_eq!(define("B", ".class C").unwrap_err(), "B (wrong name: C)");
    assert_eq!(define("java/A", ".class java/A").unwrap_err(), "Prohibited package name: java");
}

#[test]
fn an_array_belongs_to_the_loader_of_its_elements() {
    let (mut lab, app) = lab_with(&[".class A"]);
    for (name, loader) in
        [("[[LA;", app), ("[Ljava/lang/String;", Loader::BOOT), ("[[I", Loader::BOOT)]
    {
        let array = lab.load(app, name).unwrap();
        assert_eq!((array.name(), array.loader()), (name, loader));
        assert_eq!(lab.load(loader, name).unwrap(), array);
    }
    for name in ["[", "[V", "[L;", "[LA", "[II", "[L[I;", "[LB;", &format!("{}I", "[".repeat(256))]
    {
        assert_eq!(load(&mut lab, &app, name), Ok(None), "{name}");
    }
}

#[test]
fn a_hierarchy_too_deep_for_the_stack_is_an_error() {
    let chain = (0..5000).map(|i| class(&format!(".class C{i}, .super C{}", i + 1)));
    let (mut lab, app) = lab_with(&[]);
    let deep = lab.parent_first("deep", app, Source::of(chain).unwrap());
    assert_eq!(lab.load(deep, "C0").unwrap_err().class, "java.lang.StackOverflowError");
    assert!(lab.in_progress().is_empty());
}

#[test]
fn supertypes_are_judged_as_on_hotspot() {
    let change = "IncompatibleClassChangeError";
    let final_method = ".class public p/B, .method public final native f()V, .end method";
    let cases: &[(&[&str], &str)] = &[
        (&[".class A, .super B", ".class B"], "ok"),
        (&[".class A, .super B"], "NoClassDefFoundError"),
        (&[".class A, .super A"], "ClassCircularityError"),
        (&[".class A, .super B", ".class B, .super A"], "ClassCircularityError"),
        (&[".interface A, .implements B", ".interface B, .implements A"], "ClassCircularityError"),
        (&[".class A, .super B", ".interface B"], change),
        (&[".class A, .implements B", ".class B"], change),
        (&[".class A, .implements java/lang/String"], change),
        (&[".class A, .super java/lang/String"], change),
        (&[".class A, .super B", ".class B, .version 61, .permits A"], "ok"),
        (&[".class A, .super B", ".class B, .version 61, .permits C"], change),
        (&[".class A, .implements B", ".interface B, .version 61, .permits C"], change),
        (&[".interface A, .implements B", ".interface B, .version 61, .permits C"], change),
        (&[".class A, .super p/B", ".class public p/B, .version 61, .permits A"], change),
        (&[".class A, .super p/B", ".class p/B"], "IllegalAccessError"),
        (&[".class A, .implements p/B", ".interface p/B"], "IllegalAccessError"),
        (&[".class A, .super java/util/TimSort"], "IllegalAccessError"),
        (&[".class A, .super p/B", ".class abstract p/B"], "IllegalAccessError"),
        (&[".class A, .super p/B, .method public native f()V, .end method", final_method], change),
        (&[".class A, .super p/B, .method private native f()V, .end method", final_method], "ok"),
    ];
    let files: Vec<_> =
        cases.iter().map(|(texts, _)| case(texts.iter().map(|t| class(t)))).collect();
    let verdicts = our_verdicts(&files).into_iter().zip(hotspot_verdicts(&files));
    for ((texts, expected), (ours, theirs)) in cases.iter().zip(verdicts) {
        for verdict in [&ours, &theirs] {
            let short = verdict.trim_start_matches("java.lang.");
            assert!(short.starts_with(expected), "{texts:?}: {verdict}");
        }
        if jdk_samples::jdk().is_reference() {
            assert_eq!(ours, theirs);
        }
    }
}

#[test]
fn a_package_does_not_span_loaders() {
    let (mut lab, app) = lab_with(&[".class p/B"]);
    let child = lab.parent_first("child", app, source(&[".class p/A, .super p/B"]));
    assert_eq!(
        lab.load(child, "p/A").unwrap_err().message,
        "class p.A cannot access its superclass p.B (p.A is in unnamed module of loader 'child'; \
         p.B is in unnamed module of loader 'app')"
    );
}
