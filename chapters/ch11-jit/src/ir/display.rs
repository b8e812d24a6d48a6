//! A graph as text. Nodes and blocks are numbered afresh, in order, and constants are spelled out.

use std::fmt::{self, Display, Formatter};

use ch01_classfile::Kind;
use ch03_runtime::prelude::*;
use rustc_hash::FxHashMap;

use super::{BlockId, End, Flow, Graph, Id, Op, Order, Place, State};

struct Names<'g> {
    graph: &'g Graph,
    nodes: FxHashMap<Id, usize>,
    order: Vec<BlockId>,
    /// The classes and methods that the `int`s in it may stand for.
    pointers: &'g FxHashMap<i64, String>,
}

impl Display for Graph {
    /// With `{:#}`, it shows the slots in each state too.
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let order = Flow::of(self).order;
        let all = order.iter().flat_map(|&it| self[it].parameters.iter().chain(&self[it].body));
        let nodes = all.copied().filter(|&id| self[id].kind.is_some()).zip(0..).collect();
        let names = Names { graph: self, nodes, order, pointers: &self.pointers };
        names.order.iter().try_for_each(|&block| names.write_block(f, block))
    }
}

/// A class's name without its package, or the address that a hidden one has.
fn short(class: ClassRef) -> String {
    match class.component {
        Some(component) => short(component) + "[]",
        None => {
            class.name().split('+').next().and_then(|it| it.rsplit('/').next()).unwrap_or("").into()
        }
    }
}

impl Graph {
    /// The `int` that stands for a class.
    pub fn class(&mut self, class: ClassRef) -> Id {
        self.pointers.entry(class.bits().into()).or_insert_with(|| short(class));
        self.int(class.bits())
    }

    /// The `int` that stands for a method.
    pub fn method(&mut self, method: MethodRef) -> Id {
        let name = || format!("{}.{}", short(method.class), method.name());
        self.pointers.entry(method.bits().into()).or_insert_with(name);
        self.int(method.bits())
    }
}

