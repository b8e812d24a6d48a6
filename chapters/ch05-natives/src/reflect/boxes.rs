//! Reflection passes everything as an `Object`, so primitives travel in boxes such as `Integer`.

use ch03_runtime::prelude::*;

static BOXES: [(BasicType, KnownClass); 8] = [
    (BasicType::Int, KnownClass::new("java/lang/Integer")),
    (BasicType::Long, KnownClass::new("java/lang/Long")),
    (BasicType::Boolean, KnownClass::new("java/lang/Boolean")),
    (BasicType::Double, KnownClass::new("java/lang/Double")),
    (BasicType::Float, KnownClass::new("java/lang/Float")),
    (BasicType::Char, KnownClass::new("java/lang/Character")),
    (BasicType::Byte, KnownClass::new("java/lang/Byte")),
    (BasicType::Short, KnownClass::new("java/lang/Short")),
];

/// The one instance field of a box.
fn contents(class: ClassRef) -> FieldRef {
    class.fields.pointers().find(|field| !field.is_static()).expect("a box has a field")
}

/// Puts a value of type `ty` in a new box. An object stays as it is, and `void` becomes null.
pub fn box_value(t: &mut Thread, ty: BasicType, value: Value) -> Result<Handle> {
    let Some((_, class)) = BOXES.iter().find(|(boxed, _)| *boxed == ty) else {
        return Ok(if ty == BasicType::Void { Handle::NULL } else { value.get() });
    };
    let class = class.initialized(t)?;
    let object = t.new_object(class)?;
    t.object(object).set_field(contents(class), value);
    Ok(object)
}

/// What an object holds, if it is a box.
pub fn unbox(t: &Thread, object: Handle) -> Option<(BasicType, Value)> {
    let object = t.get(object)?;
    let class = object.class();
    let name = class.name().strip_prefix("java/lang/")?;
    let boxes = ["Integer", "Long", "Boolean", "Double", "Float", "Character", "Byte", "Short"];
    let field = boxes.contains(&name).then(|| contents(class))?;
    Some((field.ty, object.field(field)))
}

/// Takes a `wanted` from a box, or throws `IllegalArgumentException`.
pub fn unbox_as(t: &mut Thread, object: Handle, wanted: BasicType) -> Result<Value> {
    if object.is_null() {
        return Err(t.throw_plain(errors::ILLEGAL_ARGUMENT));
    }
    let (ty, value) = unbox(t, object).ok_or_else(|| mismatch(t))?;
    widen(t, value, ty, wanted)
}

/// Converts a primitive to a type that is at least as wide (JLS 5.1.2), or throws
/// `IllegalArgumentException`.
pub fn widen(t: &mut Thread, value: Value, from: BasicType, to: BasicType) -> Result<Value> {
    use BasicType::*;
    Ok(match (from, to, value) {
        _ if from == to => value,
        (Boolean, ..) => return Err(mismatch(t)),
        (Byte, Short, _) | (_, Int, Value::Int(_)) => value,
        (_, Long, Value::Int(int)) => Value::Long(int.into()),
        (_, Float, Value::Int(int)) => Value::Float(int as f32),
        (_, Float, Value::Long(long)) => Value::Float(long as f32),
        (_, Double, Value::Int(int)) => Value::Double(int.into()),
        (_, Double, Value::Long(long)) => Value::Double(long as f64),
        (_, Double, Value::Float(float)) => Value::Double(float.into()),
        _ => return Err(mismatch(t)),
    })
}

/// Throws the exception for an argument of the wrong type.
pub fn mismatch(t: &mut Thread) -> Thrown {
    t.throw(errors::ILLEGAL_ARGUMENT, "argument type mismatch")
}
