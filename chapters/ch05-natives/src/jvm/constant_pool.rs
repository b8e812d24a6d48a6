//! `jdk.internal.reflect.ConstantPool`. An annotation's bytes are full of pool indexes, so the
//! library's parser needs a view of the pool to make sense of them.
//!
//! Each function is passed the view, which it ignores, and the mirror that the view holds.

use ch01_classfile::{Constant, ConstantPool, MemberKind, MemberRef};
use ch03_runtime::class::Resolved;
use ch03_runtime::prelude::*;
use ch04_interpreter::resolve;

use crate::reflect::{field_object, method_object};

const VIEW: &str = "jdk/internal/reflect/ConstantPool";
static VIEW_CLASS: KnownClass = KnownClass::new(VIEW);
static OWNER: KnownField<Handle> = KnownField::new(VIEW, "constantPoolOop");
static STRING: KnownClass = KnownClass::new("java/lang/String");

/// Reads an entry with `read`, which gives `None` if the entry is of the wrong kind.
fn checked<T>(
    t: &mut Thread,
    pool: &ConstantPool<'_>,
    index: i32,
    read: impl FnOnce(u16) -> Option<T>,
) -> Result<T> {
    if !(1..pool.len() as i32).contains(&index) {
        return Err(t.throw(errors::ILLEGAL_ARGUMENT, "Constant pool index out of bounds"));
    }
    let entry = read(index as u16);
    entry.ok_or_else(|| t.throw(errors::ILLEGAL_ARGUMENT, "Wrong type at constant pool index"))
}

/// A `Utf8` entry, at an index that nobody has checked.
pub(super) fn utf8<'p>(t: &mut Thread, pool: &'p ConstantPool<'_>, index: i32) -> Result<&'p str> {
    checked(t, pool, index, |index| pool.utf8(index).ok())
}

fn pool_of(class: &ClassRef) -> &ConstantPool<'_> {
    &class.file().expect("only a class with a file has a view").pool
}

/// Reads a part of one entry, which must match a pattern.
macro_rules! entry {
    ($t:ident, $owner:ident, $index:ident, $pattern:pat => $part:expr) => {{
        let class = $t.mirrored($owner);
        checked($t, pool_of(&class), $index, |index| match pool_of(&class).get(index) {
            Ok($pattern) => Some($part),
            _ => None,
        })
    }};
}

fn member<'c>(t: &mut Thread, class: &'c ClassRef, index: i32) -> Result<MemberRef<'c>> {
    checked(t, pool_of(class), index, |index| pool_of(class).member_ref(index).ok())
}

/// The class that an entry names, if that can be had without loading it.
fn loaded(class: ClassRef, index: u16) -> Option<ClassRef> {
    match class.pool.get(index) {
        Some(Resolved::Class(resolved)) => Some(resolved),
        _ => class.loader.dictionary.get(pool_of(&class).class_name(index).ok()?),
    }
}

/// A `Field`, or a `Method` or `Constructor`. Unless `load`, it is null if its class is not loaded.
fn member_object(
    t: &mut Thread,
    owner: Handle,
    index: i32,
    field: bool,
    load: bool,
) -> Result<Handle> {
    let class = t.mirrored(owner);
    let pool = pool_of(&class);
    let MemberRef { class_index, name, descriptor, .. } = checked(t, pool, index, |index| {
        pool.member_ref(index).ok().filter(|it| (it.kind == MemberKind::Field) == field)
    })?;
    if !load && loaded(class, class_index).is_none() {
        return Ok(Handle::NULL);
    }
    let named = resolve::class(t, class, class_index)?;
    if field {
        resolve::lookup_field(t, None, named, name, descriptor).and_then(|it| field_object(t, it))
    } else {
        resolve::lookup_method(t, None, named, name, descriptor).and_then(|it| method_object(t, it))
    }
}

fn strings(t: &mut Thread, texts: &[&str]) -> Result<Handle> {
    let string = STRING.get(t)?;
    t.array_of_objects(string, texts, |t, text| t.new_string(text))
}

