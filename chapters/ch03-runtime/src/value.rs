//! A Java value in Rust's hands: an argument, a result or the contents of a field.

use ch01_classfile::{BasicType, Kind};

use crate::{Handle, Oop, Ref, Thread};

/// A value with its type. As on the operand stack, the small integers are all `Int`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "the names are Java's")]
pub enum Value {
    Void,
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    Object(Handle),
}

impl Value {
    /// Its kind, unless it is `Void`.
    #[inline]
    pub fn kind(self) -> Option<Kind> {
        match self {
            Value::Void => None,
            Value::Int(_) => Some(Kind::Int),
            Value::Long(_) => Some(Kind::Long),
            Value::Float(_) => Some(Kind::Float),
            Value::Double(_) => Some(Kind::Double),
            Value::Object(_) => Some(Kind::Reference),
        }
    }

    /// The value as a Rust type. It is a bug to ask for the wrong one.
    #[inline]
    #[track_caller]
    pub fn get<T: JavaType>(self) -> T {
        match T::from_value(self) {
            Some(value) => value,
            None => panic!("{self:?} is not of type {:?}", T::TYPE),
        }
    }

    /// The bits that a stack slot would hold. For an object, they last until the next safepoint.
    #[inline]
    pub fn to_bits(self, t: &Thread) -> u64 {
        match self {
            Value::Void => 0,
            Value::Int(value) => u64::from(value as u32),
            Value::Long(value) => value as u64,
            Value::Float(value) => value.to_bits().into(),
            Value::Double(value) => value.to_bits(),
            Value::Object(handle) => Oop::encode(t.get(handle).map(Ref::oop)).into(),
        }
    }

    /// Reads a value of type `ty` from the low bits of a word.
    ///
    /// # Safety
    /// If `ty` is `Reference`, the bits must be zero or the current place of an object.
    #[inline]
    pub unsafe fn from_bits(t: &Thread, ty: BasicType, bits: u64) -> Value {
        match ty {
            BasicType::Void => Value::Void,
            BasicType::Boolean => (bits as u8 != 0).into(),
            BasicType::Byte => (bits as i8).into(),
            BasicType::Char => (bits as u16).into(),
            BasicType::Short => (bits as i16).into(),
            BasicType::Int => (bits as i32).into(),
            BasicType::Long => (bits as i64).into(),
            BasicType::Float => f32::from_bits(bits as u32).into(),
            BasicType::Double => f64::from_bits(bits).into(),
            // SAFETY: the caller's promise.
            BasicType::Reference => unsafe { Ref::from_bits(t, bits as u32) }.into(),
        }
    }
}

/// A Rust type that stands for a Java one: `bool`, `i8`, `u16` (`char`), `i16`, `i32`, `i64`,
/// `f32`, `f64`, [`Handle`] and `()`.
pub trait JavaType: Copy + Into<Value> + 'static {
    /// The Java type.
    const TYPE: BasicType;
    /// The value, if it is of this type.
    fn from_value(value: Value) -> Option<Self>;
}

macro_rules! java_types {
    ($($type:ty: $basic:ident, $variant:ident, $narrow:expr;)*) => {$(
        impl JavaType for $type {
            const TYPE: BasicType = BasicType::$basic;

            #[inline]
            fn from_value(value: Value) -> Option<Self> {
                if let Value::$variant(inner) = value { Some($narrow(inner)) } else { None }
            }
        }

        impl From<$type> for Value {
            #[inline]
            fn from(value: $type) -> Value {
                Value::$variant(value.into())
            }
        }
    )*};
}

java_types! {
    bool: Boolean, Int, |int| int != 0;
    i8: Byte, Int, |int| int as i8;
    u16: Char, Int, |int| int as u16;
    i16: Short, Int, |int| int as i16;
    i32: Int, Int, |same| same;
    i64: Long, Long, |same| same;
    f32: Float, Float, |same| same;
    f64: Double, Double, |same| same;
    Handle: Reference, Object, |same| same;
}

impl JavaType for () {
    const TYPE: BasicType = BasicType::Void;

    fn from_value(value: Value) -> Option<()> {
        (value == Value::Void).then_some(())
    }
}

impl From<()> for Value {
    fn from((): ()) -> Value {
        Value::Void
    }
}

impl From<Option<Ref<'_>>> for Value {
    #[inline]
    fn from(object: Option<Ref<'_>>) -> Value {
        Value::Object(object.into())
    }
}

/// The arguments of a call to Java, from Rust values: `args![thread, 5, true]`.
#[macro_export]
macro_rules! args {
    ($($argument:expr),* $(,)?) => { &[$($crate::Value::from($argument)),*] };
}
