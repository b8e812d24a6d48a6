//! Deriving a starter from the marked-up solution, so that the two cannot drift apart.

use crate::{Exercise, File};

/// The marked part of a file that a line is in, with the number of its stage.
#[derive(Clone, Copy)]
enum Part {
    Solution(usize),
    Starter(usize),
}

/// An exercise's Rust file with the header and the path to the tests that the reader's copy has.
pub(crate) fn for_reader(exercise: &Exercise, file: &str, source: &str) -> Result<String, String> {
    let link = format!("#[path = \"../../exercises/{}/tests/{file}\"]", exercise.chapter);
    if !source.contains(&link) {
        return Err(format!("it should end with `{link} mod tests;`"));
    }
    let source = source.replace(&link, &format!("#[path = \"tests/{file}\"]"));
    let comment = source.split_inclusive('\n').take_while(|line| line.starts_with("//!"));
    let (comment, code) = source.split_at(comment.map(str::len).sum());

    let Exercise { target, notes, .. } = exercise;
    let commented = |text: String| -> String {
        text.lines().map(|line| format!("//! {line}").trim_end().to_owned() + "\n").collect()
    };
    // A project's file outlives each task, so it keeps the comment that its author wrote.
    let about = match exercise.stage {
        Some(_) => comment.to_owned(),
        None => commented(format!(
            "# {} ({}, about {} minutes)\n\n{}",
            notes.title, notes.kind, notes.minutes, notes.task
        )),
    };
    let page = exercise.project_page().unwrap_or(notes.page.clone());
    let pointers = commented(format!(
        "\n- Read:  book/src/{page}\n- Tests: tests/{file}\n- Run:   cargo learn {target}\n\
         - Stuck: cargo learn hint {target}"
    ));
    Ok(format!("{about}{pointers}\n{}", code.trim_start()))
}

/// A file before and after one stage. An ordinary exercise has only stage 1.
pub(crate) fn split(name: &str, source: &str, stage: usize) -> Result<File, String> {
    let after = |stages| solved(source, stages).map_err(|problem| format!("in {name}, {problem}"));
    Ok(File {
        name: name.into(),
        shipped: after(0)?,
        starter: after(stage - 1)?,
        solution: after(stage)?,
    })
}

/// The text with its first `stages` stages solved, going by `// SOLUTION`, `// STARTER` and `// END`.
fn solved(source: &str, stages: usize) -> Result<String, String> {
    let (mut text, mut open) = (String::new(), Vec::new());
    for line in source.split_inclusive('\n') {
        let is_shown = open.iter().all(|part| match *part {
            Part::Solution(stage) => stage <= stages,
            Part::Starter(stage) => stage > stages,
        });
        let code = line.trim();
        let kept = match (open.last_mut(), code, stage_opened_by(code)) {
            (None | Some(Part::Solution(_)), _, Some(stage)) => {
                open.push(Part::Solution(stage));
                continue;
            }
            (None, "// STARTER", _) => {
                open.push(Part::Starter(1));
                continue;
            }
            (Some(part @ &mut Part::Solution(stage)), "// STARTER", _) => {
                *part = Part::Starter(stage);
                continue;
            }
            (Some(_), "// END", _) => {
                open.pop();
                continue;
            }
            (_, "// STARTER" | "// END", _) | (_, _, Some(_)) => {
                return Err(format!("a `{code}` is out of place"));
            }
            (None | Some(Part::Solution(_)), ..) => line.to_owned(),
            (_, "" | "//", _) => "\n".to_owned(),
            _ if code.starts_with("// ") => line.replacen("// ", "", 1),
            _ => return Err(format!("`{code}` should be commented out")),
        };
        if is_shown {
            text += &kept;
        }
    }
    if open.is_empty() { Ok(text) } else { Err("an `// END` is missing".to_owned()) }
}

fn stage_opened_by(line: &str) -> Option<usize> {
    match line.strip_prefix("// SOLUTION")?.trim() {
        "" => Some(1),
        number => number.parse().ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::{solved, split};

    #[test]
    fn each_half_keeps_its_own_lines() {
        let source =
            "a\n  // SOLUTION\n  b\n  // STARTER\n  // // why\n  //\n  //   c\n  // END\nd\n";
        let file = split("x.rs", source, 1).unwrap();
        assert_eq!(file.solution, "a\n  b\nd\n");
        assert_eq!(file.starter, "a\n  // why\n\n    c\nd\n");
    }

    #[test]
    fn a_later_stage_can_add_to_an_earlier_one() {
        let source = "// SOLUTION 1\na\n// SOLUTION 3\nc\n// STARTER\n// not yet\n// END\n\
            // STARTER\n// nothing\n// END\n// SOLUTION 2\nb\n// END\n";
        let texts = [0, 1, 2, 3].map(|stages| solved(source, stages).unwrap());
        assert_eq!(texts, ["nothing\n", "a\nnot yet\n", "a\nnot yet\nb\n", "a\nc\nb\n"]);
    }

    #[test]
    fn markers_must_pair_up() {
        for source in [
            "// SOLUTION\n",
            "// END\n",
            "// STARTER\nlive code\n// END\n",
            "// STARTER\n// SOLUTION 2\n// END\n// END\n",
        ] {
            assert!(split("x.rs", source, 1).is_err(), "{source}");
        }
    }
}
