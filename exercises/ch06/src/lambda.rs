//! What a lambda's call site tells its bootstrap method, as plain text.

use ch01_classfile::Constant;
use ch03_runtime::prelude::*;

/// A call site that makes a lambda. The examples are for `text -> text.repeat(times)`, as a
/// `Function<String, String>`.
#[derive(Clone, Debug)]
pub struct Lambda {
    /// What is captured, and the interface: `(I)Ljava/util/function/Function;`.
    pub factory: String,
    /// The name of the interface's method: `apply`.
    pub name: String,
    /// Its descriptor: `(Ljava/lang/Object;)Ljava/lang/Object;`.
    pub descriptor: String,
    /// The static method that has the body: `Main/lambda$run$0`.
    pub body: String,
    /// Its descriptor, with the captured values first: `(ILjava/lang/String;)Ljava/lang/String;`.
    pub body_descriptor: String,
}

impl Lambda {
    /// The call site at `index`, if it is a lambda's.
    pub fn at(caller: ClassRef, index: u16) -> Option<Lambda> {
        let (file, pool) = caller.file().map(|file| (file, &file.pool))?;
        let Ok(Constant::InvokeDynamic { bootstrap, name_and_type }) = pool.get(index) else {
            return None;
        };
        let (name, factory) = pool.name_and_type(name_and_type).ok()?;
        let row = file.attributes.bootstrap_methods(pool).ok()??.get(bootstrap.into())?;
        let mut arguments = row.arguments.iter().flat_map(|it| pool.get(it));
        let (Constant::MethodType(descriptor), Constant::MethodHandle { member, .. }) =
            (arguments.next()?, arguments.next()?)
        else {
            return None;
        };
        let body = pool.member_ref(member).ok()?;
        Some(Lambda {
            factory: factory.into(),
            name: name.into(),
            descriptor: pool.utf8(descriptor).ok()?.into(),
            body: format!("{}/{}", body.class, body.name),
            body_descriptor: body.descriptor.into(),
        })
    }
}
