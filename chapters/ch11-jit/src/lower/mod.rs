//! From our graph to Cranelift's, and from there to machine code.
//!
//! A reference here is a whole address, so that using a field takes one instruction. It is cut
//! down to four bytes only to go into the heap or a slot.

mod blocks;
mod calls;
mod homes;
mod memory;
mod numbers;
mod sites;
mod vectors;

use std::sync::atomic::AtomicU32;

use ch01_classfile::Kind;
use ch03_runtime::Meta;
use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::ir::{
    self, AbiParam, DebugTag, InstBuilder, MemFlagsData, Type, Value, types,
};
use cranelift_codegen::isa::{CallConv, OwnedTargetIsa};
use cranelift_codegen::settings::{self, Configurable};
use homes::Homes;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::ir::{Flow, Graph, Id, Op};
use crate::runtime::REGISTER_SLOTS;
use crate::runtime::compiled::Tables;
use crate::runtime::stubs::Stubs;

/// A frame may be no larger, since the stack is checked only after it has been made.
const MAX_FRAME: u32 = 16 << 10;
/// No access faults: every check has been made by then.
const TRUSTED: MemFlagsData = MemFlagsData::trusted();

/// Cranelift, set up for this processor.
pub(crate) struct Backend {
    isa: OwnedTargetIsa,
    context: cranelift_codegen::Context,
}

impl Backend {
    pub(crate) fn new() -> Backend {
        let mut flags = settings::builder();
        let verifies = if crate::flags::VERIFY_CRANELIFT.get() { "true" } else { "false" };
        let on = ["enable_pinned_reg", "preserve_frame_pointers"].map(|name| (name, "true"));
        for (name, value) in on.into_iter().chain([
            ("opt_level", "speed"),
            ("enable_verifier", verifies),
            ("unwind_info", "false"),
        ]) {
            flags.set(name, value).expect("Cranelift has this setting");
        }
        let isa = cranelift_native::builder().expect("Cranelift knows x86-64");
        let isa = isa.finish(settings::Flags::new(flags)).expect("the settings agree");
        Backend { isa, context: cranelift_codegen::Context::new() }
    }

    /// Compiles a graph. If it rests on assumptions, `broken` is where the code is to look.
    pub(crate) fn compile(
        &mut self,
        graph: &Graph,
        stubs: &Stubs,
        broken: Option<Meta<AtomicU32>>,
    ) -> Result<(Vec<u8>, Tables), String> {
        self.context.clear();
        self.context.func.signature =
            signature(CallConv::SystemV, 1 + usize::from(REGISTER_SLOTS), true);
        let (frame, mut tables) = Lowering::run(graph, stubs, broken, &mut self.context.func);
        let compiled = self.context.compile(&*self.isa, &mut Default::default());
        let buffer = &compiled.map_err(|error| format!("{:?}", error.inner))?.buffer;
        let layout = buffer.frame_layout().filter(|it| it.frame_to_fp_offset <= MAX_FRAME);
        let layout = layout.filter(|_| buffer.relocs().is_empty()).ok_or("frame too large")?;
        tables.words_at =
            layout.stackslots[frame].offset as isize - layout.frame_to_fp_offset as isize;
        for tagged in buffer.debug_tags() {
            if let [DebugTag::User(site)] = tagged.tags {
                tables.returns.push((tagged.offset, *site));
            }
        }
        tables.positions = graph.positions.clone();
        let fits = tables.constants.len() <= u16::MAX.into();
        fits.then(|| (buffer.data().to_vec(), tables.trimmed())).ok_or("too many constants".into())
    }
}

/// Every function that we call or make takes and gives 64-bit integers.
fn signature(convention: CallConv, parameters: usize, has_result: bool) -> ir::Signature {
    let mut signature = ir::Signature::new(convention);
    signature.params = vec![AbiParam::new(types::I64); parameters];
    signature.returns.extend(has_result.then(|| AbiParam::new(types::I64)));
    signature
}

