//! Turning frames into `StackTraceElement`s.
//!
//! An exception records only a method and a bytecode index for each frame. The names and line
//! numbers are looked up here, if and when somebody asks for them.

use ch03_runtime::Frame;
use ch03_runtime::prelude::*;

pub(super) const ELEMENT: &str = "java/lang/StackTraceElement";
static ELEMENT_CLASS: KnownClass = KnownClass::new(ELEMENT);
static CLASS_OBJECT: KnownField<Handle> = KnownField::new(ELEMENT, "declaringClassObject");
static LOADER_NAME: KnownField<Handle> = KnownField::new(ELEMENT, "classLoaderName");
static MODULE_NAME: KnownField<Handle> = KnownField::new(ELEMENT, "moduleName");
static MODULE_VERSION: KnownField<Handle> = KnownField::new(ELEMENT, "moduleVersion");
static CLASS_NAME: KnownField<Handle> = KnownField::new(ELEMENT, "declaringClass");
static METHOD_NAME: KnownField<Handle> = KnownField::new(ELEMENT, "methodName");
static FILE_NAME: KnownField<Handle> = KnownField::new(ELEMENT, "fileName");
static LINE_NUMBER: KnownField<i32> = KnownField::new(ELEMENT, "lineNumber");
static NAME_OF_LOADER: KnownField<Handle> = KnownField::new("java/lang/ClassLoader", "name");

const UNKNOWN_LINE: i32 = -1;
const NATIVE_LINE: i32 = -2;

/// `JVM_InitStackTraceElementArray` takes different arguments in different JDKs, and nothing tells
/// a C function which it has been given. A method's descriptor does, so these skip libjava.
pub(crate) fn install(vm: VmBuilder) -> VmBuilder {
    vm.native(
        ELEMENT,
        "initStackTraceElements([Ljava/lang/StackTraceElement;Ljava/lang/Throwable;)V",
        |t: &mut Thread, elements: Handle, exception: Handle| {
            describe_all(t, elements, t.stack_trace_of(exception))
        },
    )
    .native(
        ELEMENT,
        "initStackTraceElements([Ljava/lang/StackTraceElement;Ljava/lang/Object;I)V",
        |t: &mut Thread, elements: Handle, backtrace: Handle| {
            // SAFETY: the method is private, and its one caller passes a `Throwable`'s backtrace.
            describe_all(t, elements, unsafe { t.unpack_backtrace(backtrace) })
        },
    )
}

fn describe_all(t: &mut Thread, elements: Handle, frames: Vec<Frame>) -> Result<()> {
    let mut pairs = t.objects(elements).into_iter().zip(frames);
    pairs.try_for_each(|(element, frame)| t.scope(|t| describe(t, element, frame)))
}

/// Fills in a `StackTraceElement`.
pub(super) fn describe(t: &mut Thread, element: Handle, frame: Frame) -> Result<()> {
    let (method, class) = (frame.method, frame.method.class);
    let (name, version) = (class.to_string(), class.module.version.lock().clone());
    let texts = [
        (&CLASS_NAME, Some(name.as_str())),
        (&METHOD_NAME, Some(method.name())),
        (&FILE_NAME, class.source_file()),
        (&MODULE_NAME, class.module.name.as_deref()),
        (&MODULE_VERSION, version.as_deref()),
    ];
    for (field, text) in texts {
        let string = text.map_or(Ok(Handle::NULL), |text| t.literal(text))?;
        field.set(t, element, string);
    }
    let mirror = t.mirror(class)?;
    CLASS_OBJECT.set(t, element, mirror);
    if let Some(loader) = t.get(class.loader.object()) {
        LOADER_NAME.set(t, element, loader.get(&NAME_OF_LOADER));
    }
    let otherwise = if method.is_native() { NATIVE_LINE } else { UNKNOWN_LINE };
    LINE_NUMBER.set(t, element, frame.line().map_or(otherwise, i32::from));
    Ok(())
}

/// Makes a `StackTraceElement[]`.
pub fn new_elements(t: &mut Thread, frames: Vec<Frame>) -> Result<Handle> {
    let class = ELEMENT_CLASS.initialized(t)?;
    t.array_of_objects(class, frames, |t, frame| {
        let element = t.new_object(class)?;
        describe(t, element, frame).map(|()| element)
    })
}

exports! {
    /// `Throwable.fillInStackTrace`.
    fn JVM_FillInStackTrace(t, exception: Handle) {
        t.fill_in_stack_trace(exception)
    }
}
