//! The five methods at the bottom of every method handle.
//!
//! The library compiles handles to bytecode, but no instruction says "call the method that this
//! object names". These methods do. None has a body or a frame: a [`Selector`] picks another method
//! by looking at the arguments, and the interpreter calls that one in its place.

use ch01_classfile::MethodDescriptor;
use ch03_runtime::prelude::*;
use ch03_runtime::seam::Selector;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::member_name::method_of;

pub(crate) const METHOD_HANDLE: &str = "java/lang/invoke/MethodHandle";
static FORM: KnownField<Handle> = KnownField::new(METHOD_HANDLE, "form");
static ENTRY: KnownField<Handle> = KnownField::new("java/lang/invoke/LambdaForm", "vmentry");

// ANCHOR: selectors
fn by_name(name: &str) -> Option<Selector> {
    Some(match name {
        "invokeBasic" => |handle, _| entry_of(handle?),
        "linkToStatic" => |_, member| method_of(member?),
        "linkToSpecial" => |receiver, member| receiver.and(method_of(member?)),
        "linkToVirtual" | "linkToInterface" => {
            |receiver, member| receiver?.class().select(method_of(member?)?)
        }
        _ => return None,
    })
}

/// The method that does what a handle does. Its first argument is the handle itself.
#[inline]
pub fn entry_of(handle: Ref<'_>) -> Option<MethodRef> {
    method_of(handle.follow(&FORM)?.follow(&ENTRY)?)
}
// ANCHOR_END: selectors

/// The selector of a method that came from [`form_of`].
pub(crate) fn selector(method: MethodRef) -> Option<Selector> {
    let is_form = method.class.name() == METHOD_HANDLE && !method.is_signature_polymorphic();
    by_name(method.name()).filter(|_| is_form && method.class.loader.is_boot())
}

/// The forms that have been made, by the method that they are forms of and their descriptor.
#[derive(Default)]
struct Forms(Mutex<FxHashMap<(MethodRef, String), MethodRef>>);

/// If `method` is one of the five, returns the form of it that takes these arguments. So it does
/// for `linkToNative`, which needs no selector: it is an ordinary native method that calls C.
pub(crate) fn form_of(t: &Thread, method: MethodRef, descriptor: &str) -> Option<MethodRef> {
    let has_forms = by_name(method.name()).is_some() || method.name() == "linkToNative";
    if !(has_forms && method.is_signature_polymorphic()) {
        return None;
    }
    let key = (method, erase(MethodDescriptor::parse(descriptor)?));
    let mut forms = t.vm.extensions.get_or_default::<Forms>().0.lock();
    Some(*forms.entry(key).or_insert_with_key(|(_, erased)| method.with_descriptor(erased)))
}

/// Forgets all of a descriptor that makes no difference to a frame. The library calls what is left
/// *basic types*, and shares one piece of bytecode among all the handles that agree on them.
// ANCHOR: erase
pub fn erase(descriptor: MethodDescriptor<'_>) -> String {
    let basic = |ty: BasicType| match ty {
        BasicType::Reference => "Ljava/lang/Object;",
        BasicType::Long => "J",
        BasicType::Float => "F",
        BasicType::Double => "D",
        BasicType::Void => "V",
        _ => "I",
    };
    let parameters: String = descriptor.parameters().map(|it| basic(it.basic_type())).collect();
    format!("({parameters}){}", basic(descriptor.return_basic_type()))
}
// ANCHOR_END: erase
