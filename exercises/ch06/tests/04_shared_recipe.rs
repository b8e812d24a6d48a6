use super::*;
use ch03_runtime::event::Event;
use exercises_ch06::{Patched, run_java};
use jdk_samples::isolated;
use pretty_assertions::assert_eq;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The value of each expression, and how many of them the library was asked to link.
fn evaluate(expressions: &str) -> (String, usize) {
    static LINKED: AtomicUsize = AtomicUsize::new(0);
    let vm = Patched { call_site: link, ..Patched::default() }.vm().sink(|event: &dyn Event| {
        let is_ours = event.tags().contains("indy") && event.to_string().starts_with("Main ");
        LINKED.fetch_add(is_ours.into(), Relaxed);
    });
    let source = format!(
        "class Main {{
            static int n = 65, m = 66;
            static char c = 'A';
            static String run() {{ return String.join(\",\", {expressions}); }}
        }}"
    );
    (run_java(vm, &source), LINKED.load(Relaxed))
}

#[test]
fn equal_sites_are_linked_once() {
    isolated(|| {
        assert_eq!(evaluate(r#""n=" + n, "n=" + m, "m=" + m"#), ("n=65,n=66,m=66".into(), 2))
    });
}

#[test]
fn a_char_is_not_an_int() {
    isolated(|| assert_eq!(evaluate(r#""grade " + n, "grade " + c"#).0, "grade 65,grade A"));
}

#[test]
fn text_that_is_outside_the_recipe_matters_too() {
    isolated(|| assert_eq!(evaluate(r#""\1a" + n, "\1b" + n"#).0, "\u{1}a65,\u{1}b65"));
}
