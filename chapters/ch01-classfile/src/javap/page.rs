//! Lines of output: indentation, a margin for comments, and text made safe for a terminal.

use std::fmt::Write;

use crate::text;

/// How far a comment is from the indentation.
const MARGIN: usize = 40;

#[derive(Default)]
pub(super) struct Page {
    text: String,
    /// Steps of indentation, each two spaces wide.
    pub depth: usize,
    /// Whether an empty line is owed before the next.
    pub gap: bool,
}

impl Page {
    pub fn line(&mut self, line: impl AsRef<str>) {
        if std::mem::take(&mut self.gap) {
            self.text.push('\n');
        }
        let line = line.as_ref().trim_end_matches(' ');
        if !line.is_empty() {
            self.text.extend(std::iter::repeat_n("  ", self.depth));
            self.text += &printable(line);
        }
        self.text.push('\n');
    }

    /// A line with a comment in the margin.
    pub fn noted(&mut self, line: impl AsRef<str>, note: impl AsRef<str>) {
        self.line(format!("{:1$} // {2}", line.as_ref(), MARGIN - 1, note.as_ref()));
    }

    /// A place to which [`Page::rewind`] can go back.
    pub fn mark(&self) -> usize {
        self.text.len()
    }

    pub fn rewind(&mut self, mark: usize) {
        self.text.truncate(mark);
    }

    pub fn finish(self) -> String {
        self.text
    }
}

/// A class file's text with its control characters spelt out, and `?` for half a surrogate pair.
pub fn printable(raw: &str) -> String {
    let mut safe = String::with_capacity(raw.len());
    for decoded in char::decode_utf16(text::to_utf16(raw)) {
        match decoded.unwrap_or('?') {
            c if c.is_control() => _ = write!(safe, "\\u{:04x}", u32::from(c)),
            c => safe.push(c),
        }
    }
    safe
}