impl Names<'_> {
    fn node(&self, id: Id) -> String {
        let id = self.graph.current(id);
        match (self.graph[id].op, self.graph[id].kind) {
            (Op::Const(_), Some(Kind::Reference)) => "null".into(),
            (Op::Const(bits), Some(Kind::Float)) => format!("{:?}f", f32::from_bits(bits as u32)),
            (Op::Const(bits), Some(Kind::Double)) => format!("{:?}", f64::from_bits(bits as u64)),
            (Op::Const(bits), Some(Kind::Long)) => format!("{bits}L"),
            (Op::Const(bits), _) => self.pointers.get(&bits).cloned().unwrap_or(bits.to_string()),
            (Op::Object(_), _) => "object".into(),
            (Op::Removed, _) => "removed".into(),
            _ => self.nodes.get(&id).map_or("?".into(), |number| format!("v{number}")),
        }
    }

    fn list(&self, ids: &[Id]) -> String {
        ids.iter().map(|&id| self.node(id)).collect::<Vec<_>>().join(", ")
    }

    fn block(&self, block: BlockId, values: &[Id]) -> String {
        let number = self.order.iter().position(|&it| it == block).unwrap_or_default();
        if values.is_empty() {
            format!("b{number}")
        } else {
            format!("b{number}({})", self.list(values))
        }
    }

    fn write_block(&self, f: &mut Formatter<'_>, id: BlockId) -> fmt::Result {
        let block = &self.graph[id];
        writeln!(f, "{}:", self.block(id, &block.parameters))?;
        for node in block.body.iter().filter(|&&it| self.graph[it].op != Op::Same) {
            let name = self.graph[*node].kind.map_or(String::new(), |_| self.node(*node) + " = ");
            let node = &self.graph[*node];
            write!(f, "    {name}{}", self.operation(node.op, &node.inputs).trim_end())?;
            self.end_line(f, node.state.as_deref())?;
        }
        let to = |&block: &BlockId| self.block(block, &[]);
        let text = match &block.end {
            End::Jump(target, arguments) => format!("goto {}", self.block(*target, arguments)),
            End::Branch(on, [yes, no]) => {
                format!("if {} {} else {}", self.node(*on), to(yes), to(no))
            }
            End::Switch(key, _, targets) => {
                format!(
                    "switch {} {}",
                    self.node(*key),
                    Vec::from_iter(targets.iter().map(to)).join(" ")
                )
            }
            End::Return(result) => format!("return {}", self.list(result.as_slice())),
            End::Leave(trap, _) => format!("leave {trap:?}"),
        };
        write!(f, "    {}", text.trim_end())?;
        self.end_line(f, if let End::Leave(_, state) = &block.end { Some(state) } else { None })
    }

    fn end_line(&self, f: &mut Formatter<'_>, state: Option<&State>) -> fmt::Result {
        let Some(state) = state.filter(|_| f.alternate()) else { return writeln!(f) };
        let position = &self.graph[state.position];
        write!(f, "    // {} @ {}:", position.method.name(), position.bci)?;
        state.slots.iter().try_for_each(|&(slot, id)| write!(f, " r{slot}={}", self.node(id)))?;
        for object in &state.removed {
            let fields: Vec<_> = object.fields.iter().map(|field| field.2).collect();
            write!(f, " {}{{{}}}", short(object.class), self.list(&fields))?;
        }
        writeln!(f)
    }

    fn operation(&self, op: Op, inputs: &[Id]) -> String {
        let (input, all) = (|index: usize| self.node(inputs[index]), self.list(inputs));
        let place = |place, order| {
            let order = if order == Order::Plain { String::new() } else { format!("{order:?} ") };
            match place {
                Place::Field(it) if it.is_static() => {
                    format!("{order}{}.{}", short(it.class), it.name())
                }
                Place::Field(field) => format!("{order}{}.{}", input(0), field.name()),
                Place::Element(_) => format!("{order}{}[{}]", input(0), input(1)),
                Place::Vector(_) => format!("{}[{}..]", input(0), input(1)),
                Place::Raw(ty) | Place::Buffer(ty) => {
                    format!("{order}{} at {} + {}", ty.java_name(), input(0), input(1))
                }
            }
        };
        match op {
            Op::Slot(slot) => format!("r{slot}"),
            Op::Binary(operator) => format!("{} {operator:?} {}", input(0), input(1)),
            Op::Test(test) => format!("{} {test} {}", input(0), input(1)),
            Op::Below => format!("{} Below {}", input(0), input(1)),
            Op::Convert(ty) => format!("({}) {all}", ty.java_name()),
            Op::Select => format!("{} ? {} : {}", input(0), input(1), input(2)),
            Op::Load(at, order) => place(at, order),
            Op::Store(at, order) => format!("{} = {}", place(at, order), input(at.inputs())),
            Op::Guard(true, trap) => format!("leave {trap:?} unless {all}"),
            Op::Guard(false, trap) => format!("leave {trap:?} if {all}"),
            Op::Math(math) => format!("{math:?} {all}"),
            Op::Reduce(operator) => format!("Reduce {operator:?} {all}"),
            Op::Update(update, _) => format!("atomic {update:?} {all}"),
            Op::Extends(class, _) => format!("{all} Extends {}", short(class)),
            Op::Virtual(slot) => format!("{all}.vtable[{slot}]"),
            Op::Cached(cache) => match cache.method {
                Some(method) => format!("{all} Select {}.{}", short(cache.named), method.name()),
                None => format!("{all} Implements {}", short(cache.named)),
            },
            Op::New(class) | Op::NewArray(class) => format!("New {} {all}", short(class)),
            _ => format!("{} {all}", name(op)),
        }
    }
}

fn name(op: Op) -> &'static str {
    macro_rules! named {
        ($($variant:ident)*) => {
            match op {
                $(Op::$variant { .. } => stringify!($variant),)*
                _ => "?",
            }
        };
    }
    named!(Negate Compare ClassOf Length Mirror Choose Admits CurrentThread IsBacked SameBytes Copy Fence Lock Unlock Call
        Catch Throw Splat Intrinsic Keep Enter Poll BeforeLoop)
}
