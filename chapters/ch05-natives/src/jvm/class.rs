//! What a `java.lang.Class` asks about its own class: its name, its supertypes and its flags.

use ch01_classfile::Attributes;
use ch03_runtime::class::PROTECTION_DOMAIN;
use ch03_runtime::prelude::*;

use crate::reflect::{annotation_bytes, class_of_mirror, generic_signature, is_record, mirrors};

static NAME: KnownField<Handle> = KnownField::new("java/lang/Class", "name");
static SIGNERS: KnownField<Handle> = KnownField::new("java/lang/Class", "signers");

/// Gives every mirror a place for its signers.
pub(crate) fn install(vm: VmBuilder) -> VmBuilder {
    vm.inject(&SIGNERS)
}

fn attributes(class: &ClassRef) -> Attributes<'_> {
    class.file().map(|file| file.attributes).unwrap_or_default()
}

/// One of a class's own attributes, as a `byte[]` or null.
fn attribute(t: &mut Thread, mirror: Handle, name: &str) -> Result<Handle> {
    let class = class_of_mirror(t, mirror)?;
    annotation_bytes(t, class, attributes(&class), name)
}

exports! {
    // ANCHOR: name
    /// `Class.getName`, which keeps the answer in a field.
    fn JVM_InitClassName(t, mirror: Handle) -> Handle {
        let name = t.literal(&t.mirrored(mirror).to_string())?;
        NAME.set(t, mirror, name);
        Ok(name)
    }
    // ANCHOR_END: name

    /// `Class.getInterfaces`.
    fn JVM_GetClassInterfaces(t, mirror: Handle) -> Handle {
        let interfaces: Vec<_> = t.mirrored(mirror).interfaces().collect();
        mirrors(t, &interfaces)
    }

    /// `Class.isInterface`.
    fn JVM_IsInterface(t, mirror: Handle) -> bool {
        Ok(t.mirrored(mirror).is_interface())
    }

    /// `Class.isArray`.
    fn JVM_IsArrayClass(t, mirror: Handle) -> bool {
        Ok(t.mirrored(mirror).is_array())
    }

    /// `Class.isPrimitive`.
    fn JVM_IsPrimitiveClass(t, mirror: Handle) -> bool {
        Ok(t.mirrored(mirror).is_primitive())
    }

    /// `Class.isHidden`.
    fn JVM_IsHiddenClass(t, mirror: Handle) -> bool {
        Ok(t.mirrored(mirror).is_hidden)
    }

    /// `Class.isRecord`.
    fn JVM_IsRecord(t, mirror: Handle) -> bool {
        Ok(is_record(t.mirrored(mirror)))
    }

    /// `Class.getModifiers`: the flags that the source gave the class.
    fn JVM_GetClassModifiers(t, mirror: Handle) -> i32 {
        Ok(t.mirrored(mirror).modifiers().into())
    }

    /// The flags of the class file, which are the ones that access checks go by.
    fn JVM_GetClassAccessFlags(t, mirror: Handle) -> i32 {
        Ok((class_of_mirror(t, mirror)?.access - Access::MODULE).bits().into())
    }

    /// The version of the class file, with the minor in the upper half.
    fn JVM_GetClassFileVersion(t, mirror: Handle) -> i32 {
        let version = t.mirrored(mirror).element().file().map(|file| file.version);
        let newest = t.vm.jdk.feature() as i32 + 44;
        Ok(version.map_or(newest, |it| i32::from(it.minor) << 16 | i32::from(it.major)))
    }

    /// `Class.getSigners`. The caller gets a copy, which it may scribble on.
    fn JVM_GetClassSigners(t, mirror: Handle) -> Handle {
        SIGNERS.get(t, mirror).non_null().map_or(Ok(Handle::NULL), |it| t.shallow_copy(it))
    }

    /// `ClassLoader.setSigners`. Arrays and primitives have none.
    fn JVM_SetClassSigners(t, mirror: Handle, signers: Handle) {
        if t.mirrored(mirror).file().is_some() {
            SIGNERS.set(t, mirror, signers);
        }
        Ok(())
    }

    /// The `ProtectionDomain` with which a class was defined, or null.
    fn JVM_GetProtectionDomain(t, mirror: Handle) -> Handle {
        t.non_null(mirror).map(|mirror| PROTECTION_DOMAIN.get(t, mirror))
    }

    /// The generic signature of a class, or null.
    fn JVM_GetClassSignature(t, mirror: Handle) -> Handle {
        let class = t.mirrored(mirror);
        generic_signature(t, class, attributes(&class))
    }

    /// The annotations on a class, unparsed.
    fn JVM_GetClassAnnotations(t, mirror: Handle) -> Handle {
        attribute(t, mirror, "RuntimeVisibleAnnotations")
    }

    /// The annotations on the types in a class's declaration, unparsed.
    fn JVM_GetClassTypeAnnotations(t, mirror: Handle) -> Handle {
        attribute(t, mirror, "RuntimeVisibleTypeAnnotations")
    }
}
