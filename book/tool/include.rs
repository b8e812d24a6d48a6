//! What an include stands for. The syntax is mdBook's, but anything doubtful is an error.

use std::ops::RangeInclusive;
use std::path::Path;

use crate::markup;
use crate::tree::resolve;

/// An anchor's name, and its lines.
pub type Part = (String, RangeInclusive<usize>);

pub struct Include<'a> {
    /// The file, relative to the top of the repository.
    pub path: String,
    /// What follows the first colon: an anchor, or a range of lines.
    part: Option<&'a str>,
}

impl<'a> Include<'a> {
    pub fn parse(page: &Path, argument: &'a str) -> Include<'a> {
        let (file, part) = argument.split_once(':').map_or((argument, None), |(f, p)| (f, Some(p)));
        Include { path: resolve(&page.to_string_lossy(), file), part }
    }

    /// Whether this is a listing, which gets a caption, and not an output or a figure.
    pub fn is_source(&self) -> bool {
        [".rs", ".java", ".c", ".toml"].iter().any(|end| self.path.ends_with(end))
    }

    /// The text to show, and if an anchor picks it, that anchor and its lines, counted from 1.
    pub fn read(&self, root: &Path) -> Result<(String, Option<Part>), String> {
        let path = &self.path;
        if regex!(r"^exercises/ch\d+/\d").is_match(path) {
            return Err(format!("{path} is the reader's to edit, so the book cannot show it"));
        }
        let text = exercise_catalog::read(&root.join(path))?;
        let lines: Vec<&str> = text.lines().collect();
        let mut part = None;
        let shown = match self.part {
            _ if path.ends_with(".snap") => snapshot(&lines, self.part),
            None if path.ends_with(".svg") => markup::check_svg(&text).map(|()| lines.join("\n")),
            None => Ok(without_anchors(&lines).join("\n")),
            Some(part) if regex!(r"^[\d:]*$").is_match(part) => {
                Err("use an anchor, since line numbers go stale".to_owned())
            }
            Some(anchor) => anchored(&lines, anchor).map(|(text, lines)| {
                part = Some((anchor.to_owned(), lines));
                text
            }),
        };
        shown.map(|text| (text, part)).map_err(|problem| format!("{path}: {problem}"))
    }
}

/// A snapshot without its header. The page must give the right line, for plain mdBook's sake.
fn snapshot(lines: &[&str], part: Option<&str>) -> Result<String, String> {
    let header =
        lines.iter().skip(1).position(|line| *line == "---").ok_or("it has no header")? + 2;
    if part != Some(&format!("{}:", header + 1)) {
        return Err(format!("end the include with `:{}:`, to skip the header", header + 1));
    }
    Ok(lines[header..].join("\n"))
}

fn anchored(lines: &[&str], anchor: &str) -> Result<(String, RangeInclusive<usize>), String> {
    let places = |kind: &str| -> Vec<usize> {
        (0..lines.len()).filter(|&at| marker(lines[at]) == Some((kind, anchor))).collect()
    };
    let (start, end) = match (&places("ANCHOR")[..], &places("ANCHOR_END")[..]) {
        ([], _) => return Err(format!("there is no anchor `{anchor}`")),
        (&[start], &[end]) if start < end => (start, end),
        ([_], [] | [_]) => return Err(format!("the anchor `{anchor}` is never closed")),
        _ => return Err(format!("the anchor `{anchor}` is there twice")),
    };
    let shown = without_anchors(&lines[start..end]);
    let indent = (shown.iter().filter(|line| !line.trim().is_empty()))
        .map(|line| line.len() - line.trim_start_matches(' ').len())
        .min()
        .ok_or_else(|| format!("the anchor `{anchor}` is empty"))?;
    let shown: Vec<_> = shown.iter().map(|line| line.get(indent..).unwrap_or("")).collect();
    Ok((shown.join("\n").trim_matches('\n').to_owned(), start + 2..=end))
}

fn without_anchors<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    lines.iter().copied().filter(|line| marker(line).is_none()).collect()
}

/// The kind and name of the anchor comment on this line.
fn marker(line: &str) -> Option<(&str, &str)> {
    let from = line.find("ANCHOR")?;
    let (_, [kind, name]) =
        regex!(r"(ANCHOR|ANCHOR_END):\s*([\w-]+)").captures_at(line, from)?.extract();
    Some((kind, name))
}
