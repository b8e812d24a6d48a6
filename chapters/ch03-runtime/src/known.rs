//! The classes, fields and methods of the library that the VM itself must know by name.
//!
//! Each is a static that does its lookup once. Looking things up by name, rather than by JDK
//! version, is what lets one VM boot several JDKs.

use std::marker::PhantomData;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::SeqCst;

use ch01_classfile::BasicType;
use ch02_classloader::LoadedClass;

use crate::{ClassRef, FieldRef, Handle, JavaType, Meta, MethodRef, Ref, Result, Thread, Value};

/// A class of the bootstrap loader.
pub struct KnownClass {
    name: &'static str,
    class: OnceLock<ClassRef>,
}

impl KnownClass {
    /// Names a class, in internal form.
    pub const fn new(name: &'static str) -> KnownClass {
        KnownClass { name, class: OnceLock::new() }
    }

    /// The class, loaded but perhaps not initialised.
    #[inline]
    pub fn get(&self, t: &mut Thread) -> Result<ClassRef> {
        if let Some(&class) = self.class.get() {
            return Ok(class);
        }
        t.boot_class(self.name).map(|class| *self.class.get_or_init(|| class))
    }

    /// The class, initialised.
    pub fn initialized(&self, t: &mut Thread) -> Result<ClassRef> {
        let class = self.get(t)?;
        t.initialize(class).map(|()| class)
    }
}

/// A method or constructor of a class of the bootstrap loader.
pub struct KnownMethod {
    class: KnownClass,
    name: &'static str,
    descriptor: &'static str,
    method: OnceLock<MethodRef>,
}

impl KnownMethod {
    /// Names a method. With an empty descriptor, it is the class's first method of that name.
    pub const fn new(class: &'static str, name: &'static str, descriptor: &'static str) -> Self {
        KnownMethod { class: KnownClass::new(class), name, descriptor, method: OnceLock::new() }
    }

    /// The method, if this JDK has it.
    pub fn find(&self, t: &mut Thread) -> Result<Option<MethodRef>> {
        if let Some(&method) = self.method.get() {
            return Ok(Some(method));
        }
        let found = self.class.get(t)?.methods().find(|method| {
            method.name() == self.name && ["", method.descriptor()].contains(&self.descriptor)
        });
        Ok(found.map(|method| *self.method.get_or_init(|| method)))
    }

    /// The method, or `NoSuchMethodError`.
    pub fn get(&self, t: &mut Thread) -> Result<MethodRef> {
        let name = || format!("{}.{}{}", self.class.name, self.name, self.descriptor);
        self.find(t)?.ok_or_else(|| t.throw(crate::errors::NO_SUCH_METHOD, name()))
    }

    /// Calls it as Java would. For a constructor, this allocates the object and returns it.
    pub fn call(&self, t: &mut Thread, arguments: &[Value]) -> Result<Value> {
        let method = self.get(t)?;
        if method.is_constructor() {
            return t.construct(method, arguments).map(Value::Object);
        }
        t.invoke(method, arguments)
    }
}

/// What a [`KnownField`] can hold: a [`JavaType`], or a pointer into Metaspace.
pub trait FieldValue: Copy + 'static {
    /// The type of the field in Java.
    const FIELD_TYPE: BasicType;
    /// Converts for storing.
    fn to_value(self) -> Value;
    /// Converts what was loaded.
    ///
    /// # Safety
    /// The field must hold zero, or what [`FieldValue::to_value`] gave.
    unsafe fn from_field(value: Value) -> Self;
}

impl<T: JavaType> FieldValue for T {
    const FIELD_TYPE: BasicType = T::TYPE;

    #[inline]
    fn to_value(self) -> Value {
        self.into()
    }

    #[inline]
    unsafe fn from_field(value: Value) -> T {
        value.get()
    }
}

