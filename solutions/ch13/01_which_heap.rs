//! Solution: which of several settings the VM obeys.

/// The size, such as `64m`, that the heap's limit ends up with, if anything sets it.
pub fn max_heap<'a>(environment: &[(&str, &'a str)], command: &'a str) -> Option<&'a str> {
    // SOLUTION
    let variable = |name| {
        let found = environment.iter().find(|it| it.0 == name);
        found.map_or("", |it| it.1).split_whitespace()
    };
    let mut options = Vec::from_iter(variable("JAVA_TOOL_OPTIONS"));
    let mut words = variable("JDK_JAVA_OPTIONS").chain(command.split_whitespace());
    while let Some(option) = words.next().filter(|word| word.starts_with('-')) {
        if matches!(option, "-cp" | "--add-opens") {
            words.next();
        }
        options.push(option);
    }
    options.extend(variable("_JAVA_OPTIONS"));
    let size = |it: &'a str| it.strip_prefix("-Xmx").or(it.strip_prefix("-XX:MaxHeapSize="));
    options.into_iter().rev().find_map(size)
    // STARTER
    // todo!("read `{command}`, given {environment:?}")
    // END
}

#[path = "../../exercises/ch13/tests/01_which_heap.rs"]
mod tests;
