//! The JVM as the specification draws it: frames, operand stacks and one big `match`.
//!
//! It runs the static methods of one class, on numbers and arrays of numbers. Every value carries
//! its type and every step is checked, so it is slow and easy to believe. The book starts with it,
//! and the tests judge the real interpreter by it.

#![forbid(unsafe_code)]

use std::cmp::Ordering;
use std::fmt;

use Value::{Array, Double, Float, Int, Long, Null, ReturnAddress, Unused};
use ch01_classfile::instruction::{Condition, InvokeKind, Operator, StackOp};
use ch01_classfile::{BasicType, ClassFile, Code, Constant, FormatError};
use ch01_classfile::{Instruction, Instructions, Kind, MethodDescriptor};

/// The most frames, and the longest array, that the machine has room for.
const MAX_FRAMES: usize = 10_000;
const MAX_LENGTH: usize = 1 << 24;

/// What one slot holds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "the names are Java's")]
// ANCHOR: value
pub enum Value {
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    Null,
    /// An index into the machine's list of arrays.
    Array(usize),
    /// What `jsr` pushes.
    ReturnAddress(usize),
    /// A local that has not been set, or the second slot of a `long` or a `double`.
    Unused,
}
// ANCHOR_END: value

/// Why the machine cannot go on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// Java throws an exception of this class. This machine has no objects, so it stops instead.
    Thrown(&'static str),
    /// The code needs the real interpreter, or would not pass the verifier.
    Refused(String),
}

type Result<T> = std::result::Result<T, Fault>;

// ANCHOR: frame
/// One call of one method.
#[derive(Clone, Debug)]
pub struct Frame<'a> {
    /// The method's name.
    pub name: &'a str,
    /// Its bytecode.
    pub code: Code<'a>,
    /// The type that it returns.
    pub returns: BasicType,
    /// The offset of the instruction that is running.
    pub pc: usize,
    /// The arguments, and then the other local variables.
    pub locals: Vec<Value>,
    /// The operand stack.
    pub stack: Vec<Value>,
}
// ANCHOR_END: frame

impl<'a> Frame<'a> {
    /// The instruction at `pc`, and the offset of the one after it.
    pub fn fetch(&self) -> Result<(Instruction<'a>, usize)> {
        let mut code = Instructions::at(self.code.bytecode, self.pc);
        let (_, instruction) = code.next().ok_or_else(|| refuse("the code has no end"))??;
        Ok((instruction, code.pc()))
    }

    // ANCHOR: push_pop
    fn push(&mut self, value: Value) {
        self.stack.push(value);
        if let Long(_) | Double(_) = value {
            self.stack.push(Unused);
        }
    }

    fn pop(&mut self, kind: Kind) -> Result<Value> {
        Ok(self.take(kind.slots())?[0])
    }

    fn take(&mut self, slots: usize) -> Result<Vec<Value>> {
        let rest = self.stack.len().checked_sub(slots);
        Ok(self.stack.split_off(rest.ok_or_else(|| refuse("the stack is empty"))?))
    }
    // ANCHOR_END: push_pop

    fn local(&mut self, slot: u16) -> Result<&mut Value> {
        self.locals.get_mut(usize::from(slot)).ok_or_else(|| refuse("there is no such local"))
    }

    // ANCHOR: shuffle
    /// Takes some slots off the stack, and puts them back in a new pattern.
    fn shuffle(&mut self, op: StackOp) -> Result<()> {
        let (count, pattern) = op.pattern();
        let taken = self.take(count)?;
        self.stack.extend(pattern.iter().map(|&index| taken[index]));
        Ok(())
    }
    // ANCHOR_END: shuffle
}

/// One thread, and all the memory that it can reach.
#[derive(Clone, Debug)]
pub struct StackMachine<'a> {
    class: &'a ClassFile<'a>,
    /// The calls in progress. The last is running.
    pub frames: Vec<Frame<'a>>,
    /// The heap: the element type and the elements of every array so far.
    pub arrays: Vec<(BasicType, Vec<Value>)>,
    /// What the first method returned.
    pub result: Option<Value>,
}

