//! Quickening: an instruction's first run rewrites it, so that later runs have nothing to look up.
//!
//! Every instruction that names something in the pool starts with the handler [`unresolved`]. That
//! finds the bytecode again, does all that the specification asks, and leaves the answer in the
//! instruction. A quick handler that meets anything unusual comes back here too.

use std::sync::atomic::{AtomicPtr, Ordering::SeqCst};

use ch01_classfile::Instruction;
use ch03_runtime::class::{Resolved, Shape, State};
use ch03_runtime::prelude::*;

use super::arithmetic::wide_constant;
use super::call_site::{invoke, linked};
use super::calls::call_with_appendix;
use super::code::Code;
use super::control::advance;
use super::machine::{Handler, Machine, handlers, specialize};
use super::objects::*;
use crate::{access, resolve};

handlers! {
    #[cold]
    fn unresolved(m) {
        m.slowly(quicken)
    }

    /// `a` = the mirror of the running method's class.
    fn own_class(m) {
        m.slowly(|t, m| Ok(m.rewrite(load_root, t.mirror_root(m.frame().method.class)?.bits())))
    }
}

impl Machine {
    /// Gives a saved machine's instruction its handler, unless it has been quickened already. If a
    /// compiler has taken the instruction over, the handler goes where the displaced one is kept.
    pub(super) fn settle(self, handler: Handler) {
        // SAFETY: slow paths run with the machine saved.
        let (code, word) = unsafe { Code::of(&*self.record) };
        let (old, new) = (unresolved as *mut (), handler as *mut ());
        let change = |place: &AtomicPtr<()>| place.compare_exchange(old, new, SeqCst, SeqCst);
        if change(&self.insn().handler).is_err() {
            _ = code.displaced.get().map(|displaced| change(&displaced[word]));
        }
    }

    /// The address of `value` in Metaspace, for `c`. An instruction that comes here again has the
    /// same value there already.
    pub(super) fn pointer_to<T: Send + Sync>(self, class: ClassRef, value: T) -> u32 {
        if self.c() == 0 { class.loader.arena.alloc(value).bits() } else { self.c() }
    }

    // ANCHOR: rewrite
    /// Rewrites the instruction, and returns its new handler.
    pub(super) fn rewrite(self, handler: Handler, c: u32) -> Handler {
        self.insn().set_c(c);
        self.settle(handler);
        handler
    }

    /// Like [`Machine::rewrite`], for an instruction that initialises `class`. While the class's
    /// initialiser is running, the handler serves this once only: another thread that came this
    /// way would have to wait, and a quick handler would not make it.
    pub(super) fn rewrite_once_ready(self, class: ClassRef, handler: Handler, c: u32) -> Handler {
        if class.state() == State::Initialized {
            return self.rewrite(handler, c);
        }
        self.insn().set_c(c);
        handler
    }
    // ANCHOR_END: rewrite
}

fn quicken(t: &mut Thread, m: Machine) -> Result<Handler> {
    let frame = m.frame();
    let (caller, from) = (frame.method, frame.method.class);
    match m.instruction() {
        Instruction::GetField(index) => instance_field(t, m, caller, index, false),
        Instruction::PutField(index) => instance_field(t, m, caller, index, true),
        Instruction::GetStatic(index) => static_field(t, m, caller, index, false),
        Instruction::PutStatic(index) => static_field(t, m, caller, index, true),
        Instruction::Invoke(kind, index) => invoke(t, m, from, kind, index),
        Instruction::InvokeDynamic(index) => {
            let linkage = resolve::call_site(t, caller, frame.bci, index)?;
            Ok(linked(t, m, linkage, call_with_appendix::<false>))
        }
        Instruction::Ldc(index) | Instruction::Ldc2(index) => {
            Ok(match resolve::constant_entry(t, from, index)? {
                Resolved::Object(root) => m.rewrite(load_root, root.bits()),
                _ => {
                    let bits = resolve::constant(t, from, index)?.to_bits(t);
                    m.rewrite(wide_constant, m.pointer_to(from, bits))
                }
            })
        }
        Instruction::New(index) => resolve::class(t, from, index).and_then(|it| new(t, m, it)),
        Instruction::NewArray(element) => array(t, m, t.vm.primitive(element)),
        Instruction::ANewArray(index) => {
            resolve::class(t, from, index).and_then(|component| array(t, m, component))
        }
        Instruction::MultiANewArray(index, dimensions) => {
            let class = resolve::class(t, from, index)?;
            let lengths: Vec<i32> = (m.b()..).take(dimensions.into()).map(|it| m.get(it)).collect();
            t.new_nested_arrays(class, &lengths).map(|array| m.deliver(t, array))
        }
        // Null passes every cast and is an instance of nothing, even of a class that is missing.
        Instruction::CheckCast(_) if m.object(m.b()).is_none() => Ok(advance),
        Instruction::InstanceOf(_) if m.object(m.b()).is_none() => Ok(m.deliver(t, false)),
        Instruction::CheckCast(it) => {
            Ok(m.rewrite(check_cast, resolve::class(t, from, it)?.bits()))
        }
        Instruction::InstanceOf(it) => {
            Ok(m.rewrite(instance_of, resolve::class(t, from, it)?.bits()))
        }
        other => unreachable!("{other:?} has nothing to resolve"),
    }
}

