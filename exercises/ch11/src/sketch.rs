//! Graphs made by hand, so that a test of a pass does not depend on what the builder or the other
//! passes would have done.

use ch01_classfile::Kind;
use ch01_classfile::instruction::{Condition, Operator};
use ch04_interpreter::form::Test;
use ch11_jit::ir::{BlockId, End, Graph, Id, Op, Trap};

/// A graph that is being made, and the answers that a pass should find in it.
pub struct Sketch {
    graph: Graph,
    block: BlockId,
    expected: Vec<(Id, Option<bool>, String)>,
}

/// A node, or an `int` that is to become one.
pub trait Operand: Copy {
    /// Its node.
    fn node(self, graph: &mut Graph) -> Id;
}

impl Operand for Id {
    fn node(self, _: &mut Graph) -> Id {
        self
    }
}

impl Operand for i32 {
    fn node(self, graph: &mut Graph) -> Id {
        graph.int(self)
    }
}

impl Sketch {
    /// Has `draw` make a graph, runs a pass on it, and checks each [expectation](Sketch::expect).
    #[track_caller]
    pub fn check(pass: fn(&mut Graph), draw: impl FnOnce(&mut Sketch)) {
        let mut graph = Graph::default();
        let mut sketch = Sketch { block: graph.new_block(1.0), graph, expected: Vec::new() };
        draw(&mut sketch);
        let Sketch { mut graph, expected, .. } = sketch;
        pass(&mut graph);
        for (id, wanted, place) in expected {
            let found = graph.bits(graph.current(id)).map(|bits| bits != 0);
            let [wanted, found] = [wanted, found].map(|answer| match answer {
                Some(true) => "always true",
                Some(false) => "always false",
                None => "left alone",
            });
            assert!(wanted == found, "the comparison at {place} should be {wanted}, not {found}");
        }
    }

    /// Says what should become of a comparison. `None` means that it can go either way.
    #[track_caller]
    pub fn expect(&mut self, comparison: Id, answer: Option<bool>) {
        self.expected.push((comparison, answer, std::panic::Location::caller().to_string()));
    }

    /// Expects the pass to know that a value is between these two, and that it may be either.
    #[track_caller]
    pub fn expect_span(&mut self, value: Id, min: i32, max: i32) {
        use Condition::{Ge, Gt, Le, Lt};
        for (condition, end, answer) in
            [(Ge, min, Some(true)), (Gt, min, None), (Le, max, Some(true)), (Lt, max, None)]
        {
            let comparison = self.test(value, condition, end);
            self.expect(comparison, answer);
        }
    }

    /// Adds any node.
    pub fn node(&mut self, op: Op, kind: Kind, inputs: &[Id]) -> Id {
        let id = self.graph.new_node(op, Some(kind), inputs);
        self.graph[self.block].body.push(id);
        id
    }

    /// A constant of any kind.
    pub fn constant(&mut self, kind: Kind, bits: i64) -> Id {
        self.graph.constant(kind, bits)
    }

    /// A value about which nothing is known.
    pub fn unknown(&mut self, kind: Kind) -> Id {
        self.node(Op::Slot(self.graph.node_count() as u16), kind, &[])
    }

    fn pair(&mut self, op: Op, left: impl Operand, right: impl Operand) -> Id {
        let inputs = [left.node(&mut self.graph), right.node(&mut self.graph)];
        self.node(op, Kind::Int, &inputs)
    }

    /// Arithmetic on `int`s.
    pub fn binary(&mut self, left: impl Operand, operator: Operator, right: impl Operand) -> Id {
        self.pair(Op::Binary(operator), left, right)
    }

    /// A comparison.
    pub fn test(&mut self, left: impl Operand, condition: Condition, right: impl Operand) -> Id {
        self.pair(Op::Test(Test::of(condition, 1)), left, right)
    }

    /// The unsigned comparison of a range check.
    pub fn below(&mut self, left: impl Operand, right: impl Operand) -> Id {
        self.pair(Op::Below, left, right)
    }

    /// Goes on only if the condition is `truth`.
    pub fn guard(&mut self, condition: Id, truth: bool) {
        let guard = self.graph.new_node(Op::Guard(truth, Trap::Throws), None, &[condition]);
        self.graph[self.block].body.push(guard);
    }

    /// Ends this block with a branch, and goes on in its true side. It returns the other.
    pub fn branch(&mut self, condition: Id) -> BlockId {
        let sides = [(); 2].map(|()| self.graph.new_block(1.0));
        self.graph[self.block].end = End::Branch(condition, sides);
        self.block = sides[0];
        sides[1]
    }

    /// Makes a block with some `int` parameters.
    pub fn block<const N: usize>(&mut self) -> (BlockId, [Id; N]) {
        let block = self.graph.new_block(1.0);
        (block, [(); N].map(|()| self.graph.new_parameter(block, Some(Kind::Int))))
    }

    /// Ends this block with a jump to `target`, and goes on in `next`.
    pub fn jump(&mut self, target: BlockId, arguments: &[impl Operand], next: BlockId) {
        let arguments = arguments.iter().map(|it| it.node(&mut self.graph)).collect();
        self.graph[self.block].end = End::Jump(target, arguments);
        self.block = next;
    }
}
