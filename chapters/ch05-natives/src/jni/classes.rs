//! JNI's functions for classes: finding them, naming their members, and supplying their natives.

use std::ffi::c_char;
use std::ops::ControlFlow;

use ch02_classloader::dispatch::{find_field, find_interface_method, find_method};
use ch03_runtime::{Field, Method, prelude::*};

use super::arrays::buffer;
use super::invocation::{OK, status};
use super::{c_text, link};
use crate::reflect;

const LIBRARIES: &str = "jdk/internal/loader/NativeLibraries";
static LOADING_CLASS: KnownMethod = KnownMethod::new(LIBRARIES, "getFromClass", "");
static SYSTEM_LOADER: KnownMethod =
    KnownMethod::new("java/lang/ClassLoader", "getSystemClassLoader", "");

/// A C string, in modified UTF-8.
type Text = *const c_char;

/// C's `JNINativeMethod`.
#[repr(C)]
struct Registration {
    name: Text,
    descriptor: Text,
    function: *const (),
}

exports! {
    fn DefineClass(t, name: Text, loader: Handle, bytes: *const u8, length: i32) -> Handle {
        // SAFETY: by JNI's contract.
        let (name, bytes) = unsafe { (c_text(name), buffer(bytes, length)) };
        let source = "__JVM_DefineClass__";
        let class = reflect::define_class(t, loader, name.as_deref(), bytes, Handle::NULL, source)?;
        t.mirror(class)
    }

    fn FindClass(t, name: Text) -> Handle {
        // C code that goes to throw a second exception starts here. The first says more.
        t.check_pending()?;
        // SAFETY: by JNI's contract.
        let Some(name) = (unsafe { c_text(name) }) else {
            return Err(t.throw(errors::NO_CLASS_DEF_FOUND, "No class name given"));
        };
        let name = name.strip_prefix('L').and_then(|it| it.strip_suffix(';')).unwrap_or(&name);
        let loader = context_loader(t)?;
        let class = t.load_class(loader, name)?;
        t.initialize(class)?;
        t.mirror(class)
    }

    fn GetSuperclass(t, class: Handle) -> Handle {
        let class = class_in(t, class)?;
        let parent = class.superclass.filter(|_| !class.is_interface());
        parent.map_or(Ok(Handle::NULL), |it| t.mirror(it))
    }

    fn IsAssignableFrom(t, from: Handle, to: Handle) -> bool {
        Ok(class_in(t, from)?.is_subtype_of(class_in(t, to)?))
    }

    fn GetModule(t, class: Handle) -> Handle {
        Ok(class_in(t, class)?.module.object(t))
    }

    fn GetMethodID(t, class: Handle, name: Text, descriptor: Text) -> *const Method {
        method_id(t, class, signature(name, descriptor), false)
    }

    fn GetStaticMethodID(t, class: Handle, name: Text, descriptor: Text) -> *const Method {
        method_id(t, class, signature(name, descriptor), true)
    }

    fn GetFieldID(t, class: Handle, name: Text, descriptor: Text) -> *const Field {
        field_id(t, class, signature(name, descriptor), false)
    }

    fn GetStaticFieldID(t, class: Handle, name: Text, descriptor: Text) -> *const Field {
        field_id(t, class, signature(name, descriptor), true)
    }

    fn FromReflectedMethod(t, object: Handle) -> *const Method {
        let object = t.non_null(object)?;
        let method = reflect::method_of(t, object);
        t.initialize(method.class).map(|()| method.as_ptr())
    }

    fn FromReflectedField(t, object: Handle) -> *const Field {
        let object = t.non_null(object)?;
        let field = reflect::field_of(t, object);
        t.initialize(field.class).map(|()| field.as_ptr())
    }

    fn ToReflectedMethod(t, _class: Handle, method: MethodRef, _is_static: bool) -> Handle {
        reflect::method_object(t, method)
    }

    fn ToReflectedField(t, _class: Handle, field: FieldRef, _is_static: bool) -> Handle {
        reflect::field_object(t, field)
    }

    fn RegisterNatives(t, class: Handle, rows: *const Registration, count: i32) -> i32 {
        // SAFETY: by JNI's contract.
        let rows = unsafe { buffer(rows, count) };
        let mut register_all = || {
            let class = class_in(t, class)?;
            rows.iter().try_for_each(|row| register(t, class, row))
        };
        Ok(status(register_all()))
    }

    fn UnregisterNatives(t, class: Handle) -> i32 {
        class_in(t, class)?.methods().filter(|method| method.is_native()).for_each(link::unbind);
        Ok(OK)
    }
}

