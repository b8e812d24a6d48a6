//! Constant folding: doing now what would give the same answer every time.
//!
//! This is not a pass of its own. Every node goes through it as it is made, because a constant
//! decides a branch and a decided branch is code that is never built, and again in `number.rs`.

use std::cmp::Ordering;

use ch01_classfile::instruction::Operator;
use ch01_classfile::{BasicType, Kind};
use ch04_interpreter::form::Test;
use ch04_interpreter::threaded::evaluate;

use crate::ir::{BlockId, Graph, Id, Op};

/// The test for `==`.
pub const EQUAL: Test = Test(Test::EQUAL);
/// The test for `<`.
pub const LESS: Test = Test(Test::LESS);

impl Graph {
    // ANCHOR: append
    /// Adds a node to the end of a block, unless one that exists already will do.
    pub fn append(&mut self, block: BlockId, op: Op, kind: Kind, inputs: &[Id]) -> Id {
        fold(self, op, kind, inputs).unwrap_or_else(|| {
            let id = self.new_node(op, Some(kind), inputs);
            self[block].body.push(id);
            id
        })
    }
    // ANCHOR_END: append
}

/// A simpler node with the same value, if there is one.
pub fn fold(graph: &mut Graph, op: Op, kind: Kind, inputs: &[Id]) -> Option<Id> {
    if let Some(bits) = compute(graph, op, inputs) {
        return Some(graph.constant(kind, bits));
    }
    let first = *inputs.first()?;
    match (op, graph[first].op) {
        (Op::Binary(operator), _) if matches!(kind, Kind::Int | Kind::Long) => {
            identity(graph, operator, inputs[0], inputs[1])
        }
        (Op::Convert(to), Op::Convert(from)) if to == from => Some(inputs[0]),
        (Op::Convert(to), Op::Load(place, _)) if to == place.ty() => Some(inputs[0]),
        (Op::Convert(BasicType::Int), Op::Convert(BasicType::Long)) => {
            Some(graph[first].inputs[0]).filter(|&it| graph[it].kind == Some(Kind::Int))
        }
        (Op::Test(EQUAL), _) if is_bit(graph, inputs[0]) && graph.bits(inputs[1]) == Some(1) => {
            Some(inputs[0])
        }
        (Op::Select, Op::Const(condition)) => Some(inputs[if condition == 0 { 2 } else { 1 }]),
        (Op::ClassOf, Op::New(class) | Op::NewArray(class)) => Some(graph.class(class)),
        (Op::Length, Op::NewArray(_)) => Some(graph[first].inputs[0]),
        _ => None,
    }
}

/// The bits of the result, if they are known.
fn compute(graph: &Graph, op: Op, inputs: &[Id]) -> Option<i64> {
    let kind = graph[*inputs.first()?].kind?;
    let bits = |index: usize| graph.bits(inputs[index]).map(|bits| bits as u64);
    Some(match op {
        Op::Binary(operator) => evaluate::binary(operator, kind, bits(0)?, bits(1)?)? as i64,
        Op::Negate => evaluate::negate(kind, bits(0)?) as i64,
        Op::Convert(to) => evaluate::convert(kind, to, bits(0)?) as i64,
        Op::Compare(nan) => {
            evaluate::compare(kind, bits(0)?, bits(1)?).map_or(nan, |it| it as i32).into()
        }
        Op::Below => (bits(0)? < bits(1)?).into(),
        Op::Test(test) => {
            let possible = outcomes(graph, kind, inputs[0], inputs[1]);
            let (may_pass, may_fail) = (possible & test.0 != 0, possible & !test.0 != 0);
            (may_pass != may_fail).then_some(may_pass)?.into()
        }
        _ => return None,
    })
}

/// The ways in which two values might compare, as the bits of a [`Test`].
fn outcomes(graph: &Graph, kind: Kind, left: Id, right: Id) -> u8 {
    let is_new = |id: Id| matches!(graph[id].op, Op::New(_) | Op::NewArray(_));
    let is_old = |id: Id| matches!(graph[id].op, Op::Const(_) | Op::Object(_) | Op::Slot(_));
    let is_object = |id: Id| matches!(graph[id].op, Op::Object(_));
    match (graph.bits(left), graph.bits(right)) {
        (Some(left), Some(right)) => match evaluate::compare(kind, left as u64, right as u64) {
            Some(Ordering::Less) => Test::LESS,
            Some(Ordering::Equal) => Test::EQUAL,
            Some(Ordering::Greater) => Test::GREATER,
            None => Test::NAN,
        },
        _ if matches!(kind, Kind::Float | Kind::Double) => !0,
        _ if left == right => Test::EQUAL,
        // References have no order, so "less" stands for "different".
        _ if is_new(left) && (is_new(right) || is_old(right)) => Test::LESS,
        _ if is_new(right) && is_old(left) => Test::LESS,
        (_, Some(_)) if is_object(left) => Test::LESS,
        (_, Some(0)) if graph[left].op == Op::Length => Test::EQUAL | Test::GREATER,
        _ => Test::LESS | Test::EQUAL | Test::GREATER,
    }
}

// ANCHOR: identity
fn identity(graph: &Graph, operator: Operator, left: Id, right: Id) -> Option<Id> {
    use Operator::*;
    match (graph.bits(left), operator, graph.bits(right)) {
        (_, Add | Sub | Or | Xor | Shl | Shr | Ushr, Some(0)) => Some(left),
        (_, Mul | Div, Some(1)) | (_, And, Some(-1)) | (Some(0), Mul | And, _) => Some(left),
        (Some(0), Add | Or | Xor, _) | (Some(1), Mul, _) | (_, Mul | And, Some(0)) => Some(right),
        (_, And, Some(1)) if is_bit(graph, left) => Some(left),
        (Some(1), And, _) if is_bit(graph, right) => Some(right),
        _ => None,
    }
}
// ANCHOR_END: identity

/// Whether a node can only be 0 or 1.
pub fn is_bit(graph: &Graph, id: Id) -> bool {
    matches!(graph[id].op, Op::Const(0 | 1) | Op::Test(_) | Op::Below | Op::Extends(..))
}
