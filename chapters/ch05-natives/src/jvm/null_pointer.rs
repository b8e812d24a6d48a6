//! Helpful `NullPointerException` messages (JEP 358), in HotSpot's words.
//!
//! Throwing one records nothing special. Only if somebody calls `getMessage` do we go back to the
//! bytecode, see what the failed instruction was doing, and trace its null operand to the
//! instruction that pushed it.

use ch01_classfile::instruction::{InvokeKind, StackOp};
use ch01_classfile::{Code, Constant, ConstantPool, FieldType, Instruction, Kind};
use ch01_classfile::{MemberRef, MethodDescriptor};
use ch03_runtime::prelude::*;
use ch03_runtime::{Frame, flags};

flags! { FLAGS:
    SHOW_CODE_DETAILS: bool = "ShowCodeDetailsInExceptionMessages", true,
        "Makes a NullPointerException's message say what was null.";
}

/// How many steps of `a.b.c.d` a message spells out.
const DETAIL: u32 = 5;

pub(crate) fn install(vm: VmBuilder) -> VmBuilder {
    vm.with_flags(FLAGS)
}

/// What is known just before one instruction.
#[derive(Clone, Default)]
struct State {
    /// For each slot of the operand stack, the instruction that pushed it, if only one can have.
    sources: Vec<Option<u16>>,
    /// Which of the first 64 locals may have been stored to.
    written: u64,
}

impl State {
    fn merge(&mut self, other: &State) {
        let pairs = self.sources.iter_mut().zip(&other.sources);
        pairs.for_each(|(ours, theirs)| *ours = ours.filter(|_| ours == theirs));
        self.written |= other.written;
    }

    fn shuffle(&mut self, op: StackOp) -> Option<()> {
        let (taken, order) = op.pattern();
        let top = self.sources.split_off(self.sources.len().checked_sub(taken)?);
        self.sources.extend(order.iter().map(|&index| top[index]));
        Some(())
    }
}

struct Analysis<'m> {
    method: MethodRef,
    code: Code<'m>,
    pool: &'m ConstantPool<'m>,
    /// Indexed by offset.
    states: Vec<Option<State>>,
}

