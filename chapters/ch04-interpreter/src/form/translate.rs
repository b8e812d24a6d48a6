//! From bytecode to the register form, in one pass that loads no classes.
//!
//! The bytecode has been verified, so the stack never underflows and never has two depths.

use ch01_classfile::instruction::{Condition, InvokeKind, Operator};
use ch01_classfile::{Access, Instruction, Instructions, Kind, MethodDescriptor};
use ch01_classfile::{BasicType, Code, Constant, ConstantPool, FieldType, FormatError};

use super::flow::Flow;
use super::stack::{Emitter, Entry};
use super::{Catch, Form, MAX_SOURCES, Op, Operand, Origin, Reg, Target, Test};

type Result<T, E = FormatError> = std::result::Result<T, E>;

/// The origin of the steps that lock and unlock a `synchronized` method. No handler covers it.
const OUTSIDE: u16 = u16::MAX;

/// What the translator must know of a method, besides its code.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The method's flags.
    pub access: Access,
    /// What it returns.
    pub returns: BasicType,
    /// Whether to merge bytecodes. If not, each becomes a step or more of its own.
    pub fuse: bool,
}

/// Translates one method.
pub fn translate(pool: &ConstantPool<'_>, code: Code<'_>, options: Options) -> Result<Form> {
    // A synchronized method keeps its lock in a slot of its own, since local 0 may be overwritten.
    let lock = options.access.contains(Access::SYNCHRONIZED).then_some(code.max_locals);
    let base = u32::from(code.max_locals) + u32::from(lock.is_some());
    // One more for `swap` to work in, and for the extra argument of a dynamic call.
    let frame_slots = base + u32::from(code.max_stack) + 1;
    if frame_slots as usize + MAX_SOURCES > Reg::MAX.into() {
        return Err(FormatError::new(0, "The method's frame has more than 65,531 slots"));
    }
    let out = Emitter::new(base as Reg, code.bytecode.len() / 3 + 2);
    let mut translator = Translator { pool, code, options, lock, out, flow: Flow::new(code)? };
    translator.lock_on_entry();
    translator.flow.reach(Origin::default(), 0);
    while let Some(origin) = translator.flow.next() {
        let first = translator.out.steps.len().saturating_sub(1);
        translator.follow_path(origin)?;
        translator.flow.cover(&translator.out.steps[first..]);
    }
    let last_resort = translator.unlock_on_exception();
    let mut steps = translator.out.steps;
    let catches = translator.flow.finish(&mut steps, last_resort);
    Ok(Form { steps, catches, stack_base: base as Reg, frame_slots })
}

struct Translator<'a> {
    pool: &'a ConstantPool<'a>,
    code: Code<'a>,
    options: Options,
    lock: Option<Reg>,
    out: Emitter,
    flow: Flow<'a>,
}

