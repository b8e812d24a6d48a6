//! Mirrors: the `java.lang.Class` objects by which Java sees classes.
//!
//! A mirror also holds its class's static fields, after its own. That puts them in the heap,
//! where the collector finds them as it finds any other field.

use std::sync::atomic::Ordering::{AcqRel, Acquire};

use ch01_classfile::{Access, BasicType};
use ch02_classloader::LoadedClass;

use super::{Shape, loader, module};
use crate::{ClassRef, Handle, KnownClass, KnownField, Ref, Result, Root, Thread, VmBuilder};

/// Where a mirror's static fields begin: past the last field of any JDK's `java.lang.Class`.
pub(super) const STATICS_OFFSET: u32 = 144;

pub(super) const JAVA_LANG_CLASS: &str = "java/lang/Class";
static CLASS: KnownClass = KnownClass::new(JAVA_LANG_CLASS);
pub(super) static MIRRORED: KnownField<Option<ClassRef>> =
    KnownField::new(JAVA_LANG_CLASS, "vmClass");
static LOADER: KnownField<Handle> = KnownField::new(JAVA_LANG_CLASS, "classLoader");
static MODULE: KnownField<Handle> = KnownField::new(JAVA_LANG_CLASS, "module");
static COMPONENT: KnownField<Handle> = KnownField::new(JAVA_LANG_CLASS, "componentType");
// Later JDKs keep these two in the mirror, where earlier ones ask the VM.
static MODIFIERS: KnownField<u16> = KnownField::new(JAVA_LANG_CLASS, "modifiers");
static PRIMITIVE: KnownField<bool> = KnownField::new(JAVA_LANG_CLASS, "primitive");
/// The `ProtectionDomain` with which a class was defined.
pub static PROTECTION_DOMAIN: KnownField<Handle> =
    KnownField::new(JAVA_LANG_CLASS, "protectionDomain");
/// The object that was handed over when a hidden class was defined.
pub static CLASS_DATA: KnownField<Handle> = KnownField::new(JAVA_LANG_CLASS, "classData");

/// Adds the fields by which the library's objects lead to the VM's structures.
pub(crate) fn inject_fields(vm: VmBuilder) -> VmBuilder {
    vm.inject(&MIRRORED).inject(&PROTECTION_DOMAIN).inject(&loader::LOADER).inject(&module::MODULE)
}

pub(super) fn set_module(t: &Thread, class: ClassRef, module: Handle) {
    class.existing_mirror().inspect(|&mirror| MODULE.set(t, mirror.into(), module));
}

impl ClassRef {
    /// Its mirror, if anybody has asked for it yet.
    #[inline]
    pub fn existing_mirror(self) -> Option<Root> {
        // SAFETY: only `make_mirror` writes this.
        unsafe { Root::from_bits(self.mirror.load(Acquire)) }
    }

    /// `Class.getModifiers`. A nested class's real flags are in its `InnerClasses` attribute.
    pub fn modifiers(self) -> u16 {
        if let Some(component) = self.component {
            let visibility = Access::PUBLIC | Access::PRIVATE | Access::PROTECTED;
            let always = Access::ABSTRACT | Access::FINAL;
            return component.modifiers() & visibility.bits() | always.bits();
        }
        let nested = self.file().and_then(|file| {
            let mut rows = file.attributes.inner_classes(&file.pool).ok()??.iter();
            rows.find(|row| file.pool.class_name(row.inner_class) == file.name())
        });
        (nested.map_or(self.access, |row| row.access) - Access::SUPER - Access::MODULE).bits()
    }
}

impl Ref<'_> {
    /// The class that this object mirrors, if it is a `java.lang.Class`.
    #[inline]
    pub fn mirrored(self) -> Option<ClassRef> {
        let Shape::Mirror(offset) = self.class().shape else { return None };
        // SAFETY: the shape says where the pointer is, and it is written before the mirror is seen.
        Some(unsafe { *self.oop().part(offset.into()) })
    }
}

impl Thread {
    /// The class behind a `java.lang.Class` that is not null.
    #[inline]
    #[track_caller]
    pub fn mirrored(&self, mirror: Handle) -> ClassRef {
        self.object(mirror).mirrored().expect("the object is a java.lang.Class")
    }

    /// A class's `java.lang.Class`.
    #[inline]
    pub fn mirror(&mut self, class: ClassRef) -> Result<Handle> {
        self.mirror_root(class).map(Handle::from)
    }

    /// The root that holds a class's mirror, which is made when it is first wanted.
    #[inline]
    pub fn mirror_root(&mut self, class: ClassRef) -> Result<Root> {
        match class.existing_mirror() {
            Some(root) => Ok(root),
            None => self.scope(|t| t.make_mirror(class)),
        }
    }

    fn make_mirror(&mut self, class: ClassRef) -> Result<Root> {
        let component = class.component.map_or(Ok(Handle::NULL), |it| self.mirror(it))?;
        // ANCHOR: mirror
        let (class_class, size) = (CLASS.get(self)?, class.statics.size() as usize);
        self.link(class_class)?;
        let mirror = self.allocate(size, |tlab| tlab.carve(class_class, size))?;
        // Until this is set, nobody can tell how large the object is. No safepoint comes between.
        MIRRORED.set(self, mirror, Some(class));
        LOADER.set(self, mirror, class.loader.object());
        // ANCHOR_END: mirror
        MODULE.set(self, mirror, class.module.object(self));
        COMPONENT.set(self, mirror, component);
        if PRIMITIVE.set_if_present(self, mirror, class.basic_type() != BasicType::Reference) {
            MODIFIERS.set(self, mirror, class.modifiers());
        }
        let root = class.loader().roots.add(self.get(mirror));
        if class.mirror.compare_exchange(0, root.bits(), AcqRel, Acquire).is_err() {
            class.loader.roots.remove(root);
        }
        self.mirror_root(class)
    }
}
