//! The rest of `Unsafe`: where fields lie, and classes without their ceremony.

use ch03_runtime::class::State;
use ch03_runtime::heap::ARRAY_HEADER_SIZE;
use ch03_runtime::prelude::*;

use super::UNSAFE;
use crate::parking::{park, unpark};
use crate::reflect;

pub(super) fn install(vm: VmBuilder) -> VmBuilder {
    vm.native(UNSAFE, "objectFieldOffset0", |t: &mut Thread, _: Handle, field: Handle| {
        reflected(t, field, false).map(|field| i64::from(field.offset))
    })
    .native(UNSAFE, "staticFieldOffset0", |t: &mut Thread, _: Handle, field: Handle| {
        reflected(t, field, true).map(|field| i64::from(field.offset))
    })
    .native(UNSAFE, "staticFieldBase0", |t: &mut Thread, _: Handle, field: Handle| {
        reflected(t, field, true).and_then(|field| t.mirror(field.class))
    })
    .native(UNSAFE, "objectFieldOffset1", offset_by_name)
    .native(UNSAFE, "arrayBaseOffset0", |t: &mut Thread, _: Handle, class: Handle| {
        element_type(t, class).map(|_| ARRAY_HEADER_SIZE as i32)
    })
    .native(UNSAFE, "arrayIndexScale0", |t: &mut Thread, _: Handle, class: Handle| {
        element_type(t, class).map(|element| element.size() as i32)
    })
    .native(UNSAFE, "shouldBeInitialized0", |t: &mut Thread, _: Handle, class: Handle| {
        Ok(t.mirrored(class).state() != State::Initialized)
    })
    .native(UNSAFE, "ensureClassInitialized0", |t: &mut Thread, _: Handle, class: Handle| {
        t.initialize(t.mirrored(class))
    })
    .native(UNSAFE, "throwException", |t: &mut Thread, _: Handle, it: Handle| -> Result<()> {
        Err(t.throw_object(it))
    })
    .native(UNSAFE, "allocateInstance", allocate_instance)
    .native(UNSAFE, "defineClass0", define_class)
    .native(UNSAFE, "getLoadAverage0", load_average)
    .native(UNSAFE, "park", park)
    .native(UNSAFE, "unpark", unpark)
}

/// The field behind a `java.lang.reflect.Field`, which must be static or not, as the caller says.
fn reflected(t: &mut Thread, field: Handle, is_static: bool) -> Result<FieldRef> {
    let field = reflect::field_of(t, field);
    if field.is_static() != is_static {
        return Err(t.throw_plain(errors::ILLEGAL_ARGUMENT));
    }
    Ok(field)
}

fn offset_by_name(t: &mut Thread, _: Handle, class: Handle, name: Handle) -> Result<i64> {
    let (class, name) = (t.mirrored(class), t.text(name));
    match class.fields.iter().find(|field| field.name() == name && !field.is_injected) {
        Some(field) => Ok(field.offset.into()),
        None => Err(t.throw(errors::INTERNAL, name)),
    }
}

fn element_type(t: &mut Thread, class: Handle) -> Result<BasicType> {
    let class = t.mirrored(class);
    let element = class.component.map(|component| component.basic_type());
    element.ok_or_else(|| t.throw(errors::ILLEGAL_ARGUMENT, format!("{class} is not an array")))
}

/// `new` with no constructor.
fn allocate_instance(t: &mut Thread, _: Handle, class: Handle) -> Result<Handle> {
    let class = t.non_null(class).map(|class| t.mirrored(class))?;
    if !class.is_instantiable() {
        return Err(t.throw(errors::INSTANTIATION_EXCEPTION, class));
    }
    t.initialize(class)?;
    t.new_object(class)
}

#[allow(clippy::too_many_arguments, reason = "they are the Java method's")]
fn define_class(
    t: &mut Thread,
    _: Handle,
    name: Handle,
    bytes: Handle,
    start: i32,
    length: i32,
    loader: Handle,
    domain: Handle,
) -> Result<Handle> {
    let (name, bytes) = (t.optional_text(name).map(|it| it.replace('.', "/")), t.bytes(bytes));
    let Some(bytes) = bytes.get(start as usize..).and_then(|it| it.get(..length as usize)) else {
        return Err(t.throw_plain(errors::ARRAY_INDEX_OUT_OF_BOUNDS));
    };
    let class = reflect::define_class(t, loader, name.as_deref(), bytes, domain, "__Unsafe__")?;
    t.mirror(class)
}

fn load_average(t: &mut Thread, _: Handle, averages: Handle, wanted: i32) -> Result<i32> {
    let mut samples = [0.0; 3];
    // SAFETY: there is room for as many samples as we ask for.
    let count = unsafe { libc::getloadavg(samples.as_mut_ptr(), wanted.min(3)) };
    let pairs = t.object(averages).elements().iter().zip(samples);
    pairs.take(count.max(0) as usize).for_each(|(to, sample)| to.set(sample));
    Ok(count)
}
