//! Reflection: the VM's own structures, seen from Java as objects.
//!
//! A `Method` object is only a description. What ties it to the method is two of its fields: the
//! declaring class, and a *slot*, which is the method's place in that class's table.

mod boxes;
mod caller;
mod invoke;
mod members;

pub use boxes::{box_value, mismatch, unbox, unbox_as, widen};
pub use caller::{caller_class, is_reflection_frame};
use ch03_runtime::class::Definition;
use ch03_runtime::prelude::*;
pub use invoke::{invoke, new_instance};
pub use members::{annotation_bytes, field_object, field_of, is_trusted_final};
pub use members::{generic_signature, is_record, method_object, method_of};

/// From JDK 18 the library builds reflection on method handles, unless this property is true.
pub const NATIVE_ONLY: &str = "jdk.reflect.useNativeAccessorOnly";

static CLASS: KnownClass = KnownClass::new("java/lang/Class");

/// `ClassLoader.defineClass`. A null loader is the bootstrap loader, and `name` is in internal
/// form.
pub fn define_class(
    t: &mut Thread,
    loader: Handle,
    name: Option<&str>,
    bytes: &[u8],
    protection_domain: Handle,
    source: &str,
) -> Result<ClassRef> {
    let definition = Definition::new(t.loader_of(loader), name, bytes, source);
    t.define_class(Definition { protection_domain, ..definition })
}

/// Makes a `Class[]`.
pub fn mirrors(t: &mut Thread, classes: &[ClassRef]) -> Result<Handle> {
    let class = CLASS.get(t)?;
    t.array_of_objects(class, classes, |t, &class| t.mirror(class))
}

/// The class behind a `java.lang.Class`, or `NullPointerException`.
pub fn class_of_mirror(t: &mut Thread, mirror: Handle) -> Result<ClassRef> {
    t.non_null(mirror).map(|mirror| t.mirrored(mirror))
}
