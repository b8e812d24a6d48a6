use super::*;
use exercises_ch08::{bare, collect_all, collect_young, objects, on};

/// Puts a young object in an old array, reverses that, collects, and looks for the object.
fn follow_it(t: &mut Thread, length: usize, index: usize) -> Result<()> {
    let array = objects(t, length as i32)?;
    collect_all(t);
    let young = objects(t, 0)?;
    t.object(array).set_element(index, young);
    reverse(t.object(array));
    collect_young(t);
    let index = length - 1 - index;
    let found = t.object(array).element(index).get();
    assert!(t.same(found, young), "element {index} points to where the object used to be");
    Ok(())
}

#[test]
fn a_short_array_is_reversed() {
    on(bare, |t| follow_it(t, 3, 0));
}

#[test]
fn it_works_under_a_collector_with_no_generations() {
    let semi_space = || {
        ch08_gc_algorithms::USE_SEMI_SPACE_GC.set(true);
        bare()
    };
    on(semi_space, |t| follow_it(t, 1000, 0));
}

#[test]
fn a_young_object_is_found_at_its_new_index() {
    on(bare, |t| [0, 200, 700, 999].into_iter().try_for_each(|index| follow_it(t, 1000, index)));
}
