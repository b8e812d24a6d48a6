//! Declaring the functions that C code may call.
//!
//! Each is written as ordinary VM code, which has a thread and returns a `Result`. A macro adds
//! the `extern "C"` door through which C reaches it. A panic cannot pass that door: Rust ends
//! the process rather than unwind through C's frames.

use ch03_runtime::{Handle, Meta, Thread};

// ANCHOR: export
/// A function that C code can find by name.
#[derive(Clone, Copy)]
pub struct Export {
    /// Its symbol.
    pub name: &'static str,
    /// Its entry point, which follows C's calling convention.
    pub address: *const (),
}
// ANCHOR_END: export

// SAFETY: the address is that of a function, which any thread may call.
unsafe impl Sync for Export {}

/// A type that an exported function can take.
pub trait FromC {
    /// What C really passes.
    type Raw;
    /// Converts it.
    fn from_c(raw: Self::Raw) -> Self;
}

/// A type that an exported function can return.
pub trait IntoC: Sized {
    /// What C gets if the function has thrown.
    const NOTHING: Self;

    /// Releases all local handles but the first `count`, and any that the result needs.
    #[inline]
    fn survive(self, t: &Thread, count: usize) -> Self {
        t.release_locals(count);
        self
    }
}

macro_rules! unconverted {
    ($($(<$pointee:ident>)? for $type:ty = $nothing:expr;)*) => {$(
        impl$(<$pointee>)? FromC for $type {
            type Raw = Self;

            #[inline]
            fn from_c(raw: Self) -> Self {
                raw
            }
        }

        impl$(<$pointee>)? IntoC for $type {
            const NOTHING: Self = $nothing;
        }
    )*};
}

unconverted! {
    for i8 = 0; for u8 = 0; for i16 = 0; for u16 = 0; for i32 = 0; for u32 = 0;
    for i64 = 0; for u64 = 0; for isize = 0; for usize = 0; for f32 = 0.0; for f64 = 0.0;
    <T> for *const T = std::ptr::null();
    <T> for *mut T = std::ptr::null_mut();
}

/// A `jboolean` can hold any byte, and Rust's `bool` cannot.
impl FromC for bool {
    type Raw = u8;

    #[inline]
    fn from_c(raw: u8) -> bool {
        raw != 0
    }
}

impl IntoC for bool {
    const NOTHING: bool = false;
}

impl IntoC for () {
    const NOTHING: () = ();
}

/// A `jmethodID` or a `jfieldID` is the address of the method or the field.
impl<T> FromC for Meta<T> {
    type Raw = usize;

    #[inline]
    fn from_c(raw: usize) -> Meta<T> {
        // SAFETY: JNI requires C code to pass an ID that we gave it.
        unsafe { Meta::from_bits(raw as u32) }.expect("C code passed a null method or field ID")
    }
}

impl FromC for Handle {
    type Raw = Handle;

    #[inline]
    fn from_c(raw: Handle) -> Handle {
        raw
    }
}

/// Whatever kind of handle the function had, C gets a new local one, which it may delete.
impl IntoC for Handle {
    const NOTHING: Handle = Handle::NULL;

    #[inline]
    fn survive(self, t: &Thread, count: usize) -> Handle {
        let object = t.get(self);
        t.release_locals(count);
        object.into()
    }
}

/// Declares functions to which C passes a `JNIEnv*` first, and lists them in `EXPORTS`.
///
/// The first parameter names the `&mut Thread`. A function that says `-> T` has a body that gives
/// a `Result<T>`. If that is an `Err`, C gets zero and the exception stays pending.
#[macro_export]
macro_rules! exports {
    ($(
        $(#[$attribute:meta])*
        $visibility:vis fn $name:ident($t:pat_param $(, $argument:ident: $type:ty)* $(,)?)
            $(-> $output:ty)? $body:block
    )*) => {
        $(
            $(#[$attribute])*
            #[allow(non_snake_case, unused_parens, clippy::too_many_arguments)]
            $visibility fn $name($t: &mut ::ch03_runtime::Thread $(, $argument: $type)*)
                -> ::ch03_runtime::Result<($($output)?)> $body
        )*
        pub(crate) static EXPORTS: &[$crate::libjvm::Export] = &[$({
            // ANCHOR: door
            extern "C" fn door(
                _env: *const () $(, $argument: <$type as $crate::libjvm::FromC>::Raw)*
            ) $(-> $output)? {
                $crate::jni::serve(|t| $name(t $(, $crate::libjvm::FromC::from_c($argument))*))
            }
            $crate::libjvm::Export { name: stringify!($name), address: door as *const () }
            // ANCHOR_END: door
        }),*];
    };
}

/// Declares functions that take no `JNIEnv*`, and lists them in `PLAIN_EXPORTS`.
///
/// They run as C code does, outside the VM. [`with_current`](crate::jni::with_current) enters it.
#[macro_export]
macro_rules! plain_exports {
    ($(
        $(#[$attribute:meta])*
        $visibility:vis fn $name:ident($($argument:ident: $type:ty),* $(,)?)
            $(-> $output:ty)? $body:block
    )*) => {
        $(
            $(#[$attribute])*
            #[allow(non_snake_case, clippy::too_many_arguments)]
            $visibility fn $name($($argument: $type),*) $(-> $output)? $body
        )*
        pub(crate) static PLAIN_EXPORTS: &[$crate::libjvm::Export] = &[$({
            extern "C" fn door(
                $($argument: <$type as $crate::libjvm::FromC>::Raw),*
            ) $(-> $output)? {
                $name($($crate::libjvm::FromC::from_c($argument)),*)
            }
            $crate::libjvm::Export { name: stringify!($name), address: door as *const () }
        }),*];
    };
}
