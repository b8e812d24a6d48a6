//! Step 1: what a million calls of `intern` leave behind, on the last chapter's VM or on this one.

#[path = "../../ch06-invokedynamic/examples/lab/mod.rs"]
mod lab;

use ch03_runtime::prelude::*;

/// The references from outside the heap that a run has added.
#[derive(Clone, Copy, Debug)]
pub struct Roots {
    /// Those that keep their objects alive.
    pub strong: usize,
    /// Those that do not.
    pub weak: usize,
}

// ANCHOR: count
fn count_roots(t: &mut Thread) -> Roots {
    t.stop_the_world(|world| {
        let mut roots = Roots { strong: 0, weak: 0 };
        world.roots(&mut |slot| roots.strong += usize::from(slot.load().is_some()));
        world.weak_roots(&mut |slot| roots.weak += usize::from(slot.load().is_some()));
        roots
    })
}
// ANCHOR_END: count

/// Runs `Orders` on a VM, and prints how many roots it has gained, to the nearest thousand.
pub fn run(vm: VmBuilder) -> Roots {
    let gained = lab::boot(vm, Some(&jdk_samples::sample("ch07/Orders").classes()), |t| {
        let (class, before) = (lab::load(t, "Orders")?, count_roots(t));
        t.invoke_named(class, ("main", "([Ljava/lang/String;)V"), args![Handle::NULL])?;
        let after = count_roots(t);
        Ok(Roots { strong: after.strong - before.strong, weak: after.weak - before.weak })
    });
    let [strong, weak] = [gained.strong, gained.weak].map(|count| (count + 500) / 1000);
    println!("left behind: {strong} thousand strong roots, {weak} thousand weak ones");
    gained
}

fn main() {
    let is_old = std::env::args().any(|argument| argument == "ch06");
    run(if is_old { ch06_invokedynamic::vm() } else { ch07_strings::vm() });
}
