//! # School algebra (bug, about 20 minutes)
//!
//! A contributor noticed that `fold.rs` lacks four rules that every child knows, and has sent a pass that
//! adds them. (A pass is a function that improves a finished graph. The tests add this one to the VM's.)
//! With it, programs give the right answers for their first few thousand calls.
//!
//! Every one of the rules is wrong somewhere, and right somewhere else. Narrow each to the cases in which
//! it gives *exactly* what the interpreter gives. The tests notice if you just delete one. Try to think of
//! a counterexample for each before you run them.
//!
//! - Read:  book/src/ch11/builder.md
//! - Tests: tests/03_school_algebra.rs
//! - Run:   cargo learn school_algebra
//! - Stuck: cargo learn hint school_algebra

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
    let Some(kind) = graph[id].kind else { return };
    if left == right {
        let zero = graph.constant(kind, 0);
        graph.replace(id, zero);
    }
}

/// `x` plus zero is `x`. The crate knows this already of integers.
fn add(graph: &mut Graph, id: Id, left: Id, right: Id) {
    let Some(constant) = double(graph, right) else { return };
    let adds_nothing = constant == 0.0;
    if adds_nothing {
        graph.replace(id, left);
    }
}

/// `x / c` is `x * (1 / c)`, and multiplying is the quicker.
fn divide(graph: &mut Graph, id: Id, right: Id) {
    let Some(divisor) = double(graph, right) else { return };
    let has_reciprocal = divisor != 0.0;
    if has_reciprocal {
        graph[id].op = Op::Binary(Operator::Mul);
        graph[id].inputs[1] = graph.constant(Kind::Double, divisor.recip().to_bits() as i64);
    }
}

/// `x - y < 0` is `x < y`.
fn compare(graph: &mut Graph, id: Id, left: Id, right: Id) {
    if graph[left].op == Op::Binary(Operator::Sub) && graph.bits(right) == Some(0) {
        graph[id].inputs = graph[left].inputs.clone();
    }
}

#[path = "tests/03_school_algebra.rs"]
mod tests;
