//! Escape analysis and scalar replacement: an object that nobody else can see need not exist.
//!
//! An object *escapes* if anything is done with it but to use its own fields and its lock. One
//! that does not is removed. Its fields become ordinary values, its lock is dropped, and each state
//! that mentions it is told how to make it after all, should the code leave.

use std::collections::BTreeMap;

use ch01_classfile::Kind;
use ch03_runtime::heap::ARRAY_HEADER_SIZE;
use ch03_runtime::prelude::*;
use rustc_hash::FxHashMap;

use super::loads::become_value;
use crate::flags;
use crate::ir::{BlockId, End, Flow, Graph, Id, Op, Order, Place, RemovedObject, State};

/// The longest array that is worth taking apart.
const MAX_LENGTH: i64 = 16;
/// Removing one object may free another that was only stored in it.
const MAX_ROUNDS: usize = 4;

/// A field or an element: its offset, and its type.
type Part = (u32, BasicType);

/// An object that has not been seen to escape.
struct Captive {
    class: ClassRef,
    length: i32,
    /// The parts that are ever written.
    parts: Vec<Part>,
}
type Doomed = FxHashMap<Id, Captive>;

/// What a removed object holds at some point.
#[derive(Clone)]
struct Contents {
    /// One for each of its parts.
    values: Vec<Id>,
    locks: u32,
}
type Objects = BTreeMap<Id, Contents>;

/// Runs the pass.
pub fn run(graph: &mut Graph) {
    for _ in 0..MAX_ROUNDS {
        let flow = Flow::of(graph);
        let doomed = find_captives(graph, &flow);
        if doomed.is_empty() {
            return;
        }
        remove(graph, &flow, &doomed);
        super::number::run(graph);
        super::tidy::run(graph);
    }
}

/// The part of its first input that a load or a store uses, if that is certain.
fn part_of(graph: &Graph, access: Id, length: i32) -> Option<Part> {
    match graph[access].op {
        Op::Load(Place::Field(it), _) | Op::Store(Place::Field(it), _) => Some((it.offset, it.ty)),
        Op::Load(Place::Element(ty), Order::Plain)
        | Op::Store(Place::Element(ty), Order::Plain) => {
            let index =
                graph.bits(graph[access].inputs[1]).filter(|it| (0..length.into()).contains(it))?;
            Some(((ARRAY_HEADER_SIZE + index as usize * ty.size()) as u32, ty))
        }
        _ => None,
    }
}

/// Finds the objects that do not escape.
fn find_captives(graph: &Graph, flow: &Flow) -> Doomed {
    let (mut captives, drops_locks) = (Doomed::default(), flags::ELIMINATE_LOCKS.get());
    for &block in &flow.order {
        for &id in &graph[block].body {
            let node = &graph[id];
            // ANCHOR: uses
            for (index, input) in node.inputs.iter().enumerate() {
                let Some(Captive { length, parts, .. }) = captives.get_mut(input) else { continue };
                let is_holder = index == 0;
                match (node.op, part_of(graph, id, *length).filter(|_| is_holder)) {
                    (Op::Store(..), Some(part)) if !parts.contains(&part) => parts.push(part),
                    (_, Some(_)) => {}
                    (Op::Lock | Op::Unlock, _) if drops_locks => {}
                    _ => _ = captives.remove(input),
                }
            }
            // ANCHOR_END: uses
            let length = match (node.op, node.inputs.as_slice()) {
                (Op::New(class), _) if class.reference_kind.is_none() => Some(0),
                (Op::NewArray(_), &[length]) => graph.bits(length),
                _ => None,
            };
            if let (Op::New(class) | Op::NewArray(class), Some(length @ 0..=MAX_LENGTH)) =
                (node.op, length)
            {
                captives.insert(id, Captive { class, length: length as i32, parts: Vec::new() });
            }
        }
        graph[block].end.inputs().iter().for_each(|input| _ = captives.remove(input));
    }
    captives.retain(|&object, _| has_orderly_locks(graph, flow, object));
    captives
}

/// Whether an object is locked as many times on every path to a block. javac sees to that, but the
/// verifier does not.
fn has_orderly_locks(graph: &Graph, flow: &Flow, object: Id) -> bool {
    let mut depths = FxHashMap::<BlockId, u32>::default();
    flow.order.iter().all(|&block| {
        let change = |depth: u32, &id: &Id| match graph[id].op {
            Op::Lock if graph[id].inputs[0] == object => depth.checked_add(1),
            Op::Unlock if graph[id].inputs[0] == object => depth.checked_sub(1),
            _ => Some(depth),
        };
        let start = depths.get(&block).copied().unwrap_or(0);
        graph[block].body.iter().try_fold(start, change).is_some_and(|depth| {
            graph[block]
                .end
                .successors()
                .iter()
                .all(|&it| *depths.entry(it).or_insert(depth) == depth)
        })
    })
}

