//! Solution: `Field.set`, with every check that the verifier would have made.

use ch03_runtime::prelude::*;
use ch05_natives::reflect;

/// Stores `value` in a field of `object`. Either handle may be null.
pub fn set(t: &mut Thread, field: FieldRef, object: Handle, value: Handle) -> Result<()> {
    // SOLUTION
    let holder = if field.is_static() {
        t.initialize(field.class)?;
        t.mirror(field.class)?
    } else {
        let object = t.non_null(object)?;
        if !t.is_instance(object, field.class) {
            return Err(reflect::mismatch(t));
        }
        object
    };
    if field.access.contains(Access::FINAL) {
        return Err(t.throw(errors::ILLEGAL_ACCESS_EXCEPTION, field));
    }
    let class = t.load_type(field.class.loader, field.descriptor())?;
    let value = match field.ty {
        BasicType::Reference if value.is_null() || t.is_instance(value, class) => value.into(),
        BasicType::Reference => return Err(reflect::mismatch(t)),
        primitive => reflect::unbox_as(t, value, primitive)?,
    };
    t.object(holder).set_field(field, value);
    Ok(())
    // STARTER
    // todo!("set {field}")
    // END
}

#[path = "../../exercises/ch05/tests/06_field_set.rs"]
mod tests;
