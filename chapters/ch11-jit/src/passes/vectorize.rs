//! Vectorising: a loop that does the same to each element can do it to sixteen bytes' worth at once.
//!
//! As in unrolling, a faster loop goes in front of the original. It must not matter that one round's
//! loads now come before the last one's stores, so no round may use an element that another writes.

use ch01_classfile::instruction::Operator::{self, *};
use ch01_classfile::{BasicType, Kind};
use ch04_interpreter::form::Test;
use rustc_hash::FxHashMap;

use super::ranges::{Counter, offset_from};
use super::unroll::{Copies, copy_node, put_in_front, simple_counter};
use crate::ir::{BlockId, Flow, Graph, Id, Loop, Math, Op, Order, Place};

/// The most nodes that a loop may have, and the most rounds and vectors to do at a go.
const MAX_NODES: usize = 32;
const MAX_ROUNDS: usize = 32;
const MAX_VECTORS: usize = 4;

/// How many elements of a type a vector holds.
pub fn lanes(ty: BasicType) -> usize {
    16 / ty.size()
}

// ANCHOR: role
/// What a node of the loop becomes. One that has no role is the same in every round.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// It is the counter, give or take something fixed, and stays a single number.
    Index,
    /// It becomes a vector, with a lane for each round.
    Lanes,
    /// It is a running total, which is brought up to date once in each go.
    Total,
    /// It keeps the loop going, which the new loop does in its own way.
    Control,
}
// ANCHOR_END: role

struct Plan {
    /// The type of all the elements that the loop uses.
    ty: BasicType,
    roles: FxHashMap<Id, Role>,
    /// The pairs of arrays that must not turn out to be the same.
    rivals: Vec<[Id; 2]>,
}

/// Runs the pass.
pub fn run(graph: &mut Graph) {
    let flow = Flow::of(graph);
    for it in flow.loops.iter().filter(|it| it.blocks.len() == 2) {
        if let Some(counter) = simple_counter(graph, &flow, it).filter(|it| it.stride == 1)
            && let Some(plan) = plan(graph, it, &counter)
        {
            vectorize(graph, it, &counter, &plan);
        }
    }
}

/// Gives each node a role, unless one of them suits none.
fn plan(graph: &Graph, it: &Loop, counter: &Counter) -> Option<Plan> {
    let (phis, body) = (&graph[it.header].parameters, &graph[it.header].body);
    let element = |id: Id| match graph[id].op {
        Op::Load(Place::Element(ty), Order::Plain)
        | Op::Store(Place::Element(ty), Order::Plain) => Some(ty),
        _ => None,
    };
    let ty = body.iter().find_map(|&id| element(id))?;
    (ty != BasicType::Reference && body.len() <= MAX_NODES).then_some(())?;
    let is_fixed = |id: Id| !phis.contains(&id) && !body.contains(&id);
    let totals: Vec<_> = (phis.iter().zip(graph[it.latches[0]].end.inputs()))
        .filter(|(phi, _)| **phi != counter.phi)
        .collect();

    let mut roles = FxHashMap::from_iter([(counter.phi, Role::Index)]);
    for &id in body {
        let (op, inputs) = (graph[id].op, graph[id].inputs.as_slice());
        let has = |input: &Id, role| roles.get(input) == Some(&role);
        let is_data = |input: &Id| is_fixed(*input) || has(input, Role::Lanes);
        let keeps_step = || match inputs {
            [array, index] => is_fixed(*array) && (has(index, Role::Index) || is_fixed(*index)),
            [array, index, value] => is_fixed(*array) && has(index, Role::Index) && is_data(value),
            _ => false,
        };
        let adds_to_a_total = || match (op, inputs) {
            (Op::Binary(Add | And | Or | Xor), [total, term]) => {
                totals.contains(&(total, &id)) && has(term, Role::Lanes)
            }
            _ => false,
        };
        let is_lane_by_lane = || match (op, inputs) {
            (Op::Binary(shift), [_, by]) if shift.is_shift() && !is_fixed(*by) => false,
            _ => graph[id].kind == ty.kind() && works_by_lane(op, ty) && inputs.iter().all(is_data),
        };
        // ANCHOR: plan
        let is_exact = matches!(ty, BasicType::Int | BasicType::Long);
        let role = if op == Op::Poll || id == counter.test {
            Role::Control
        } else if offset_from(graph, id, counter.phi, &is_fixed).is_some() {
            Role::Index
        } else if element(id) == Some(ty) && keeps_step() || is_lane_by_lane() {
            Role::Lanes
        } else if adds_to_a_total() && is_exact {
            Role::Total
        } else {
            return None;
        };
        // ANCHOR_END: plan
        roles.insert(id, role);
    }
    let is_total = |&(phi, next): &(&Id, &Id)| {
        roles.get(next) == Some(&Role::Total) && graph[*next].inputs[0] == *phi
    };
    totals.iter().all(is_total).then_some(())?;
    let accesses: Vec<Id> = body.iter().copied().filter(|&id| element(id).is_some()).collect();
    Some(Plan { ty, roles, rivals: rivals(graph, &accesses)? })
}