impl<'m> Analysis<'m> {
    fn instruction(&self, bci: u16) -> Option<Instruction<'m>> {
        Some(ch01_classfile::Instructions::at(self.code.bytecode, bci.into()).next()?.ok()?.1)
    }

    fn member(&self, index: u16) -> Option<MemberRef<'m>> {
        self.pool.member_ref(index).ok()
    }

    /// Follows the method's paths until one has reached the instruction at `goal`.
    fn flow_to(&mut self, goal: usize) -> Option<()> {
        self.states[0] = Some(State::default());
        for row in self.code.exception_table.iter() {
            self.states[usize::from(row.handler)] = Some(State { sources: vec![None], written: 0 });
        }
        let mut grew = true;
        while std::mem::take(&mut grew) {
            let mut instructions = self.code.instructions();
            while let Some(Ok((bci, instruction))) = instructions.next() {
                let Some(mut state) = self.states[bci].clone() else { continue };
                if bci == goal {
                    return Some(());
                }
                self.step(&mut state, bci as u16, instruction)?;
                let next = instruction.falls_through().then(|| instructions.pc());
                for target in instruction.targets().chain(next) {
                    let known = self.states.get_mut(target)?;
                    grew |= known.is_none();
                    known.get_or_insert_with(|| state.clone()).merge(&state);
                }
            }
        }
        None
    }

    fn step(&self, state: &mut State, bci: u16, instruction: Instruction) -> Option<()> {
        match instruction {
            Instruction::Stack(op) => return state.shuffle(op),
            Instruction::Store(_, slot) => state.written |= 1u64.unbounded_shl(slot.into()),
            _ => {}
        }
        let (pops, pushes) = self.effect(instruction)?;
        let kept = state.sources.len().checked_sub(pops)?;
        state.sources.splice(kept.., vec![Some(bci); pushes]);
        Some(())
    }

    /// How many slots an instruction pops, and how many it pushes.
    fn effect(&self, instruction: Instruction) -> Option<(usize, usize)> {
        use Instruction::*;
        let field = |index| Some(FieldType::parse(self.member(index)?.descriptor)?.slots());
        let call = |descriptor, receiver: bool| {
            let signature = MethodDescriptor::parse(descriptor)?;
            let result = signature.return_basic_type().slots();
            Some((signature.parameter_slots() + usize::from(receiver), result))
        };
        Some(match instruction {
            Nop | Increment(..) | Goto(_) | Ret(_) | Return(_) | Stack(_) | CheckCast(_) => (0, 0),
            ConstNull | ConstInt(_) | ConstFloat(_) | Ldc(_) | New(_) | Jsr(_) => (0, 1),
            ConstLong(_) | ConstDouble(_) | Ldc2(_) => (0, 2),
            If(..) | IfNull(_) | IfNonNull(_) | Switch(_) | Throw => (1, 0),
            MonitorEnter | MonitorExit => (1, 0),
            Narrow(_) | NewArray(_) | ANewArray(_) | ArrayLength | InstanceOf(_) => (1, 1),
            IfCompare(..) => (2, 0),
            Load(kind, _) => (0, kind.slots()),
            Store(kind, _) => (kind.slots(), 0),
            Negate(kind) => (kind.slots(), kind.slots()),
            Arithmetic(operator, kind) if operator.is_shift() => (kind.slots() + 1, kind.slots()),
            Arithmetic(_, kind) => (2 * kind.slots(), kind.slots()),
            Convert(from, to) => (from.slots(), to.slots()),
            Compare(kind, _) => (2 * kind.slots(), 1),
            ArrayLoad(element) => (2, element.slots()),
            ArrayStore(element) => (2 + element.slots(), 0),
            MultiANewArray(_, dimensions) => (dimensions.into(), 1),
            GetStatic(index) => (0, field(index)?),
            PutStatic(index) => (field(index)?, 0),
            GetField(index) => (1, field(index)?),
            PutField(index) => (1 + field(index)?, 0),
            Invoke(kind, index) => {
                call(self.member(index)?.descriptor, kind != InvokeKind::Static)?
            }
            InvokeDynamic(index) => match self.pool.get(index).ok()? {
                Constant::InvokeDynamic { name_and_type, .. } => {
                    call(self.pool.name_and_type(name_and_type).ok()?.1, false)?
                }
                _ => return None,
            },
        })
    }

    /// What an instruction could not do. There is nothing to say if the program itself was
    /// constructing the exception.
    fn action(&self, instruction: Instruction) -> Option<String> {
        let array = |element: BasicType| match element {
            BasicType::Reference => "object",
            BasicType::Byte => "byte/boolean",
            _ => element.java_name(),
        };
        Some(match instruction {
            Instruction::ArrayLoad(element) => format!("load from {} array", array(element)),
            Instruction::ArrayStore(element) => format!("store to {} array", array(element)),
            Instruction::ArrayLength => "read the array length".into(),
            Instruction::Throw => "throw exception".into(),
            Instruction::MonitorEnter => "enter synchronized block".into(),
            Instruction::MonitorExit => "exit synchronized block".into(),
            Instruction::GetField(index) => format!("read field \"{}\"", self.member(index)?.name),
            Instruction::PutField(index) => {
                format!("assign field \"{}\"", self.member(index)?.name)
            }
            Instruction::Invoke(kind, index) if kind != InvokeKind::Static => {
                let method = self.member(index).filter(|method| method.name != "<init>")?;
                format!("invoke \"{}\"", method_name(method)?)
            }
            _ => return None,
        })
    }

    /// The instruction that pushed the slot which, at `bci`, is `depth` from the top.
    fn source(&self, bci: u16, depth: usize) -> Option<(u16, Instruction<'m>)> {
        let source = (*self.states[usize::from(bci)].as_ref()?.sources.iter().nth_back(depth)?)?;
        Some((source, self.instruction(source)?))
    }

    /// That slot's value, as Java might have spelt it.
    fn expression(&self, bci: u16, depth: usize, detail: u32) -> Option<String> {
        let (source, instruction) = self.source(bci, depth).filter(|_| detail > 0)?;
        let operand = |depth, detail| self.expression(source, depth, detail);
        Some(match instruction {
            Instruction::ConstNull => "null".into(),
            Instruction::ConstInt(value) => value.to_string(),
            Instruction::Load(Kind::Int | Kind::Reference, slot) => {
                let written = self.states[usize::from(bci)].as_ref()?.written;
                self.local(source, slot, slot < 64 && written >> slot & 1 == 0)
            }
            Instruction::ArrayLoad(BasicType::Int | BasicType::Reference) => {
                let array = operand(1, detail - 1).unwrap_or_else(|| "<array>".into());
                let index = operand(0, detail).unwrap_or_else(|| "...".into());
                format!("{array}[{index}]")
            }
            Instruction::GetStatic(index) => qualified(self.member(index)?),
            Instruction::GetField(index) => {
                let object = operand(0, detail - 1).map_or(String::new(), |it| it + ".");
                object + self.member(index)?.name
            }
            Instruction::Invoke(_, index) => method_name(self.member(index)?)?,
            _ => return None,
        })
    }

    /// A local's name if the class was compiled with `-g`, and otherwise its place.
    fn local(&self, bci: u16, slot: u16, is_untouched: bool) -> String {
        let row = self.code.attributes.local_variables(self.pool).find(|row| {
            row.slot == slot && bci.checked_sub(row.start).is_some_and(|it| it <= row.length)
        });
        if let Some(name) = row.and_then(|row| self.pool.utf8(row.name_index).ok()) {
            return name.into();
        }
        let numbered = (usize::from(self.method.is_static())..).zip(self.method.argument_types());
        let mut owners = numbered.flat_map(|(number, ty)| std::iter::repeat_n(number, ty.slots()));
        match owners.nth(slot.into()).filter(|_| is_untouched) {
            Some(0) => "this".into(),
            Some(number) => format!("<parameter{number}>"),
            None => format!("<local{slot}>"),
        }
    }
}

