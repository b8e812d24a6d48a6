//! `java.lang.reflect.Array`: arrays whose type is not known until run time.

use ch03_runtime::prelude::*;

use crate::reflect::{box_value, class_of_mirror, unbox_as, widen};

/// The most dimensions that an array can have (JVMS 4.3.2).
const MAX_DIMENSIONS: usize = 255;

/// The type that the `newarray` instruction means by `code`.
fn primitive(code: u8) -> BasicType {
    BasicType::PRIMITIVES[usize::from(code) - 4]
}

/// The type of an array's elements and their number.
fn shape(t: &mut Thread, array: Handle) -> Result<(BasicType, usize)> {
    let array = t.non_null(array)?;
    let shape = t.object(array).as_array();
    shape.ok_or_else(|| t.throw(errors::ILLEGAL_ARGUMENT, "Argument is not an array"))
}

/// The type and the place of an element that exists.
fn locate(t: &mut Thread, array: Handle, index: i32) -> Result<(BasicType, usize)> {
    let (ty, length) = shape(t, array)?;
    let index = usize::try_from(index).ok().filter(|&index| index < length);
    Ok((ty, index.ok_or_else(|| t.throw_plain(errors::ARRAY_INDEX_OUT_OF_BOUNDS))?))
}

fn locate_primitive(t: &mut Thread, array: Handle, index: i32) -> Result<(BasicType, usize)> {
    if shape(t, array)?.0 == BasicType::Reference {
        let message = "Argument is not an array of primitive type";
        return Err(t.throw(errors::ILLEGAL_ARGUMENT, message));
    }
    locate(t, array, index)
}

exports! {
    /// `Array.getLength`.
    fn JVM_GetArrayLength(t, array: Handle) -> i32 {
        Ok(shape(t, array)?.1 as i32)
    }

    /// `Array.get`.
    fn JVM_GetArrayElement(t, array: Handle, index: i32) -> Handle {
        let (ty, index) = locate(t, array, index)?;
        box_value(t, ty, t.object(array).element(index))
    }

    /// `Array.getInt` and its like. The result is a `jvalue`, which C returns as it does a `u64`.
    fn JVM_GetPrimitiveArrayElement(t, array: Handle, index: i32, wanted: u8) -> u64 {
        let (ty, index) = locate_primitive(t, array, index)?;
        Ok(widen(t, t.object(array).element(index), ty, primitive(wanted))?.to_bits(t))
    }

    /// `Array.set`.
    fn JVM_SetArrayElement(t, array: Handle, index: i32, object: Handle) {
        if object.is_null() && shape(t, array)?.0 != BasicType::Reference {
            return Err(t.throw_plain(errors::ILLEGAL_ARGUMENT));
        }
        let (ty, index) = locate(t, array, index)?;
        let value = match ty {
            BasicType::Reference if t.object(array).admits(t.get(object)) => object.into(),
            BasicType::Reference => {
                return Err(t.throw(errors::ILLEGAL_ARGUMENT, "array element type mismatch"));
            }
            primitive => unbox_as(t, object, primitive)?,
        };
        t.object(array).set_element(index, value);
        Ok(())
    }

    /// `Array.setInt` and its like.
    fn JVM_SetPrimitiveArrayElement(t, array: Handle, index: i32, bits: u64, given: u8) {
        let ((ty, index), given) = (locate_primitive(t, array, index)?, primitive(given));
        // SAFETY: the type is primitive, so any bits will do.
        let value = widen(t, unsafe { Value::from_bits(t, given, bits) }, given, ty)?;
        t.object(array).set_element(index, value);
        Ok(())
    }

    /// `Array.newInstance`, with one length.
    fn JVM_NewArray(t, component: Handle, length: i32) -> Handle {
        class_of_mirror(t, component).and_then(|component| t.new_array(component, length))
    }

    /// `Array.newInstance`, with an `int[]` of lengths.
    fn JVM_NewMultiArray(t, element: Handle, lengths: Handle) -> Handle {
        let lengths = t.non_null(lengths).map(|array| t.to_vec::<i32>(array))?;
        let element = class_of_mirror(t, element)?;
        if !(1..=MAX_DIMENSIONS).contains(&lengths.len()) {
            return Err(t.throw_plain(errors::ILLEGAL_ARGUMENT));
        }
        if let Some(negative) = lengths.iter().find(|&&length| length < 0) {
            return Err(t.throw(errors::NEGATIVE_ARRAY_SIZE, negative));
        }
        let class = lengths.iter().try_fold(element, |class, _| t.array_class(class))?;
        t.new_nested_arrays(class, &lengths)
    }
}
