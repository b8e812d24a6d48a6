//! Bodies for the methods that have no bytecode. With one for every method, a call never has to
//! ask what kind it is calling.

use std::ops::ControlFlow;
use std::sync::OnceLock;

use ch01_classfile::{Instruction, Instructions, Kind};
use ch02_classloader::dispatch::{Outcome, maximally_specific};
use ch03_runtime::class::Resolved;
use ch03_runtime::native::NativeFn;
use ch03_runtime::prelude::*;
use ch03_runtime::seam::Selector;
use ch03_runtime::thread::Body;
use ch03_runtime::{Frame, Meta};
use smallvec::SmallVec;

use super::calls::{CallWord, intrinsic_prologue, stack_overflow};
use super::code::{Code, body_of};
use super::encode::{form_of, returning};
use super::machine::{Handler, Insn, Machine, handlers};
use super::objects::null_pointer;
use crate::form::{Operand, Reg};
use crate::{intrinsics, observer, resolve};

/// What it takes to call one native method.
struct Native {
    method: MethodRef,
    arguments: Box<[BasicType]>,
    /// Found at the first call, as the library may not have been loaded before then.
    function: OnceLock<NativeFn>,
}

/// A native method that only picks another to run in its place.
struct Forwarder {
    selector: Selector,
    /// The slots of the first and the last argument, if they are references.
    ends: [Option<Reg>; 2],
}

fn install(method: MethodRef, is_visible: bool, instructions: Vec<Insn>) -> Meta<Body> {
    let slots = method.argument_kinds().map(Kind::slots).sum::<usize>().max(1);
    let body = Body { method: is_visible.then_some(method), ..Body::native(method, slots as u32) };
    Code::install(method, instructions.len(), |_| (Code::plain(body), instructions))
}

/// The body of a method that cannot be run, which says why.
pub(super) fn refusal(method: MethodRef) -> Meta<Body> {
    install(method, false, vec![Insn::new(refuse, 0, 0, method.bits())])
}

/// The body of a method, unless it is to be made from bytecode.
pub(super) fn for_method(t: &Thread, method: MethodRef) -> Option<Meta<Body>> {
    if method.outcome != Outcome::Run {
        return Some(refusal(method));
    }
    if !method.is_native() {
        return None;
    }
    let arena = &method.class.loader.arena;
    if let Some(selector) = t.vm.linker.selector(method) {
        let kinds: Vec<_> = method.argument_kinds().collect();
        let last = kinds.iter().map(|kind| kind.slots()).sum::<usize>().saturating_sub(1) as Reg;
        let end = |kind, slot| (kind == Some(&Kind::Reference)).then_some(slot);
        let ends = [end(kinds.first(), 0), end(kinds.last(), last)];
        let forwarder = arena.alloc(Forwarder { selector, ends });
        return Some(install(method, false, vec![Insn::new(forward, 0, 0, forwarder.bits())]));
    }
    let mut instructions = Vec::new();
    if let Some(run) = intrinsics::find(method) {
        instructions.push(Insn::new(intrinsic_prologue, 0, 0, 0));
        instructions.push(CallWord::encode([0, 1, 2, 3], run as usize as u64));
    }
    let arguments = method.argument_types().collect();
    let native = arena.alloc(Native { method, arguments, function: OnceLock::new() });
    instructions.push(Insn::new(native_call, 0, 0, native.bits()));
    instructions.push(returning(method.signature().return_basic_type(), Operand::Reg(0)));
    Some(install(method, true, instructions))
}

handlers! {
    /// Runs the [`Native`] at `c`, and leaves its result in `a`.
    fn native_call(m) {
        m.slowly(call_native)
    }

    // ANCHOR: forward
    /// Hands the frame, arguments and all, to the method that the [`Forwarder`] at `c` picks.
    fn forward(m) {
        let Some(body) = choose(m.pointer(), m.slots, m.thread) else {
            return m.hand_to(null_pointer);
        };
        if !m.has_room_for(body) {
            return m.hand_to(stack_overflow);
        }
        // SAFETY: the frame has room for the new body, and holds that body's arguments.
        unsafe { (*m.record).body = body.as_ptr() };
        Machine { pc: Code::first(body.as_ptr()), ..m }.dispatch()
    }
    // ANCHOR_END: forward

    /// Throws the error for calling the method at `c`.
    fn refuse(m) {
        m.slowly(|t, m| Err(explain_refusal(t, m, m.pointer())))
    }
}