/// Whether doing an operation in lanes of this type gives what Java would store in the end. Java
/// works on small numbers as `int`s, so for them the low bits must depend on no others.
fn works_by_lane(op: Op, ty: BasicType) -> bool {
    let is_float = matches!(ty, BasicType::Float | BasicType::Double);
    match op {
        Op::Negate | Op::Binary(Add | Sub | And | Or | Xor) => true,
        Op::Binary(Mul) => ty.size() > 1 && ty != BasicType::Long,
        Op::Binary(Div) | Op::Math(Math::Sqrt) => is_float,
        Op::Math(Math::Abs) => is_float || ty == BasicType::Int,
        Op::Binary(Shl | Shr | Ushr) | Op::Math(Math::Min | Math::Max) => ty == BasicType::Int,
        Op::Convert(to) => to == ty && ty.size() < 4,
        _ => false,
    }
}

// ANCHOR: rivals
/// The arrays that are written at one index and used at another. It fails if any is its own rival.
fn rivals(graph: &Graph, accesses: &[Id]) -> Option<Vec<[Id; 2]>> {
    let mut rivals = Vec::new();
    for store in accesses.iter().map(|&id| &graph[id]).filter(|it| it.kind.is_none()) {
        for other in accesses.iter().map(|&id| &graph[id]) {
            if store.inputs[1] != other.inputs[1] {
                rivals.push([store.inputs[0], other.inputs[0]]);
            }
        }
    }
    rivals.iter().all(|[first, second]| first != second).then_some(rivals)
}
// ANCHOR_END: rivals

fn vectorize(graph: &mut Graph, it: &Loop, counter: &Counter, plan: &Plan) {
    let is_allowed = plan.rivals.iter().fold(graph.int(1), |all, arrays| {
        let differ = Op::Test(Test(Test::LESS | Test::GREATER));
        let differ = graph.append(it.before, differ, Kind::Int, arrays);
        graph.append(it.before, Op::Binary(And), Kind::Int, &[all, differ])
    });
    let vectors = MAX_VECTORS.min(MAX_ROUNDS / lanes(plan.ty));
    let rounds = (vectors * lanes(plan.ty)) as i64;
    put_in_front(graph, (it, counter), (rounds, is_allowed), |graph, block, values| {
        let phis = graph[it.header].parameters.clone();
        let copies = phis.iter().copied().zip(values).collect();
        let (splats, terms) = Default::default();
        let mut go = Go { graph, it, plan, block, copies, splats, terms };
        (0..vectors).for_each(|vector| go.append_vector(counter.phi, vector == 0));
        phis.into_iter().map(|phi| go.next(phi)).collect()
    });
    // It has few rounds left to do, and is not worth unrolling.
    graph[it.header].frequency = graph[it.before].frequency;
}