/// The class behind a `jclass`.
pub(super) fn class_in(t: &mut Thread, mirror: Handle) -> Result<ClassRef> {
    let mirror = t.non_null(mirror)?;
    let class = t.object(mirror).mirrored();
    class.ok_or_else(|| t.throw(errors::ILLEGAL_ARGUMENT, "Invalid class"))
}

// ANCHOR: context_loader
/// The loader that `FindClass` asks. C code has no class, so it borrows its native method's.
fn context_loader(t: &mut Thread) -> Result<LoaderRef> {
    match t.walk(|frame| ControlFlow::Break(frame.method.class)) {
        // `JNI_OnLoad` runs under a native method of the JDK, for the class that asked.
        Some(class) if class.name() == LIBRARIES && class.loader.is_boot() => {
            let asker = LOADING_CLASS.call(t, &[])?.get();
            Ok(t.get(asker).and_then(Ref::mirrored).unwrap_or(class).loader)
        }
        Some(class) => Ok(class.loader),
        // A thread that C code started has no Java frames at all.
        None => SYSTEM_LOADER.call(t, &[]).map(|loader| t.loader_of(loader.get())),
    }
}
// ANCHOR_END: context_loader

/// A member's name and descriptor, as C code gave them.
fn signature(name: Text, descriptor: Text) -> [String; 2] {
    // SAFETY: by JNI's contract.
    [name, descriptor].map(|text| unsafe { c_text(text) }.unwrap_or_default().into_owned())
}

fn method_named(class: ClassRef, name: &str, descriptor: &str) -> Option<MethodRef> {
    match name {
        "<init>" | "<clinit>" => class.declared_method(name, descriptor),
        _ if class.is_interface() => find_interface_method(&class, name, descriptor),
        _ => find_method(&class, name, descriptor),
    }
}

fn method_id(
    t: &mut Thread,
    class: Handle,
    [name, descriptor]: [String; 2],
    is_static: bool,
) -> Result<*const Method> {
    let class = class_in(t, class)?;
    t.initialize(class)?;
    match method_named(class, &name, &descriptor) {
        Some(method) if method.is_static() == is_static => Ok(method.as_ptr()),
        Some(_) => {
            let wanted = if is_static { "static " } else { "" };
            let message = format!("{wanted}{}.{name}{descriptor}", class.descriptor());
            Err(t.throw(errors::NO_SUCH_METHOD, message))
        }
        None => Err(t.throw(errors::NO_SUCH_METHOD, name)),
    }
}

fn field_id(
    t: &mut Thread,
    class: Handle,
    [name, descriptor]: [String; 2],
    is_static: bool,
) -> Result<*const Field> {
    let class = class_in(t, class)?;
    t.initialize(class)?;
    // A field of the other kind hides nothing, so the search goes on in the superclass.
    let mut candidates = class.ancestry().filter_map(|it| find_field(&it, &name, &descriptor));
    match candidates.find(|field| field.is_static() == is_static) {
        Some(field) => Ok(field.as_ptr()),
        None if is_static => Err(t.throw(errors::NO_SUCH_FIELD, name)),
        None => Err(t.throw(errors::NO_SUCH_FIELD, format!("{class}.{name} {descriptor}"))),
    }
}

fn register(t: &mut Thread, class: ClassRef, row: &Registration) -> Result<()> {
    let [name, descriptor] = signature(row.name, row.descriptor);
    let fault = match method_named(class, &name, &descriptor) {
        Some(method) if method.is_native() => {
            link::bind(t, method, row.function, true);
            return Ok(());
        }
        Some(_) => "is not declared as native",
        None => "name or signature does not match",
    };
    let method = match ch01_classfile::MethodDescriptor::parse(&descriptor) {
        Some(parsed) => parsed.external(&format!("{class}.{name}")),
        None => format!("{class}.{name}{descriptor}"),
    };
    Err(t.throw(errors::NO_SUCH_METHOD, format!("Method '{method}' {fault}")))
}
