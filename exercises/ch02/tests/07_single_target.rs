use super::*;
use ch02_classloader::Member;
use ch02_classloader::lab::{Lab, Loader, Source};
use pretty_assertions::assert_eq;

/// The class whose `f` is the only target of a call to the first class's. Each class is written
/// `FLAGS NAME : SUPERCLASS : FLAGS-OF-F`, with `-` if it declares no `f`.
fn target(classes: &[&str]) -> Option<String> {
    let (mut names, mut files) = (Vec::new(), Vec::new());
    for class in classes {
        let [head, parent, flags] = class.split(':').collect::<Vec<_>>()[..] else { panic!() };
        let parent = parent.replace('-', "java/lang/Object");
        let mut text = format!(".class public {head} \n .super {parent}");
        if !flags.contains('-') {
            let body = if flags.contains("abstract") { "" } else { "return" };
            text += &format!("\n .method {flags} f()V \n {body} \n .end method");
        }
        names.push(head.split_whitespace().last().unwrap());
        files.push(ch01_classfile::assemble(&text).unwrap());
    }
    let mut lab = Lab::new().unwrap();
    let app = lab.parent_first("app", Loader::BOOT, Source::of(files).unwrap());
    let loaded: Vec<_> = names.iter().map(|name| lab.load(app, name).unwrap()).collect();
    let method = loaded[0].declared_method("f", "()V").unwrap();
    single_target(&loaded[0], &method, &loaded).map(|method| method.class().name().into())
}

#[test]
fn a_method_that_nobody_overrides_is_its_own_target() {
    assert_eq!(target(&["A : - : public", "B : A : -", "Other : - : public"]).unwrap(), "A");
}

#[test]
fn an_override_makes_two_targets() {
    assert_eq!(target(&["A : - : public", "B : A : -", "C : B : public"]), None);
}

#[test]
fn an_abstract_method_with_one_implementation_has_one_target() {
    assert_eq!(target(&["abstract A : - : public abstract", "B : A : public"]).unwrap(), "B");
}

#[test]
fn an_override_with_no_instances_does_not_count() {
    assert_eq!(target(&["A : - : public", "abstract B : A : public"]).unwrap(), "A");
}

#[test]
fn a_namesake_in_another_package_does_not_count() {
    assert_eq!(target(&["p/A : - : ", "q/B : p/A : public"]).unwrap(), "p/A");
}

#[test]
fn a_final_method_needs_no_search() {
    assert_eq!(target(&["A : - : public final", "B : A : -"]).unwrap(), "A");
}

#[test]
fn a_missing_implementation_is_no_target() {
    assert_eq!(target(&["abstract A : - : public abstract", "B : A : -"]), None);
}