/// The body of the new loop, as it is being made.
struct Go<'a> {
    graph: &'a mut Graph,
    it: &'a Loop,
    plan: &'a Plan,
    block: BlockId,
    copies: Copies,
    splats: Copies,
    /// For each total, its operator and the vector that this go has gathered for it.
    terms: FxHashMap<Id, (Operator, Id)>,
}

impl Go<'_> {
    /// Appends one vector's worth of rounds.
    fn append_vector(&mut self, counter: Id, polls: bool) {
        for id in self.graph[self.it.header].body.clone() {
            match self.plan.roles[&id] {
                Role::Control if !polls || self.graph[id].op != Op::Poll => {}
                Role::Control | Role::Index => _ = self.copy(id),
                Role::Lanes => {
                    let vector = self.widen(id);
                    self.copies.insert(id, vector);
                }
                Role::Total => self.gather(id),
            }
        }
        let step = [self.copies[&counter], self.graph.int(lanes(self.plan.ty) as i64)];
        let next = self.graph.append(self.block, Op::Binary(Add), Kind::Int, &step);
        self.copies.insert(counter, next);
    }

    fn copy(&mut self, id: Id) -> Id {
        copy_node(self.graph, id, self.block, &mut self.copies)
    }

    /// The vector for a node. One that is fixed is spread over the lanes, before the loop.
    fn vector(&mut self, id: Id) -> Id {
        let (ty, kind) = (self.plan.ty, self.graph[id].kind.expect("it is a number"));
        let splat = || self.graph.append(self.it.before, Op::Splat(ty), kind, &[id]);
        self.copies
            .get(&id)
            .copied()
            .unwrap_or_else(|| *self.splats.entry(id).or_insert_with(splat))
    }

    /// Makes the vector for a node of the loop.
    fn widen(&mut self, id: Id) -> Id {
        let (place, node) = (Place::Vector(self.plan.ty), self.graph[id].clone());
        let (op, data) = match node.op {
            // The lanes are that narrow already.
            Op::Convert(_) => return self.vector(node.inputs[0]),
            // No round writes this element, or its array would be its own rival.
            Op::Load(..) if !self.plan.roles.contains_key(&node.inputs[1]) => {
                let element = copy_node(self.graph, id, self.it.before, &mut Copies::default());
                return self.vector(element);
            }
            Op::Load(_, order) => (Op::Load(place, order), 0..0),
            Op::Store(_, order) => (Op::Store(place, order), 2..3),
            Op::Binary(operator) if operator.is_shift() => (node.op, 0..1),
            op => (op, 0..node.inputs.len()),
        };
        let copy = self.copy(id);
        self.graph[copy].op = op;
        data.for_each(|index| self.graph[copy].inputs[index] = self.vector(node.inputs[index]));
        copy
    }

    fn gather(&mut self, id: Id) {
        let node = self.graph[id].clone();
        let (Op::Binary(operator), Some(kind)) = (node.op, node.kind) else { return };
        let (total, mut vector) = (node.inputs[0], self.copies[&node.inputs[1]]);
        if let Some(&(_, so_far)) = self.terms.get(&total) {
            vector = self.graph.append(self.block, node.op, kind, &[so_far, vector]);
        }
        self.terms.insert(total, (operator, vector));
    }

    /// What a parameter of the loop is when the next go begins.
    fn next(&mut self, phi: Id) -> Id {
        let (value, kind) = (self.copies[&phi], self.graph[phi].kind.expect("it is a number"));
        let Some(&(operator, vector)) = self.terms.get(&phi) else { return value };
        let term = self.graph.append(self.block, Op::Reduce(operator), kind, &[vector]);
        self.graph.append(self.block, Op::Binary(operator), kind, &[value, term])
    }
}