fn qualified(member: MemberRef) -> String {
    let class = match member.class {
        "java/lang/Object" | "java/lang/String" => &member.class["java/lang/".len()..],
        class => class,
    };
    format!("{}.{}", class.replace('/', "."), member.name)
}

fn method_name(method: MemberRef) -> Option<String> {
    let shorten = |parameter: FieldType| {
        let name = parameter.to_string();
        let short = name.strip_prefix("java.lang.");
        let short = short.filter(|it| it.starts_with("Object") || it.starts_with("String"));
        short.unwrap_or(&name).to_owned()
    };
    let parameters = MethodDescriptor::parse(method.descriptor)?.parameters().map(shorten);
    Some(format!("{}({})", qualified(method), parameters.collect::<Vec<_>>().join(", ")))
}

fn explain(Frame { method, bci }: Frame) -> Option<String> {
    let (code, pool) = (method.code()?, &method.class.file()?.pool);
    let mut analysis = Analysis { method, code, pool, states: vec![None; code.bytecode.len()] };
    let instruction = analysis.instruction(bci)?;
    let action = analysis.action(instruction)?;
    // Of all that such an instruction pops, the deepest is what must not be null.
    let depth = analysis.effect(instruction)?.0 - 1;
    let cause = analysis.flow_to(bci.into()).and_then(|()| {
        let is_call = matches!(analysis.source(bci, depth)?.1, Instruction::Invoke(..));
        let what = if is_call { "the return value of " } else { "" };
        Some(format!(" because {what}\"{}\" is null", analysis.expression(bci, depth, DETAIL)?))
    });
    Some(format!("Cannot {action}{}", cause.unwrap_or_default()))
}

exports! {
    /// The message of a `NullPointerException` that was made without one, or null.
    fn JVM_GetExtendedNPEMessage(t, exception: Handle) -> Handle {
        let site = t.origin_of(exception).filter(|_| SHOW_CODE_DETAILS.get());
        t.new_optional_string(site.and_then(explain).as_deref())
    }
}
