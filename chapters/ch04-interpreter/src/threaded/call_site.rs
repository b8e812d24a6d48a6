//! Quickening a call: choosing, at its first run, the cheapest handler that will always be right.

use ch01_classfile::instruction::InvokeKind;
use ch02_classloader::dispatch::{interface_slot, is_virtual};
use ch03_runtime::prelude::*;
use ch03_runtime::seam::Linkage;

use super::calls::*;
use super::code::{Code, Shortcut, body_of};
use super::machine::{Handler, Machine, specialize};
use super::objects::stored_as;
use crate::form::MAX_SOURCES;
use crate::{intrinsics, resolve};

const _: () = assert!(MAX_SOURCES == 4, "`call_handler!` lists the cases");

/// Picks the member of a family of calls that copies no more arguments than this one must.
macro_rules! call_handler {
    ($m:expr, $family:ident) => {{
        let mut sources = $m.call_word().sources.iter().enumerate();
        let last = sources.rposition(|(index, &source)| source != $m.b() + index as u16);
        specialize!(COPIES: usize = last.map_or(0, |last| last + 1), in [0 1 2 3 4] =>
            $family::<COPIES> as Handler)
    }};
}

/// Resolves, checks and rewrites any call but `invokedynamic`.
pub(super) fn invoke(
    t: &mut Thread,
    m: Machine,
    from: ClassRef,
    kind: InvokeKind,
    index: u16,
) -> Result<Handler> {
    let resolved = resolve::method(t, from, index)?;
    let named = resolve::owner(t, from, index)?;
    resolve::check_static(t, named, resolved, kind == InvokeKind::Static)?;
    if resolved.is_signature_polymorphic() {
        let linkage = resolve::polymorphic(t, from, index)?;
        return Ok(linked(t, m, linkage, call_with_appendix::<true>));
    }
    if kind == InvokeKind::Static {
        t.initialize(resolved.class)?;
        let (handler, body) = direct(t, m, resolved);
        return Ok(m.rewrite_once_ready(resolved.class, handler, body));
    }

    let receiver = t.non_null(m.receiver().into()).map(|receiver| t.class_of(receiver))?;
    t.link(receiver)?;
    if kind == InvokeKind::Special && from.is_interface() && !resolved.is_constructor() {
        return special_in_interface(t, m, from, receiver, (named, resolved));
    }
    if named.is_interface() && !receiver.is_subtype_of(named) {
        return Err(t.throw_not_implemented(receiver, named));
    }
    let target = match (kind, vtable_slot(named, resolved)) {
        (InvokeKind::Special, _) => resolve::special_target(t, from, named, resolved)?,
        (InvokeKind::Interface, _) => {
            let proven = named == resolved.class && is_virtual(&resolved);
            let required = (!proven).then_some(named);
            let call = InterfaceCall { method: resolved, required, is_exact: false };
            let first = t.select(receiver, resolved)?;
            return Ok(by_itable(t, m, from, call, (receiver, first)));
        }
        (_, Some(slot)) => return Ok(by_vtable(t, m, from, receiver, slot)),
        (_, None) => t.select(receiver, resolved)?,
    };
    let (handler, body) = direct(t, m, target);
    Ok(m.rewrite(handler, body))
}

/// The verifier lets any object pass for an interface. So when an interface's own code calls
/// `super.m()` or a private method, it is the call that must check the receiver, every time.
fn special_in_interface(
    t: &mut Thread,
    m: Machine,
    from: ClassRef,
    receiver: ClassRef,
    (named, resolved): (ClassRef, MethodRef),
) -> Result<Handler> {
    if !receiver.is_subtype_of(from) {
        let message = format!(
            "Receiver class {receiver} must be the current class or a subtype of interface {from}"
        );
        return Err(t.throw(errors::ILLEGAL_ACCESS, message));
    }
    let method = resolve::special_target(t, from, named, resolved)?;
    let call = InterfaceCall { method, required: Some(from), is_exact: true };
    Ok(by_itable(t, m, from, call, (receiver, method)))
}

/// The slot through which `invokevirtual` must go, unless nothing can override the method.
pub fn vtable_slot(named: ClassRef, resolved: MethodRef) -> Option<u32> {
    if (named.access | resolved.access).contains(Access::FINAL) || named.is_interface() {
        return None;
    }
    if resolved.class.is_interface() {
        interface_slot(&named, &resolved)
    } else {
        resolved.vtable_slot()
    }
}

/// What a call in `from` may remember of a receiver's class. If that could be unloaded first,
/// another class might take its address, so the call gets a key that nothing matches.
fn cache_key(from: ClassRef, receiver: ClassRef) -> u32 {
    if receiver.is_mortal && receiver.loader != from.loader { 1 } else { receiver.bits() }
}

fn by_vtable(t: &Thread, m: Machine, from: ClassRef, receiver: ClassRef, slot: u32) -> Handler {
    let body = body_of(t, receiver.virtual_method(slot).expect("a subclass inherits every slot"));
    let (handler, cached) = match Code::shortcut(body) {
        Some(Shortcut::Getter(field)) => {
            (stored_as!(T = field.ty => call_getter::<T, true> as Handler), field.offset)
        }
        _ => (call_handler!(m, call_virtual), body.bits()),
    };
    m.insn().set_c(slot);
    // The handler says what the cache means, so only the thread that fills it may choose one.
    if m.call_word().remember_pair(cache_key(from, receiver), cached) {
        m.settle(handler);
    }
    call_through_vtable
}

fn by_itable(
    t: &Thread,
    m: Machine,
    from: ClassRef,
    call: InterfaceCall,
    (receiver, target): (ClassRef, MethodRef),
) -> Handler {
    m.call_word().remember_pair(cache_key(from, receiver), body_of(t, target).bits());
    m.rewrite(call_handler!(m, call_interface), m.pointer_to(from, call))
}

/// The handler and the `c` for a call that always reaches `target`. Some need not really call it.
fn direct(t: &Thread, m: Machine, target: MethodRef) -> (Handler, u32) {
    let body = body_of(t, target);
    let handler = match (intrinsics::find(target), Code::shortcut(body)) {
        (Some(run), _) => {
            m.call_word().remember(run as usize as u64);
            if target.is_static() { call_intrinsic::<true> } else { call_intrinsic::<false> }
        }
        (_, Some(Shortcut::Getter(field))) => {
            m.call_word().remember_pair(0, field.offset);
            stored_as!(T = field.ty => call_getter::<T, false> as Handler)
        }
        (_, Some(Shortcut::Nothing)) => call_nothing,
        _ if target.is_static() => call_handler!(m, call_static),
        _ => call_handler!(m, call_direct),
    };
    (handler, body.bits())
}

/// Rewrites a call that the [`Linker`](ch03_runtime::seam::Linker) has given a meaning.
pub(super) fn linked(t: &Thread, m: Machine, linkage: Linkage, appending: Handler) -> Handler {
    let Linkage { method, appendix } = linkage;
    let body = body_of(t, method).bits();
    let Some(root) = appendix else { return m.rewrite(call_handler!(m, call_static), body) };
    let slots: usize = method.argument_kinds().map(|kind| kind.slots()).sum();
    m.call_word().remember_pair(slots as u32 - 1, root.bits());
    m.rewrite(appending, body)
}