impl<T: 'static> FieldValue for Option<Meta<T>> {
    const FIELD_TYPE: BasicType = BasicType::Int;

    #[inline]
    fn to_value(self) -> Value {
        Value::Int(self.map_or(0, Meta::bits) as i32)
    }

    #[inline]
    unsafe fn from_field(value: Value) -> Self {
        // SAFETY: the caller's promise.
        unsafe { Meta::from_bits(value.get::<i32>() as u32) }
    }
}

/// A field of a class of the bootstrap loader, or one that the VM
/// [injects](crate::VmBuilder::inject) there. A static field is read from the class's mirror.
pub struct KnownField<T> {
    pub(crate) class: &'static str,
    pub(crate) name: &'static str,
    field: OnceLock<Option<FieldRef>>,
    holds: PhantomData<fn() -> T>,
}

impl<T: FieldValue> KnownField<T> {
    /// Names a field. Declare each injected field once only, so that it has one type.
    pub const fn new(class: &'static str, name: &'static str) -> Self {
        KnownField { class, name, field: OnceLock::new(), holds: PhantomData }
    }

    /// The field, if its class has been loaded and has one of this name and type.
    #[inline]
    pub fn find(&self, t: &Thread) -> Option<FieldRef> {
        self.field.get().copied().unwrap_or_else(|| self.look_up(t))
    }

    #[cold]
    fn look_up(&self, t: &Thread) -> Option<FieldRef> {
        let class = t.vm.boot_loader.dictionary.get(self.class)?;
        let matches = |field: &FieldRef| field.name() == self.name && field.ty == T::FIELD_TYPE;
        *self.field.get_or_init(|| class.fields.pointers().find(matches))
    }

    /// The field, having checked that `object` holds it.
    #[inline(always)]
    #[track_caller]
    fn within(&self, object: Ref<'_>) -> FieldRef {
        let is_its_own = |it: &FieldRef| it.class == object.class() && !it.is_static();
        let known = self.field.get().copied().flatten().filter(is_its_own);
        match known {
            Some(field) => field,
            None => self.check(object),
        }
    }

    #[inline(never)]
    #[track_caller]
    fn check(&self, object: Ref<'_>) -> FieldRef {
        let Some(field) = self.find(object.thread()) else {
            panic!("this JDK has no field {}.{}", self.class, self.name)
        };
        object.check_holds(field);
        field
    }

    /// Reads the field of an object that is not null.
    #[inline]
    #[track_caller]
    pub fn get(&self, t: &Thread, object: Handle) -> T {
        t.object(object).get(self)
    }

    /// Writes the field of an object that is not null.
    #[inline]
    #[track_caller]
    pub fn set(&self, t: &Thread, object: Handle, value: T) {
        t.object(object).set(self, value);
    }

    /// Writes the field if this JDK has it, and says whether it does.
    pub fn set_if_present(&self, t: &Thread, object: Handle, value: T) -> bool {
        self.find(t).map(|_| self.set(t, object, value)).is_some()
    }
}

impl<'t> Ref<'t> {
    /// Reads a known field.
    #[inline(always)]
    #[track_caller]
    pub fn get<T: FieldValue>(self, known: &KnownField<T>) -> T {
        let offset = known.within(self).offset as usize;
        // SAFETY: `within` has checked the holder and the type, and only `set` stores pointers.
        unsafe { T::from_field(self.load(offset, T::FIELD_TYPE, SeqCst)) }
    }

    /// Reads a known field that holds an object, without making a handle.
    #[inline(always)]
    #[track_caller]
    pub fn follow(self, known: &KnownField<Handle>) -> Option<Ref<'t>> {
        // SAFETY: `within` checks the holder and the type.
        unsafe { self.load_reference(known.within(self).offset as usize, SeqCst) }
    }

    /// Writes a known field.
    #[inline]
    #[track_caller]
    pub fn set<T: FieldValue>(self, known: &KnownField<T>, value: T) {
        let field = known.within(self);
        let order = field.mode().store;
        // SAFETY: `within` has checked the holder and the type.
        unsafe { self.store(field.offset as usize, T::FIELD_TYPE, value.to_value(), order) }
    }
}
