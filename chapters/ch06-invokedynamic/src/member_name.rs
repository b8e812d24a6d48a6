//! `java.lang.invoke.MemberName`: a form that the library and the VM fill in together. The library
//! writes a class, a name and a type, and the VM adds what they resolve to.

use ch01_classfile::HandleKind;
use ch03_runtime::class::Hints;
use ch03_runtime::prelude::*;
use ch05_natives::jvm::resolved_method;

use crate::member::Target;

const MEMBER_NAME: &str = "java/lang/invoke/MemberName";
pub(crate) static CLASS: KnownField<Handle> = KnownField::new(MEMBER_NAME, "clazz");
pub(crate) static NAME: KnownField<Handle> = KnownField::new(MEMBER_NAME, "name");
pub(crate) static TYPE: KnownField<Handle> = KnownField::new(MEMBER_NAME, "type");
static FLAGS: KnownField<i32> = KnownField::new(MEMBER_NAME, "flags");
static METHOD: KnownField<Handle> = KnownField::new(MEMBER_NAME, "method");
/// Ours: Java cannot see it.
pub(crate) static FIELD: KnownField<Option<FieldRef>> = KnownField::new(MEMBER_NAME, "vmField");

// The low sixteen bits of `flags` are the member's own access flags. These are the rest.
const IS_METHOD: i32 = 1 << 16;
const IS_CONSTRUCTOR: i32 = 1 << 17;
const IS_FIELD: i32 = 1 << 18;
const CALLER_SENSITIVE: i32 = 1 << 20;
const TRUSTED_FINAL: i32 = 1 << 21;
const KIND_SHIFT: i32 = 24;

/// The method that a `MemberName` has been resolved to, if any.
// ANCHOR: method_of
#[inline]
pub fn method_of(member: Ref<'_>) -> Option<MethodRef> {
    resolved_method::method_of(member.follow(&METHOD)?)
}
// ANCHOR_END: method_of

/// The instruction that a `MemberName` behaves like.
pub fn kind_of(member: Ref<'_>) -> Option<HandleKind> {
    HandleKind::from_byte((member.get(&FLAGS) >> KIND_SHIFT & 0xF) as u8)
}

/// Writes the outcome of a resolution into a `MemberName`.
// ANCHOR: fill
pub(crate) fn fill(t: &mut Thread, member: Handle, target: Target) -> Result<()> {
    let (method, class, kind) = match target {
        Target::Field(field) => return fill_field(t, member, field),
        Target::Direct(it) if it.is_static() => (it, it.class, HandleKind::InvokeStatic),
        Target::Direct(it) => (it, it.class, HandleKind::InvokeSpecial),
        Target::Virtual(it, class) => (it, class, HandleKind::InvokeVirtual),
        Target::Interface(it) => (it, it.class, HandleKind::InvokeInterface),
    };
    let resolved = resolved_method::resolved_method_name(t, method)?;
    METHOD.set(t, member, resolved);
    let sort = if method.is_constructor() { IS_CONSTRUCTOR } else { IS_METHOD };
    let is_sensitive = method.hints().contains(Hints::CALLER_SENSITIVE);
    let flags = if is_sensitive { sort | CALLER_SENSITIVE } else { sort };
    describe(t, member, class, kind, method.access, flags)
}
// ANCHOR_END: fill

fn fill_field(t: &mut Thread, member: Handle, field: FieldRef) -> Result<()> {
    let writes =
        matches!(kind_of(t.object(member)), Some(HandleKind::PutField | HandleKind::PutStatic));
    let kind = match (writes, field.is_static()) {
        (false, false) => HandleKind::GetField,
        (false, true) => HandleKind::GetStatic,
        (true, false) => HandleKind::PutField,
        (true, true) => HandleKind::PutStatic,
    };
    FIELD.set(t, member, Some(field));
    let trusted = if ch05_natives::reflect::is_trusted_final(field) { TRUSTED_FINAL } else { 0 };
    describe(t, member, field.class, kind, field.access, IS_FIELD | trusted)
}

fn describe(
    t: &mut Thread,
    member: Handle,
    class: ClassRef,
    kind: HandleKind,
    access: Access,
    more_flags: i32,
) -> Result<()> {
    let class = t.mirror(class)?;
    CLASS.set(t, member, class);
    FLAGS.set(t, member, (kind as i32) << KIND_SHIFT | more_flags | i32::from(access.bits()));
    Ok(())
}
