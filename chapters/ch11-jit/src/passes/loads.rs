//! Load elimination: a field that has just been read or written need not be read again.
//!
//! Another thread may have changed it, of course. But the memory model lets us go on seeing the old
//! value until we synchronise with that thread, so we forget all that we know at every lock,
//! volatile access and call, and nowhere else.

use ch01_classfile::BasicType;
use rustc_hash::FxHashSet;

use crate::ir::{BlockId, Flow, Graph, Id, Op, Order, Place};

/// A place, and the object and index that say which one.
type Address = (Place, Id, Option<Id>);

/// The most that we remember at once. Older values would only crowd the registers.
const MEMORY: usize = 32;

/// What some blocks may write.
#[derive(Default)]
pub struct Writes {
    places: FxHashSet<Place>,
    any_element: bool,
    anything: bool,
}

impl Writes {
    /// Looks through the blocks.
    pub fn of(graph: &Graph, blocks: &[BlockId]) -> Writes {
        let mut writes = Writes::default();
        for op in blocks.iter().flat_map(|&block| &graph[block].body).map(|&id| graph[id].op) {
            match op {
                Op::Store(Place::Buffer(_), Order::Plain) => writes.any_element = true,
                _ if op.clobbers_memory() => writes.anything = true,
                Op::Store(place, _) => _ = writes.places.insert(place),
                _ => {}
            }
        }
        writes
    }

    /// Whether a place of this kind might change.
    pub fn include(&self, place: Place) -> bool {
        let is_open = self.anything || self.any_element && matches!(place, Place::Element(_));
        is_open || self.places.contains(&place) || !is_trackable(place)
    }
}

/// `Unsafe` may name any place, and the collector changes a reference's referent.
fn is_trackable(place: Place) -> bool {
    match place {
        Place::Field(field) => !field.is_referent(),
        Place::Element(_) => true,
        _ => false,
    }
}

/// Runs the pass.
pub fn run(graph: &mut Graph) {
    let flow = Flow::of(graph);
    let mut at_end = vec![Vec::<(Address, Id)>::new(); graph.block_count()];
    for &block in &flow.order {
        let mut paths = flow.forward(block).map(|it| &at_end[it.index()]);
        let mut known = paths.next().cloned().unwrap_or_default();
        paths.for_each(|other| known.retain(|it| other.contains(it)));
        if let Some(it) = flow.loop_at(block) {
            let writes = Writes::of(graph, &it.blocks);
            known.retain(|((place, ..), _)| !writes.include(*place));
        }
        for index in 0..graph[block].body.len() {
            visit(graph, graph[block].body[index], &mut known);
            known.drain(..known.len().saturating_sub(MEMORY));
        }
        at_end[block.index()] = known;
    }
}

// ANCHOR: visit
fn visit(graph: &mut Graph, id: Id, known: &mut Vec<(Address, Id)>) {
    graph.refresh(id);
    let inputs = &graph[id].inputs;
    let address = |place: Place| (place, inputs[0], (place.inputs() > 1).then(|| inputs[1]));
    match graph[id].op {
        Op::Store(Place::Buffer(_), Order::Plain) => forget_elements(known),
        op if op.clobbers_memory() => known.clear(),
        Op::Load(place, Order::Plain) if is_trackable(place) => {
            match known.iter().find(|it| it.0 == address(place)) {
                Some(&(_, value)) => become_value(graph, id, place.ty(), value),
                None => known.push((address(place), id)),
            }
        }
        Op::Store(place, Order::Plain) => {
            known.retain(|&(other, _)| !may_be_same(graph, other, address(place)));
            known.push((address(place), inputs[place.inputs()]));
        }
        _ => {}
    }
}
// ANCHOR_END: visit

fn forget_elements(known: &mut Vec<(Address, Id)>) {
    known.retain(|((place, ..), _)| matches!(place, Place::Field(_)));
}

/// Turns a load into the value that was stored, less the bits that there was no room for.
pub(super) fn become_value(graph: &mut Graph, load: Id, ty: BasicType, value: Id) {
    match ty {
        BasicType::Byte | BasicType::Char | BasicType::Short => {
            (graph[load].op, graph[load].inputs) = (Op::Convert(ty), [value][..].into());
        }
        _ => graph.replace(load, value),
    }
}

fn may_be_same(graph: &Graph, a: Address, b: Address) -> bool {
    let is_new = |id: Id| matches!(graph[id].op, Op::New(_) | Op::NewArray(_));
    let constant = |index: Option<Id>| graph.bits(index?);
    let other_object = a.1 != b.1 && is_new(a.1) && is_new(b.1);
    let other_index = constant(a.2).zip(constant(b.2)).is_some_and(|(a, b)| a != b);
    a.0 == b.0 && !other_object && !other_index
}
