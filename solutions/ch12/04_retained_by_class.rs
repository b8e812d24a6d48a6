//! Solution: how much the objects of each class retain, with nothing counted twice.

use ch12_tools::heap::{Graph, ROOT};

/// For each class, the bytes that are dominated by at least one object of it, its own included.
///
/// In `tree` each node points at those that it owns. `retained` and `class_of` have an entry for
/// each node, and classes are numbered below `classes`. The root's class means nothing.
pub fn by_class(tree: &Graph, retained: &[u64], class_of: &[usize], classes: usize) -> Vec<u64> {
    // SOLUTION
    let (mut totals, mut is_inside) = (vec![0; classes], vec![false; classes]);
    // A node with `true` is the outermost of its class, and the walk is leaving it.
    let mut stack: Vec<_> = tree.edges(ROOT).iter().map(|&node| (node, false)).collect();
    while let Some((node, is_leaving)) = stack.pop() {
        let class = class_of[node as usize];
        if is_leaving {
            is_inside[class] = false;
            continue;
        }
        if !is_inside[class] {
            is_inside[class] = true;
            totals[class] += retained[node as usize];
            stack.push((node, true));
        }
        stack.extend(tree.edges(node).iter().map(|&owned| (owned, false)));
    }
    totals
    // STARTER
    // let _ = (tree.edges(ROOT), retained, class_of);
    // todo!("total the retained sizes of {classes} classes")
    // END
}

#[path = "../../exercises/ch12/tests/04_retained_by_class.rs"]
mod tests;
