//! One rule at a time.
//!
//! Each paragraph of `verifier.txt` is a title, directives for a class `T`, one method and the
//! verdict. A case with no `.version` is tried by both algorithms, as version 52 and as 49.

use ch02_classloader::LoadedClass;
use ch02_classloader::lab::Loader;
use pretty_assertions::assert_eq;

use crate::support::{self, Case, case, class, lab_with, linked, source};

struct Rule {
    title: String,
    case: Case,
    verdict: &'static str,
    /// Whether the verdict's wording is expected, and not only its sense.
    worded: bool,
    has_stack_maps: bool,
}

fn rules() -> Vec<Rule> {
    let mut rules = Vec::new();
    let lines: Vec<_> = include_str!("verifier.txt").lines().collect();
    for paragraph in lines.split(|line| line.is_empty()) {
        let [title, lines @ .., verdict] = paragraph else { panic!("{paragraph:?}") };
        let (directives, method) = lines.split_at(lines.partition_point(|l| l.starts_with('.')));
        let pinned = directives.iter().find_map(|line| line.strip_prefix(".version "));
        let (directives, method) =
            (directives.join(", "), method.join(", ").replacen(": ", ", ", 1));
        let versions = pinned.map_or(vec!["52", "49"], |version| vec![version]);
        rules.extend(versions.iter().map(|&version| Rule {
            title: format!("{title} (version {version})"),
            case: case([class(&format!(
                ".class T, .version {version}, {directives}, .method {method}, .end method"
            ))]),
            verdict: verdict.strip_prefix("=> ").unwrap(),
            worded: version == versions[0],
            has_stack_maps: version == "52",
        }));
    }
    rules
}

/// The rules for which a verifier gives the wrong verdict.
fn broken_by(judge: fn(&[Case]) -> Vec<String>, worded: impl Fn(&Rule) -> bool) -> Vec<String> {
    let rules = rules();
    let verdicts = judge(&rules.iter().map(|rule| rule.case.clone()).collect::<Vec<_>>());
    let wrong =
        rules.iter().zip(verdicts).filter(|(rule, verdict)| match verdict.split_once(": ") {
            None => rule.verdict != "ok",
            Some((_, message)) if worded(rule) => !message.starts_with(rule.verdict),
            Some((class, _)) => {
                rule.verdict == "ok"
                    || !matches!(class, "java.lang.VerifyError" | "java.lang.ClassFormatError")
            }
        });
    wrong.map(|(rule, verdict)| format!("{}: {verdict}", rule.title)).collect()
}

#[test]
fn each_rule_is_enforced() {
    assert_eq!(broken_by(support::our_verdicts, |rule| rule.worded), [""; 0]);
}

#[test]
fn hotspot_agrees_about_each_rule() {
    let worded = |rule: &Rule| rule.has_stack_maps && jdk_samples::jdk().is_reference();
    assert_eq!(broken_by(support::hotspot_verdicts, worded), [""; 0]);
}

fn returning(from: &str, to: &str) -> String {
    format!(
        ".class T, .version 52, .method static f(L{from};)L{to};, aload_0, areturn, .end method"
    )
}

#[test]
fn an_error_names_the_method_the_offset_and_the_types() {
    let (mut lab, app) = lab_with(&[&returning("java/lang/Object", "java/lang/String")]);
    assert_eq!(
        linked(&mut lab, app, "T").unwrap_err().message,
        "Bad return type\nException Details:\n  Location:\n    \
         T.f(Ljava/lang/Object;)Ljava/lang/String; @1: areturn\n  Reason:\n    \
         Expected java/lang/String, but found java/lang/Object"
    );
}

#[test]
fn classes_are_loaded_only_to_compare_them() {
    for (from, to, missing) in [
        ("Gone", "Gone", None),
        ("Gone", "java/lang/Object", None),
        ("Gone", "java/lang/Runnable", None),
        ("Gone", "java/lang/Number", Some("Gone")),
        ("Gone", "Lost", Some("Lost")),
    ] {
        let (mut lab, app) = lab_with(&[&returning(from, to)]);
        let error = linked(&mut lab, app, "T").err().map(|error| error.to_string());
        assert_eq!(error, missing.map(|name| format!("java.lang.NoClassDefFoundError: {name}")));
    }
}

#[test]
fn a_hidden_class_is_reached_only_through_this_class() {
    let (mut lab, app) = lab_with(&[".class T"]);
    let mut verdict = |method: &str| {
        let text = format!(
            ".class T, .version 61, .field x I, .method {method}, \
             getfield T/x I, ireturn, .end method"
        );
        // Renaming `U` gives the pool a second `Class` entry for the name `T`.
        let mut bytes = class(&text);
        if let Some(at) = bytes.windows(4).position(|entry| entry == b"\x01\0\x01U") {
            bytes[at + 3] = b'T';
        }
        let hidden = lab.define_hidden(app, "T", &bytes).unwrap();
        assert_ne!(hidden.name(), "T");
        lab.link(&hidden).inspect_err(|e| assert!(e.message.starts_with("Bad type"), "{e}")).is_ok()
    };
    assert!(verdict("f()I, aload_0"));
    assert!(verdict("static f(Ljava/lang/Object;)I, aload_0, checkcast T"));
    assert!(!verdict("static f(LT;)I, aload_0"), "that is the ordinary T, which has no x");
    assert!(!verdict("static f(Ljava/lang/Object;)I, aload_0, checkcast U"));
}

#[test]
fn a_merged_superclass_is_not_confused_with_a_namesake() {
    let (mut lab, app) =
        lab_with(&[".class public S", ".class public A, .super S", ".class public B, .super S"]);
    let own = source(&[
        ".class S, .field x I",
        ".class T, .method static f(ILA;LB;)I, aload_1, iload_0, ifeq end, pop, aload_2, \
         end:, getfield S/x I, ireturn, .end method",
    ]);
    let child =
        lab.loader("child", move |lab, this, name| match own.find_class(lab, this, name)? {
            None => lab.ask(app, name),
            found => Ok(found),
        });
    assert_eq!(linked(&mut lab, child, "T").unwrap_err().class, "java.lang.VerifyError");
}

#[test]
fn inference_refuses_a_method_that_would_need_gigabytes() {
    let blocks: String = (0..4000).map(|i| format!("goto b{i}, b{i}:, ")).collect();
    let text = format!(
        ".class T, .method static f()V, iconst_0, istore 65000, {blocks}return, .end method"
    );
    let (mut lab, _) = lab_with(&[]);
    let loader = lab.parent_first("big", Loader::BOOT, source(&[&text]));
    let message = linked(&mut lab, loader, "T").unwrap_err().message;
    assert!(message.starts_with("Method is too complex"), "{message}");
}
