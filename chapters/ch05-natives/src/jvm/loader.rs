//! Finding and defining classes for `Class.forName`, `ClassLoader` and `Lookup`.

use std::ffi::c_char;
use std::slice;

use ch03_runtime::class::{Definition, Hidden};
use ch03_runtime::prelude::*;
use ch04_interpreter::access;
use rustc_hash::FxHashSet;

use super::security::check_package_access;
use crate::jni::c_text;

static STRING: KnownClass = KnownClass::new("java/lang/String");

// The flags of `ClassLoader.defineClass0`.
const NESTMATE: i32 = 1;
const HIDDEN: i32 = 2;
const VM_ANNOTATIONS: i32 = 8;

/// The class file that C has copied out of a `byte[]` or a buffer.
///
/// # Safety
/// There must be `length` bytes at `first`, which last for `'a`.
unsafe fn class_file<'a>(first: *const u8, length: i32) -> &'a [u8] {
    // SAFETY: the caller's promise.
    if length > 0 { unsafe { slice::from_raw_parts(first, length as usize) } } else { &[] }
}

/// The classes that the bootstrap loader has read from a file.
fn boot_classes(t: &Thread) -> impl Iterator<Item = ClassRef> + use<> {
    t.vm.boot_loader.classes().into_iter().filter(|class| class.file().is_some())
}

exports! {
    /// `Class.getPrimitiveClass`.
    fn JVM_FindPrimitiveClass(t, name: *const c_char) -> Handle {
        // SAFETY: libjava passes a C string.
        let name = unsafe { c_text(name) }.unwrap_or_default();
        let mut types = BasicType::PRIMITIVES.into_iter().chain([BasicType::Void]);
        match types.find(|ty| ty.java_name() == name) {
            Some(ty) => t.mirror(t.vm.primitive(ty)),
            None => Err(t.throw(errors::CLASS_NOT_FOUND, name)),
        }
    }

    /// `Class.forName`.
    fn JVM_FindClassFromCaller(
        t, name: *const c_char, initialize: bool, loader: Handle, caller: Handle,
    ) -> Handle {
        // SAFETY: libjava passes a C string.
        let name = unsafe { c_text(name) }.unwrap_or_default();
        let found = t.find_class(t.loader_of(loader), &name)?;
        let class = found.ok_or_else(|| t.throw(errors::CLASS_NOT_FOUND, name))?;
        check_package_access(t, loader, class, caller)?;
        if initialize {
            t.initialize(class)?;
        }
        t.mirror(class)
    }

    /// `ClassLoader.findBootstrapClass`. Delegation asks for every class, so a miss is just null.
    fn JVM_FindClassFromBootLoader(t, name: *const c_char) -> Handle {
        // SAFETY: libjava passes a C string.
        let name = unsafe { c_text(name) }.unwrap_or_default();
        t.find_class(t.vm.boot_loader, &name)?.map_or(Ok(Handle::NULL), |class| t.mirror(class))
    }

    /// `ClassLoader.findLoadedClass`.
    fn JVM_FindLoadedClass(t, loader: Handle, name: Handle) -> Handle {
        let name = t.optional_text(name).unwrap_or_default().replace('.', "/");
        t.loader_of(loader).dictionary.get(&name).map_or(Ok(Handle::NULL), |class| t.mirror(class))
    }

    /// `ClassLoader.defineClass`.
    fn JVM_DefineClassWithSource(
        t, name: *const c_char, loader: Handle, bytes: *const u8, length: i32,
        protection_domain: Handle, source: *const c_char,
    ) -> Handle {
        // SAFETY: libjava passes C strings or null, and a buffer with its length.
        let (name, source, bytes) =
            unsafe { (c_text(name), c_text(source), class_file(bytes, length)) };
        let source = source.as_deref().unwrap_or("__JVM_DefineClass__");
        let definition = Definition::new(t.loader_of(loader), name.as_deref(), bytes, source);
        // Only `java.base` itself can pass a null loader.
        let trusted = loader.is_null();
        let class = t.define_class(Definition { protection_domain, trusted, ..definition })?;
        t.mirror(class)
    }

    /// `Lookup.defineClass` and `Lookup.defineHiddenClass`, which put a class beside `lookup`.
    fn JVM_LookupDefineClass(
        t, lookup: Handle, name: *const c_char, bytes: *const u8, length: i32,
        protection_domain: Handle, initialize: bool, flags: i32, class_data: Handle,
    ) -> Handle {
        let Some(lookup) = t.get(lookup).and_then(Ref::mirrored) else {
            return Err(t.throw(errors::ILLEGAL_ARGUMENT, "Lookup class is null"));
        };
        // SAFETY: libjava passes a C string or null, and a buffer with its length.
        let (name, bytes) = unsafe { (c_text(name), class_file(bytes, length)) };
        let nest_host = (flags & NESTMATE != 0).then(|| access::nest_host(t, lookup)).transpose()?;
        let source = nest_host.map_or("__JVM_LookupDefineClass__".into(), |host| host.to_string());
        let class = t.define_class(Definition {
            protection_domain,
            class_data,
            trusted: flags & VM_ANNOTATIONS != 0 && lookup.loader.is_privileged(t),
            hidden: (flags & HIDDEN != 0).then_some(Hidden { nest_host }),
            ..Definition::new(lookup.loader, name.as_deref(), bytes, &source)
        })?;
        if (nest_host.is_some() || !class.is_hidden) && !class.same_runtime_package(&lookup) {
            let message = "Lookup class and defined class are in different packages";
            return Err(t.throw(errors::ILLEGAL_ARGUMENT, message));
        }
        if initialize { t.initialize(class) } else { t.link(class) }?;
        t.mirror(class)
    }

    /// Where the bootstrap loader found a package, if it has loaded a class of it.
    fn JVM_GetSystemPackage(t, name: Handle) -> Handle {
        let name = t.optional_text(name).filter(|name| !name.is_empty());
        let class = boot_classes(t).find(|class| Some(class.package()) == name.as_deref());
        let location = class.and_then(|class| match &class.module.name {
            Some(module) => Some(format!("jrt:/{module}")),
            None => {
                let found = t.vm.options.boot_path.find_class(class.name()).ok()??;
                Some(found.source.to_string_lossy().into_owned())
            }
        });
        t.new_optional_string(location.as_deref())
    }

    /// The packages of which the bootstrap loader has loaded a class.
    fn JVM_GetSystemPackages(t) -> Handle {
        let names: FxHashSet<_> = boot_classes(t).map(|it| it.package().to_owned()).collect();
        let names: Vec<_> = names.iter().filter(|name| !name.is_empty()).collect();
        let string = STRING.get(t)?;
        t.array_of_objects(string, names, |t, name| t.new_string(name))
    }
}
