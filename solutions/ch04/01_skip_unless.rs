//! Solution: compiling a comparison that NaN must fail.

/// The two instructions that jump past the body of `if (a OPERATOR b)`, for `double`s that are on
/// the stack already. The operator is one of `<`, `<=`, `>`, `>=`, `==` and `!=`.
pub fn skip_unless(operator: &str) -> [&'static str; 2] {
    // SOLUTION
    match operator {
        "<" => ["dcmpg", "ifge"],
        "<=" => ["dcmpg", "ifgt"],
        ">" => ["dcmpl", "ifle"],
        ">=" => ["dcmpl", "iflt"],
        "==" => ["dcmpl", "ifne"],
        _ => ["dcmpl", "ifeq"],
    }
    // STARTER
    // todo!("pick a comparison and a branch for {operator}")
    // END
}

#[path = "../../exercises/ch04/tests/01_skip_unless.rs"]
mod tests;