/// Resolves a field, and checks that it is what the instruction takes it for.
pub(super) fn checked_field(
    t: &mut Thread,
    caller: MethodRef,
    index: u16,
    (is_static, is_write): (bool, bool),
) -> Result<FieldRef> {
    let (from, field) = (caller.class, resolve::field(t, caller.class, index)?);
    let kind = if is_static { "static" } else { "non-static" };
    if field.is_static() != is_static {
        let message = format!("Expected {kind} field {field}");
        return Err(t.throw(errors::INCOMPATIBLE_CLASS_CHANGE, message));
    }
    if !(is_write && field.access.contains(Access::FINAL)) || access::is_exempt(t, from) {
        return Ok(field);
    }
    let (name, initializer) = (caller.name(), if is_static { "<clinit>" } else { "<init>" });
    let place = if field.class != from {
        format!("class ({from}) than the field's declaring class")
    } else if name != initializer && from.file().is_some_and(|file| file.version.since(9)) {
        format!("method ({name}) than the initializer method {initializer} ")
    } else {
        return Ok(field);
    };
    let message =
        format!("Update to {kind} final field {field} attempted from a different {place}");
    Err(t.throw(errors::ILLEGAL_ACCESS, message))
}

/// Picks one of two families of handler by a field's type and volatility.
macro_rules! field_handler {
    ($field:expr, $is_write:expr, $get:ident, $put:ident) => {
        specialize!(VOLATILE: bool = $field.access.contains(Access::VOLATILE), in [true false] =>
            stored_as!(T = $field.ty => {
                if $is_write { $put::<T, VOLATILE> as Handler } else { $get::<T, VOLATILE> }
            }))
    };
}

// ANCHOR: instance_field
fn instance_field(
    t: &mut Thread,
    m: Machine,
    caller: MethodRef,
    index: u16,
    is_write: bool,
) -> Result<Handler> {
    let field = checked_field(t, caller, index, (false, is_write))?;
    if field.is_referent() && !is_write {
        return Ok(m.rewrite(get_referent, field.offset));
    }
    Ok(m.rewrite(field_handler!(field, is_write, get_field, put_field), field.offset))
}
// ANCHOR_END: instance_field

fn static_field(
    t: &mut Thread,
    m: Machine,
    caller: MethodRef,
    index: u16,
    is_write: bool,
) -> Result<Handler> {
    let field = checked_field(t, caller, index, (true, is_write))?;
    t.initialize(field.class)?;
    let mirror = t.mirror_root(field.class)?;
    let place = m.pointer_to(caller.class, Static { mirror, offset: field.offset });
    let handler = field_handler!(field, is_write, get_static, put_static);
    Ok(m.rewrite_once_ready(field.class, handler, place))
}

fn new(t: &mut Thread, m: Machine, class: ClassRef) -> Result<Handler> {
    if !class.is_instantiable() {
        return Err(t.throw(errors::INSTANTIATION, class));
    }
    t.initialize(class)?;
    if class.shape == Shape::Instance && !class.has_finalizer {
        m.rewrite_once_ready(class, new_object, class.bits());
    }
    t.new_object(class).map(|object| m.deliver(t, object))
}

fn array(t: &mut Thread, m: Machine, component: ClassRef) -> Result<Handler> {
    m.rewrite(new_array, t.array_class(component)?.bits());
    t.new_array(component, m.get(m.b())).map(|array| m.deliver(t, array))
}