exports! {
    /// Makes a view of a class's pool. Arrays and primitives have none.
    fn JVM_GetClassConstantPool(t, mirror: Handle) -> Handle {
        if t.mirrored(mirror).file().is_none() {
            return Ok(Handle::NULL);
        }
        let view = VIEW_CLASS.initialized(t).and_then(|class| t.new_object(class))?;
        OWNER.set(t, view, mirror);
        Ok(view)
    }

    fn JVM_ConstantPoolGetSize(t, _view: Handle, owner: Handle) -> i32 {
        Ok(pool_of(&t.mirrored(owner)).len() as i32)
    }

    fn JVM_ConstantPoolGetTagAt(t, _view: Handle, owner: Handle, index: i32) -> u8 {
        let class = t.mirrored(owner);
        checked(t, pool_of(&class), index, |index| Some(pool_of(&class).tag(index).unwrap_or(0)))
    }

    fn JVM_ConstantPoolGetIntAt(t, _view: Handle, owner: Handle, index: i32) -> i32 {
        entry!(t, owner, index, Constant::Integer(value) => value)
    }

    fn JVM_ConstantPoolGetLongAt(t, _view: Handle, owner: Handle, index: i32) -> i64 {
        entry!(t, owner, index, Constant::Long(value) => value)
    }

    fn JVM_ConstantPoolGetFloatAt(t, _view: Handle, owner: Handle, index: i32) -> f32 {
        entry!(t, owner, index, Constant::Float(value) => value)
    }

    fn JVM_ConstantPoolGetDoubleAt(t, _view: Handle, owner: Handle, index: i32) -> f64 {
        entry!(t, owner, index, Constant::Double(value) => value)
    }

    fn JVM_ConstantPoolGetUTF8At(t, _view: Handle, owner: Handle, index: i32) -> Handle {
        let class = t.mirrored(owner);
        utf8(t, pool_of(&class), index).and_then(|text| t.new_string(text))
    }

    fn JVM_ConstantPoolGetStringAt(t, _view: Handle, owner: Handle, index: i32) -> Handle {
        entry!(t, owner, index, Constant::String(_) => ())?;
        Ok(resolve::constant(t, t.mirrored(owner), index as u16)?.get())
    }

    fn JVM_ConstantPoolGetClassAt(t, _view: Handle, owner: Handle, index: i32) -> Handle {
        entry!(t, owner, index, Constant::Class(_) => ())?;
        resolve::class(t, t.mirrored(owner), index as u16).and_then(|class| t.mirror(class))
    }

    fn JVM_ConstantPoolGetClassAtIfLoaded(t, _view: Handle, owner: Handle, index: i32) -> Handle {
        entry!(t, owner, index, Constant::Class(_) => ())?;
        loaded(t.mirrored(owner), index as u16).map_or(Ok(Handle::NULL), |class| t.mirror(class))
    }

    fn JVM_ConstantPoolGetFieldAt(t, _view: Handle, owner: Handle, index: i32) -> Handle {
        member_object(t, owner, index, true, true)
    }

    fn JVM_ConstantPoolGetFieldAtIfLoaded(t, _view: Handle, owner: Handle, index: i32) -> Handle {
        member_object(t, owner, index, true, false)
    }

    fn JVM_ConstantPoolGetMethodAt(t, _view: Handle, owner: Handle, index: i32) -> Handle {
        member_object(t, owner, index, false, true)
    }

    fn JVM_ConstantPoolGetMethodAtIfLoaded(t, _view: Handle, owner: Handle, index: i32) -> Handle {
        member_object(t, owner, index, false, false)
    }

    fn JVM_ConstantPoolGetMemberRefInfoAt(t, _view: Handle, owner: Handle, index: i32) -> Handle {
        let class = t.mirrored(owner);
        member(t, &class, index).and_then(|it| strings(t, &[it.class, it.name, it.descriptor]))
    }

    fn JVM_ConstantPoolGetClassRefIndexAt(t, _view: Handle, owner: Handle, index: i32) -> i32 {
        entry!(t, owner, index, Constant::Member { class, .. } => class.into())
    }

    fn JVM_ConstantPoolGetNameAndTypeRefIndexAt(
        t, _view: Handle, owner: Handle, index: i32,
    ) -> i32 {
        entry!(t, owner, index, Constant::Member { name_and_type, .. }
            | Constant::InvokeDynamic { name_and_type, .. } => name_and_type.into())
    }

    fn JVM_ConstantPoolGetNameAndTypeRefInfoAt(
        t, _view: Handle, owner: Handle, index: i32,
    ) -> Handle {
        let class = t.mirrored(owner);
        let pool = pool_of(&class);
        let (name, descriptor) = checked(t, pool, index, |index| pool.name_and_type(index).ok())?;
        strings(t, &[name, descriptor])
    }
}
