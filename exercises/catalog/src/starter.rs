//! Deriving a starter from the marked-up solution, so that the two cannot drift apart.

use crate::{Exercise, File};

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Both,
    Solution,
    Starter,
}

/// Splits an exercise's Rust file, and gives both halves the task as their header.
pub(crate) fn rust(exercise: &Exercise, name: &str, source: &str) -> Result<File, String> {
    let link = format!("#[path = \"../../exercises/{}/tests/{name}\"]", exercise.chapter);
    if !source.contains(&link) {
        return Err(format!("it should end with `{link} mod tests;`"));
    }
    let source = source.replace(&link, &format!("#[path = \"tests/{name}\"]"));
    let code: String = source.split_inclusive('\n').skip_while(|l| l.starts_with("//!")).collect();
    split(name, &format!("{}\n{}", header(exercise, name), code.trim_start()))
}

fn header(Exercise { name, notes, .. }: &Exercise, file: &str) -> String {
    let text = format!(
        "# {} ({}, about {} minutes)\n\n{}\n\n\
         - Read:  book/src/{}\n- Tests: tests/{file}\n- Run:   cargo learn {name}\n\
         - Stuck: cargo learn hint {name}",
        notes.title, notes.kind, notes.minutes, notes.task, notes.page
    );
    text.lines().map(|line| format!("//! {line}").trim_end().to_owned() + "\n").collect()
}

/// Splits any file at its `// SOLUTION`, `// STARTER` and `// END` lines.
pub(crate) fn split(name: &str, source: &str) -> Result<File, String> {
    let mut file = File { name: name.into(), starter: String::new(), solution: String::new() };
    let mut part = Part::Both;
    for line in source.split_inclusive('\n') {
        match (part, line.trim()) {
            (Part::Both, "// SOLUTION") => part = Part::Solution,
            (Part::Both | Part::Solution, "// STARTER") => part = Part::Starter,
            (Part::Solution | Part::Starter, "// END") => part = Part::Both,
            (_, marker @ ("// SOLUTION" | "// STARTER" | "// END")) => {
                return Err(format!("a `{marker}` is out of place in {name}"));
            }
            (Part::Both, _) => {
                file.starter += line;
                file.solution += line;
            }
            (Part::Solution, _) => file.solution += line,
            (Part::Starter, "" | "//") => file.starter += "\n",
            (Part::Starter, code) if code.starts_with("// ") => {
                file.starter += &line.replacen("// ", "", 1);
            }
            (Part::Starter, code) => return Err(format!("`{code}` should be commented out")),
        }
    }
    if part == Part::Both { Ok(file) } else { Err(format!("{name} lacks an `// END`")) }
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn each_half_keeps_its_own_lines() {
        let source =
            "a\n  // SOLUTION\n  b\n  // STARTER\n  // // why\n  //\n  //   c\n  // END\nd\n";
        let file = split("x.rs", source).unwrap();
        assert_eq!(file.solution, "a\n  b\nd\n");
        assert_eq!(file.starter, "a\n  // why\n\n    c\nd\n");
    }

    #[test]
    fn markers_must_pair_up() {
        for source in ["// SOLUTION\n", "// END\n", "// STARTER\nlive code\n// END\n"] {
            assert!(split("x.rs", source).is_err(), "{source}");
        }
    }
}
