//! Quickening: an instruction's first run rewrites it, so that later runs have nothing to look up.
//!
//! Every instruction that names something in the pool starts with the handler [`unresolved`]. That
//! finds the bytecode again, does all that the specification asks, and leaves the answer in the
//! instruction. A quick handler that meets anything unusual comes back here too.

use ch01_classfile::Instruction;
use ch01_classfile::instruction::InvokeKind;
use ch02_classloader::dispatch::{Outcome, interface_slot, is_virtual};
use ch03_runtime::class::{Resolved, Shape, State};
use ch03_runtime::prelude::*;
use ch03_runtime::seam::Linkage;

use super::arithmetic::wide_constant;
use super::calls::*;
use super::code::{body_of, instruction_at};
use super::control::advance;
use super::machine::{Handler, Machine, handlers, specialize};
use super::objects::*;
use crate::form::MAX_SOURCES;
use crate::{access, intrinsics, resolve};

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
    /// Rewrites the instruction, and returns its new handler.
    fn rewrite(self, handler: Handler, c: u32) -> Handler {
        self.insn().set_c(c);
        self.insn().set_handler(handler);
        handler
    }

    /// Like [`Machine::rewrite`], for an instruction that initialises `class`. While the class's
    /// initialiser is running, the handler serves this once only: another thread that came this
    /// way would have to wait, and a quick handler would not make it.
    fn rewrite_once_ready(self, class: ClassRef, handler: Handler, c: u32) -> Handler {
        if class.state() == State::Initialized {
            return self.rewrite(handler, c);
        }
        self.insn().set_c(c);
        handler
    }
}