/// Follows every path, keeping track of what the objects would hold.
fn remove(graph: &mut Graph, flow: &Flow, doomed: &Doomed) {
    let mut at_end = vec![Objects::new(); graph.block_count()];
    let mut loop_phis = Vec::new();
    for &block in &flow.order {
        let mut objects = meet(graph, flow, block, &at_end);
        if let Some(it) = flow.loop_at(block) {
            loop_phis.push((&it.latches, objects.keys().copied().collect::<Vec<_>>()));
        }
        let mut body = std::mem::take(&mut graph[block].body);
        body.retain(|&id| visit(graph, id, doomed, &mut objects));
        graph[block].body = body;
        if let End::Leave(trap, mut state) = graph[block].end.clone() {
            describe(graph, &mut state, doomed, &objects);
            graph[block].end = End::Leave(trap, state);
        }
        at_end[block.index()] = objects;
    }
    for (latches, objects) in loop_phis {
        for &latch in latches {
            let values = objects.iter().flat_map(|object| &at_end[latch.index()][object].values);
            graph.arguments_mut(latch).extend(values);
        }
    }
}

/// The objects that exist on every path to a block. Where paths meet, each part gets a parameter;
/// `tidy` removes those that were not needed.
fn meet(graph: &mut Graph, flow: &Flow, block: BlockId, at_end: &[Objects]) -> Objects {
    let mut paths = flow.forward(block).map(|it| &at_end[it.index()]);
    let mut objects = paths.next().cloned().unwrap_or_default();
    paths.for_each(|other| objects.retain(|object, _| other.contains_key(object)));
    if flow.predecessors(block).len() > 1 {
        for (object, Contents { values, .. }) in &mut objects {
            values.iter_mut().for_each(|it| *it = graph.new_parameter(block, graph[*it].kind));
            for from in flow.forward(block) {
                graph.arguments_mut(from).extend(&at_end[from.index()][object].values);
            }
        }
    }
    objects
}

fn zero(graph: &mut Graph, ty: BasicType) -> Id {
    graph.constant(ty.kind().unwrap_or(Kind::Int), 0)
}

/// Does to the objects what a node would have done, and says whether the node is still needed.
fn visit(graph: &mut Graph, id: Id, doomed: &Doomed, objects: &mut Objects) -> bool {
    if let Some(Captive { parts, .. }) = doomed.get(&id) {
        let values = parts.iter().map(|part| zero(graph, part.1)).collect();
        objects.insert(id, Contents { values, locks: 0 });
        (graph[id].op, graph[id].inputs, graph[id].state) = (Op::Removed, Default::default(), None);
        return false;
    }
    let first = graph[id].inputs.first();
    let Some((Captive { length, parts, .. }, Contents { values, locks })) =
        first.and_then(|object| doomed.get(object).zip(objects.get_mut(object)))
    else {
        if let Some(mut state) = graph[id].state.take() {
            describe(graph, &mut state, doomed, objects);
            graph[id].state = Some(state);
        }
        return true;
    };
    // ANCHOR: visit
    let part = part_of(graph, id, *length);
    let index = parts.iter().position(|&it| Some(it) == part);
    match (graph[id].op, index) {
        (Op::Load(place, _), _) => {
            let value = index.map_or_else(|| zero(graph, place.ty()), |index| values[index]);
            become_value(graph, id, place.ty(), value);
            return true;
        }
        (Op::Store(place, _), Some(index)) => values[index] = graph[id].inputs[place.inputs()],
        (Op::Lock, _) => *locks += 1,
        _ => *locks -= 1,
    }
    // ANCHOR_END: visit
    false
}

/// Adds to a state the recipe for each removed object that it mentions.
fn describe(graph: &Graph, state: &mut State, doomed: &Doomed, objects: &Objects) {
    for (&id, Contents { values, locks }) in objects {
        if state.values().any(|value| value == id) {
            let Captive { class, length, ref parts } = doomed[&id];
            let fields =
                parts.iter().zip(values).filter(|(_, value)| graph.bits(**value) != Some(0));
            let fields = fields.map(|(&(offset, ty), &value)| (offset, ty, value)).collect();
            state.removed.push(RemovedObject { id, class, length, locks: *locks, fields });
        }
    }
}
