//! Step 2: the smallest tracer that works, turning six objects from white to grey to black.

use std::collections::{HashMap, HashSet, VecDeque};

use ch03_runtime::prelude::*;
use ch03_runtime::{Oop, lab};
use ch08_gc_algorithms::SoftPolicy;
use ch08_gc_algorithms::trace::{Trace, Tracer};

const NAMES: &str = "ABCDEF";
const EDGES: [(char, &str); 5] = [('A', "BC"), ('B', "D"), ('D', "A"), ('E', "CF"), ('F', "E")];

// ANCHOR: tracer
#[derive(Default)]
struct Colours {
    found: HashSet<Oop>,
    grey: VecDeque<Oop>,
    names: HashMap<Oop, char>,
}

// SAFETY: it moves nothing, and gives back only objects that it was given.
unsafe impl Tracer for Colours {
    unsafe fn keep(&mut self, object: Oop) -> Oop {
        if self.found.insert(object) {
            self.grey.push_back(object);
        }
        object
    }

    unsafe fn survivor(&self, object: Oop) -> Option<Oop> {
        self.found.get(&object).copied()
    }

    fn next_grey(&mut self) -> Option<Oop> {
        self.print();
        self.grey.pop_front()
    }
}
// ANCHOR_END: tracer

impl Colours {
    fn print(&self) {
        let colour = |object| match (self.found.contains(object), self.grey.contains(object)) {
            (false, _) => 0,
            (true, true) => 1,
            (true, false) => 2,
        };
        let [white, grey, black] = [0, 1, 2].map(|wanted| {
            let is_it = |name| self.names.iter().any(|(it, &n)| n == name && colour(it) == wanted);
            NAMES.chars().filter(|&name| is_it(name)).collect::<String>()
        });
        println!("{}", format!("white {white:7} grey {grey:4} black {black}").trim_end());
    }
}

fn trace(t: &mut Thread) -> Result<()> {
    let (class, mut nodes) = (t.boot_class("java/lang/Object")?, HashMap::new());
    for name in NAMES.chars() {
        nodes.insert(name, t.new_array(class, 2)?);
    }
    for (from, targets) in EDGES {
        for (index, to) in targets.chars().enumerate() {
            t.object(nodes[&from]).set_element(index, nodes[&to]);
        }
    }
    let names = nodes.iter().map(|(&name, &node)| (t.object(node).oop(), name)).collect();
    let mut colours = Colours { names, ..Colours::default() };
    // SAFETY: there is no other thread, and this one reaches no safepoint until the trace is over.
    unsafe { colours.keep(t.object(nodes[&'A']).oop()) };
    Trace::new(t, SoftPolicy::ClearAll, false).drain(&mut colours);
    Ok(())
}

/// Traces from `A`, and prints the colours before each object is scanned.
pub fn main() {
    lab::run(ch03_runtime::vm(), trace).expect("the VM runs");
}
