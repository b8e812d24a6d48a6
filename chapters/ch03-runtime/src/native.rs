//! Native methods that are written in Rust.
//!
//! Any function that takes the thread and then [`JavaType`]s can be one. An instance method's
//! first argument is its receiver; a static method has no extra argument.

use ch02_classloader::LoadedClass;
use rustc_hash::FxHashMap;

use crate::{JavaType, MethodRef, Result, Thread, Value};

/// The body of a native method. The local handles that it makes are released when it returns.
pub type NativeFn = &'static (dyn Fn(&mut Thread, MethodRef, &[Value]) -> Result<Value> + Sync);

/// A function that can be a native method. `Arguments` only tells the implementations apart.
pub trait IntoNative<Arguments> {
    /// Wraps the function in one that unpacks its arguments.
    fn into_native(self) -> NativeFn;
}

impl IntoNative<NativeFn> for NativeFn {
    fn into_native(self) -> NativeFn {
        self
    }
}

macro_rules! arities {
    ($(($($type:ident $index:tt),*))*) => {$(
        impl<Function, Output, $($type),*> IntoNative<(Output, $($type),*)> for Function
        where
            Function: Fn(&mut Thread, $($type),*) -> Result<Output> + Sync + 'static,
            Output: JavaType,
            $($type: JavaType,)*
        {
            fn into_native(self) -> NativeFn {
                Box::leak(Box::new(move |t: &mut Thread, _, _arguments: &[Value]| {
                    self(t, $(_arguments[$index].get()),*).map(Into::into)
                }))
            }
        }
    )*};
}

arities! {
    () (A 0) (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5) (A 0, B 1, C 2, D 3, E 4, F 5, G 6)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7)
}

/// Things that are attached to the library's methods by name.
pub struct MethodTable<T>(FxHashMap<&'static str, Vec<(&'static str, T)>>);

impl<T> MethodTable<T> {
    /// Adds an entry, which hides any earlier one. `signature` is a name and a descriptor, such
    /// as `hashCode()I`, or a name alone to match every descriptor.
    pub fn insert(&mut self, class: &'static str, signature: &'static str, entry: T) {
        self.0.entry(class).or_default().push((signature, entry));
    }

    /// The entry for a method. Only the bootstrap loader's classes have any.
    pub fn get(&self, method: MethodRef) -> Option<&T> {
        let entries = self.0.get(method.class.name()).filter(|_| method.class.loader.is_boot())?;
        let matches = |signature: &str| {
            let rest = signature.strip_prefix(method.name());
            rest.is_some_and(|rest| rest.is_empty() || rest == method.descriptor())
        };
        entries.iter().rev().find(|(signature, _)| matches(signature)).map(|(_, entry)| entry)
    }
}

impl<T> Default for MethodTable<T> {
    fn default() -> Self {
        MethodTable(FxHashMap::default())
    }
}

impl Thread {
    /// Finds the body of a native method: one written in Rust, or else one in a library.
    pub fn find_native(&mut self, method: MethodRef) -> Result<NativeFn> {
        match self.vm.natives.get(method) {
            Some(&native) => Ok(native),
            None => self.vm.libraries.find(self, method),
        }
    }
}
