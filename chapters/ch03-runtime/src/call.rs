//! Calling Java from Rust. The [`Engine`](crate::seam::Engine) does the work; this file picks
//! the method.

use ch01_classfile::Access;
use ch02_classloader::dispatch::find_method;

use crate::class::State;
use crate::{ClassRef, Handle, MethodRef, Result, Thread, Value, errors};

impl Thread {
    /// Runs exactly this method, whose class is already linked. The receiver, if there is one, is
    /// the first argument. As in JNI, the classes of the arguments are taken on trust.
    #[inline]
    pub fn call(&mut self, method: MethodRef, arguments: &[Value]) -> Result<Value> {
        self.vm.engine.call(self, method, arguments)
    }

    /// Calls a method as Java would: a static one after initialising its class, and any other
    /// by the class of its receiver.
    pub fn invoke(&mut self, method: MethodRef, arguments: &[Value]) -> Result<Value> {
        if method.access.contains(Access::STATIC) {
            self.initialize(method.class)?;
            return self.call(method, arguments);
        }
        let receiver = self.non_null(arguments[0].get())?;
        let selected = self.select(self.class_of(receiver), method)?;
        self.call(selected, arguments)
    }

    /// [Invokes](Thread::invoke) the method that `class` has or inherits under this name.
    pub fn invoke_named(
        &mut self,
        class: ClassRef,
        (name, descriptor): (&str, &str),
        arguments: &[Value],
    ) -> Result<Value> {
        match find_method(&class, name, descriptor) {
            Some(method) => self.invoke(method, arguments),
            None => Err(self.throw(errors::NO_SUCH_METHOD, format!("{class}.{name}{descriptor}"))),
        }
    }

    /// Java's `new`: initialises the class, allocates an object and runs a constructor on it.
    pub fn construct(&mut self, constructor: MethodRef, arguments: &[Value]) -> Result<Handle> {
        let class = constructor.class;
        if !class.is_instantiable() {
            return Err(self.throw(errors::INSTANTIATION_EXCEPTION, class));
        }
        self.initialize(class)?;
        let object = self.new_object(class)?;
        self.call(constructor, &[&[object.into()], arguments].concat())?;
        Ok(object)
    }

    /// Makes sure that a class's static initialiser has run, or is running in this thread.
    #[inline]
    pub fn initialize(&mut self, class: ClassRef) -> Result<()> {
        if class.state() == State::Initialized {
            return Ok(());
        }
        self.vm.engine.initialize(self, class)
    }
}
