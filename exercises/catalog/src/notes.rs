//! The Markdown file beside a solution: a title, a list of facts, and five sections.

use std::time::Duration;

const KINDS: [&str; 6] = ["warm-up", "build", "bug", "measure", "stretch", "lab"];

/// Everything about an exercise but its code. The longer texts are Markdown.
#[derive(Clone, Debug)]
pub struct Notes {
    /// Its title.
    pub title: String,
    /// What sort of exercise it is, such as `warm-up`.
    pub kind: String,
    /// How long it should take.
    pub minutes: u32,
    /// The page that teaches it, relative to `book/src`.
    pub page: String,
    /// A test that fails on the starter, and part of the message with which it does.
    pub fails: (String, String),
    /// How long one test may run on the reader's code.
    pub timeout: Duration,
    /// The goal and the contract.
    pub task: String,
    /// A question, the idea, and nearly the code.
    pub hints: [String; 3],
    /// Why the solution works, and the tempting wrong answer.
    pub explanation: String,
}

impl Notes {
    pub(crate) fn parse(text: &str) -> Result<Notes, String> {
        let head = text.split("\n## ").next().unwrap_or_default();
        let after = |start: &str| {
            (head.lines().find_map(|line| line.strip_prefix(start)).map(str::trim))
                .ok_or_else(|| format!("its notes have no line that starts `{start}`"))
        };
        let number = |text: &str| text.parse::<u32>().map_err(|_| format!("{text} is no number"));
        let section = |title: &str| {
            (text.split("\n## ").find_map(|part| part.strip_prefix(title)?.strip_prefix('\n')))
                .map(|body| body.trim().to_owned())
                .filter(|body| !body.is_empty())
                .ok_or_else(|| format!("its notes have no section `## {title}`"))
        };

        let kind = after("- kind:")?;
        if !KINDS.contains(&kind) {
            return Err(format!("its kind is {kind}, which is none of {KINDS:?}"));
        }
        let (test, message) =
            after("- fails:")?.split_once(": ").ok_or("write `- fails: TEST: MESSAGE`")?;
        Ok(Notes {
            title: after("# ")?.to_owned(),
            kind: kind.to_owned(),
            minutes: number(after("- minutes:")?)?,
            page: after("- page:")?.to_owned(),
            fails: (test.to_owned(), message.to_owned()),
            timeout: Duration::from_secs(number(after("- timeout:").unwrap_or("20"))?.into()),
            task: section("Task")?,
            hints: [section("Hint 1")?, section("Hint 2")?, section("Hint 3")?],
            explanation: section("Solution")?,
        })
    }
}
