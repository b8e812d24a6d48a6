//! The few native methods without which no Java runs at all.
//!
//! Even throwing an exception runs library code, which wants to know about classes and stacks.
//! This is enough for that. Everything else waits for chapter 5, `System.out` included.

use ch03_runtime::heap::ARRAY_HEADER_SIZE;
use ch03_runtime::native::{IntoNative, NativeFn};
use ch03_runtime::prelude::*;
use ch03_runtime::seam::Libraries;

static CLASS_NAME: KnownField<Handle> = KnownField::new("java/lang/Class", "name");

/// Adds the natives that every later VM keeps.
pub(crate) fn install(vm: VmBuilder) -> VmBuilder {
    vm.native("java/lang/Object", "getClass", |t: &mut Thread, this| t.mirror(t.class_of(this)))
        .native("java/lang/Class", "getPrimitiveClass", primitive_class)
        .native("java/lang/System", "arraycopy", copy_array)
        .native("java/lang/Throwable", "fillInStackTrace(I)Ljava/lang/Throwable;", fill_in)
        .libraries(NoLibraries)
}

fn primitive_class(t: &mut Thread, name: Handle) -> Result<Handle> {
    let name = t.non_null(name).map(|name| t.text(name))?;
    let mut types = BasicType::PRIMITIVES.into_iter().chain([BasicType::Void]);
    match types.find(|ty| ty.java_name() == name) {
        Some(ty) => t.mirror(t.vm.primitive(ty)),
        None => Err(t.throw(errors::CLASS_NOT_FOUND, name)),
    }
}

fn copy_array(
    t: &mut Thread,
    source: Handle,
    from: i32,
    target: Handle,
    to: i32,
    count: i32,
) -> Result<()> {
    t.copy_array((source, from), (target, to), count)
}

fn fill_in(t: &mut Thread, this: Handle, _: i32) -> Result<Handle> {
    t.fill_in_stack_trace(this).map(|()| this)
}

/// Stands where chapter 5 will put the JDK's native libraries.
struct NoLibraries;

impl Libraries for NoLibraries {
    fn find(&self, t: &mut Thread, method: MethodRef) -> Result<NativeFn> {
        let is_library = method.class.is_trusted;
        Ok(match method.name() {
            // There is no C code to register, and this VM has no `-ea`.
            "registerNatives" if is_library => (|_: &mut Thread| Ok(())).into_native(),
            "desiredAssertionStatus0" if is_library => &|_, _, _| Ok(false.into()),
            "isBigEndian" if is_library => &|_, _, _| Ok(cfg!(target_endian = "big").into()),
            "initClassName" if is_library => class_name.into_native(),
            "getExtendedNPEMessage" if is_library => &|_, _, _| Ok(Handle::NULL.into()),
            // `StringBuilder` copies arrays, and asks `Unsafe` how they are laid out.
            "clone" if is_library => clone_array.into_native(),
            "arrayBaseOffset0" if is_library => &|_, _, _| Ok((ARRAY_HEADER_SIZE as i32).into()),
            "arrayIndexScale0" if is_library => element_size.into_native(),
            "print" if method.is_static() && method.descriptor().ends_with(")V") => &print,
            _ => {
                return Err(
                    t.throw(errors::UNSATISFIED_LINK, format!("'{}'", method.external_name()))
                );
            }
        })
    }
}

fn class_name(t: &mut Thread, mirror: Handle) -> Result<Handle> {
    let name = t.literal(&t.mirrored(mirror).to_string())?;
    CLASS_NAME.set(t, mirror, name);
    Ok(name)
}

fn clone_array(t: &mut Thread, this: Handle) -> Result<Handle> {
    match t.class_of(this).is_array() {
        true => t.shallow_copy(this),
        false => Err(t.throw(errors::UNSATISFIED_LINK, "only arrays clone until chapter 5")),
    }
}

fn element_size(t: &mut Thread, _unsafe: Handle, array: Handle) -> Result<i32> {
    Ok(t.mirrored(array).component.map_or(0, |it| it.basic_type().size() as i32))
}

/// Any class may declare `static native void print(...)`, to write its arguments on one line.
fn print(t: &mut Thread, _: MethodRef, arguments: &[Value]) -> Result<Value> {
    let spell = |value: &Value| match *value {
        Value::Int(value) => value.to_string(),
        Value::Long(value) => value.to_string(),
        Value::Float(value) => format!("{value:?}"),
        Value::Double(value) => format!("{value:?}"),
        Value::Object(object) => match t.get(object).map(Ref::class) {
            Some(class) if class.name() == "java/lang/String" => t.text(object),
            class => class.map_or("null".into(), |class| class.to_string()),
        },
        Value::Void => String::new(),
    };
    let line = arguments.iter().map(spell).collect::<Vec<_>>().join(" ");
    let written =
        t.blocking(|| std::io::Write::write_all(&mut std::io::stdout(), (line + "\n").as_bytes()));
    written.map(Value::from).map_err(|error| t.throw("java/io/IOException", error))
}
