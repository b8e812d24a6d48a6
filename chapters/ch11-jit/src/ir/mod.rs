//! Tier 4's intermediate representation: a graph of blocks, in static single assignment form.
//!
//! Each *node* is computed in one place and never changes, so "what is this value?" has one answer.
//! Where paths meet, a block takes parameters and each jump passes it arguments.
//!
//! # Invariants
//!
//! - A block that has parameters, or more than one way in, is reached only by [`End::Jump`].
//! - A loop is entered by one jump, to its header.
//! - Wherever the code may leave or stop, a [`State`] says what the interpreter would have there.

mod display;
mod flow;
mod op;

use std::ops::{Index, IndexMut};

use ch01_classfile::Kind;
use ch03_runtime::Root;
use ch03_runtime::prelude::*;
use ch04_interpreter::form::Target;
pub use flow::{Flow, Loop};
pub use op::{ClassCache, Math, Op, Order, Place, Trap, Update};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident: $list:ident of $item:ty;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);

        impl $name {
            /// The one with this number.
            pub fn at(index: usize) -> $name {
                $name(index as u32)
            }

            /// Its number, for indexing a table of one's own.
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl Index<$name> for Graph {
            type Output = $item;

            fn index(&self, id: $name) -> &$item {
                &self.$list[id.index()]
            }
        }

        impl IndexMut<$name> for Graph {
            fn index_mut(&mut self, id: $name) -> &mut $item {
                &mut self.$list[id.index()]
            }
        }
    )*};
}

ids! {
    /// A node, and the value that it computes.
    Id: nodes of Node;
    /// A block.
    BlockId: blocks of Block;
    /// A position.
    PositionId: positions of Position;
}

// ANCHOR: node
/// One operation.
#[derive(Clone)]
pub struct Node {
    /// What it does.
    pub op: Op,
    /// The kind of its result, if it has one.
    pub kind: Option<Kind>,
    /// What it does that to.
    pub inputs: SmallVec<Id, 3>,
    /// What to do if it leaves.
    pub state: Option<Box<State>>,
}
// ANCHOR_END: node

/// Nodes that run one after another.
#[derive(Clone)]
pub struct Block {
    /// Its [`Op::Phi`]s.
    pub parameters: Vec<Id>,
    /// Its other nodes, in order.
    pub body: Vec<Id>,
    /// Where to go next.
    pub end: End,
    /// A guess at how often it runs, each time that the code is entered.
    pub frequency: f32,
}

/// The end of a block.
#[derive(Clone)]
pub enum End {
    /// Goes to a block, with these values for its parameters.
    Jump(BlockId, Vec<Id>),
    /// Goes to the first block if the condition is 1, and to the second if it is 0.
    Branch(Id, [BlockId; 2]),
    /// Goes to the block whose index goes with the key, or else to the first.
    Switch(Id, Vec<(i32, usize)>, Vec<BlockId>),
    /// Returns.
    Return(Option<Id>),
    /// Leaves the rest to the lower tiers.
    Leave(Trap, Box<State>),
}

/// A step of a method that may have been inlined.
#[derive(Clone, Copy)]
pub struct Position {
    /// The method.
    pub method: MethodRef,
    /// The step.
    pub step: Target,
    /// The step's word in the interpreter's code.
    pub word: u32,
    /// The step's offset in the bytecode.
    pub bci: u16,
    /// Where the method's slots begin, counted from the outermost method's first.
    pub base: u16,
    /// The slot for the step's result, counted likewise, and its kind.
    pub result: Option<(u16, Kind)>,
    /// The call that the method was inlined at.
    pub caller: Option<PositionId>,
}

// ANCHOR: state
/// The interpreter's frames, in terms of nodes.
#[derive(Clone, PartialEq)]
pub struct State {
    /// Where the innermost is.
    pub position: PositionId,
    /// Whether any of them might catch an exception there.
    pub is_covered: bool,
    /// Whether the node is a call, and the code after it does that catching.
    pub is_caught: bool,
    /// The slots that are live.
    pub slots: Vec<(u16, Id)>,
    /// The [`Op::Removed`] objects that are among them, or that those refer to.
    pub removed: Vec<RemovedObject>,
}
// ANCHOR_END: state

/// What a removed object would be like at some point.
#[derive(Clone, PartialEq)]
pub struct RemovedObject {
    /// The node that stands for it.
    pub id: Id,
    /// Its class.
    pub class: ClassRef,
    /// Its length, if it is an array.
    pub length: i32,
    /// How many times it is locked.
    pub locks: u32,
    /// The offset, type and value of each field or element that is not zero.
    pub fields: Vec<(u32, BasicType, Id)>,
}

impl State {
    /// Every node that it mentions.
    pub fn values(&self) -> impl Iterator<Item = Id> {
        let fields = self.removed.iter().flat_map(|it| &it.fields).map(|field| field.2);
        self.slots.iter().map(|slot| slot.1).chain(fields)
    }

    /// Like [`State::values`], for changing them.
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Id> {
        let fields = self.removed.iter_mut().flat_map(|it| &mut it.fields).map(|it| &mut it.2);
        self.slots.iter_mut().map(|slot| &mut slot.1).chain(fields)
    }
}

impl Node {
    /// Every node that it needs: its inputs, and those in its state.
    pub fn uses(&self) -> impl Iterator<Item = Id> {
        self.inputs.iter().copied().chain(self.state.iter().flat_map(|state| state.values()))
    }

    /// Like [`Node::uses`], for changing them.
    pub fn uses_mut(&mut self) -> impl Iterator<Item = &mut Id> {
        self.inputs.iter_mut().chain(self.state.iter_mut().flat_map(|state| state.values_mut()))
    }
}

