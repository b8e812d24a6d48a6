//! Range-check elimination. In `for (i = 0; i < n; i++) a[i]`, every index is in bounds if the
//! first and the last are. So we check those two before the loop, and none inside it.

use ch01_classfile::instruction::Operator;
use ch01_classfile::{BasicType, Kind};
use ch04_interpreter::form::Test;

use super::fold::LESS;
use crate::ir::{BlockId, End, Flow, Graph, Id, Loop, Math, Op, Trap};

/// The variable that a loop counts with.
pub struct Counter {
    /// The variable.
    pub phi: Id,
    /// Its first value.
    pub first: Id,
    /// What is added to it in each round.
    pub stride: i64,
    /// The loop goes on only while the variable falls short of this.
    pub limit: Id,
    /// Whether reaching the limit still counts as falling short.
    pub is_inclusive: bool,
    /// The node that makes that test.
    pub test: Id,
    /// Where the test is known to have passed, if it is the variable that is tested. Otherwise it
    /// is the variable's next value, and the first is never tested.
    pub tested_at: Option<(BlockId, usize)>,
}

/// The conditions that hold whenever a loop goes round: each, its truth, and from where it holds.
fn conditions(graph: &Graph, flow: &Flow, it: &Loop) -> Vec<(Id, bool, (BlockId, usize))> {
    let mut all = Vec::new();
    let is_unavoidable =
        |block: BlockId| it.latches.iter().all(|&latch| flow.dominates(block, latch));
    for &block in it.blocks.iter().filter(|&&block| is_unavoidable(block)) {
        for (index, &id) in graph[block].body.iter().enumerate() {
            if let Op::Guard(truth, _) = graph[id].op {
                all.push((graph[id].inputs[0], truth, (block, index)));
            }
        }
        if let End::Branch(condition, targets) = graph[block].end {
            let stays = targets.into_iter().zip([true, false]).filter(|it| is_unavoidable(it.0));
            all.extend(stays.map(|(target, truth)| (condition, truth, (target, 0))));
        }
    }
    all
}

/// Finds the counter of a loop, given a way to tell the values that do not change in it.
pub fn counter(
    graph: &Graph,
    flow: &Flow,
    it: &Loop,
    is_fixed: impl Fn(Id) -> bool,
) -> Option<Counter> {
    let conditions = conditions(graph, flow, it);
    graph[it.header].parameters.iter().enumerate().find_map(|(index, &phi)| {
        let given = |block: &BlockId| graph[*block].end.inputs()[index];
        let next = given(&it.latches[0]);
        let stride = match (graph[next].op, graph[next].inputs.as_slice()) {
            (Op::Binary(Operator::Add), &[left, right]) if left == phi => graph.bits(right)?,
            (Op::Binary(Operator::Sub), &[left, right]) if left == phi => -graph.bits(right)?,
            _ => return None,
        };
        let is_steady = it.latches.iter().all(|latch| given(latch) == next);
        (is_steady && graph[phi].kind == Some(Kind::Int) && stride != 0).then_some(())?;
        let (short, beyond) =
            if stride > 0 { (Test::LESS, Test::GREATER) } else { (Test::GREATER, Test::LESS) };
        conditions.iter().find_map(|&(test, truth, at)| {
            let (Op::Test(passes), &[left, limit]) =
                (graph[test].op, graph[test].inputs.as_slice())
            else {
                return None;
            };
            let holds = if truth { passes } else { passes.negated() }.0;
            let is_bound = holds & short != 0 && holds & beyond == 0 && is_fixed(limit);
            let (is_inclusive, tested_at) = (holds & Test::EQUAL != 0, (left == phi).then_some(at));
            let first = given(&it.before);
            (is_bound && (left == phi || left == next)).then_some(Counter {
                phi,
                first,
                stride,
                limit,
                is_inclusive,
                test,
                tested_at,
            })
        })
    })
}

/// Runs the pass.
pub fn run(graph: &mut Graph) {
    let flow = Flow::of(graph);
    for it in &flow.loops {
        let homes = super::homes(graph, &it.blocks);
        let is_fixed = |id: Id| homes.get(id.index()).is_none_or(Option::is_none);
        let Some(state) = super::state_before(graph, it.before, Trap::Range) else { continue };
        let Some(counter) = counter(graph, &flow, it, is_fixed) else { continue };
        let ends = Ends { block: it.before, counter: &counter };
        let mut is_safe = Vec::new();
        let is_unavoidable =
            |block: &&BlockId| it.latches.iter().all(|&it| flow.dominates(**block, it));
        for &block in it.blocks.iter().filter(is_unavoidable) {
            for (place, guard) in graph[block].body.clone().into_iter().enumerate() {
                let is_tested = |(from, index)| {
                    flow.dominates(from, block) && (from != block || index <= place)
                };
                // ANCHOR: remove
                let Op::Guard(true, Trap::Throws) = graph[guard].op else { continue };
                let check = &graph[graph[guard].inputs[0]];
                if let (Op::Below, &[index, length]) = (check.op, check.inputs.as_slice())
                    && is_fixed(length)
                    && counter.tested_at.is_none_or(is_tested)
                    && let Some(terms) = offset_from(graph, index, counter.phi, &is_fixed)
                {
                    is_safe.push(ends.are_in_bounds(graph, &terms, length));
                    graph.remove(guard);
                }
                // ANCHOR_END: remove
            }
        }
        if !is_safe.is_empty() {
            let condition = ends.all_or_no_rounds(graph, is_safe);
            super::append_guard(graph, it.before, Op::Guard(true, Trap::Range), condition, state);
        }
    }
}

