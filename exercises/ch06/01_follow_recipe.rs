//! # Follow the recipe (warm-up, about 10 minutes)
//!
//! Do what `StringConcatFactory` does, the slow way. In a recipe, `\u{1}` stands for the next argument,
//! `\u{2}` for the next constant, and every other character for itself. Return `None` unless the recipe
//! uses up exactly the arguments and constants that it is given.
//!
//! - Read:  book/src/ch06/concat.md
//! - Tests: tests/01_follow_recipe.rs
//! - Run:   cargo learn follow_recipe
//! - Stuck: cargo learn hint follow_recipe

/// Builds the string that a recipe describes, unless it has too few or too many ingredients.
pub fn follow(recipe: &str, arguments: &[&str], constants: &[&str]) -> Option<String> {
    todo!("follow {recipe:?} with {arguments:?} and {constants:?}")
}

#[path = "tests/01_follow_recipe.rs"]
mod tests;
