//! Clearing up after a pass, so that no pass has to: blocks that cannot be reached, jumps that go
//! only to the next line, parameters that are always given one value, and nodes that nobody needs.

use crate::ir::{BlockId, End, Flow, Graph, Id, Op};

/// Tidies a graph.
pub fn run(graph: &mut Graph) {
    let flow = Flow::of(graph);
    let has_branched = flow
        .order
        .iter()
        .fold(false, |any, &it| settle_guards(graph, it) | straighten(graph, it) | any);
    let flow = if has_branched { Flow::of(graph) } else { flow };
    while flow.order.iter().fold(false, |any, &it| drop_trivial_phis(graph, &flow, it) | any) {}
    drop_dead_nodes(graph, &flow);
    join_blocks(graph, &flow);
}

/// Tidies a graph for the last time.
pub(super) fn finish(graph: &mut Graph) {
    for block in Flow::of(graph).order {
        let mut body = std::mem::take(&mut graph[block].body);
        body.retain(|&id| graph[id].op != Op::BeforeLoop);
        graph[block].body = body;
    }
    run(graph);
}

/// Removes the guards that always pass. One that always fails ends its block, and we say so.
fn settle_guards(graph: &mut Graph, block: BlockId) -> bool {
    for index in 0..graph[block].body.len() {
        let id = graph[block].body[index];
        let Op::Guard(wanted, trap) = graph[id].op else { continue };
        let condition = graph.current(graph[id].inputs[0]);
        match (graph.bits(condition), &graph[id].state) {
            (Some(bits), Some(state)) if (bits != 0) != wanted => {
                graph[block].end = End::Leave(trap, state.clone());
                graph[block].body.truncate(index);
                return true;
            }
            (Some(_), _) => graph.remove(id),
            (None, _) => {}
        }
    }
    false
}

/// Turns a branch into a jump if it always goes one way, or if the other way only leaves.
fn straighten(graph: &mut Graph, block: BlockId) -> bool {
    let next = match graph[block].end {
        End::Branch(condition, targets) => {
            let leaves = |&side: &usize| {
                graph[targets[side]].body.is_empty()
                    && matches!(graph[targets[side]].end, End::Leave(..))
            };
            if let Some(bits) = graph.bits(graph.current(condition)) {
                targets[usize::from(bits == 0)]
            } else if let Some(side) = (0..2).find(leaves)
                && let End::Leave(trap, state) = graph[targets[side]].end.clone()
            {
                super::append_guard(graph, block, Op::Guard(side == 1, trap), condition, state);
                targets[1 - side]
            } else {
                return false;
            }
        }
        End::Switch(key, ref cases, ref targets) => {
            let Some(key) = graph.bits(graph.current(key)) else { return false };
            targets[cases.iter().find(|case| i64::from(case.0) == key).map_or(0, |case| case.1)]
        }
        _ => return false,
    };
    graph[block].end = End::Jump(next, Vec::new());
    true
}

/// Replaces each parameter that is only ever given itself and one other value.
fn drop_trivial_phis(graph: &mut Graph, flow: &Flow, block: BlockId) -> bool {
    let mut has_changed = false;
    for index in 0..graph[block].parameters.len() {
        let phi = graph[block].parameters[index];
        let given = flow.predecessors(block).iter().map(|&it| graph[it].end.inputs()[index]);
        let mut others = given.map(|it| graph.current(it)).filter(|&it| it != phi);
        let only = others.next().filter(|&first| others.all(|it| it == first));
        drop(others);
        if let Some(only) = only.filter(|_| graph[phi].op == Op::Phi) {
            graph.replace(phi, only);
            has_changed = true;
        }
    }
    has_changed
}

/// Marks what has an effect, and all that it needs, much as a collector would. The rest goes.
fn drop_dead_nodes(graph: &mut Graph, flow: &Flow) {
    let homes = super::homes(graph, &flow.order);
    let mut waiting = Vec::new();
    for &block in &flow.order {
        let mut end = std::mem::replace(&mut graph[block].end, End::Return(None));
        end.map_uses(|id| graph.current(id));
        if !matches!(end, End::Jump(..)) {
            waiting.extend(end.uses());
        }
        graph[block].end = end;
        let has_effect = |op: Op| op != Op::Same && !op.is_removable();
        waiting.extend(graph[block].body.iter().filter(|&&id| has_effect(graph[id].op)));
    }
    let mut is_needed = vec![false; graph.node_count()];
    while let Some(id) = waiting.pop() {
        if std::mem::replace(&mut is_needed[id.index()], true) {
            continue;
        }
        graph.refresh(id);
        if let Some(mut state) = graph[id].state.take() {
            state.values_mut().for_each(|value| *value = graph.current(*value));
            graph[id].state = Some(state);
        }
        waiting.extend(graph[id].uses().filter(|it| !is_needed[it.index()]));
        if let Some(block) = homes[id.index()].filter(|_| graph[id].op == Op::Phi) {
            let index = graph[block].parameters.iter().take_while(|&&it| it != id).count();
            waiting
                .extend(flow.predecessors(block).iter().map(|&it| graph[it].end.inputs()[index]));
        }
    }
    let is_needed = |id: &Id| is_needed[id.index()];
    for &block in &flow.order {
        graph[block].body.retain(is_needed);
        if !graph[block].parameters.iter().all(is_needed) {
            let parameters = graph[block].parameters.clone();
            for &from in flow.predecessors(block) {
                let mut kept = parameters.iter().map(is_needed);
                graph.arguments_mut(from).retain(|_| kept.next() == Some(true));
            }
            graph[block].parameters.retain(is_needed);
        }
    }
}

/// Appends to a block the one that it jumps to, if there is no other way there.
fn join_blocks(graph: &mut Graph, flow: &Flow) {
    for &block in &flow.order {
        while let End::Jump(next, _) = graph[block].end
            && flow.predecessors(next).len() == 1
        {
            let body = std::mem::take(&mut graph[next].body);
            graph[block].body.extend(body);
            graph[block].end = std::mem::replace(&mut graph[next].end, End::Return(None));
        }
    }
}
