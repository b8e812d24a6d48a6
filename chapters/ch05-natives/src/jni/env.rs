//! The `JNIEnv`: a pointer to a table of functions, in the order that `jni.h` lists them.
//!
//! Most of the table is families, such as `GetIntField`, `GetLongField` and seven more. A field
//! knows its own type, and a [`Word`](super::abi::Word) can return any type, so one function
//! fills all the places of a family.

use std::cell::Cell;
use std::iter::repeat_n;
use std::ptr;
use std::sync::LazyLock;

use ch03_runtime::Vm;
use rustc_hash::FxHashMap;

use super::{arrays, calls, classes, exceptions, invocation, objects, strings};

/// The types for which a family may have members.
const TYPES: [&str; 10] =
    ["Object", "Boolean", "Byte", "Char", "Short", "Int", "Long", "Float", "Double", "Void"];
const RESULTS: &[&str] = &TYPES;
const VALUES: &[&str] = TYPES.split_at(9).0;
const PRIMITIVES: &[&str] = VALUES.split_at(1).1;
const ONCE: &[&str] = &[""];

/// The table's first places are reserved.
const RESERVED: usize = 4;

/// Each row is repeated for each of its types, which takes the place of the underscore.
const LAYOUT: &[(&[&str], &str)] = &[
    (ONCE, "GetVersion DefineClass FindClass FromReflectedMethod FromReflectedField"),
    (ONCE, "ToReflectedMethod GetSuperclass IsAssignableFrom ToReflectedField"),
    (ONCE, "Throw ThrowNew ExceptionOccurred ExceptionDescribe ExceptionClear FatalError"),
    (ONCE, "PushLocalFrame PopLocalFrame NewGlobalRef DeleteGlobalRef DeleteLocalRef"),
    // ANCHOR: layout
    (ONCE, "IsSameObject NewLocalRef EnsureLocalCapacity AllocObject"),
    (ONCE, "NewObject NewObjectV NewObjectA GetObjectClass IsInstanceOf GetMethodID"),
    (RESULTS, "Call_Method Call_MethodV Call_MethodA"),
    (RESULTS, "CallNonvirtual_Method CallNonvirtual_MethodV CallNonvirtual_MethodA"),
    (ONCE, "GetFieldID"),
    (VALUES, "Get_Field"),
    (VALUES, "Set_Field"),
    // ANCHOR_END: layout
    (ONCE, "GetStaticMethodID"),
    (RESULTS, "CallStatic_Method CallStatic_MethodV CallStatic_MethodA"),
    (ONCE, "GetStaticFieldID"),
    (VALUES, "GetStatic_Field"),
    (VALUES, "SetStatic_Field"),
    (ONCE, "NewString GetStringLength GetStringChars ReleaseStringChars"),
    (ONCE, "NewStringUTF GetStringUTFLength GetStringUTFChars ReleaseStringUTFChars"),
    (ONCE, "GetArrayLength NewObjectArray GetObjectArrayElement SetObjectArrayElement"),
    (ONCE, "NewBooleanArray NewByteArray NewCharArray NewShortArray"),
    (ONCE, "NewIntArray NewLongArray NewFloatArray NewDoubleArray"),
    (PRIMITIVES, "Get_ArrayElements"),
    (PRIMITIVES, "Release_ArrayElements"),
    (PRIMITIVES, "Get_ArrayRegion"),
    (PRIMITIVES, "Set_ArrayRegion"),
    (ONCE, "RegisterNatives UnregisterNatives MonitorEnter MonitorExit GetJavaVM"),
    (ONCE, "GetStringRegion GetStringUTFRegion"),
    (ONCE, "GetPrimitiveArrayCritical ReleasePrimitiveArrayCritical"),
    (ONCE, "GetStringCritical ReleaseStringCritical NewWeakGlobalRef DeleteWeakGlobalRef"),
    (ONCE, "ExceptionCheck NewDirectByteBuffer GetDirectBufferAddress GetDirectBufferCapacity"),
    (ONCE, "GetObjectRefType GetModule IsVirtualThread GetStringUTFLengthAsLong"),
];

/// For each place in the table, the function that fills it and the type that it is there for.
fn places() -> impl Iterator<Item = (&'static str, &'static str)> {
    LAYOUT.iter().flat_map(|&(types, names)| {
        types.iter().flat_map(move |&ty| names.split(' ').map(move |name| (name, ty)))
    })
}

/// The names in the table, in order, as `jni.h` spells them.
pub fn function_names() -> impl Iterator<Item = String> {
    places().map(|(name, ty)| name.replace('_', ty))
}

static TABLE: LazyLock<Vec<usize>> = LazyLock::new(|| {
    let lists = [
        arrays::EXPORTS,
        arrays::PLAIN_EXPORTS,
        calls::EXPORTS,
        classes::EXPORTS,
        exceptions::EXPORTS,
        invocation::EXPORTS,
        objects::EXPORTS,
        objects::PLAIN_EXPORTS,
        strings::EXPORTS,
    ];
    let functions: FxHashMap<_, _> =
        lists.into_iter().flatten().map(|it| (it.name, it.address as usize)).collect();
    repeat_n(0, RESERVED).chain(places().map(|(name, _)| functions[name])).collect()
});

// ANCHOR: env
/// What a `JNIEnv*` points at. C code sees only the first field.
#[repr(C)]
pub(super) struct Env {
    functions: *const usize,
    /// The number of arrays that C code is using in place.
    pub(super) critical: Cell<u32>,
}

thread_local! {
    pub(super) static ENV: Env = Env { functions: TABLE.as_ptr(), critical: Cell::new(0) };
}
// ANCHOR_END: env

/// This thread's `JNIEnv*`.
#[inline]
pub(super) fn current() -> *const Env {
    ENV.with(ptr::from_ref)
}

/// Every version of JNI. From JDK 9, each is named after the release that brought it.
const VERSIONS: [i32; 11] = [
    0x1_0001, 0x1_0002, 0x1_0004, 0x1_0006, 0x1_0008, 0x9_0000, 0xa_0000, 0x13_0000, 0x14_0000,
    0x15_0000, 0x18_0000,
];

/// The versions of JNI that this VM's JDK knows of, oldest first.
pub(super) fn versions(vm: &Vm) -> impl Iterator<Item = i32> {
    VERSIONS.into_iter().filter(|version| version >> 16 <= vm.jdk.feature() as i32)
}

/// Whether a library that needs this version of JNI can be loaded.
pub fn supports_version(version: i32) -> bool {
    invocation::VM.get().is_some_and(|vm| versions(vm).any(|known| known == version))
}
