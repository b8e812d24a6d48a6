//! Loaders that promise to agree, and what happens when they do not.

use ch02_classloader::lab::{Lab, Loader};
use ch02_classloader::{Host, constrain};

use crate::support::{lab_with, linked, source};

/// Unrelated loaders, each with its own class `K`.
fn rivals<const N: usize>() -> (Lab, [Loader; N]) {
    let mut lab = Lab::new().unwrap();
    let loaders = [(); N].map(|()| lab.parent_first("rival", Loader::BOOT, source(&[".class K"])));
    (lab, loaders)
}

fn tie(lab: &mut Lab, a: Loader, b: Loader) -> bool {
    constrain(lab, "(I[[LK;)V", &a, &b, String::new).is_ok()
}

#[test]
fn whichever_of_the_three_events_comes_last_fails() {
    for last in 0..3 {
        let (mut lab, [a, b]) = rivals();
        let outcomes = [1, 2, 3].map(|step| match (last + step) % 3 {
            0 => tie(&mut lab, a, b),
            1 => lab.load(a, "K").is_ok(),
            _ => lab.load(b, "K").is_ok(),
        });
        assert_eq!(outcomes, [true, true, false]);
    }
}

#[test]
fn a_constraint_loads_nothing() {
    let (mut lab, [a, b]) = rivals();
    assert!(tie(&mut lab, a, b));
    assert_eq!(lab.take_log(), [""; 0]);
}

#[test]
fn constraints_are_transitive() {
    let (mut lab, [a, b, c, d]) = rivals();
    assert!(tie(&mut lab, a, b) && tie(&mut lab, c, d) && tie(&mut lab, b, c));
    lab.load(a, "K").unwrap();
    assert!(lab.load(d, "K").unwrap_err().message.starts_with("loader constraint violation"));
}

#[test]
fn groups_with_different_classes_cannot_join() {
    let (mut lab, [a, b, c, d]) = rivals();
    assert!(tie(&mut lab, a, b) && tie(&mut lab, c, d));
    assert_ne!(lab.load(a, "K").unwrap(), lab.load(d, "K").unwrap());
    assert!(!tie(&mut lab, b, c));
}

#[test]
fn delegation_keeps_the_promise() {
    let (mut lab, [a]) = rivals();
    let child = lab.parent_first("child", a, source(&[".class K"]));
    assert!(tie(&mut lab, a, child));
    assert_eq!(lab.load(child, "K").unwrap(), lab.load(a, "K").unwrap());
}

#[test]
fn a_dead_loader_binds_nobody() {
    let (mut lab, [a, b]) = rivals();
    assert!(tie(&mut lab, a, b));
    lab.load(a, "K").unwrap();
    lab.constraints().remove_loaders(|loader| *loader == a);
    assert!(lab.load(b, "K").is_ok());
}

#[test]
fn overriding_across_loaders_imposes_a_constraint() {
    for (parent, relation) in [
        (".class public P, .method public native f(LK;)V, .end method", ".super"),
        (".interface public P, .method public abstract f(LK;)V, .end method", ".implements"),
    ] {
        let (mut lab, app) = lab_with(&[parent, ".class K"]);
        let heir = format!(".class C, {relation} P, .method public native f(LK;)V, .end method");
        let child = lab.parent_first("child", app, source(&[&heir]));
        lab.define(child, "K", &crate::support::class(".class K")).unwrap();
        linked(&mut lab, child, "C").unwrap();
        assert_eq!(lab.load(app, "K").unwrap_err().class, "java.lang.LinkageError");
    }
}
