//! Step 3: one heap under three collectors. Give it `sweep`, `copy` or `compact`.

use ch03_runtime::flag::{self, Flag};
use ch03_runtime::heap::{self, Cause};
use ch03_runtime::lab;
use ch03_runtime::prelude::*;
use ch08_gc_algorithms::{USE_MARK_COMPACT_GC, USE_MARK_SWEEP_GC, USE_SEMI_SPACE_GC};

const HEAP: usize = 8 << 20;
/// The bytes that one character of a map stands for.
const CELL: usize = 256 << 10;

/// Draws each space of the heap, with an array's letter in each cell that it fills.
fn draw(t: &Thread, when: &str, arrays: &[(char, Handle)]) {
    let spaces = if USE_SEMI_SPACE_GC.get() { 2 } else { 1 };
    let mut map = vec!['.'; spaces * HEAP / CELL];
    for &(name, array) in arrays {
        let offset = t.object(array).oop().address() - heap::RANGE.start;
        map[offset / CELL..][..t.object(array).size() / CELL].fill(name);
    }
    let spaces: Vec<_> = map.chunks(HEAP / CELL).map(String::from_iter).collect();
    println!("{when:7}|{}|", spaces.join("|"));
}

fn cells(t: &mut Thread, count: usize) -> Result<Handle> {
    t.new_array(t.vm.primitive(BasicType::Byte), (count * CELL - heap::ARRAY_HEADER_SIZE) as i32)
}

// ANCHOR: holes
fn experiment(t: &mut Thread) -> Result<()> {
    let mut arrays = Vec::new();
    for name in "AbCdEfGhIjKlMnO".chars() {
        arrays.push((name, cells(t, 2)?));
    }
    draw(t, "before", &arrays);

    arrays.extract_if(.., |(name, _)| name.is_lowercase()).for_each(|(_, it)| t.delete(it));
    t.vm.collector.collect(t, Cause::Requested);
    draw(t, "after", &arrays);

    match cells(t, 8) {
        Ok(large) => draw(t, "+ 2 MB", &[arrays, vec![('#', large)]].concat()),
        Err(_) => println!("+ 2 MB {}", t.describe(t.catch()).trim_end()),
    }
    Ok(())
}
// ANCHOR_END: holes

/// Runs the experiment under the collector that this flag chooses.
pub fn run(collector: &Flag<bool>) {
    collector.set(true);
    flag::MAX_HEAP_SIZE.set(HEAP);
    lab::run(ch08_gc_algorithms::install(ch03_runtime::vm()), experiment).expect("the VM runs");
}

fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("sweep") => run(&USE_MARK_SWEEP_GC),
        Some("copy") => run(&USE_SEMI_SPACE_GC),
        Some("compact") => run(&USE_MARK_COMPACT_GC),
        _ => eprintln!("choose a collector: sweep, copy or compact"),
    }
}