/// The fixed values that are added to or taken from `phi` to make `index`, if that is all it is.
pub(super) fn offset_from(
    graph: &Graph,
    index: Id,
    phi: Id,
    is_fixed: &impl Fn(Id) -> bool,
) -> Option<Vec<(Operator, Id)>> {
    let (rest, term) = match (graph[index].op, graph[index].inputs.as_slice()) {
        _ if index == phi => return Some(Vec::new()),
        (Op::Binary(it @ (Operator::Add | Operator::Sub)), &[left, right]) if is_fixed(right) => {
            (left, (it, right))
        }
        (Op::Binary(Operator::Add), &[left, right]) if is_fixed(left) => {
            (right, (Operator::Add, left))
        }
        _ => return None,
    };
    offset_from(graph, rest, phi, is_fixed).map(|terms| [terms, vec![term]].concat())
}

/// Builds the checks that go before a loop. They work in `long`s, so that nothing can overflow.
struct Ends<'c> {
    block: BlockId,
    counter: &'c Counter,
}

impl Ends<'_> {
    fn long(&self, graph: &mut Graph, value: Id) -> Id {
        graph.append(self.block, Op::Convert(BasicType::Long), Kind::Long, &[value])
    }

    fn plus(&self, graph: &mut Graph, value: Id, amount: i64) -> Id {
        let amount = graph.constant(Kind::Long, amount);
        graph.append(self.block, Op::Binary(Operator::Add), Kind::Long, &[value, amount])
    }

    /// The counter's first value, and the furthest that it may have after passing the test.
    fn range(&self, graph: &mut Graph) -> [Id; 2] {
        let Counter { first, limit, stride, is_inclusive, .. } = *self.counter;
        let limit = self.long(graph, limit);
        [
            self.long(graph, first),
            self.plus(graph, limit, if is_inclusive { 0 } else { -stride.signum() }),
        ]
    }

    /// The counter's first value, and the furthest that it has in any round.
    fn extremes(&self, graph: &mut Graph) -> [Id; 2] {
        let range = self.range(graph);
        let further = if self.counter.stride > 0 { Math::Max } else { Math::Min };
        [range[0], graph.append(self.block, Op::Math(further), Kind::Long, &range)]
    }

    fn both(&self, graph: &mut Graph, operator: Operator, left: Id, right: Id) -> Id {
        graph.append(self.block, Op::Binary(operator), Kind::Int, &[left, right])
    }

    // ANCHOR: bounds
    fn are_in_bounds(&self, graph: &mut Graph, terms: &[(Operator, Id)], length: Id) -> Id {
        let length = self.long(graph, length);
        let [first, last] = self.extremes(graph).map(|end| {
            let index = terms.iter().fold(end, |sum, &(operator, term)| {
                let term = self.long(graph, term);
                graph.append(self.block, Op::Binary(operator), Kind::Long, &[sum, term])
            });
            graph.append(self.block, Op::Below, Kind::Int, &[index, length])
        });
        self.both(graph, Operator::And, first, last)
    }
    // ANCHOR_END: bounds

    /// Whether all the checks pass and the counter cannot wrap round, or else none is reached.
    fn all_or_no_rounds(&self, graph: &mut Graph, checks: Vec<Id>) -> Id {
        let [_, last] = self.extremes(graph);
        let shifted = self.plus(graph, last, self.counter.stride - i64::from(i32::MIN));
        let span = graph.constant(Kind::Long, 1 << 32);
        let fits = graph.append(self.block, Op::Below, Kind::Int, &[shifted, span]);
        let all = checks.into_iter().fold(fits, |all, it| self.both(graph, Operator::And, all, it));
        if self.counter.tested_at.is_none() {
            return all;
        }
        let [first, furthest] = self.range(graph);
        let order = if self.counter.stride > 0 { [furthest, first] } else { [first, furthest] };
        let is_empty = graph.append(self.block, Op::Test(LESS), Kind::Int, &order);
        self.both(graph, Operator::Or, all, is_empty)
    }
}
