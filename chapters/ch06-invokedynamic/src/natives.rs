//! The native methods of `MethodHandleNatives`: the questions that the library asks of the VM.

use std::sync::atomic::{Ordering::SeqCst, fence};

use ch01_classfile::HandleKind;
use ch03_runtime::prelude::*;
use ch05_natives::reflect;

use crate::constant::descriptor_of;
use crate::member::{self, Request, Target};
use crate::member_name::{CLASS, FIELD, NAME, TYPE, fill, kind_of, method_of};
use crate::{NATIVES, polymorphic, select};

static OBJECT: KnownClass = KnownClass::new("java/lang/Object");
static TARGET: KnownField<Handle> = KnownField::new("java/lang/invoke/CallSite", "target");

/// The mode of `MethodHandles.publicLookup`, which stands for no class in particular.
const UNCONDITIONAL: i32 = 0x20;
/// The mode of the library's own lookup, which has every bit set.
const TRUSTED: i32 = -1;

pub(crate) fn install(mut vm: VmBuilder) -> VmBuilder {
    // Now that there are method handles, the library may build reflection on them.
    vm.options.properties.retain(|(name, _)| name != reflect::NATIVE_ONLY);
    let vm = ch05_natives::foreign::install(vm, select::entry_of);
    polymorphic::forbid_reflection(vm)
        .inject(&FIELD)
        // Initialising this class is how the library learns that handles can be used.
        .on_start(|t| t.boot_class(NATIVES).and_then(|class| t.initialize(class)))
        .native(NATIVES, "resolve", resolve)
        .native(NATIVES, "init", init)
        .native(NATIVES, "expand", expand)
        .native(NATIVES, "objectFieldOffset", field_offset)
        .native(NATIVES, "staticFieldOffset", field_offset)
        .native(NATIVES, "staticFieldBase", static_field_base)
        .native(NATIVES, "getMemberVMInfo", vm_info)
        .native(NATIVES, "setCallSiteTargetNormal", set_target)
        .native(NATIVES, "setCallSiteTargetVolatile", set_target)
        // A context lists the compiled code that relies on a site's target, and we compile none.
        .native(NATIVES, "clearCallSiteContext", |_: &mut Thread, _: Handle| Ok(()))
        // This lists the VM's constants for an assertion to compare. Naming none ends the list.
        .native(NATIVES, "getNamedCon", |_: &mut Thread, _: i32, _: Handle| Ok(0))
}

/// Resolves a `MemberName` in place. If the library is only guessing, a failure is just null.
fn resolve(
    t: &mut Thread,
    member: Handle,
    caller: Handle,
    mode: i32,
    guessing: bool,
) -> Result<Handle> {
    if method_of(t.object(member)).is_some() {
        return Ok(member);
    }
    let [class, name, ty] = [&CLASS, &NAME, &TYPE].map(|field| field.get(t, member));
    let complete = ![class, name, ty].contains(&Handle::NULL);
    let Some(kind) = kind_of(t.object(member)).filter(|_| complete) else {
        return Err(t.throw(errors::ILLEGAL_ARGUMENT, "nothing to resolve"));
    };
    let (class, name, descriptor) = (t.mirrored(class), t.text(name), descriptor_of(t, ty));
    let caller = caller.non_null().filter(|_| mode == TRUSTED || mode & UNCONDITIONAL == 0);
    let caller = caller.map(|caller| t.mirrored(caller));
    let request = Request { caller, kind, class, name: &name, descriptor: &descriptor };
    if guessing && request.is_hopeless() {
        return Ok(Handle::NULL);
    }
    match member::resolve(t, &request) {
        Ok(target) => fill(t, member, target).map(|()| member),
        Err(_) if guessing && t.pending_is(errors::LINKAGE) => {
            t.catch();
            Ok(Handle::NULL)
        }
        Err(thrown) => Err(thrown),
    }
}

/// Fills in a `MemberName` from a `Field`, a `Method` or a `Constructor`.
fn init(t: &mut Thread, member: Handle, reflected: Handle) -> Result<()> {
    if t.class_of(reflected).name() == "java/lang/reflect/Field" {
        let field = reflect::field_of(t, reflected);
        return fill(t, member, Target::Field(field));
    }
    let method = reflect::method_of(t, reflected);
    // `invokeExact` is no one method. The library knows what to do when we leave the name blank.
    if method.is_signature_polymorphic() {
        return Ok(());
    }
    t.link(method.class)?;
    fill(t, member, Target::for_call(method, method.class))
}

/// Supplies the name and the type of a `MemberName` that was made from the VM's side.
fn expand(t: &mut Thread, member: Handle) -> Result<()> {
    let (method, field) = (method_of(t.object(member)), FIELD.get(t, member));
    let (name, descriptor) = match (&method, &field) {
        (Some(method), _) => (method.name(), method.descriptor()),
        (_, Some(field)) => (field.name(), field.descriptor()),
        _ => return Err(t.throw(errors::INTERNAL, "nothing to expand")),
    };
    for (field, text) in [(&NAME, name), (&TYPE, descriptor)] {
        if field.get(t, member).is_null() {
            let string = t.literal(text)?;
            field.set(t, member, string);
        }
    }
    Ok(())
}

fn resolved_field(t: &mut Thread, member: Handle) -> Result<FieldRef> {
    FIELD.get(t, member).ok_or_else(|| t.throw(errors::INTERNAL, "the field is not resolved"))
}

/// Handles reach fields through `Unsafe`, so they want to know where a field lies.
fn field_offset(t: &mut Thread, member: Handle) -> Result<i64> {
    Ok(resolved_field(t, member)?.offset.into())
}

fn static_field_base(t: &mut Thread, member: Handle) -> Result<Handle> {
    let class = resolved_field(t, member)?.class;
    t.mirror(class)
}

/// A member's place in its object or its table, and its holder. Only assertions ask.
fn vm_info(t: &mut Thread, member: Handle) -> Result<Handle> {
    let (place, holder) = match (method_of(t.object(member)), kind_of(t.object(member))) {
        (Some(method), Some(HandleKind::InvokeVirtual | HandleKind::InvokeInterface)) => {
            (method.vtable_slot().unwrap_or(method.index.into()).into(), member)
        }
        (Some(_), _) => (-1, member),
        (None, _) => (field_offset(t, member)?, static_field_base(t, member)?),
    };
    let (object, place) = (OBJECT.get(t)?, reflect::box_value(t, BasicType::Long, place.into())?);
    t.array_of_objects(object, [place, holder], |_, element| Ok(element))
}

/// Points a `CallSite` at another handle. The field is final, so Java cannot.
// ANCHOR: set_target
fn set_target(t: &mut Thread, site: Handle, target: Handle) -> Result<()> {
    TARGET.set(t, site, target);
    fence(SeqCst);
    Ok(())
}
// ANCHOR_END: set_target
