//! An optimisation pass of your own, which will end up compiling the JDK's code.
//!
//! It works out the least and the most that each `int` can be, and uses that to answer comparisons
//! before the program runs. A range check is one such comparison.

use std::collections::HashMap;

use ch01_classfile::instruction::Operator;
use ch01_classfile::{BasicType, Kind};
use ch04_interpreter::form::Test;
use ch11_jit::ir::{BlockId, End, Flow, Graph, Id, Op};

/// The `int`s from `min` to `max`, both included. It is never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    /// The least.
    pub min: i32,
    /// The most.
    pub max: i32,
}

impl Span {
    /// Every `int`, which is to say that we know nothing.
    pub const ALL: Span = Span { min: i32::MIN, max: i32::MAX };

    /// A span that holds `x operator y`, for every `x` in this one and `y` in the other.
    pub fn apply(self, operator: Operator, other: Span) -> Span {
        // SOLUTION 1
        let ([a, b], [c, d]) = (self.ends(), other.ends());
        let constant = (c == d).then_some(c);
        let shift = constant.map(|distance| distance & 31);
        match (operator, constant.filter(|&it| it > 0), shift) {
            (Operator::Add, ..) => Span::around([a + c, b + d]),
            (Operator::Sub, ..) => Span::around([a - d, b - c]),
            (Operator::Mul, ..) => Span::around([a * c, a * d, b * c, b * d]),
            (Operator::Div, Some(by), _) => Span::around([a / by, b / by]),
            (Operator::Rem, Some(by), _) => Span::around([a.clamp(1 - by, 0), b.clamp(0, by - 1)]),
            (Operator::And, ..) if a >= 0 && c >= 0 => Span::around([0, b.min(d)]),
            (Operator::And, ..) if a >= 0 => Span::around([0, b]),
            (Operator::And, ..) if c >= 0 => Span::around([0, d]),
            (Operator::Ushr, _, Some(by @ 1..)) if a < 0 => Span::around([0, 0xFFFF_FFFF >> by]),
            (Operator::Shr | Operator::Ushr, _, Some(by)) => Span::around([a >> by, b >> by]),
            _ => Span::ALL,
        }
        // STARTER
        // todo!("stage 1: {self:?} {operator:?} {other:?}")
        // END
    }
    // SOLUTION 1

    /// Its ends, as numbers that no single operation can overflow.
    fn ends(self) -> [i64; 2] {
        [self.min.into(), self.max.into()]
    }

    /// The span of these numbers. If one is no `int`, the result wraps round, and may be anything.
    fn around<const N: usize>(numbers: [i64; N]) -> Span {
        let fit = |end: Option<i64>| i32::try_from(end?).ok();
        let ends = fit(numbers.into_iter().min()).zip(fit(numbers.into_iter().max()));
        ends.map_or(Span::ALL, |(min, max)| Span { min, max })
    }
    // END
}

/// Runs the pass.
pub fn run(graph: &mut Graph) {
    // SOLUTION 2
    let flow = Flow::of(graph);
    // SOLUTION 3
    let mut entries = analyse(graph, &flow);
    // END
    for block in flow.order {
        // SOLUTION 3
        let mut known = entries.remove(&block).expect("every block has been reached");
        // STARTER
        // let mut known = Known::default();
        // END
        for id in graph[block].body.clone() {
            known.step(graph, id);
            if let (Op::Test(_) | Op::Below, Some(answer)) = (graph[id].op, known.decide(graph, id))
            {
                let answer = graph.int(answer);
                graph.replace(id, answer);
            }
            // SOLUTION 5
            cheapen(graph, id, &known);
            // END
        }
    }
    // STARTER
    // todo!("stage 2: improve\n{graph}")
    // END
}

// SOLUTION 2
/// What is known at one point of the graph. A node that is not here may be anything.
#[derive(Clone, Default, PartialEq)]
struct Known(HashMap<Id, Span>);

/// The two sides of a comparison, if they are `int`s.
fn sides(graph: &Graph, id: Id) -> Option<[Id; 2]> {
    let &[left, right] = graph[id].inputs.as_slice() else { return None };
    (graph[left].kind == Some(Kind::Int)).then_some([left, right])
}

fn span_of_type(ty: BasicType) -> Span {
    match ty {
        BasicType::Byte => Span::around([i8::MIN, i8::MAX].map(i64::from)),
        BasicType::Short => Span::around([i16::MIN, i16::MAX].map(i64::from)),
        BasicType::Char => Span::around([0, u16::MAX.into()]),
        _ => Span::ALL,
    }
}

impl Known {
    fn of(&self, graph: &Graph, id: Id) -> Span {
        match graph.bits(id).filter(|_| graph[id].kind == Some(Kind::Int)) {
            Some(value) => Span::around([value]),
            None => self.0.get(&id).copied().unwrap_or(Span::ALL),
        }
    }

    fn set(&mut self, id: Id, span: Span) {
        _ = if span == Span::ALL { self.0.remove(&id) } else { self.0.insert(id, span) };
    }

    /// Moves past one node.
    fn step(&mut self, graph: &Graph, id: Id) {
        let input = |index: usize| self.of(graph, graph[id].inputs[index]);
        let span = match graph[id].op {
            // SOLUTION 3
            Op::Guard(truth, _) => return self.assume(graph, graph[id].inputs[0], truth),
            // END
            _ if graph[id].kind != Some(Kind::Int) => return,
            Op::Binary(operator) => input(0).apply(operator, input(1)),
            Op::Length => Span { min: 0, max: i32::MAX },
            Op::Convert(ty) => span_of_type(ty),
            Op::Load(place, _) => span_of_type(place.ty()),
            _ => Span::ALL,
        };
        self.set(id, span);
    }