fn quicken(t: &mut Thread, m: Machine) -> Result<Handler> {
    let frame = m.frame();
    let (caller, from) = (frame.method, frame.method.class);
    match instruction_at(&frame) {
        Instruction::GetField(index) => instance_field(t, m, caller, index, false),
        Instruction::PutField(index) => instance_field(t, m, caller, index, true),
        Instruction::GetStatic(index) => static_field(t, m, caller, index, false),
        Instruction::PutStatic(index) => static_field(t, m, caller, index, true),
        Instruction::Invoke(kind, index) => invoke(t, m, from, kind, index),
        Instruction::InvokeDynamic(index) => {
            resolve::call_site(t, caller, frame.bci, index).map(|linkage| linked(t, m, linkage))
        }
        Instruction::Ldc(index) | Instruction::Ldc2(index) => {
            Ok(match resolve::constant_entry(t, from, index)? {
                Resolved::Object(root) => m.rewrite(load_root, root.bits()),
                _ => {
                    let bits = resolve::constant(t, from, index)?.to_bits(t);
                    m.rewrite(wide_constant, from.loader.arena.alloc(bits).bits())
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
fn checked_field(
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

fn instance_field(
    t: &mut Thread,
    m: Machine,
    caller: MethodRef,
    index: u16,
    is_write: bool,
) -> Result<Handler> {
    let field = checked_field(t, caller, index, (false, is_write))?;
    Ok(m.rewrite(field_handler!(field, is_write, get_field, put_field), field.offset))
}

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
    if let Ok(scaled) = u16::try_from(field.offset as usize / field.ty.size()) {
        m.insn().set_b(scaled);
        let handler = field_handler!(field, is_write, get_static, put_static);
        return Ok(m.rewrite_once_ready(field.class, handler, mirror.bits()));
    }
    // The class has so many fields that this one's offset does not fit in an instruction.
    let mirror = t.object(mirror.into());
    if !is_write {
        return Ok(m.deliver(t, mirror.field(field)));
    }
    // SAFETY: by the contract, the slot holds a value of the field's type.
    mirror.set_field(field, unsafe { Value::from_bits(t, field.ty, m.get(m.a())) });
    Ok(advance)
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

/// Picks the member of a family of calls that copies no more arguments than this one must.
macro_rules! call_handler {
    ($m:expr, $family:ident) => {{
        let mut sources = $m.call_word().sources.iter().enumerate();
        let last = sources.rposition(|(index, &source)| source != $m.b() + index as u16);
        specialize!(COPIES: usize = last.map_or(0, |last| last + 1), in [0 1 2 3 4] =>
            $family::<COPIES> as Handler)
    }};
}

fn invoke(
    t: &mut Thread,
    m: Machine,
    from: ClassRef,
    kind: InvokeKind,
    index: u16,
) -> Result<Handler> {
    let resolved = resolve::method(t, from, index)?;
    if resolved.is_static() != (kind == InvokeKind::Static) {
        let wanted = if resolved.is_static() { "Expecting non-static" } else { "Expected static" };
        let message = format!("{wanted} method '{}'", resolved.external_name());
        return Err(t.throw(errors::INCOMPATIBLE_CLASS_CHANGE, message));
    }
    if resolved.is_signature_polymorphic() {
        return resolve::polymorphic(t, from, index).map(|linkage| linked(t, m, linkage));
    }
    if kind == InvokeKind::Static {
        t.initialize(resolved.class)?;
        return Ok(m.rewrite_once_ready(resolved.class, direct(t, m, resolved), resolved.bits()));
    }
    let named = resolve::member_ref(t, &from, index)?.class_index;
    let named = resolve::class(t, from, named)?;
    let receiver = t.non_null(m.receiver().into()).map(|receiver| t.class_of(receiver))?;
    t.link(receiver)?;
    if named.is_interface() && !receiver.is_subtype_of(named) {
        return Err(t.throw_not_implemented(receiver, named));
    }
    if kind == InvokeKind::Special {
        let target = resolve::special_target(t, from, named, resolved)?;
        return Ok(m.rewrite(direct(t, m, target), target.bits()));
    }

    let selected = t.select(receiver, resolved)?;
    body_of(t, selected);
    if kind == InvokeKind::Interface {
        m.call_word().remember_pair(receiver.bits(), selected.bits());
        let proven = named == resolved.class && is_virtual(&resolved);
        let call = InterfaceCall { method: resolved, required: (!proven).then_some(named) };
        let call = if m.c() == 0 { from.loader.arena.alloc(call).bits() } else { m.c() };
        return Ok(m.rewrite(call_handler!(m, call_interface), call));
    }
    let slot = match resolved.class.is_interface() {
        true => interface_slot(&named, &resolved),
        false => resolved.vtable_slot(),
    };
    let can_vary = !(named.access | resolved.access).contains(Access::FINAL) || named.is_array();
    let Some(slot) = slot.filter(|_| can_vary) else {
        return Ok(m.rewrite(direct(t, m, selected), selected.bits()));
    };
    receiver.virtual_method(slot).map(|method| body_of(t, method));
    let handler = match getter_field(selected) {
        Some(field) => {
            m.call_word().remember_pair(receiver.bits(), field.offset);
            stored_as!(T = field.ty => call_getter::<T, true> as Handler)
        }
        None => call_handler!(m, call_virtual),
    };
    Ok(m.rewrite(handler, slot))
}

/// The handler for a call that always reaches `target`. Some need not really call it.
fn direct(t: &Thread, m: Machine, target: MethodRef) -> Handler {
    body_of(t, target);
    if let Some(run) = intrinsics::find(target) {
        m.call_word().remember(run as usize as u64);
        return if target.is_static() { call_intrinsic::<true> } else { call_intrinsic::<false> };
    }
    if target.is_static() {
        call_handler!(m, call_static)
    } else if let Some(field) = getter_field(target) {
        m.call_word().remember_pair(0, field.offset);
        stored_as!(T = field.ty => call_getter::<T, false> as Handler)
    } else if let Some([Instruction::Return(None)]) = short_body(&target) {
        call_nothing
    } else {
        call_handler!(m, call_direct)
    }
}

/// The instructions of a method that has exactly `N` short ones, and does nothing besides.
fn short_body<const N: usize>(method: &MethodRef) -> Option<[Instruction<'_>; N]> {
    let is_plain = method.outcome == Outcome::Run && !method.access.contains(Access::SYNCHRONIZED);
    let code = method.code().filter(|code| is_plain && code.bytecode.len() < 2 * N)?;
    let instructions: Vec<_> = code.instructions().flatten().map(|(_, it)| it).collect();
    instructions.try_into().ok()
}

/// The field, if a method is just `return this.field` for a plain field of its own class.
fn getter_field(method: MethodRef) -> Option<FieldRef> {
    use Instruction::{GetField, Load, Return};
    let [Load(_, 0), GetField(index), Return(Some(_))] = short_body(&method)? else { return None };
    let file = method.class.file()?;
    let member = file.pool.member_ref(index).ok().filter(|it| it.class_index == file.this_class)?;
    method.class.declared_field(member.name, member.descriptor).filter(|field| {
        let is_plain = !field.access.intersects(Access::STATIC | Access::VOLATILE);
        is_plain && field.ty == method.signature().return_basic_type()
    })
}

fn linked(t: &Thread, m: Machine, Linkage { method, appendix }: Linkage) -> Handler {
    body_of(t, method);
    let Some(root) = appendix else {
        return m.rewrite(call_handler!(m, call_static), method.bits());
    };
    let slots: usize = method.argument_kinds().map(|kind| kind.slots()).sum();
    m.call_word().remember_pair(slots as u32 - 1, root.bits());
    m.rewrite(call_with_appendix, method.bits())
}

const _: () = assert!(MAX_SOURCES == 4, "`call_handler!` lists the cases");