impl Translator<'_> {
    /// Translates from `start` until the path ends, or joins one that is already done.
    fn follow_path(&mut self, start: Origin) -> Result<()> {
        let mut instructions = Instructions::at(self.code.bytecode, start.bci.into());
        let at = |bci: usize| Origin { bci: bci as u16, ..start };
        let mut joins = true;
        while let Some(decoded) = instructions.next() {
            let (bci, instruction) = decoded?;
            if joins {
                let Some(depth) = self.flow.bind(at(bci), &mut self.out.steps) else {
                    self.jump(at(bci));
                    return Ok(());
                };
                self.out.start_block(depth);
            }
            self.out.advance(at(bci));
            self.instruction(instruction, at(instructions.pc()))?;
            if !instruction.falls_through() {
                return Ok(());
            }
            joins = self.flow.is_target(instructions.pc()) || !self.options.fuse;
            if joins {
                self.out.flush();
                self.flow.reach(at(instructions.pc()), self.out.depth());
            }
        }
        Err(FormatError::new(instructions.pc(), "Control flow falls through code end"))
    }

    fn instruction(&mut self, instruction: Instruction<'_>, next: Origin) -> Result<()> {
        use Instruction as I;
        use Kind::{Int, Reference};
        let out = &mut self.out;
        match instruction {
            I::Nop => {}
            I::ConstNull => out.push_constant(Reference, 0),
            I::ConstInt(value) => self.constant(Constant::Integer(value))?,
            I::ConstLong(value) => self.constant(Constant::Long(value))?,
            I::ConstFloat(value) => self.constant(Constant::Float(value))?,
            I::ConstDouble(value) => self.constant(Constant::Double(value))?,
            I::Ldc(index) | I::Ldc2(index) => self.constant(self.pool.get(index)?)?,
            // ANCHOR: arithmetic
            I::Load(kind, local) => out.push(kind, Entry::Alias(local)),
            I::Store(kind, local) => out.store(kind, local),
            I::Stack(op) => out.shuffle(op),
            I::Arithmetic(operator, kind) => {
                let right = out.pop_operand(if operator.is_shift() { Int } else { kind });
                let left = out.pop(kind);
                out.produce(kind, Op::Binary(operator, kind, left, right));
            }
            // ANCHOR_END: arithmetic
            I::Increment(local, amount) => {
                out.before_changing(local);
                let amount = Operand::Immediate(amount.into());
                out.assign(local, Int, Op::Binary(Operator::Add, Int, local, amount));
            }
            I::Negate(kind) => self.unary(kind, kind, |value| Op::Negate(kind, value)),
            I::Convert(from, to) => {
                self.unary(from, to, |it| Op::Convert(from, to.basic_type(), it))
            }
            I::Narrow(to) => self.unary(Int, Int, |value| Op::Convert(Int, to, value)),
            I::Compare(kind, nan) => {
                let (right, left) = (self.comparand(kind), self.out.pop(kind));
                self.out.produce(Int, Op::Compare { kind, nan, left, right });
            }

            // ANCHOR: compare
            I::If(condition, to) => match out.take_comparison() {
                Some(Op::Compare { kind, nan, left, right }) => {
                    self.branch(Test::of(condition, nan), kind, (left, right), to);
                }
                _ => self.branch_on_zero(condition, Int, to),
            },
            // ANCHOR_END: compare
            I::IfNull(to) => self.branch_on_zero(Condition::Eq, Reference, to),
            I::IfNonNull(to) => self.branch_on_zero(Condition::Ne, Reference, to),
            I::IfCompare(condition, kind, to) => {
                let (right, left) = (self.comparand(kind), self.out.pop(kind));
                self.branch(Test::of(condition, 0), kind, (left, right), to);
            }
            I::Goto(to) => self.jump(Origin { bci: to as u16, ..next }),
            I::Jsr(to) => {
                out.push_constant(Int, next.bci.into());
                self.flow.call(to, next).map(|entry| self.jump(entry))?;
            }
            I::Ret(local) => self.flow.return_from(out.origin, local).map(|to| self.jump(to))?,
            I::Switch(switch) => {
                let key = out.pop(Int);
                let default = self.label(switch.default_target());
                let cases = switch.cases().map(|(value, to)| (value, self.label(to))).collect();
                self.out.emit(Op::Switch { key, cases, default });
            }
            I::Return(kind) => {
                let value = match kind {
                    Some(Kind::Double) => Operand::Reg(out.pop(Kind::Double)),
                    Some(kind) => out.pop_operand(kind),
                    None => Operand::Immediate(0),
                };
                self.unlock();
                self.out.emit(Op::Return(self.options.returns, value));
            }
            I::Throw => self.consume(Op::Throw),
            I::MonitorEnter => self.consume(Op::MonitorEnter),
            I::MonitorExit => self.consume(Op::MonitorExit),

            I::GetStatic(index) => {
                self.field_kind(index).map(|it| self.out.produce(it, Op::GetStatic))?
            }
            I::PutStatic(index) => {
                let value = self.field_kind(index).map(|kind| self.out.pop(kind))?;
                self.out.emit(Op::PutStatic { value });
            }
            I::GetField(index) => {
                self.unary(Reference, self.field_kind(index)?, |object| Op::GetField { object });
            }
            I::PutField(index) => {
                let value = self.field_kind(index).map(|kind| self.out.pop(kind))?;
                self.consume(|object| Op::PutField { object, value });
            }
            I::ArrayLoad(ty) => {
                let index = out.pop_operand(Int);
                self.unary(Reference, kind_of(ty), |array| Op::ArrayLoad { ty, array, index });
            }
            I::ArrayStore(ty) => {
                let (value, index) = (out.pop(kind_of(ty)), out.pop_operand(Int));
                self.consume(|array| Op::ArrayStore { ty, array, index, value });
            }
            I::ArrayLength => self.unary(Reference, Int, Op::ArrayLength),
            I::New(_) => out.produce(Reference, Op::New),
            I::NewArray(_) | I::ANewArray(_) => {
                self.unary(Int, Reference, |length| Op::NewArray { length });
            }
            I::MultiANewArray(_, dimensions) => {
                let lengths = out.pop_at_home(dimensions.into());
                out.produce(Reference, Op::MultiNewArray { lengths });
            }
            I::CheckCast(_) => {
                let object = out.peek();
                out.emit(Op::CheckCast(object));
            }
            I::InstanceOf(_) => self.unary(Reference, Int, Op::InstanceOf),
            I::Invoke(kind, index) => self.invoke(index, kind != InvokeKind::Static)?,
            I::InvokeDynamic(index) => self.invoke(index, false)?,
        }
        Ok(())
    }

    fn unary(&mut self, from: Kind, to: Kind, op: impl FnOnce(Reg) -> Op) {
        let operand = self.out.pop(from);
        self.out.produce(to, op(operand));
    }

    fn consume(&mut self, op: impl FnOnce(Reg) -> Op) {
        let object = self.out.pop(Kind::Reference);
        self.out.emit(op(object));
    }

    fn constant(&mut self, constant: Constant<'_>) -> Result<()> {
        let mut push = |kind, bits| self.out.push_constant(kind, bits);
        match constant {
            Constant::Integer(value) => push(Kind::Int, value.into()),
            Constant::Long(value) => push(Kind::Long, value),
            Constant::Float(value) => push(Kind::Float, (value.to_bits() as i32).into()),
            Constant::Double(value) => push(Kind::Double, value.to_bits() as i64),
            Constant::Dynamic { name_and_type, .. } => {
                let descriptor = self.pool.name_and_type(name_and_type)?.1;
                self.out.produce(self.kind_named(descriptor)?, Op::Ldc);
            }
            _ => self.out.produce(Kind::Reference, Op::Ldc),
        }
        Ok(())
    }

    /// The descriptor in a reference to a field, a method or a call site.
    fn descriptor(&self, index: u16) -> Result<&str> {
        match self.pool.get(index)? {
            Constant::Member { name_and_type, .. }
            | Constant::InvokeDynamic { name_and_type, .. } => {
                match self.pool.get(name_and_type)? {
                    Constant::NameAndType { descriptor, .. } => self.pool.utf8(descriptor),
                    _ => Err(self.malformed()),
                }
            }
            _ => Err(self.malformed()),
        }
    }

    fn malformed(&self) -> FormatError {
        FormatError::new(self.out.origin.bci.into(), "Illegal constant")
    }

    fn kind_named(&self, descriptor: &str) -> Result<Kind> {
        let ty = FieldType::parse(descriptor).ok_or_else(|| self.malformed())?;
        Ok(kind_of(ty.basic_type()))
    }

    fn field_kind(&self, index: u16) -> Result<Kind> {
        self.kind_named(self.descriptor(index)?)
    }

    fn invoke(&mut self, index: u16, has_receiver: bool) -> Result<()> {
        let descriptor = MethodDescriptor::parse(self.descriptor(index)?);
        let descriptor = descriptor.ok_or_else(|| self.malformed())?;
        let (slots, result) = (descriptor.parameter_slots(), descriptor.return_basic_type().kind());
        let op = Op::Invoke(self.out.pop_arguments(slots + usize::from(has_receiver)));
        match result {
            Some(kind) => self.out.produce(kind, op),
            None => self.out.emit(op),
        }
        Ok(())
    }

    /// Pops the right side of a comparison. A branch has room for only a 16-bit constant.
    fn comparand(&mut self, kind: Kind) -> Operand {
        match self.out.pop_operand(kind) {
            Operand::Immediate(bits) if i16::try_from(bits).is_err() => {
                let wide = f64::from(f32::from_bits(bits as u32)).to_bits() as i64;
                self.out.push_constant(kind, if kind == Kind::Double { wide } else { bits.into() });
                Operand::Reg(self.out.pop(kind))
            }
            operand => operand,
        }
    }

    /// The label for a jump from here.
    fn label(&mut self, bci: usize) -> Target {
        self.out.flush();
        self.flow.reach(Origin { bci: bci as u16, ..self.out.origin }, self.out.depth())
    }

    fn branch(&mut self, test: Test, kind: Kind, (left, right): (Reg, Operand), to: usize) {
        let target = self.label(to);
        self.out.emit(Op::Branch { test, kind, left, right, target });
    }

    fn branch_on_zero(&mut self, condition: Condition, kind: Kind, to: usize) {
        let left = self.out.pop(kind);
        self.branch(Test::of(condition, 0), kind, (left, Operand::Immediate(0)), to);
    }

    fn jump(&mut self, to: Origin) {
        self.out.flush();
        let label = self.flow.reach(to, self.out.depth());
        self.out.emit(Op::Jump(label));
        let jump = self.out.steps.pop().expect("it was just emitted");
        self.flow.jump(jump, &mut self.out.steps, self.options.fuse);
    }

    fn lock_on_entry(&mut self) {
        let Some(lock) = self.lock else { return };
        let is_static = self.options.access.contains(Access::STATIC);
        self.out.origin.copy = OUTSIDE;
        self.out.assign(lock, Kind::Reference, if is_static { Op::OwnClass } else { Op::Move(0) });
        self.out.emit(Op::MonitorEnter(lock));
    }

    fn unlock(&mut self) {
        if let Some(lock) = self.lock {
            self.out.origin.copy = OUTSIDE;
            self.out.emit(Op::MonitorExit(lock));
        }
    }

    /// Adds the handler that javac would have written for a `synchronized` block.
    fn unlock_on_exception(&mut self) -> Option<Catch> {
        self.lock?;
        let target = self.flow.label_step(self.out.steps.len());
        self.out.start_block(1);
        self.unlock();
        self.consume(Op::Throw);
        Some(Catch {
            covers: Origin::default()..Origin { copy: OUTSIDE, bci: 0 },
            class: 0,
            target,
        })
    }
}

fn kind_of(ty: BasicType) -> Kind {
    ty.kind().unwrap_or(Kind::Int)
}