fn type_of(kind: Kind) -> Type {
    match kind {
        Kind::Int => types::I32,
        Kind::Long | Kind::Reference => types::I64,
        Kind::Float => types::F32,
        Kind::Double => types::F64,
    }
}

/// The references that have homes and are in registers too, for now.
type Loaded = SmallVec<(Id, Value), 8>;

struct Lowering<'a> {
    graph: &'a Graph,
    flow: &'a Flow,
    stubs: &'a Stubs,
    broken: Option<Meta<AtomicU32>>,
    homes: Homes,
    out: FuncCursor<'a>,
    /// The frame's words: first the homes, and then scratch space.
    frame: ir::StackSlot,
    /// The arguments that came in registers.
    registers: Vec<Value>,
    /// The value of each node that has no home.
    values: Vec<Option<Value>>,
    loaded: Loaded,
    signatures: FxHashMap<(CallConv, usize), ir::SigRef>,
    /// The blocks that leave, and what they are made from.
    exits: sites::Exits,
    tables: Tables,
}

impl<'a> Lowering<'a> {
    fn run(
        graph: &Graph,
        stubs: &Stubs,
        broken: Option<Meta<AtomicU32>>,
        function: &mut ir::Function,
    ) -> (ir::StackSlot, Tables) {
        let flow = &Flow::of(graph);
        let frame = function.create_sized_stack_slot(ir::StackSlotData::new(
            ir::StackSlotKind::ExplicitSlot,
            0,
            3,
        ));
        let (homes, values) = (Homes::of(graph, flow), vec![None; graph.node_count()]);
        let (registers, loaded, signatures, exits, tables) = Default::default();
        let out = FuncCursor::new(function);
        let mut it = Lowering {
            graph,
            flow,
            stubs,
            broken,
            homes,
            out,
            frame,
            registers,
            values,
            loaded,
            signatures,
            exits,
            tables,
        };
        it.lower_blocks();
        it.finish_exits();
        (frame, it.tables)
    }

    // ANCHOR: node
    fn node(&mut self, id: Id) {
        let node = &self.graph[id];
        let result = match node.op {
            Op::Slot(slot) => Some(self.argument(slot, self.kind(id))),
            Op::Guard(wanted, trap) => {
                let (condition, exit) = (self.input(id, 0), self.exit(id, trap));
                self.branch_away(condition, !wanted, exit);
                None
            }
            Op::Enter | Op::Poll => self.poll(id),
            Op::Call => self.call(id),
            Op::Lock => self.lock(id),
            Op::Keep => None,
            _ => (self.vector(id).or_else(|| self.memory(id)).or_else(|| self.leaf(id)))
                .unwrap_or_else(|| Some(self.number(id))),
        };
        result.inspect(|&value| self.define(id, value));
    }
    // ANCHOR_END: node

    fn kind(&self, id: Id) -> Kind {
        self.graph[id].kind.expect("the node has a result")
    }

    // ANCHOR: define
    fn define(&mut self, id: Id, value: Value) {
        match self.homes.word(id) {
            Some(word) => {
                self.store_word(word, value);
                self.loaded.push((id, value));
            }
            None => self.values[id.index()] = Some(value),
        }
    }
    // ANCHOR_END: define

    /// The value of a node, as of now.
    fn value(&mut self, id: Id) -> Value {
        match (self.graph[id].op, self.homes.word(id)) {
            (Op::Const(bits), _) => match self.kind(id) {
                Kind::Float => self.out.ins().f32const(f32::from_bits(bits as u32)),
                Kind::Double => self.out.ins().f64const(f64::from_bits(bits as u64)),
                Kind::Int => self.int(bits as u32),
                _ => self.long(bits),
            },
            (Op::Object(root), _) => {
                let address = self.long(root.bits());
                self.load_reference(address, 0)
            }
            (_, None) => self.values[id.index()].expect("a node comes before its uses"),
            (_, Some(word)) => {
                self.loaded.iter().find(|it| it.0 == id).map(|it| it.1).unwrap_or_else(|| {
                    let value = self.load_word(word, types::I64);
                    self.loaded.push((id, value));
                    value
                })
            }
        }
    }

