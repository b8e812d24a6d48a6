//! `Method.invoke` and `Constructor.newInstance`. The library has already checked access.
//!
//! No verifier has seen these calls, so everything that it would have proved of the receiver and
//! the arguments is checked here, on every call.

use ch03_runtime::prelude::*;

use super::members::parameter_types;
use super::{box_value, method_of, mismatch, unbox_as};

static WRAP: KnownMethod = KnownMethod::new(
    "java/lang/reflect/InvocationTargetException",
    "<init>",
    "(Ljava/lang/Throwable;)V",
);

// ANCHOR: invoke
/// Calls the method that a `Method` describes, with an `Object[]` or null, and boxes the result.
pub fn invoke(t: &mut Thread, object: Handle, receiver: Handle, boxed: Handle) -> Result<Handle> {
    let method = method_of(t, object);
    t.initialize(method.class)?;
    let mut arguments = Vec::new();
    if !method.is_static() {
        let receiver = t.non_null(receiver)?;
        if !t.is_instance(receiver, method.class) {
            let message = "object is not an instance of declaring class";
            return Err(t.throw(errors::ILLEGAL_ARGUMENT, message));
        }
        arguments.push(receiver.into());
    }
    unpack(t, object, boxed, &mut arguments)?;
    let result = t.invoke(method, &arguments).map_err(|_| wrap_pending(t))?;
    box_value(t, method.signature().return_basic_type(), result)
}
// ANCHOR_END: invoke

/// Makes an object with the constructor that a `Constructor` describes.
pub fn new_instance(t: &mut Thread, object: Handle, boxed: Handle) -> Result<Handle> {
    let constructor = method_of(t, object);
    t.initialize(constructor.class)?;
    if !constructor.class.is_instantiable() {
        return Err(t.throw(errors::INSTANTIATION_EXCEPTION, constructor.class));
    }
    let instance = t.new_object(constructor.class)?;
    let mut arguments = vec![instance.into()];
    unpack(t, object, boxed, &mut arguments)?;
    t.call(constructor, &arguments).map_err(|_| wrap_pending(t))?;
    Ok(instance)
}

/// Checks each argument against its parameter, and unboxes those that should be primitive.
fn unpack(t: &mut Thread, object: Handle, boxed: Handle, into: &mut Vec<Value>) -> Result<()> {
    let types = parameter_types(t, object);
    let given = boxed.non_null().map_or(Vec::new(), |array| t.objects(array));
    if given.len() != types.len() {
        return Err(t.throw(errors::ILLEGAL_ARGUMENT, "wrong number of arguments"));
    }
    for (argument, class) in given.into_iter().zip(types) {
        into.push(match class.basic_type() {
            BasicType::Reference if argument.is_null() || t.is_instance(argument, class) => {
                argument.into()
            }
            BasicType::Reference => return Err(mismatch(t)),
            primitive => unbox_as(t, argument, primitive)?,
        });
    }
    Ok(())
}

/// Wraps what the method threw, so that the caller can tell it from a failure to call it.
fn wrap_pending(t: &mut Thread) -> Thrown {
    let cause = t.catch();
    WRAP.call(t, args![cause]).map_or_else(|thrown| thrown, |it| t.throw_object(it.get()))
}
