//! Step 5: moves one object, as a collector would, and sees who notices.

use std::collections::HashSet;
use std::process::ExitCode;

use ch03_runtime::prelude::*;
use ch03_runtime::thread::World;
use ch03_runtime::{Oop, Slot, lab};

static VALUE: KnownField<i32> = KnownField::new("java/lang/Integer", "value");

fn main() -> ExitCode {
    lab::print(ch03_runtime::vm(), report)
}

// ANCHOR: redirect
/// Finds every slot that refers to `old`, makes it refer to `new`, and says how many there were.
fn redirect(world: &World<'_>, old: Oop, new: Oop) -> usize {
    let (mut unvisited, mut seen, mut updates) = (Vec::new(), HashSet::new(), 0);
    let mut visit = |slot: &Slot, unvisited: &mut Vec<Oop>| {
        if slot.load() == Some(old) {
            // SAFETY: the world is stopped, and `new` is a copy of `old`.
            unsafe { slot.store(Some(new)) };
            updates += 1;
        }
        unvisited.extend(slot.load().filter(|&object| seen.insert(object)));
    };
    world.roots(&mut |slot| visit(slot, &mut unvisited));
    while let Some(object) = unvisited.pop() {
        // SAFETY: it was in a slot a moment ago, and the world is still stopped.
        unsafe { object.for_each_slot(|slot| visit(slot, &mut unvisited)) };
    }
    updates
}
// ANCHOR_END: redirect

/// What a handle, an array and a raw pointer each see after the move.
pub fn report(t: &mut Thread) -> Result<String> {
    let class = t.boot_class("java/lang/Integer")?;
    // ANCHOR: move
    let integer = t.new_object(class)?;
    let array = t.array_of_objects(class, 0..1000, |_, _| Ok(integer))?;
    VALUE.set(t, integer, 1);

    let copy = t.shallow_copy(integer)?;
    let (raw, new) = (t.object(integer).oop(), t.object(copy).oop());
    let updates = t.stop_the_world(|world| redirect(world, raw, new));
    VALUE.set(t, integer, 2);
    // ANCHOR_END: move

    let by_handle = VALUE.get(t, integer);
    let by_array = VALUE.get(t, t.object(array).element(999).get());
    // SAFETY: this heap never reuses memory, so the old copy is still a whole object.
    let stale = unsafe { Ref::from_bits(t, Oop::encode(Some(raw))) }.expect("it is not null");
    Ok(format!(
        "one move, {updates} slots updated\n\
         through the handle       {by_handle}\n\
         through the array        {by_array}\n\
         through the raw pointer  {}\n",
        stale.get(&VALUE)
    ))
}