impl<'a> StackMachine<'a> {
    /// A machine that is about to run a static method. `arguments` has one value for each slot.
    pub fn new(
        class: &'a ClassFile<'a>,
        (name, descriptor): (&'a str, &str),
        arguments: &[Value],
    ) -> Result<Self> {
        let mut machine = Self { class, frames: Vec::new(), arrays: Vec::new(), result: None };
        machine.call(name, descriptor, arguments.to_vec())?;
        Ok(machine)
    }

    // ANCHOR: run
    /// Steps until the first method has returned.
    pub fn run(&mut self) -> Result<Option<Value>> {
        while !self.frames.is_empty() {
            self.step()?;
        }
        Ok(self.result)
    }
    // ANCHOR_END: run

    /// Runs one instruction. After a fault, every `pc` is where it was.
    // ANCHOR: step
    pub fn step(&mut self) -> Result<()> {
        use Instruction as I;
        let Some(frame) = self.frames.last_mut() else { return Ok(()) };
        let (instruction, mut next) = frame.fetch()?;
        match instruction {
            I::ConstInt(value) => frame.push(Int(value)),
            I::Load(_, slot) => {
                let value = *frame.local(slot)?;
                frame.push(value);
            }
            I::Store(kind, slot) => *frame.local(slot)? = frame.pop(kind)?,
            I::Arithmetic(operator, kind) => {
                let right = frame.pop(if operator.is_shift() { Kind::Int } else { kind })?;
                let left = frame.pop(kind)?;
                frame.push(arithmetic(operator, left, right)?);
            }
            // ANCHOR_END: step
            // ANCHOR: branch
            I::Goto(to) => next = to,
            I::IfCompare(condition, kind, to) => {
                let (right, left) = (frame.pop(kind)?, frame.pop(kind)?);
                if holds(condition, compare(left, right)) {
                    next = to;
                }
            }
            // ANCHOR_END: branch
            I::If(condition, to) if holds(condition, compare(frame.pop(Kind::Int)?, Int(0))) => {
                next = to;
            }
            I::IfNull(to) if frame.pop(Kind::Reference)? == Null => next = to,
            I::IfNonNull(to) if frame.pop(Kind::Reference)? != Null => next = to,
            I::If(..) | I::IfNull(_) | I::IfNonNull(_) | I::Nop => {}
            I::Switch(switch) => {
                let key = frame.pop(Kind::Int)?.int()?;
                let case = switch.cases().find(|case| case.0 == key);
                next = case.map_or(switch.default_target(), |case| case.1);
            }
            I::Jsr(to) => frame.push(ReturnAddress(std::mem::replace(&mut next, to))),
            I::Ret(slot) => match *frame.local(slot)? {
                ReturnAddress(to) => next = to,
                other => return Err(refuse(format!("{other} is not an address"))),
            },

            I::ConstNull => frame.push(Null),
            I::ConstLong(value) => frame.push(Long(value)),
            I::ConstFloat(value) => frame.push(Float(value)),
            I::ConstDouble(value) => frame.push(Double(value)),
            I::Ldc(index) | I::Ldc2(index) => frame.push(match self.class.pool.get(index)? {
                Constant::Integer(value) => Int(value),
                Constant::Long(value) => Long(value),
                Constant::Float(value) => Float(value),
                Constant::Double(value) => Double(value),
                other => return Err(refuse(format!("a {} is an object", other.kind_name()))),
            }),
            I::Stack(op) => frame.shuffle(op)?,
            I::Increment(slot, amount) => {
                let local = frame.local(slot)?;
                *local = arithmetic(Operator::Add, *local, Int(amount.into()))?;
            }
            I::Negate(kind) => {
                let negated = match frame.pop(kind)? {
                    Float(value) => Float(-value),
                    Double(value) => Double(-value),
                    whole => arithmetic(Operator::Sub, Int(0).to(kind.basic_type()), whole)?,
                };
                frame.push(negated);
            }
            I::Convert(from, to) => frame.pop(from).map(|it| frame.push(it.to(to.basic_type())))?,
            I::Narrow(to) => frame.pop(Kind::Int).map(|it| frame.push(it.to(to)))?,
            I::Compare(kind, nan) => {
                let (right, left) = (frame.pop(kind)?, frame.pop(kind)?);
                frame.push(Int(compare(left, right).map_or(nan, |order| order as i32)));
            }

            I::NewArray(ty) => {
                let length = match usize::try_from(frame.pop(Kind::Int)?.int()?) {
                    Ok(length @ ..=MAX_LENGTH) => length,
                    Ok(_) => return Err(Fault::Thrown("java/lang/OutOfMemoryError")),
                    Err(_) => return Err(Fault::Thrown("java/lang/NegativeArraySizeException")),
                };
                frame.push(Array(self.arrays.len()));
                self.arrays.push((ty, vec![Int(0).to(ty); length]));
            }
            I::ArrayLength => {
                let (_, elements) = array(&mut self.arrays, frame)?;
                frame.push(Int(elements.len() as i32));
            }
            I::ArrayLoad(_) => element(&mut self.arrays, frame).map(|it| frame.push(*it.1))?,
            I::ArrayStore(ty) => {
                let value = frame.take(ty.slots())?[0];
                let (ty, element) = element(&mut self.arrays, frame)?;
                *element = value.to(ty);
            }

            // ANCHOR: invoke
            I::Invoke(InvokeKind::Static, index) => {
                let method = self.class.pool.member_ref(index)?;
                if method.class != self.class.name()? {
                    return Err(refuse(format!("{} is another class", method.class)));
                }
                let arguments = frame.take(signature(method.descriptor)?.parameter_slots())?;
                return self.call(method.name, method.descriptor, arguments);
            }
            I::Return(kind) => {
                let result = kind.map(|kind| frame.pop(kind)).transpose()?;
                let result = result.map(|value| value.to(frame.returns));
                return self.leave(result);
            }
            // ANCHOR_END: invoke
            other => return Err(refuse(format!("{other:?} needs objects"))),
        }
        frame.pc = next;
        Ok(())
    }

    // ANCHOR: call
    fn call(&mut self, name: &'a str, descriptor: &str, mut locals: Vec<Value>) -> Result<()> {
        let method = self.class.method(name, descriptor);
        let code = method.map_or(Ok(None), |method| method.code(&self.class.pool))?;
        let code = code.ok_or_else(|| refuse(format!("{name}{descriptor} has no code here")))?;
        if self.frames.len() == MAX_FRAMES {
            return Err(Fault::Thrown("java/lang/StackOverflowError"));
        }
        locals.resize(code.max_locals.into(), Unused);
        let returns = signature(descriptor)?.return_basic_type();
        self.frames.push(Frame { name, code, returns, pc: 0, locals, stack: Vec::new() });
        Ok(())
    }

    fn leave(&mut self, result: Option<Value>) -> Result<()> {
        self.frames.pop();
        match self.frames.last_mut() {
            Some(caller) => {
                result.into_iter().for_each(|value| caller.push(value));
                caller.pc = caller.fetch()?.1;
            }
            None => self.result = result,
        }
        Ok(())
    }
    // ANCHOR_END: call
}

type Heap = [(BasicType, Vec<Value>)];

/// Pops an array.
fn array<'h>(heap: &'h mut Heap, frame: &mut Frame) -> Result<(BasicType, &'h mut [Value])> {
    match frame.pop(Kind::Reference)? {
        Array(id) if id < heap.len() => Ok((heap[id].0, &mut heap[id].1)),
        Null => Err(Fault::Thrown("java/lang/NullPointerException")),
        other => Err(refuse(format!("{other} is not an array"))),
    }
}