    /// The value of one of a node's inputs.
    fn input(&mut self, id: Id, index: usize) -> Value {
        self.value(self.graph[id].inputs[index])
    }

    fn int(&mut self, bits: u32) -> Value {
        self.out.ins().iconst(types::I32, i64::from(bits))
    }

    fn long(&mut self, bits: impl Into<i64>) -> Value {
        self.out.ins().iconst(types::I64, bits.into())
    }

    fn thread(&mut self) -> Value {
        self.out.ins().get_pinned_reg(types::I64)
    }

    /// The address of one of the frame's words, which grows to have it.
    fn word(&mut self, word: u16) -> Value {
        let (size, offset) =
            (&mut self.out.func.sized_stack_slots[self.frame].size, u32::from(word) * 8);
        *size = (*size).max(offset + 8);
        self.out.ins().stack_addr(types::I64, self.frame, offset as i32)
    }

    fn store_word(&mut self, word: u16, value: Value) {
        let address = self.word(word);
        self.out.ins().store(TRUSTED, value, address, 0);
    }

    fn load_word(&mut self, word: u16, ty: Type) -> Value {
        let address = self.word(word);
        self.out.ins().load(ty, TRUSTED, address, 0)
    }

    /// Puts some values in the scratch space, one to a word, and returns its address.
    fn scratch(&mut self, values: &[Value]) -> Value {
        (self.homes.count..).zip(values).for_each(|(word, &value)| self.store_word(word, value));
        self.word(self.homes.count)
    }

    fn new_block(&mut self, is_cold: bool) -> ir::Block {
        let block = self.out.func.dfg.make_block();
        self.out.func.layout.append_block(block);
        is_cold.then(|| self.out.func.layout.set_cold(block));
        block
    }

    fn jump(&mut self, target: ir::Block, arguments: &[Value]) {
        let arguments: SmallVec<ir::BlockArg, 8> = arguments.iter().map(|&it| it.into()).collect();
        self.out.ins().jump(target, &arguments);
    }

    /// Goes to `target` if `condition` is `when`, and otherwise carries on.
    fn branch_away(&mut self, condition: Value, when: bool, target: ir::Block) {
        let is_cold = self.out.current_block().is_some_and(|it| self.out.func.layout.is_cold(it));
        let next = self.new_block(is_cold);
        let (yes, no) = if when { (target, next) } else { (next, target) };
        self.out.ins().brif(condition, yes, &[], no, &[]);
        self.out.goto_bottom(next);
    }

    /// Gives `usual`, unless `is_unusual` holds. Then it gives what `unusual` does, out of line.
    fn rarely(
        &mut self,
        is_unusual: Value,
        usual: impl FnOnce(&mut Self) -> Vec<Value>,
        unusual: impl FnOnce(&mut Self) -> Vec<Value>,
    ) -> Vec<Value> {
        let aside = self.new_block(true);
        self.branch_away(is_unusual, true, aside);
        let is_cold = self.out.current_block().is_some_and(|it| self.out.func.layout.is_cold(it));
        let (join, values, loaded) = (self.new_block(is_cold), usual(self), self.loaded.clone());
        self.jump(join, &values);
        self.out.goto_bottom(aside);
        let others = unusual(self);
        self.jump(join, &others);
        self.out.goto_bottom(join);
        self.loaded = loaded;
        values.iter().map(|&it| self.parameter(join, self.out.func.dfg.value_type(it))).collect()
    }

    fn parameter(&mut self, block: ir::Block, ty: Type) -> Value {
        self.out.func.dfg.append_block_param(block, ty)
    }
}
