//! The shape of a graph: which blocks lead to which, which are unavoidable, and which loop.
//!
//! A block *dominates* another if every path to the other goes through it. What has been computed
//! or checked in a block can be relied on in all that it dominates.

use super::{BlockId, Graph};

/// The shape of a graph at some moment.
pub struct Flow {
    /// The blocks that can be reached. Each comes after all that lead to it, except round a loop.
    pub order: Vec<BlockId>,
    /// The loops, inner before outer.
    pub loops: Vec<Loop>,
    predecessors: Vec<Vec<BlockId>>,
    /// Each block's place in `order`.
    rank: Vec<usize>,
    /// The last block before each that dominates it.
    dominator: Vec<BlockId>,
}

/// A loop.
pub struct Loop {
    /// The block that it starts with.
    pub header: BlockId,
    /// The block that jumps there from outside.
    pub before: BlockId,
    /// The blocks that jump there from inside.
    pub latches: Vec<BlockId>,
    /// All its blocks, in order.
    pub blocks: Vec<BlockId>,
}

impl Flow {
    /// Analyses a graph.
    pub fn of(graph: &Graph) -> Flow {
        let count = graph.block_count();
        let mut flow = Flow {
            order: reverse_postorder(graph),
            loops: Vec::new(),
            predecessors: vec![Vec::new(); count],
            rank: vec![usize::MAX; count],
            dominator: vec![Graph::ENTRY; count],
        };
        for (rank, &block) in flow.order.iter().enumerate() {
            flow.rank[block.index()] = rank;
            let successors = graph[block].end.successors().iter();
            successors.for_each(|next| flow.predecessors[next.index()].push(block));
        }
        // Every loop has one way in, so a jump back never changes what dominates its target.
        for index in 1..flow.order.len() {
            let block = flow.order[index];
            let nearest = flow.forward(block).reduce(|a, b| flow.common_dominator(a, b));
            flow.dominator[block.index()] = nearest.expect("it can be reached");
        }
        flow.loops = flow.order.iter().rev().filter_map(|&it| flow.loop_from(it)).collect();
        flow
    }

    /// The blocks that lead straight to this one, in order.
    pub fn predecessors(&self, block: BlockId) -> &[BlockId] {
        &self.predecessors[block.index()]
    }

    /// Those of them that come before it.
    pub fn forward(&self, block: BlockId) -> impl Iterator<Item = BlockId> + Clone {
        self.predecessors(block).iter().copied().filter(move |&it| self.is_before(it, block))
    }

    /// Whether `first` comes before `second` in the order.
    pub fn is_before(&self, first: BlockId, second: BlockId) -> bool {
        self.rank[first.index()] < self.rank[second.index()]
    }

    /// Whether every path to `second` goes through `first`. A block dominates itself.
    pub fn dominates(&self, first: BlockId, mut second: BlockId) -> bool {
        while self.is_before(first, second) {
            second = self.dominator[second.index()];
        }
        first == second
    }

    /// The loop that a block is the header of.
    pub fn loop_at(&self, header: BlockId) -> Option<&Loop> {
        let jumps_back = |it: &&BlockId| !self.is_before(**it, header);
        self.predecessors(header).last().filter(jumps_back)?;
        self.loops.iter().find(|it| it.header == header)
    }

    fn common_dominator(&self, mut a: BlockId, mut b: BlockId) -> BlockId {
        while a != b {
            let later = if self.is_before(a, b) { &mut b } else { &mut a };
            *later = self.dominator[later.index()];
        }
        a
    }

    /// Walks back from the jumps to a header, to find all that can get round to it again.
    fn loop_from(&self, header: BlockId) -> Option<Loop> {
        let all = self.predecessors(header).iter().copied();
        let latches: Vec<_> = all.filter(|&it| !self.is_before(it, header)).collect();
        latches.first()?;
        let mut is_inside = vec![false; self.rank.len()];
        is_inside[header.index()] = true;
        let mut waiting = latches.clone();
        while let Some(block) = waiting.pop() {
            if !std::mem::replace(&mut is_inside[block.index()], true) {
                waiting.extend(self.predecessors(block));
            }
        }
        let blocks = self.order.iter().copied().filter(|it| is_inside[it.index()]).collect();
        Some(Loop { header, before: self.forward(header).next()?, latches, blocks })
    }
}

fn reverse_postorder(graph: &Graph) -> Vec<BlockId> {
    let mut is_seen = vec![false; graph.block_count()];
    let (mut order, mut stack) = (Vec::new(), vec![(Graph::ENTRY, 0)]);
    while let Some((block, done)) = stack.pop() {
        let Some(&next) = graph[block].end.successors().iter().rev().nth(done) else {
            order.push(block);
            continue;
        };
        stack.push((block, done + 1));
        if !std::mem::replace(&mut is_seen[next.index()], true) {
            stack.push((next, 0));
        }
    }
    order.reverse();
    order
}