// ANCHOR: element
/// Pops an index and an array, and finds that element.
fn element<'h>(heap: &'h mut Heap, frame: &mut Frame) -> Result<(BasicType, &'h mut Value)> {
    let index = frame.pop(Kind::Int)?.int()?;
    let (ty, elements) = array(heap, frame)?;
    let element = usize::try_from(index).ok().and_then(|index| elements.get_mut(index));
    Ok((ty, element.ok_or(Fault::Thrown("java/lang/ArrayIndexOutOfBoundsException"))?))
}
// ANCHOR_END: element

/// Works in 64 bits. An `int` or a `float` cut from that result is exactly the right one.
fn arithmetic(operator: Operator, left: Value, right: Value) -> Result<Value> {
    Ok(match (left, right) {
        (Int(a), Int(b)) => Int(integer(operator, a.into(), b.into(), 32)? as i32),
        (Long(a), Int(distance)) => Long(integer(operator, a, distance.into(), 64)?),
        (Long(a), Long(b)) => Long(integer(operator, a, b, 64)?),
        (Float(a), Float(b)) => Float(floating(operator, a.into(), b.into()) as f32),
        (Double(a), Double(b)) => Double(floating(operator, a, b)),
        _ => return Err(refuse(format!("{operator:?} cannot take {left} and {right}"))),
    })
}

