//! Solution: finding a class's lambdas without running it.

use ch01_classfile::{ClassFile, FormatError};
// SOLUTION
use ch01_classfile::{Constant, Instruction, MemberRef, MethodDescriptor};
// END

/// One lambda expression or method reference.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lambda {
    /// The name of the method that does the work, such as `lambda$main$0` or `length`.
    pub body: String,
    /// How many values it captures. With none, it is allocated only once.
    pub captures: usize,
}

/// One lambda for each `invokedynamic` that asks `LambdaMetafactory`, in the order of the file.
pub fn lambdas(class: &ClassFile) -> Result<Vec<Lambda>, FormatError> {
    // SOLUTION
    let mut found = Vec::new();
    for method in &class.methods {
        for decoded in method.code(&class.pool)?.iter().flat_map(|code| code.instructions()) {
            if let (_, Instruction::InvokeDynamic(index)) = decoded? {
                found.extend(lambda_at(class, index));
            }
        }
    }
    Ok(found)
    // STARTER
    // todo!("find the lambdas of {}", class.name()?)
    // END
}
// SOLUTION

fn lambda_at(class: &ClassFile, index: u16) -> Option<Lambda> {
    let pool = &class.pool;
    let Constant::InvokeDynamic { bootstrap, name_and_type } = pool.get(index).ok()? else {
        return None;
    };
    let member_of = |handle| -> Option<MemberRef> {
        let Constant::MethodHandle { member, .. } = pool.get(handle).ok()? else { return None };
        pool.member_ref(member).ok()
    };
    let row = class.attributes.bootstrap_methods(pool).ok()??.get(bootstrap.into())?;
    member_of(row.method).filter(|it| it.class == "java/lang/invoke/LambdaMetafactory")?;
    let descriptor = MethodDescriptor::parse(pool.name_and_type(name_and_type).ok()?.1)?;
    let body = member_of(row.arguments.get(1)?)?.name.into();
    Some(Lambda { body, captures: descriptor.parameters().count() })
}
// END

#[path = "../../exercises/ch06/tests/02_lambda_census.rs"]
mod tests;
