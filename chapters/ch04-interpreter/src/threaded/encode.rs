//! From the register form to instructions: choosing the handler that was compiled for each step.

use std::fmt;

use ch01_classfile::{FormatError, Instruction, Instructions, Kind};
use ch03_runtime::Meta;
use ch03_runtime::event::Event;
use ch03_runtime::prelude::*;
use ch03_runtime::thread::Body;

use super::arithmetic::*;
use super::calls::{CallWord, return_value, return_void};
use super::code::{Catch, Code, Interpreted, Shortcut};
use super::control::*;
use super::machine::{Handler, Insn, specialize};
use super::objects::*;
use super::quicken::{own_class, unresolved};
use super::routine::count;
use super::words::{Role, Word, landing, words_of};
use super::{observe, stubs};
use crate::form::{self, Form, Op, Operand, ReferenceMaps, Step, Target, Test};

/// A method has been translated, as each is when it is first called.
pub struct Translated {
    /// The method.
    pub method: MethodRef,
    /// The number of bytes of its bytecode.
    pub bytes: usize,
    /// The number of steps in its register form.
    pub steps: usize,
}

impl Translated {
    /// Its tags.
    pub const TAGS: &'static str = "interpreter,translate";
}

impl Event for Translated {
    fn tags(&self) -> &'static str {
        Self::TAGS
    }
}

impl fmt::Display for Translated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} bytes, {} steps", self.method, self.bytes, self.steps)
    }
}

/// The register form of a method that has bytecode.
pub fn form_of(method: MethodRef) -> Result<Form, FormatError> {
    translate(&method).map(|(form, _)| form)
}

fn translate(method: &MethodRef) -> Result<(Form, &[u8]), FormatError> {
    let code = method.class.file().zip(method.code());
    let (file, code) = code.ok_or_else(|| FormatError::new(0, "Absent Code attribute"))?;
    let returns = method.signature().return_basic_type();
    let options =
        form::Options { access: method.access, returns, fuse: crate::FUSE_BYTECODES.get() };
    form::translate(&file.pool, code, options).map(|form| (form, code.bytecode))
}

/// Recognises an instance method that is empty, or is just `return this.field`.
fn shortcut(method: MethodRef, form: &Form, bytecode: &[u8]) -> Option<Shortcut> {
    let (load, result) = match form.steps.as_slice() {
        _ if crate::observer::is_installed() => return None,
        _ if method.is_static() || !form.catches.is_empty() => return None,
        [Step { op: Op::Return(BasicType::Void, _), .. }] => return Some(Shortcut::Nothing),
        [load, Step { op: Op::Return(ty, Operand::Reg(slot)), .. }] if load.dst == *slot => {
            (load, *ty)
        }
        _ => return None,
    };
    let (_, instruction) = Instructions::at(bytecode, load.origin.bci.into()).next()?.ok()?;
    let (Op::GetField { object: 0 }, Instruction::GetField(index)) = (&load.op, instruction) else {
        return None;
    };
    // A field of the method's own class can be found without loading anything, or failing.
    let file = method.class.file()?;
    let member = file.pool.member_ref(index).ok().filter(|it| it.class_index == file.this_class)?;
    let field = method.class.declared_field(member.name, member.descriptor)?;
    let is_plain =
        !field.access.intersects(Access::STATIC | Access::VOLATILE) && !field.is_referent();
    (is_plain && field.ty == result).then_some(Shortcut::Getter(field))
}

/// A method's reference maps, and the step that each word of its code belongs to. The form is
/// large and seldom needed twice, so we did not keep it, and translate the method again.
pub(super) fn reference_maps(method: MethodRef, is_counted: bool) -> (ReferenceMaps, Vec<usize>) {
    let form = form_of(method).expect("it was translated once already");
    let owners = words_of(&form, is_counted).into_iter().map(|word| word.step as usize);
    (ReferenceMaps::of(&form, method.argument_kinds()), owners.collect())
}

/// Makes the body of a method that has bytecode.
pub(super) fn encode(t: &Thread, method: MethodRef) -> Meta<Body> {
    let Ok((form, bytecode)) = translate(&method) else { return stubs::refusal(method) };
    t.vm.emit(|| Translated { method, bytes: bytecode.len(), steps: form.steps.len() });

    let patience = t.vm.compiler.patience();
    let words = words_of(&form, patience.is_some());
    let step_of = |word: &Word| &form.steps[word.step as usize];
    Code::install(method, words.len(), |first| {
        let address = |target| first + (landing(&words, target) * size_of::<Insn>()) as u32;
        let encode = |word: &Word| match (word.role, &step_of(word).op, patience) {
            (Role::CallCounter, _, Some(it)) => Insn::new(count, 0, 0, it.calls),
            (Role::LoopCounter, _, Some(it)) => Insn::new(count, 0, 0, it.rounds),
            (Role::Observer, ..) if let Some(observing) = observe::before(step_of(word)) => {
                observing
            }
            (Role::Operands, Op::Invoke(arguments), _) => CallWord::encode(arguments.sources, 0),
            _ => instruction(method, step_of(word), address),
        };
        let instructions = words.iter().map(encode).collect();
        let catch = |row: &form::Catch| Catch {
            covers: row.covers.clone(),
            index: row.class,
            class: Default::default(),
            target: address(row.target),
        };
        let code = Code {
            body: Body { kind: &Interpreted, frame_slots: form.frame_slots, method: Some(method) },
            shortcut: shortcut(method, &form, bytecode),
            bytecode,
            origins: words.iter().map(|word| step_of(word).origin).collect(),
            catches: form.catches.iter().map(catch).collect(),
            stack_base: form.stack_base,
            is_counted: patience.is_some(),
            displaced: Default::default(),
            maps: Default::default(),
        };
        (code, instructions)
    })
}

