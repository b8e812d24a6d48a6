//! Solution: weighing the attributes that are only there for debugging.

use ch01_classfile::{ClassFile, FormatError};

/// The attributes that `javac -g:none` leaves out.
pub const DEBUG: [&str; 4] =
    ["SourceFile", "LineNumberTable", "LocalVariableTable", "LocalVariableTypeTable"];

/// How many bytes of the file those attributes take, not counting their constants.
pub fn debug_weight(class: &ClassFile) -> Result<usize, FormatError> {
    // SOLUTION
    let mut tables = vec![class.attributes];
    for method in &class.methods {
        tables.extend(method.code(&class.pool)?.map(|code| code.attributes));
    }
    let mut weight = 0;
    for attribute in tables.into_iter().flatten() {
        if DEBUG.contains(&class.pool.utf8(attribute.name_index)?) {
            weight += 6 + attribute.bytes().len();
        }
    }
    Ok(weight)
    // STARTER
    // todo!("weigh the debugging attributes of {}", class.name()?)
    // END
}

#[path = "../../exercises/ch01/tests/05_debug_weight.rs"]
mod tests;