#[inline(never)]
fn choose(forwarder: Meta<Forwarder>, slots: *mut u64, thread: *mut Thread) -> Option<Meta<Body>> {
    let m = Machine { pc: Default::default(), record: Default::default(), slots, thread };
    let [first, last] = forwarder.ends.map(|slot| m.object(slot?));
    (forwarder.selector)(first, last).map(|method| body_of(m.thread(), method))
}

fn call_native(t: &mut Thread, m: Machine) -> Result<Handler> {
    let native = m.pointer::<Native>();
    let (method, mut slot) = (native.method, 0);
    let mut arguments = SmallVec::<Value, 8>::new();
    for &ty in &native.arguments {
        // SAFETY: by the contract the caller passed these types, and nothing has moved since.
        arguments.push(unsafe { Value::from_bits(t, ty, m.get(slot)) });
        slot += ty.slots() as Reg;
    }
    let function = match native.function.get() {
        Some(&function) => function,
        None => {
            let found = t.find_native(method)?;
            *native.function.get_or_init(|| observer::wrap(method, found))
        }
    };
    let result = if method.access.contains(Access::SYNCHRONIZED) {
        let lock = if method.is_static() { t.mirror(method.class)? } else { arguments[0].get() };
        t.synchronized(lock, |t| function(t, method, &arguments))
    } else {
        function(t, method, &arguments)
    };
    result.map(|value| m.deliver(t, value))
}

fn explain_refusal(t: &mut Thread, m: Machine, method: MethodRef) -> Thrown {
    let (name, descriptor) = (method.name(), method.descriptor());
    let receiver = (!method.is_static()).then(|| m.object(0)).flatten().map(Ref::class);
    let receiver = receiver.unwrap_or(method.class);
    match method.outcome {
        Outcome::Abstract => {
            let message = why_abstract(receiver, resolved_as(t, method), method);
            t.throw(errors::ABSTRACT_METHOD, message)
        }
        Outcome::Conflict => {
            let rivals = maximally_specific(&receiver.all_interfaces(), name, descriptor);
            resolve::throw_conflict(t, &rivals)
        }
        Outcome::NotPublic => {
            t.throw(errors::ILLEGAL_ACCESS, format!("'{}'", method.external_name_in(receiver)))
        }
        Outcome::Run => {
            let fault = form_of(method).err().map(|fault| fault.message().to_owned());
            t.throw(errors::VERIFY, format!("{} in method {method}", fault.unwrap_or_default()))
        }
    }
}

/// The method that the caller's instruction named, for which `selected` was found. A call that
/// comes from reflection or a method handle has no such instruction.
fn resolved_as(t: &Thread, selected: MethodRef) -> MethodRef {
    let named = t.walk(ControlFlow::Break).and_then(|Frame { method, bci }| {
        let mut rest = Instructions::at(method.code()?.bytecode, bci.into());
        let Instruction::Invoke(_, index) = rest.next()?.ok()?.1 else { return None };
        let Resolved::Method(resolved) = method.class.pool.get(index)? else { return None };
        Some(resolved)
    });
    let is_same =
        |it: &MethodRef| (it.name(), it.descriptor()) == (selected.name(), selected.descriptor());
    named.filter(is_same).unwrap_or(selected)
}

fn why_abstract(receiver: ClassRef, resolved: MethodRef, selected: MethodRef) -> String {
    let adjective =
        |access: Access| if access.contains(Access::ABSTRACT) { "abstract " } else { "" };
    let (owner, signature) = (resolved.class, resolved.signature().external(resolved.name()));
    let kind = match owner.is_interface() {
        true => "interface".into(),
        false => format!("{}class", adjective(owner.access)),
    };
    let mut message = format!(
        "Receiver class {receiver} does not define or inherit an implementation of the resolved \
         method '{}{signature}' of {kind} {owner}.",
        adjective(resolved.access)
    );
    if selected.class != owner && !selected.class.is_interface() {
        message += &format!(" Selected method is 'abstract {}'.", selected.external_name());
    }
    message
}
