//! Where references wait while objects move.
//!
//! Cranelift knows nothing of the collector, and would keep an address in a register across a
//! collection. So each reference that is live at some safepoint gets a *home*, a word of the frame.
//! It is stored there as soon as it is made, the collector updates it there, and after a safepoint
//! it is loaded from there again.

use ch01_classfile::Kind;
use rustc_hash::FxHashMap;

use crate::bits::Bits;
use crate::ir::{BlockId, Flow, Graph, Id};

/// The homes of a graph's references.
pub(super) struct Homes {
    /// The references, numbered so that a set of them is small.
    references: Vec<Id>,
    numbers: FxHashMap<Id, usize>,
    /// Those that are live at the start of each block, apart from its parameters.
    at_start: Vec<Bits>,
    /// Those that are live just after each reference is made, and during each safepoint.
    after: FxHashMap<Id, Bits>,
    during: FxHashMap<Id, Bits>,
    words: FxHashMap<Id, u16>,
    /// The number of words that are used.
    pub(super) count: u16,
}

impl Homes {
    pub(super) fn of(graph: &Graph, flow: &Flow) -> Homes {
        let nodes =
            flow.order.iter().flat_map(|&it| graph[it].parameters.iter().chain(&graph[it].body));
        let references: Vec<Id> =
            nodes.copied().filter(|&id| graph[id].kind == Some(Kind::Reference)).collect();
        let numbers = references.iter().copied().zip(0..).collect();
        let at_start = vec![Bits::below(references.len()); graph.block_count()];
        let (after, during, words) = Default::default();
        let mut homes = Homes { references, numbers, at_start, after, during, words, count: 0 };
        while flow.order.iter().rev().fold(false, |any, &it| homes.scan(graph, it) | any)
            && !flow.loops.is_empty()
        {}
        homes.assign();
        homes
    }

    /// Works backwards through a block, and says whether more is live at its start than we knew.
    fn scan(&mut self, graph: &Graph, id: BlockId) -> bool {
        let (block, numbers) = (&graph[id], &self.numbers);
        let mut live = Bits::below(self.references.len());
        let wanted =
            |live: &mut Bits, value: Id| _ = numbers.get(&value).map(|&it| live.insert(it));
        block.end.successors().iter().for_each(|next| live.add_all(&self.at_start[next.index()]));
        block.end.uses().for_each(|value| wanted(&mut live, value));
        for &id in block.parameters.iter().chain(&block.body).rev() {
            if let Some(&number) = numbers.get(&id) {
                live.remove(number);
                self.after.insert(id, live.clone());
            }
            let node = &graph[id];
            node.state.iter().flat_map(|it| it.values()).for_each(|value| wanted(&mut live, value));
            if node.op.is_safepoint() {
                self.during.insert(id, live.clone());
            }
            node.inputs.iter().for_each(|&value| wanted(&mut live, value));
        }
        std::mem::replace(&mut self.at_start[id.index()], live) != self.at_start[id.index()]
    }

    /// Gives each the first word that is free when it is made. In SSA form that is all it takes.
    fn assign(&mut self) {
        let mut needs_one = Bits::below(self.references.len());
        self.during.values().for_each(|live| needs_one.add_all(live));
        for id in needs_one.iter().map(|number| self.references[number]) {
            let taken: Vec<u16> = self.words_of(&self.after[&id]).collect();
            let word = (0..).find(|word| !taken.contains(word)).unwrap_or_default();
            self.words.insert(id, word);
            self.count = self.count.max(word + 1);
        }
    }

    fn words_of(&self, set: &Bits) -> impl Iterator<Item = u16> {
        set.iter().filter_map(|number| self.word(self.references[number]))
    }

    /// A reference's home, if it needs one.
    pub(super) fn word(&self, id: Id) -> Option<u16> {
        self.words.get(&id).copied()
    }

    /// The words that the collector must update during a safepoint.
    pub(super) fn words_during(&self, safepoint: Id) -> impl Iterator<Item = u16> {
        self.words_of(&self.during[&safepoint])
    }

    /// Whether a reference is still wanted after a safepoint.
    pub(super) fn survives(&self, id: Id, safepoint: Id) -> bool {
        self.during[&safepoint].contains(self.numbers[&id])
    }

    /// The references that are live as a block starts.
    pub(super) fn at_start(&self, block: BlockId) -> impl Iterator<Item = Id> {
        self.at_start[block.index()].iter().map(|number| self.references[number])
    }
}