/// Names the Rust type for a kind of number. References compare as their 32 bits do.
macro_rules! number {
    ($name:ident = $kind:expr => $body:expr) => {
        number!($name = $kind => $body;
            Int | Reference => i32, Long => i64, Float => f32, Double => f64)
    };
    ($name:ident = $kind:expr => $body:expr; $($($case:ident)|+ => $type:ty),*) => {
        match $kind {$(
            $(Kind::$case)|+ => {
                type $name = $type;
                $body
            }
        )*}
    };
}

pub(super) use number;

/// Picks a handler by whether an operand is a constant, and returns it with the operand's bits.
macro_rules! with_operand {
    ($operand:expr, $name:ident => $handler:expr) => {{
        let (is_immediate, bits) = match $operand {
            Operand::Reg(slot) => (false, u32::from(slot)),
            Operand::Immediate(value) => (true, value as u32),
        };
        (specialize!($name: bool = is_immediate, in [true false] => $handler), bits)
    }};
}

/// The instruction that returns a value of type `ty`.
pub(super) fn returning(ty: BasicType, value: Operand) -> Insn {
    let (handler, c) =
        with_operand!(value, I => stored_as!(T = ty => return_value::<T, I> as Handler));
    Insn::new(if ty == BasicType::Void { return_void } else { handler }, 0, 0, c)
}

fn instruction(method: MethodRef, step: &Step, address: impl Fn(Target) -> u32) -> Insn {
    let (dst, arena) = (step.dst, &method.class.loader.arena);
    let (a, b, (handler, c)): (_, _, (Handler, u32)) = match step.op {
        Op::Move(source) => (dst, 0, (copy::<false>, source.into())),
        Op::Const(bits) => match i32::try_from(bits) {
            Ok(small) => (dst, 0, (copy::<true>, small as u32)),
            Err(_) => (dst, 0, (wide_constant, arena.alloc(bits as u64).bits())),
        },
        Op::Binary(operator, kind, left, right) => (
            dst,
            left,
            with_operand!(right, I => number!(T = kind =>
                specialize!(OP: usize = operator as usize, in [0 1 2 3 4 5 6 7 8 9 10] =>
                    binary::<T, OP, I> as Handler))),
        ),
        Op::Negate(kind, value) => (dst, value, (number!(T = kind => negate::<T>), 0)),
        Op::Convert(from, to, value) => {
            let handler = number!(T = from =>
                specialize!(TO: usize = to as usize, in [1 2 3 4 5 6 7] => convert::<T, TO> as Handler));
            (dst, value, (handler, 0))
        }
        Op::Compare { kind, nan, left, right } => (
            dst,
            left,
            with_operand!(right, I => number!(T = kind =>
                if nan < 0 { compare::<T, -1, I> as Handler } else { compare::<T, 1, I> })),
        ),
        Op::Branch { test, kind, left, right, target } => {
            let is_float = matches!(kind, Kind::Float | Kind::Double);
            let test = if is_float { test.0 } else { test.0 & !Test::NAN };
            let (handler, right) = with_operand!(right, I => number!(T = kind =>
                specialize!(TEST: u8 = test, in [1 2 3 4 5 6 9 10 11 12 13 14] =>
                    branch::<T, TEST, I> as Handler)));
            (left, right as u16, (handler, address(target)))
        }
        Op::Jump(target) => (0, 0, (goto, address(target))),
        Op::Switch { key, ref cases, default } => {
            let dense = cases.windows(2).all(|pair| pair[0].0.checked_add(1) == Some(pair[1].0));
            let table = arena.alloc(Switch {
                keys: cases
                    .iter()
                    .take(if dense { 1 } else { cases.len() })
                    .map(|it| it.0)
                    .collect(),
                targets: cases.iter().map(|&(_, target)| address(target)).collect(),
                default: address(default),
            });
            (key, 0, (if dense { switch::<true> } else { switch::<false> }, table.bits()))
        }
        Op::Return(ty, value) => return returning(ty, value),
        Op::Throw(exception) => (exception, 0, (throw, 0)),

        Op::ArrayLoad { ty, array, index } => (
            dst,
            array,
            with_operand!(index, I => stored_as!(T = ty => array_load::<T, I> as Handler)),
        ),
        Op::ArrayStore { ty, array, index, value } => {
            let chosen = with_operand!(index, I => match ty {
                BasicType::Byte => byte_store::<I> as Handler,
                BasicType::Reference => object_store::<I>,
                _ => stored_as!(T = ty => array_store::<T, I>),
            });
            (value, array, chosen)
        }
        Op::ArrayLength(array) => (dst, array, (array_length, 0)),
        Op::MonitorEnter(object) => (object, 0, (monitor_enter, 0)),
        Op::MonitorExit(object) => (object, 0, (monitor_exit, 0)),
        Op::OwnClass => (dst, 0, (own_class, 0)),

        // The rest wait for their first run to learn what their names mean.
        Op::Ldc | Op::GetStatic | Op::New => (dst, 0, (unresolved, 0)),
        Op::PutStatic { value } => (value, 0, (unresolved, 0)),
        Op::PutField { object, value } => (value, object, (unresolved, 0)),
        Op::Invoke(arguments) => (dst, arguments.base, (unresolved, 0)),
        Op::GetField { object: operand }
        | Op::NewArray { length: operand }
        | Op::MultiNewArray { lengths: operand }
        | Op::CheckCast(operand)
        | Op::InstanceOf(operand) => (dst, operand, (unresolved, 0)),
    };
    Insn::new(handler, a, b, c)
}