    /// The answer to a comparison, if there can be only one.
    fn decide(&self, graph: &Graph, id: Id) -> Option<bool> {
        let [left, right] = sides(graph, id)?.map(|it| self.of(graph, it));
        let passes = match graph[id].op {
            Op::Test(Test(passes)) => passes,
            Op::Below if left.min >= 0 && right.min >= 0 => Test::LESS,
            _ => return None,
        };
        let possible = (u8::from(left.min < right.max) * Test::LESS)
            | (u8::from(left.min <= right.max && right.min <= left.max) * Test::EQUAL)
            | (u8::from(left.max > right.min) * Test::GREATER);
        let (may_pass, may_fail) = (possible & passes != 0, possible & !passes != 0);
        (may_pass != may_fail).then_some(may_pass)
    }
    // SOLUTION 3

    /// Learns that a condition has come out one way.
    fn assume(&mut self, graph: &Graph, condition: Id, truth: bool) {
        let Some([left, right]) = sides(graph, condition) else { return };
        let outcomes = match graph[condition].op {
            Op::Test(test) => if truth { test } else { test.negated() }.0,
            Op::Below if truth && self.of(graph, right).min >= 0 => {
                self.narrow(graph, left, 0, i64::MAX);
                Test::LESS
            }
            _ => return,
        };
        let gap = i64::from(outcomes & Test::EQUAL == 0);
        for (ruled_out, low, high) in [(Test::GREATER, left, right), (Test::LESS, right, left)] {
            if outcomes & ruled_out == 0 {
                self.narrow(graph, low, i64::MIN, i64::from(self.of(graph, high).max) - gap);
                self.narrow(graph, high, i64::from(self.of(graph, low).min) + gap, i64::MAX);
            }
        }
    }

    /// If nothing would be left, the code cannot be reached, and what we knew will do.
    fn narrow(&mut self, graph: &Graph, id: Id, least: i64, most: i64) {
        let [min, max] = self.of(graph, id).ends();
        if min.max(least) <= max.min(most) {
            self.set(id, Span::around([min.max(least), max.min(most)]));
        }
    }

    /// What is known on arriving at `next`, given that this is known at the end of `block`.
    fn along(&self, graph: &Graph, block: BlockId, next: BlockId) -> Known {
        let mut arriving = self.clone();
        match &graph[block].end {
            End::Branch(condition, [yes, _]) => arriving.assume(graph, *condition, next == *yes),
            End::Jump(_, arguments) => {
                for (&parameter, &argument) in graph[next].parameters.iter().zip(arguments) {
                    arriving.set(parameter, self.of(graph, argument));
                }
            }
            _ => {}
        }
        arriving
    }

    /// Keeps only what is also true on another path.
    fn join(&mut self, other: &Known) {
        self.0.retain(|id, span| {
            let theirs = other.0.get(id).unwrap_or(&Span::ALL);
            *span = Span { min: span.min.min(theirs.min), max: span.max.max(theirs.max) };
            *span != Span::ALL
        });
    }
    // END
}

// SOLUTION 3
/// What is known at the start of each block.
fn analyse(graph: &Graph, flow: &Flow) -> HashMap<BlockId, Known> {
    let mut entries = HashMap::from([(Graph::ENTRY, Known::default())]);
    // SOLUTION 4
    let mut before = HashMap::new();
    while entries != before {
        before.clone_from(&entries);
        sweep(graph, flow, &mut entries);
    }
    // STARTER
    // sweep(graph, flow, &mut entries);
    // END
    entries
}

/// Carries what is known through each block, and on to those that follow it.
fn sweep(graph: &Graph, flow: &Flow, entries: &mut HashMap<BlockId, Known>) {
    for &block in &flow.order {
        let mut known = entries[&block].clone();
        graph[block].body.iter().for_each(|&id| known.step(graph, id));
        for &next in graph[block].end.successors() {
            let mut arriving = known.along(graph, block, next);
            // SOLUTION 4
            if !flow.is_before(block, next) {
                for &id in &graph[next].parameters {
                    let (old, new) = (entries[&next].of(graph, id), arriving.of(graph, id));
                    let min = if new.min < old.min { i32::MIN } else { old.min };
                    let max = if new.max > old.max { i32::MAX } else { old.max };
                    arriving.set(id, Span { min, max });
                }
            }
            // STARTER
            // if flow.loop_at(next).is_some() {
            //     graph[next].parameters.iter().for_each(|&id| arriving.set(id, Span::ALL));
            // }
            // END
            entries.entry(next).and_modify(|it| it.join(&arriving)).or_insert(arriving);
        }
    }
}

// END
// SOLUTION 5
/// Turns a division by a power of two into a shift, and a remainder into a mask, where they agree.
fn cheapen(graph: &mut Graph, id: Id, known: &Known) {
    let Op::Binary(operator @ (Operator::Div | Operator::Rem)) = graph[id].op else { return };
    let Some([dividend, divisor]) = sides(graph, id) else { return };
    let divisor = graph.bits(divisor).filter(|&it| it > 0 && it.count_ones() == 1);
    if let Some(divisor) = divisor.filter(|_| known.of(graph, dividend).min >= 0) {
        let (operator, operand) = match operator {
            Operator::Div => (Operator::Shr, divisor.ilog2().into()),
            _ => (Operator::And, divisor - 1),
        };
        graph[id].op = Op::Binary(operator);
        graph[id].inputs[1] = graph.int(operand);
    }
}

// END
// END
#[path = "../../exercises/ch11/tests/50_own_pass.rs"]
mod tests;