// ANCHOR: integer
fn integer(operator: Operator, a: i64, b: i64, bits: i64) -> Result<i64> {
    let distance = b & (bits - 1);
    Ok(match operator {
        Operator::Add => a.wrapping_add(b),
        Operator::Sub => a.wrapping_sub(b),
        Operator::Mul => a.wrapping_mul(b),
        Operator::Div | Operator::Rem if b == 0 => {
            return Err(Fault::Thrown("java/lang/ArithmeticException"));
        }
        Operator::Div => a.wrapping_div(b),
        Operator::Rem => a.wrapping_rem(b),
        Operator::Shl => a << distance,
        Operator::Shr => a >> distance,
        Operator::Ushr => ((a as u64 & u64::MAX >> (64 - bits)) >> distance) as i64,
        Operator::And => a & b,
        Operator::Or => a | b,
        Operator::Xor => a ^ b,
    })
}
// ANCHOR_END: integer

fn floating(operator: Operator, a: f64, b: f64) -> f64 {
    match operator {
        Operator::Add => a + b,
        Operator::Sub => a - b,
        Operator::Mul => a * b,
        Operator::Div => a / b,
        _ => a % b,
    }
}

/// NaN has no order, and nor do two different references.
fn compare(left: Value, right: Value) -> Option<Ordering> {
    match (left, right) {
        (Int(a), Int(b)) => Some(a.cmp(&b)),
        (Long(a), Long(b)) => Some(a.cmp(&b)),
        (Float(a), Float(b)) => a.partial_cmp(&b),
        (Double(a), Double(b)) => a.partial_cmp(&b),
        (a, b) => (a == b).then_some(Ordering::Equal),
    }
}

fn holds(condition: Condition, order: Option<Ordering>) -> bool {
    order.map_or(
        condition == Condition::Ne,
        match condition {
            Condition::Eq => Ordering::is_eq,
            Condition::Ne => Ordering::is_ne,
            Condition::Lt => Ordering::is_lt,
            Condition::Ge => Ordering::is_ge,
            Condition::Gt => Ordering::is_gt,
            Condition::Le => Ordering::is_le,
        },
    )
}

impl Value {
    fn int(self) -> Result<i32> {
        if let Int(value) = self { Ok(value) } else { Err(refuse(format!("{self} is no int"))) }
    }

    // ANCHOR: convert
    /// Converts a number. Rust's `as` cuts, rounds and saturates just as Java's casts do.
    fn to(self, ty: BasicType) -> Value {
        match (self, ty) {
            (Int(value), _) => Long(value.into()).to(ty),
            (Float(value), _) => Double(value.into()).to(ty),
            (Long(value), BasicType::Boolean) => Int(value as i32 & 1),
            (Long(value), BasicType::Byte) => Int((value as i8).into()),
            (Long(value), BasicType::Char) => Int((value as u16).into()),
            (Long(value), BasicType::Short) => Int((value as i16).into()),
            (Long(value), BasicType::Int) => Int(value as i32),
            (Long(value), BasicType::Float) => Float(value as f32),
            (Long(value), BasicType::Double) => Double(value as f64),
            (Double(value), BasicType::Int) => Int(value as i32),
            (Double(value), BasicType::Long) => Long(value as i64),
            (Double(value), BasicType::Float) => Float(value as f32),
            _ => self,
        }
    }
    // ANCHOR_END: convert
}

fn signature(descriptor: &str) -> Result<MethodDescriptor<'_>> {
    MethodDescriptor::parse(descriptor).ok_or_else(|| refuse("a descriptor is malformed"))
}

fn refuse(why: impl Into<String>) -> Fault {
    Fault::Refused(why.into())
}

impl From<FormatError> for Fault {
    fn from(error: FormatError) -> Fault {
        refuse(error.message())
    }
}

impl std::error::Error for Fault {}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Fault::Thrown(class) => write!(f, "{} was thrown", class.replace('/', ".")),
            Fault::Refused(why) => write!(f, "the stack machine cannot run this: {why}"),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Int(value) => write!(f, "{value}"),
            Long(value) => write!(f, "{value}L"),
            Float(value) => write!(f, "{value:?}f"),
            Double(value) => write!(f, "{value:?}"),
            Null => f.write_str("null"),
            Array(id) => write!(f, "@{id}"),
            ReturnAddress(pc) => write!(f, "pc:{pc}"),
            Unused => f.write_str("_"),
        }
    }
}
