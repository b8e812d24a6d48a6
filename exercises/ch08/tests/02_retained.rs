use super::*;
use pretty_assertions::assert_eq;

/// Checks the retained size of what these statements return. An `Object[2]` is 24 bytes, and a
/// `byte[984]` is 1,000.
fn retains(expected: usize, statements: &str) {
    let source =
        format!("class Main {{ static Object kept; static Object run() {{ {statements} }} }}");
    exercises_ch08::after_java(ch08_gc_algorithms::vm, &source, move |t, suspect| {
        let measure =
            |world: &World<'_>| retained(world, world.current().object(suspect.get()).oop());
        assert_eq!(t.stop_the_world(measure), expected);
    });
}

#[test]
fn an_object_retains_what_only_it_refers_to() {
    retains(2024, "return new Object[] {new byte[984], new byte[984]};");
}

#[test]
fn it_does_not_retain_what_is_shared() {
    retains(1024, "return new Object[] {new byte[984], kept = new byte[984]};");
}

#[test]
fn a_cycle_is_counted_once() {
    retains(48, "var ring = new Object[2]; ring[0] = new Object[] {ring, ring}; return ring;");
}

#[test]
fn a_weak_reference_is_no_share() {
    let weakly = "kept = new java.lang.ref.WeakReference<>(data);";
    retains(
        1024,
        &format!("var data = new byte[984]; {weakly} return new Object[] {{data, data}};"),
    );
}