impl End {
    /// The blocks that it may go to.
    pub fn successors(&self) -> &[BlockId] {
        match self {
            End::Jump(target, _) => std::slice::from_ref(target),
            End::Branch(_, targets) => targets,
            End::Switch(_, _, targets) => targets,
            End::Return(_) | End::Leave(..) => &[],
        }
    }

    /// The nodes that it takes as inputs.
    pub fn inputs(&self) -> &[Id] {
        match self {
            End::Jump(_, arguments) => arguments,
            End::Branch(input, _) | End::Switch(input, ..) => std::slice::from_ref(input),
            End::Return(result) => result.as_slice(),
            End::Leave(..) => &[],
        }
    }

    /// Every node that it needs.
    pub fn uses(&self) -> impl Iterator<Item = Id> {
        let state = if let End::Leave(_, state) = self { Some(state) } else { None };
        self.inputs().iter().copied().chain(state.into_iter().flat_map(|state| state.values()))
    }

    /// Changes every node that it needs.
    pub fn map_uses(&mut self, mut change: impl FnMut(Id) -> Id) {
        let mut apply = |id: &mut Id| *id = change(*id);
        match self {
            End::Jump(_, arguments) => arguments.iter_mut().for_each(apply),
            End::Branch(input, _) | End::Switch(input, ..) => apply(input),
            End::Return(result) => result.iter_mut().for_each(apply),
            End::Leave(_, state) => state.values_mut().for_each(apply),
        }
    }
}

/// One method, or one loop, with all that has been inlined into it.
#[derive(Clone, Default)]
pub struct Graph {
    nodes: Vec<Node>,
    blocks: Vec<Block>,
    /// The positions that its states refer to.
    pub positions: Vec<Position>,
    floating: FxHashMap<(Op, Kind), Id>,
    /// The names of the classes and methods that `int`s stand for.
    pointers: FxHashMap<i64, String>,
}

impl Graph {
    /// The block at which it starts.
    pub const ENTRY: BlockId = BlockId(0);

    /// How many nodes have been made, including those that have since gone.
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// How many nodes it has now.
    pub fn size(&self) -> usize {
        Flow::of(self).order.iter().map(|&block| self[block].body.len()).sum()
    }

    /// How many blocks have been made, likewise.
    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    /// Makes an empty block, which returns until it is given another end.
    pub fn new_block(&mut self, frequency: f32) -> BlockId {
        let (parameters, body) = Default::default();
        self.blocks.push(Block { parameters, body, end: End::Return(None), frequency });
        BlockId(self.blocks.len() as u32 - 1)
    }

    /// Makes a node, for the caller to put in a block.
    pub fn new_node(&mut self, op: Op, kind: Option<Kind>, inputs: &[Id]) -> Id {
        self.nodes.push(Node { op, kind, inputs: inputs.into(), state: None });
        Id(self.nodes.len() as u32 - 1)
    }

    /// Makes a position.
    pub fn new_position(&mut self, position: Position) -> PositionId {
        self.positions.push(position);
        PositionId(self.positions.len() as u32 - 1)
    }

    /// Gives a block one more parameter.
    pub fn new_parameter(&mut self, block: BlockId, kind: Option<Kind>) -> Id {
        let phi = self.new_node(Op::Phi, kind, &[]);
        self[block].parameters.push(phi);
        phi
    }

    /// The one node for a constant.
    pub fn constant(&mut self, kind: Kind, bits: i64) -> Id {
        let is_narrow = matches!(kind, Kind::Int | Kind::Float);
        self.floating(Op::Const(if is_narrow { (bits as i32).into() } else { bits }), kind)
    }

    /// The one node for an `int`.
    pub fn int(&mut self, value: impl Into<i64>) -> Id {
        self.constant(Kind::Int, value.into())
    }

    /// The one node for the object in a root.
    pub fn object(&mut self, root: Root) -> Id {
        self.floating(Op::Object(root), Kind::Reference)
    }

    fn floating(&mut self, op: Op, kind: Kind) -> Id {
        let known = self.floating.get(&(op, kind)).copied();
        known.unwrap_or_else(|| {
            let id = self.new_node(op, Some(kind), &[]);
            *self.floating.entry((op, kind)).or_insert(id)
        })
    }

    /// The bits of a node that is a constant number, or null.
    pub fn bits(&self, id: Id) -> Option<i64> {
        if let Op::Const(bits) = self[id].op { Some(bits) } else { None }
    }

    /// Makes every use of `old` a use of `new`, from the next [`Graph::current`] on.
    pub fn replace(&mut self, old: Id, new: Id) {
        self[old] =
            Node { op: Op::Same, kind: self[old].kind, inputs: [new][..].into(), state: None };
    }

    /// Takes away a node that has no result.
    pub fn remove(&mut self, id: Id) {
        let nothing = self.int(0);
        self.replace(id, nothing);
    }

    /// The node that stands for this one now.
    pub fn current(&self, mut id: Id) -> Id {
        while self[id].op == Op::Same {
            id = self[id].inputs[0];
        }
        id
    }

    /// Brings a node's inputs up to date.
    pub fn refresh(&mut self, id: Id) {
        for index in 0..self[id].inputs.len() {
            self[id].inputs[index] = self.current(self[id].inputs[index]);
        }
    }

    /// The arguments of the jump that ends a block.
    pub fn arguments_mut(&mut self, block: BlockId) -> &mut Vec<Id> {
        match &mut self[block].end {
            End::Jump(_, arguments) => arguments,
            _ => unreachable!("only a jump leads to where paths meet"),
        }
    }
}
