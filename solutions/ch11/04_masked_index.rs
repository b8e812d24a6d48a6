//! Solution: a masked index is in bounds if its mask is.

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
    // SOLUTION
    let is_small_constant = |mask| {
        let numbers = graph.bits(mask).zip(graph.bits(length));
        numbers.is_some_and(|(mask, length)| (0..length).contains(&mask))
    };
    let is_last_index = |mask| {
        operands(graph, mask, Operator::Sub)
            .is_some_and(|[left, right]| left == length && graph.bits(right) == Some(1))
    };
    if let Some(mask) = sides.into_iter().find(|&it| is_small_constant(it) || is_last_index(it)) {
        graph[check].inputs[0] = mask;
    }
    // STARTER
    // todo!("is either of {sides:?} a mask that suits {length:?}, in\n{graph}")
    // END
}

#[path = "../../exercises/ch11/tests/04_masked_index.rs"]
mod tests;
