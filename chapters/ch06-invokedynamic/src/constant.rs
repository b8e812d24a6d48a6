//! `MethodType` and `MethodHandle` constants (JVMS 5.4.3.5). We resolve the names in them as the
//! class that holds them would, and leave it to the library to build the objects.

use ch01_classfile::{ConstantPool, FieldType, HandleKind, MethodDescriptor};
use ch03_runtime::prelude::*;
use ch04_interpreter::{access, resolve};

use crate::member::{self, Request};
use crate::{NATIVES, checked};

static CLASS: KnownClass = KnownClass::new("java/lang/Class");
static FIND_TYPE: KnownMethod = KnownMethod::new(NATIVES, "findMethodHandleType", "");
static LINK_HANDLE: KnownMethod = KnownMethod::new(NATIVES, "linkMethodHandleConstant", "");
static RETURN_TYPE: KnownField<Handle> = KnownField::new("java/lang/invoke/MethodType", "rtype");
static PARAMETERS: KnownField<Handle> = KnownField::new("java/lang/invoke/MethodType", "ptypes");

/// The constants of a class that has code.
pub(crate) fn pool(class: &ClassRef) -> &ConstantPool<'_> {
    &class.file().expect("a class with code has a file").pool
}

/// The `Class` object for a field descriptor or `V`, if `caller` may use it.
pub(crate) fn field_type(t: &mut Thread, caller: ClassRef, descriptor: &str) -> Result<Handle> {
    let class = t.load_type(caller.loader, descriptor)?;
    if !caller.is_trusted {
        access::check_class(t, caller, class)?;
    }
    t.mirror(class)
}

/// The `MethodType` that a method descriptor means to `caller`.
// ANCHOR: method_type
pub fn method_type(t: &mut Thread, caller: ClassRef, descriptor: &str) -> Result<Handle> {
    let descriptor = MethodDescriptor::parse(descriptor).expect("it is a method descriptor");
    let names: Vec<_> = descriptor.parameters().map(FieldType::as_str).collect();
    let class = CLASS.get(t)?;
    let parameters = t.array_of_objects(class, names, |t, name| field_type(t, caller, name))?;
    let result = field_type(t, caller, descriptor.return_type().map_or("V", FieldType::as_str))?;
    Ok(FIND_TYPE.call(t, args![result, parameters])?.get())
}
// ANCHOR_END: method_type

/// The descriptor of a `MethodType`, a `Class`, or a `String` that is one already.
pub fn descriptor_of(t: &Thread, ty: Handle) -> String {
    match t.object(ty).mirrored() {
        Some(class) => class.descriptor(),
        None if t.class_of(ty).name() == "java/lang/String" => t.text(ty),
        None => {
            let spell = |class| t.mirrored(class).descriptor();
            let parameters: String =
                t.objects(PARAMETERS.get(t, ty)).into_iter().map(spell).collect();
            format!("({parameters}){}", spell(RETURN_TYPE.get(t, ty)))
        }
    }
}

/// The `MethodHandle` that does to the member at `index` what an instruction of this kind would.
// ANCHOR: method_handle
pub fn method_handle(
    t: &mut Thread,
    caller: ClassRef,
    kind: HandleKind,
    index: u16,
) -> Result<Handle> {
    let target = checked(pool(&caller).member_ref(index));
    let (name, descriptor) = (target.name, target.descriptor);
    let class = resolve::class(t, caller, target.class_index)?;
    // The library will look for the member too, but a failure should read as the instruction's.
    let ty = if descriptor.starts_with('(') {
        resolve::method(t, caller, index)?;
        member::resolve(t, &Request { caller: Some(caller), kind, class, name, descriptor })?;
        method_type(t, caller, descriptor)?
    } else {
        resolve::field(t, caller, index)?;
        field_type(t, caller, descriptor)?
    };
    let (caller, class, name) = (t.mirror(caller)?, t.mirror(class)?, t.literal(name)?);
    Ok(LINK_HANDLE.call(t, args![caller, kind as i32, class, name, ty])?.get())
}
// ANCHOR_END: method_handle
