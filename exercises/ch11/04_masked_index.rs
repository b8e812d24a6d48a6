//! # A masked index (build, about 25 minutes)
//!
//! `ranges.rs` understands an index that counts. It can do nothing for the two that checksums and hash
//! tables use, which are checked in every round:
//!
//! ```java
//! TABLE[crc & 255]                    // a static final array, so its length is a constant
//! table[hash & (table.length - 1)]
//! ```
//!
//! Write a pass that gets both checks out of the loop. The tests run it just before `hoist`, and every later
//! pass will do its usual work on what you leave. The mask may be on either side of the `&`.
//!
//! You may change a check only into one that always has the same answer. An index that is out of bounds
//! must still throw, and one that is in bounds must not make the code leave.
//!
//! - Read:  book/src/ch11/ranges.md
//! - Tests: tests/04_masked_index.rs
//! - Run:   cargo learn masked_index
//! - Stuck: cargo learn hint masked_index

use ch01_classfile::instruction::Operator;
use ch11_jit::ir::{Flow, Graph, Id, Op};

/// Runs the pass.
pub fn run(graph: &mut Graph) {
    for block in Flow::of(graph).order {
        for id in graph[block].body.clone() {
            if graph[id].op == Op::Below {
                simplify(graph, id);
            }
        }
    }
}

/// The two inputs of a node, if it is this operator.
fn operands(graph: &Graph, id: Id, operator: Operator) -> Option<[Id; 2]> {
    (graph[id].op == Op::Binary(operator)).then(|| [graph[id].inputs[0], graph[id].inputs[1]])
}

/// Makes `index Below length` into a simpler question with the same answer, if the index is masked.
fn simplify(graph: &mut Graph, check: Id) {
    let (index, length) = (graph[check].inputs[0], graph[check].inputs[1]);
    let Some(sides) = operands(graph, index, Operator::And) else { return };
    todo!("is either of {sides:?} a mask that suits {length:?}, in\n{graph}")
}

#[path = "tests/04_masked_index.rs"]
mod tests;
