use super::*;
use ch07_strings::lab::sweep;
use exercises_ch07::{after_java, on_bare};
use pretty_assertions::assert_eq;

fn with_yours(vm: VmBuilder) -> VmBuilder {
    vm.strings(WeakMap::default())
}

#[test]
fn a_text_has_one_string() {
    on_bare(with_yours, |t| {
        let made = t.new_string("ab")?;
        let found = [t.intern(made)?, t.literal("ab")?, t.literal("扡")?];
        assert_eq!(found.map(|string| t.same(string, made)), [true, true, false]);
        Ok(())
    });
}

#[test]
fn the_dead_are_forgotten_and_the_living_are_not() {
    on_bare(with_yours, |t| {
        sweep(t, |_| false);
        let before = [t.literal("kept")?, t.literal("lost")?];
        assert_eq!(sweep(t, |string| Text::of(string) == Text::literal("kept")), 2);
        assert_eq!(sweep(t, |_| true), 1);
        let after = [t.literal("kept")?, t.literal("lost")?];
        assert_eq!([0, 1].map(|at| t.same(before[at], after[at])), [true, false]);
        Ok(())
    });
}

#[test]
fn java_runs_on_your_table() {
    let source = r#"class Main {
        static String run() { return "same: " + ("espresso" == "es".concat("presso").intern()); }
    }"#;
    after_java(
        || with_yours(ch07_strings::vm()),
        source,
        |t, text| {
            assert_eq!(t.text(text), "same: true");
            Ok(())
        },
    );
}
