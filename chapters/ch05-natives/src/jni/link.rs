//! Finding the C function behind a `native` method, and calling it.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicPtr};
use std::{fmt, ptr};

use ch03_runtime::event::Event;
use ch03_runtime::native::NativeFn;
use ch03_runtime::prelude::*;
use ch03_runtime::seam::Libraries;

use super::abi::Arguments;
use super::{env, invocation, mangle};
use crate::libjvm::{self, Library};

static FIND_NATIVE: KnownMethod = KnownMethod::new("java/lang/ClassLoader", "findNative", "");
static LIBJAVA: OnceLock<Library> = OnceLock::new();

// ANCHOR: load_runtime
/// Loads the C half of `java.base`. The library could not load it for itself, as
/// `System.loadLibrary` needs natives that are in there.
pub fn load_runtime(t: &mut Thread) -> Result<()> {
    invocation::VM.get_or_init(|| t.vm);
    let path = t.vm.jdk.home().join("lib/libjava.so");
    let shim = libjvm::install(t.vm).map_err(|error| format!("cannot make libjvm.so: {error}"));
    match shim.and_then(|_| libjvm::open(&path)) {
        Ok(libjava) => _ = LIBJAVA.set(libjava),
        Err(why) => {
            // It is too early for an exception's constructor to run.
            let class = t.boot_class(errors::UNSATISFIED_LINK)?;
            let error = t.new_bare_exception(class, Some(&why))?;
            return Err(t.throw_object(error));
        }
    }
    Ok(())
}
// ANCHOR_END: load_runtime

/// Has `libjava.so` decode text that is in the locale's encoding.
pub(crate) fn decode_by_locale(t: &mut Thread, text: &std::ffi::CStr) -> Result<Handle> {
    let found = LIBJAVA.get().and_then(|libjava| libjava.find("JNU_NewStringPlatform"));
    let function =
        found.ok_or_else(|| t.throw(errors::UNSATISFIED_LINK, "JNU_NewStringPlatform"))?;
    let mut arguments = Arguments::default();
    arguments.push(Value::Long(env::current() as i64));
    arguments.push(Value::Long(text.as_ptr() as i64));
    // SAFETY: the function takes a `JNIEnv*` and a C string, and returns a `jstring`.
    let result = t.blocking(|| unsafe { arguments.call(function) });
    t.check_pending()?;
    Ok(result.read(t, BasicType::Reference).get())
}

/// Fills the [`Libraries`] seam with functions that are written in C.
pub struct Jni;

impl Libraries for Jni {
    /// Every method gets the same body, which reads the method's [`Binding`] at each call. So
    /// `RegisterNatives` takes effect even on a method that has already run.
    fn find(&self, _: &mut Thread, _: MethodRef) -> Result<NativeFn> {
        Ok(&call_native)
    }
}

/// What one native method is bound to.
struct Binding {
    /// Null until it has been looked up or registered.
    function: AtomicPtr<()>,
    /// Whether the function is one of our own `JVM_*`, which `libjava.so` often registers as is.
    is_ours: AtomicBool,
    result: BasicType,
}

impl Binding {
    #[inline]
    fn of(method: &ch03_runtime::Method) -> &Binding {
        method.extensions.get_or_init(|| Binding {
            function: AtomicPtr::default(),
            is_ours: AtomicBool::new(false),
            result: method.signature().return_basic_type(),
        })
    }
}

// ANCHOR: call_native
fn call_native(t: &mut Thread, method: MethodRef, values: &[Value]) -> Result<Value> {
    t.check_native_stack()?;
    let binding = Binding::of(&method);
    let mut function = binding.function.load(Acquire).cast_const();
    if function.is_null() {
        function = link(t, method)?;
    }
    let mut arguments = Arguments::default();
    arguments.push(Value::Long(env::current() as i64));
    if method.is_static() {
        arguments.push(t.mirror(method.class)?.into());
    }
    values.iter().for_each(|&value| arguments.push(for_c(t, value)));

    // SAFETY: by JNI's contract, the function takes what the method's descriptor says.
    let call = || unsafe { arguments.call(function) };
    let result = if binding.is_ours.load(Relaxed) { call() } else { t.blocking(call) };
    t.check_pending()?;
    Ok(result.read(t, binding.result))
}
// ANCHOR_END: call_native

/// C code may delete the handles that it is given, so it gets ones of its own.
#[inline]
fn for_c(t: &Thread, value: Value) -> Value {
    if let Value::Object(handle) = value { t.get(handle).into() } else { value }
}

// ANCHOR: link
/// Looks a method up by name: in `libjava.so`, then in the libraries of its class's loader.
#[cold]
fn link(t: &mut Thread, method: MethodRef) -> Result<*const ()> {
    let symbols = mangle::symbols(method.class.name(), method.name(), method.descriptor());
    let libjava = LIBJAVA.get().filter(|_| method.class.loader.is_boot());
    let mut found = symbols.iter().flatten().find_map(|symbol| libjava?.find(symbol));
    for symbol in symbols.iter().flatten() {
        if found.is_none() {
            found = ask_loader(t, method, symbol)?;
        }
    }
    let Some(function) = found else {
        return Err(t.throw(errors::UNSATISFIED_LINK, format!("'{}'", method.external_name())));
    };
    bind(t, method, function, false);
    Ok(function)
}
// ANCHOR_END: link

/// It is the library, not the VM, that remembers what `System.loadLibrary` has loaded.
fn ask_loader(t: &mut Thread, method: MethodRef, symbol: &str) -> Result<Option<*const ()>> {
    let (find, class) = (FIND_NATIVE.get(t)?, method.class);
    let (loader, symbol) = (class.loader.object(), t.new_string(symbol)?);
    let address: i64 = if find.argument_types().count() == 2 {
        t.invoke(find, args![loader, symbol])?.get()
    } else {
        // Later JDKs want to know who is asking, so that they can warn of native access.
        let (mirror, name) = (t.mirror(class)?, t.new_string(method.name())?);
        t.invoke(find, args![loader, mirror, symbol, name])?.get()
    };
    Ok((address != 0).then_some(address as *const ()))
}

/// Makes a native method call this function from now on.
pub(super) fn bind(t: &Thread, method: MethodRef, function: *const (), registered: bool) {
    let binding = Binding::of(&method);
    binding.is_ours.store(registered && libjvm::is_exported(t.vm, function), Relaxed);
    binding.function.store(function.cast_mut(), Release);
    t.vm.emit(|| NativeLinked { method, registered });
}

/// Makes the next call look the method up afresh.
pub(super) fn unbind(method: MethodRef) {
    Binding::of(&method).function.store(ptr::null_mut(), Release);
}

/// A native method has been given its C function.
pub struct NativeLinked {
    /// The method.
    pub method: MethodRef,
    /// Whether C code called `RegisterNatives`. If not, the VM found the function by its name.
    pub registered: bool,
}

impl NativeLinked {
    /// Its tags.
    pub const TAGS: &'static str = "jni,resolve";
}

impl Event for NativeLinked {
    fn tags(&self) -> &'static str {
        Self::TAGS
    }
}

impl fmt::Display for NativeLinked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (class, name) = (self.method.class, self.method.name());
        match self.registered {
            true => write!(f, "[Registering JNI native method {class}.{name}]"),
            false => write!(f, "[Dynamic-linking native method {class}.{name} ... JNI]"),
        }
    }
}
