//! Solution: what a concatenation's recipe means.

/// Builds the string that a recipe describes, unless it has too few or too many ingredients.
pub fn follow(recipe: &str, arguments: &[&str], constants: &[&str]) -> Option<String> {
    // SOLUTION
    let (mut arguments, mut constants) = (arguments.iter(), constants.iter());
    let mut text = String::new();
    for character in recipe.chars() {
        match character {
            '\u{1}' => text.push_str(arguments.next()?),
            '\u{2}' => text.push_str(constants.next()?),
            plain => text.push(plain),
        }
    }
    (arguments.len() + constants.len() == 0).then_some(text)
    // STARTER
    // todo!("follow {recipe:?} with {arguments:?} and {constants:?}")
    // END
}

#[path = "../../exercises/ch06/tests/01_follow_recipe.rs"]
mod tests;
