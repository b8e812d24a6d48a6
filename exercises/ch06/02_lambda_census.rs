//! # A census of lambdas (measure, about 25 minutes)
//!
//! A lambda that captures nothing is allocated once, and any other is allocated each time. How common
//! is each sort? Find every lambda and method reference in a class file, with the name of its body and
//! the number of values that it captures. The last test prints the totals for `java.base`. Guess first.
//!
//! - Read:  book/src/ch06/lambdas.md
//! - Tests: tests/02_lambda_census.rs
//! - Run:   cargo learn lambda_census
//! - Stuck: cargo learn hint lambda_census

use ch01_classfile::{ClassFile, FormatError};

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
    todo!("find the lambdas of {}", class.name()?)
}

#[path = "tests/02_lambda_census.rs"]
mod tests;
