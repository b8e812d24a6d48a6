//! What both compilers start from: a method's register form, and what its names have turned out
//! to mean.
//!
//! A compiler never resolves anything. A step that the interpreter has quickened has passed every
//! check that the specification asks for, and one that it has not is left to the interpreter.

use ch01_classfile::instruction::InvokeKind;
use ch01_classfile::{Constant, Instruction, Instructions, Kind, MethodDescriptor};
use ch03_runtime::Root;
use ch03_runtime::class::Resolved;
use ch03_runtime::prelude::*;
use ch03_runtime::seam::Linkage;
use ch04_interpreter::form::{Arguments, Catch, Form, Op, Reg, Step, Target};
use ch04_interpreter::resolve;
use ch04_interpreter::threaded::routine::{Role, Routine, Word, landing};
use ch04_interpreter::threaded::{form_of, vtable_slot};

/// A method that has run.
pub struct Source {
    /// The method.
    pub method: MethodRef,
    /// The interpreter's code for it.
    pub routine: Routine,
    /// Its steps.
    pub form: Form,
    /// The words of the routine.
    pub words: Vec<Word>,
}

/// What the name in a step means.
#[derive(Clone, Copy)]
pub enum Meaning {
    /// A field. If it is static, its class has been initialised.
    Field(FieldRef),
    /// The class to test for, or of the object to make.
    Class(ClassRef),
    /// The bits of a constant number, or zero for null.
    Number(u64),
    /// A constant object.
    Object(Root),
    /// A call that always reaches this method.
    Direct(MethodRef),
    /// The same, if the receiver has this interface.
    Checked(MethodRef, ClassRef),
    /// A call that depends on the receiver.
    Dispatched(Dispatch),
    /// A dynamic call site, or a call through a method handle.
    Linked(Linkage),
}

/// A virtual or interface call.
#[derive(Clone, Copy)]
pub struct Dispatch {
    /// The method that it was resolved to.
    pub method: MethodRef,
    /// The class or interface that it names.
    pub named: ClassRef,
    /// The slot in the vtable, unless it names an interface.
    pub slot: Option<u32>,
}

impl Dispatch {
    /// The method that it reaches on an instance of `class`, unless it fails.
    pub fn select(self, class: ClassRef) -> Option<MethodRef> {
        class.is_subtype_of(self.named).then_some(())?;
        self.slot.map_or_else(|| class.select(self.method), |slot| class.virtual_method(slot))
    }
}

/// The size of a method's bytecode, by which HotSpot's limits and logs measure it.
pub fn bytes_of(method: MethodRef) -> usize {
    method.code().map_or(0, |code| code.bytecode.len())
}

impl Source {
    /// A method's source, if it has bytecode and has been called.
    pub fn of(method: MethodRef) -> Option<Source> {
        let (routine, form) = (Routine::of(method)?, form_of(method).ok()?);
        Some(Source { method, routine, words: routine.words(&form), form })
    }

    /// One step.
    pub fn step(&self, step: Target) -> &Step {
        &self.form.steps[step as usize]
    }

    /// The word that is a step itself, as opposed to a counter before it.
    pub fn word_of(&self, step: Target) -> usize {
        let first = landing(&self.words, step);
        first + usize::from(self.words[first].role == Role::LoopCounter)
    }

    /// The steps from the top of a loop to its last jump back.
    pub fn loop_at(&self, header: Target) -> std::ops::RangeInclusive<Target> {
        let jumps_back = |step: &Step| step.op.targets().any(|target| target == header);
        header..=self.form.steps.iter().rposition(jumps_back).map_or(header, |it| it as Target)
    }

    /// The rows of the exception table that cover a step, in order.
    pub fn catches(&self, step: Target) -> impl Iterator<Item = &Catch> {
        let step = self.step(step);
        let covers = |catch: &&Catch| step.op.can_throw() && catch.covers.contains(&step.origin);
        self.form.catches.iter().filter(covers)
    }

    /// The handlers that an exception at this step might go to.
    pub fn handlers(&self, step: Target) -> impl Iterator<Item = Target> {
        self.catches(step).map(|catch| catch.target)
    }

    /// The steps that may run after this one, unless it throws.
    pub fn successors(&self, step: Target) -> impl Iterator<Item = Target> {
        let op = &self.step(step).op;
        op.targets().chain(op.falls_through().then_some(step + 1))
    }

