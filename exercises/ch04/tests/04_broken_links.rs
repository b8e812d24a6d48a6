use super::*;
use ch02_classloader::ClassPath;
use ch03_runtime::class::State;
use jdk_samples::{compile, isolated};
use pretty_assertions::assert_eq;

const APP: &str =
    "class App { void run(Door door) { door.open(); door.width++; new Bell().ring(); } }";
const DOOR: &str = "class Door { int width; void open() {} static { System.exit(1); } }";
const BELL: &str = "class Bell { void ring() {} }";

/// Compiles the app against the old library, and checks it against this one.
fn check(library: String, expected: &'static [&str]) {
    isolated(|| {
        let app = compile(&[APP, DOOR, BELL].concat()).bytes("App");
        let mut vm = ch04_interpreter::vm();
        vm.options.boot_path = ClassPath::new([compile(&library).path().to_owned()]).unwrap();
        let mut found = ch03_runtime::lab::run(vm, move |t| {
            let loader = t.vm.boot_loader;
            let app =
                t.define_class(ch03_runtime::class::Definition::new(loader, None, &app, ""))?;
            let errors = broken_links(t, app);
            assert!(t.pending().is_none(), "an exception was left pending");
            assert!(matches!(t.boot_class("Door")?.state(), State::Loaded | State::Linked));
            Ok(errors)
        })
        .unwrap();
        found.sort();
        let classes: Vec<_> = found.iter().filter_map(|it| it.split(':').next()).collect();
        assert_eq!(classes, expected, "{found:#?}");
    });
}

#[test]
fn a_sound_class_has_no_broken_links() {
    check([DOOR, BELL].concat(), &[]);
}

#[test]
fn a_member_may_move_to_a_superclass() {
    check(
        format!("class Hole {{ int width; void open() {{}} }} class Door extends Hole {{}} {BELL}"),
        &[],
    );
}

#[test]
fn every_broken_member_is_reported() {
    let library = format!("class Door {{ long width; private void open() {{}} }} {BELL}");
    check(library, &["java.lang.IllegalAccessError", "java.lang.NoSuchFieldError"]);
}

#[test]
fn a_missing_class_is_reported_once() {
    check(DOOR.into(), &["java.lang.NoClassDefFoundError"]);
}
