//! Solution: four rules of algebra, each used only where it holds.

use ch01_classfile::Kind;
use ch01_classfile::instruction::Operator;
use ch11_jit::ir::{Flow, Graph, Id, Op};
use ch11_jit::passes::fold::LESS;

/// Runs the pass.
pub fn run(graph: &mut Graph) {
    for block in Flow::of(graph).order {
        for id in graph[block].body.clone() {
            graph.refresh(id);
            let &[left, right] = graph[id].inputs.as_slice() else { continue };
            match graph[id].op {
                Op::Binary(Operator::Sub) => subtract(graph, id, left, right),
                Op::Binary(Operator::Add) => add(graph, id, left, right),
                Op::Binary(Operator::Div) => divide(graph, id, right),
                Op::Test(LESS) => compare(graph, id, left, right),
                _ => {}
            }
        }
    }
}

/// The value of a node that is a constant `double`.
fn double(graph: &Graph, id: Id) -> Option<f64> {
    let bits = graph.bits(id).filter(|_| graph[id].kind == Some(Kind::Double))?;
    Some(f64::from_bits(bits as u64))
}

/// `x - x` is zero.
fn subtract(graph: &mut Graph, id: Id, left: Id, right: Id) {
    // SOLUTION
    let Some(kind @ (Kind::Int | Kind::Long)) = graph[id].kind else { return };
    // STARTER
    // let Some(kind) = graph[id].kind else { return };
    // END
    if left == right {
        let zero = graph.constant(kind, 0);
        graph.replace(id, zero);
    }
}

/// `x` plus zero is `x`. The crate knows this already of integers.
fn add(graph: &mut Graph, id: Id, left: Id, right: Id) {
    let Some(constant) = double(graph, right) else { return };
    // SOLUTION
    let adds_nothing = constant == 0.0 && constant.is_sign_negative();
    // STARTER
    // let adds_nothing = constant == 0.0;
    // END
    if adds_nothing {
        graph.replace(id, left);
    }
}

/// `x / c` is `x * (1 / c)`, and multiplying is the quicker.
fn divide(graph: &mut Graph, id: Id, right: Id) {
    let Some(divisor) = double(graph, right) else { return };
    // SOLUTION
    // Under the sign and the exponent, a power of two has nothing but zeros.
    let has_reciprocal = divisor.is_normal() && divisor.to_bits() << 12 == 0;
    // STARTER
    // let has_reciprocal = divisor != 0.0;
    // END
    if has_reciprocal {
        graph[id].op = Op::Binary(Operator::Mul);
        graph[id].inputs[1] = graph.constant(Kind::Double, divisor.recip().to_bits() as i64);
    }
}

/// `x - y < 0` is `x < y`.
fn compare(graph: &mut Graph, id: Id, left: Id, right: Id) {
    // SOLUTION
    let Some(Kind::Float | Kind::Double) = graph[left].kind else { return };
    // END
    if graph[left].op == Op::Binary(Operator::Sub) && graph.bits(right) == Some(0) {
        graph[id].inputs = graph[left].inputs.clone();
    }
}

#[path = "../../exercises/ch11/tests/03_school_algebra.rs"]
mod tests;