    /// The bytecode that a step came from.
    pub fn instruction(&self, step: Target) -> Instruction<'_> {
        let bytecode = self.method.code().expect("it was translated").bytecode;
        let decoded = Instructions::at(bytecode, self.step(step).origin.bci.into()).next();
        decoded.and_then(Result::ok).expect("it was decoded once already").1
    }

    /// The slot and the kind of each argument of a call, as they are when the step begins.
    pub fn arguments(&self, step: Target, call: Arguments) -> impl Iterator<Item = (Reg, Kind)> {
        let (index, has_receiver) = match self.instruction(step) {
            Instruction::Invoke(kind, index) => (index, kind != InvokeKind::Static),
            Instruction::InvokeDynamic(index) => (index, false),
            other => unreachable!("{other:?} is not a call"),
        };
        let descriptor = self.descriptor(index).expect("the translator has read it");
        let parameters = descriptor.parameters().filter_map(|it| it.basic_type().kind());
        let kinds = has_receiver.then_some(Kind::Reference).into_iter().chain(parameters);
        numbered(kinds).map(move |(index, kind)| {
            (call.sources.get(usize::from(index)).copied().unwrap_or(call.base + index), kind)
        })
    }

    fn descriptor(&self, index: u16) -> Option<MethodDescriptor<'_>> {
        let pool = &self.method.class.file()?.pool;
        let (Constant::Member { name_and_type, .. }
        | Constant::InvokeDynamic { name_and_type, .. }) = pool.get(index).ok()?
        else {
            return None;
        };
        MethodDescriptor::parse(pool.name_and_type(name_and_type).ok()?.1)
    }

    /// What a step names, if it has been quickened. The answers are all in the run-time pool by
    /// then, so this runs no Java and reaches no safepoint.
    pub fn meaning(&self, t: &mut Thread, step: Target) -> Option<Meaning> {
        use Instruction as I;
        let from = self.method.class;
        // The steps that lock a `synchronized` method came from no bytecode of their own.
        match self.step(step).op {
            Op::OwnClass => return from.existing_mirror().map(Meaning::Object),
            Op::MonitorEnter(_) | Op::MonitorExit(_) | Op::Throw(_) => return None,
            _ => {}
        }
        Some(match self.instruction(step) {
            // The interpreter never quickens this one.
            I::MultiANewArray(index, _) => match from.pool.get(index)? {
                Resolved::Class(class) => Meaning::Class(class),
                _ => return None,
            },
            _ if !self.routine.is_quickened(self.word_of(step)) => return None,
            I::GetField(it) | I::PutField(it) | I::GetStatic(it) | I::PutStatic(it) => {
                Meaning::Field(resolve::field(t, from, it).ok()?)
            }
            I::New(it) | I::CheckCast(it) | I::InstanceOf(it) => {
                Meaning::Class(resolve::class(t, from, it).ok()?)
            }
            I::NewArray(element) => Meaning::Class(t.array_class(t.vm.primitive(element)).ok()?),
            I::ANewArray(it) => {
                Meaning::Class(resolve::class(t, from, it).and_then(|it| t.array_class(it)).ok()?)
            }
            I::Ldc(it) | I::Ldc2(it) => match resolve::constant_entry(t, from, it).ok()? {
                Resolved::Object(root) => Meaning::Object(root),
                _ => Meaning::Number(resolve::constant(t, from, it).ok()?.to_bits(t)),
            },
            I::InvokeDynamic(it) => {
                let bci = self.step(step).origin.bci;
                Meaning::Linked(resolve::call_site(t, self.method, bci, it).ok()?)
            }
            I::Invoke(kind, it) => callee(t, from, kind, it).ok()?,
            _ => return None,
        })
    }
}

fn callee(t: &mut Thread, from: ClassRef, kind: InvokeKind, index: u16) -> Result<Meaning> {
    let (method, named) = (resolve::method(t, from, index)?, resolve::owner(t, from, index)?);
    Ok(match (kind, vtable_slot(named, method)) {
        _ if method.is_signature_polymorphic() => {
            Meaning::Linked(resolve::polymorphic(t, from, index)?)
        }
        (InvokeKind::Static, _) => Meaning::Direct(method),
        (InvokeKind::Special, _) => match resolve::special_target(t, from, named, method)? {
            target if from.is_interface() && !target.is_constructor() => {
                Meaning::Checked(target, from)
            }
            target => Meaning::Direct(target),
        },
        (InvokeKind::Virtual, None) => Meaning::Direct(named.select(method).unwrap_or(method)),
        (_, slot) => Meaning::Dispatched(Dispatch { method, named, slot }),
    })
}

/// Gives each of a row of values the slot that it goes in.
pub fn numbered(kinds: impl Iterator<Item = Kind>) -> impl Iterator<Item = (Reg, Kind)> {
    kinds.scan(0, |next, kind| Some((std::mem::replace(next, *next + kind.slots() as Reg), kind)))
}
