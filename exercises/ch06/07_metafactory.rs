//! # Be the metafactory (build, about 30 minutes)
//!
//! Write the class that `LambdaMetafactory` would have. The tests give it the name `Spun` and the site's
//! interface, define it as a hidden nestmate of the caller, and link the site to its static method `make`,
//! whose descriptor is `site.factory`. You supply `make`, the interface's method, and whatever else they need.
//!
//! `Lambda` is described in `exercises/ch06/src/lambda.rs`. The body is always static, and nothing needs
//! boxing. The directives `.field NAME TYPE`, `.constructor`, `.method FLAGS NAME(TYPES)TYPE` and
//! `.end method` are all that you need.
//!
//! - Read:  book/src/ch06/lambdas.md
//! - Tests: tests/07_metafactory.rs
//! - Run:   cargo learn metafactory
//! - Stuck: cargo learn hint metafactory

use ch01_classfile::{BasicType, FieldType, MethodDescriptor};
use exercises_ch06::Lambda;

/// The letter with which the loads and returns of a type begin.
fn letter(ty: FieldType<'_>) -> char {
    match ty.basic_type() {
        BasicType::Reference => 'a',
        BasicType::Long => 'l',
        BasicType::Float => 'f',
        BasicType::Double => 'd',
        _ => 'i',
    }
}

/// The fields and methods of a class called `Spun`, a line at a time, for chapter 1's assembler.
pub fn members(site: &Lambda) -> Vec<String> {
    let [factory, method, body] = [&site.factory, &site.descriptor, &site.body_descriptor]
        .map(|descriptor| MethodDescriptor::parse(descriptor).unwrap());
    todo!("write the class for {site:?}")
}

#[path = "tests/07_metafactory.rs"]
mod tests;
