//! If-conversion: a branch that only chooses between two values, and that goes both ways often,
//! becomes a conditional move. That takes a cycle, and a branch that is guessed wrongly fifteen.

use ch01_classfile::Kind;
use ch01_classfile::instruction::Operator;

use crate::ir::{BlockId, End, Flow, Graph, Id, Op};

/// A branch that goes one way more often than this is left for the processor to predict.
const MAX_BIAS: f32 = 0.85;
/// The most nodes that we will compute for nothing, and the most values to choose between.
const MAX_COST: usize = 2;

/// Runs the pass.
pub fn run(graph: &mut Graph) {
    for block in Flow::of(graph).order {
        convert(graph, block);
    }
}

fn convert(graph: &mut Graph, block: BlockId) -> Option<()> {
    let End::Branch(condition, [yes, no]) = graph[block].end else { return None };
    let (End::Jump(join, left), End::Jump(other, right)) = (&graph[yes].end, &graph[no].end) else {
        return None;
    };
    let (join, pairs): (_, Vec<_>) =
        (*join, left.iter().copied().zip(right.iter().copied()).collect());
    let arms = [&graph[yes], &graph[no]];
    let total = arms[0].frequency + arms[1].frequency;
    let is_cheap = |&id: &Id| match graph[id].op {
        Op::Binary(operator) => !matches!(operator, Operator::Div | Operator::Rem),
        op => op == Op::Negate,
    };
    let mut chosen = pairs.iter().filter(|(left, right)| left != right);
    // ANCHOR: worth
    let is_worth_it = join == *other
        && arms.iter().all(|arm| arm.frequency < total * MAX_BIAS)
        && arms.iter().all(|arm| arm.body.len() <= MAX_COST && arm.body.iter().all(is_cheap))
        && chosen.clone().count() <= MAX_COST
        && chosen.all(|it| !matches!(graph[it.0].kind, Some(Kind::Float | Kind::Double)));
    is_worth_it.then_some(())?;
    // ANCHOR_END: worth

    let moved = [yes, no].map(|arm| std::mem::take(&mut graph[arm].body));
    graph[block].body.extend(moved.concat());
    let choose = |(left, right): (Id, Id)| match graph[left].kind {
        Some(kind) if left != right => {
            graph.append(block, Op::Select, kind, &[condition, left, right])
        }
        _ => left,
    };
    graph[block].end = End::Jump(join, pairs.into_iter().map(choose).collect());
    Some(())
}
