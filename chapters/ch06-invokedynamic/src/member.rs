//! From a class, a name and a type to a field or a method. A method handle must behave exactly
//! as an instruction would, so this is chapter 4's resolution, asked for by Java code.

use ch01_classfile::{HandleKind, MemberKind};
use ch02_classloader::dispatch::{find_interface_method, find_method, is_virtual};
use ch03_runtime::prelude::*;
use ch04_interpreter::resolve::{check_static, lookup_field, lookup_method, special_target};

use crate::select;

/// A symbolic reference that is in no constant pool.
pub struct Request<'a> {
    /// The class whose rights to use. With none, access is not checked.
    pub caller: Option<ClassRef>,
    /// The instruction to behave like.
    pub kind: HandleKind,
    /// Where to start looking.
    pub class: ClassRef,
    /// The member's name.
    pub name: &'a str,
    /// The member's type.
    pub descriptor: &'a str,
}

/// What a [`Request`] has turned out to mean.
// ANCHOR: target
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// This field.
    Field(FieldRef),
    /// Exactly this method.
    Direct(MethodRef),
    /// The receiver's version of this method, which the receiver has because it is of this class.
    Virtual(MethodRef, ClassRef),
    /// The receiver's version of this method of an interface.
    Interface(MethodRef),
}
// ANCHOR_END: target

impl Target {
    /// How to call `method` on an instance of `class`, when the caller has not asked for `super`.
    // ANCHOR: for_call
    pub fn for_call(method: MethodRef, class: ClassRef) -> Target {
        let is_final = (method.access | method.class.access).contains(Access::FINAL);
        if !is_virtual(&method) || is_final {
            Target::Direct(method)
        } else if !method.class.is_interface() {
            Target::Virtual(method, method.class)
        } else if class.is_interface() {
            Target::Interface(method)
        } else {
            Target::Virtual(method, class)
        }
    }
    // ANCHOR_END: for_call
}

impl Request<'_> {
    /// Whether there is plainly no such method. Finding that out this way makes no exception.
    pub(crate) fn is_hopeless(&self) -> bool {
        let find = if self.class.is_interface() { find_interface_method } else { find_method };
        self.kind.member_kind() != MemberKind::Field
            && find(&self.class, self.name, self.descriptor).is_none()
            && self.class.name() != select::METHOD_HANDLE
    }
}

/// Resolves a request, or throws what the instruction would.
pub fn resolve(t: &mut Thread, request: &Request<'_>) -> Result<Target> {
    let &Request { caller, kind, class, name, descriptor } = request;
    t.link(class)?;
    if kind.member_kind() == MemberKind::Field {
        // The library checks a field's access for itself, and has better words for a refusal.
        return lookup_field(t, None, class, name, descriptor).map(Target::Field);
    }
    check_owner(t, kind, class)?;
    let method = lookup_method(t, caller, class, name, descriptor)?;
    t.link(method.class)?;
    check_static(t, class, method, kind == HandleKind::InvokeStatic)?;
    if let Some(form) = select::form_of(t, method, descriptor) {
        return Ok(Target::Direct(form));
    }
    Ok(match (kind, caller) {
        (HandleKind::InvokeVirtual | HandleKind::InvokeInterface, _) => {
            Target::for_call(method, class)
        }
        (HandleKind::InvokeSpecial, _) => {
            Target::Direct(special_target(t, caller.unwrap_or(class), class, method)?)
        }
        _ => Target::Direct(method),
    })
}

fn check_owner(t: &mut Thread, kind: HandleKind, class: ClassRef) -> Result<()> {
    let (found, expected) = match (kind, class.is_interface()) {
        (HandleKind::InvokeVirtual, true) => ("interface", "class"),
        (HandleKind::InvokeInterface, false) => ("class", "interface"),
        _ => return Ok(()),
    };
    let message = format!("Found {found} {class}, but {expected} was expected");
    Err(t.throw(errors::INCOMPATIBLE_CLASS_CHANGE, message))
}
