//! The preprocessor: checks each page as it was written, then expands it.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::Result;
use exercise_catalog::Exercise;
use mdbook_markdown::pulldown_cmark::{Event, Tag};
use mdbook_markdown::{MarkdownOptions, new_cmark_parser};
use mdbook_preprocessor::book::Book;
use mdbook_preprocessor::{Preprocessor, PreprocessorContext};

use crate::include::Include;
use crate::tree::Tree;
use crate::{Report, card, markup};

pub struct Pages {
    pub root: PathBuf,
    pub report: Rc<RefCell<Report>>,
}

impl Preprocessor for Pages {
    /// Taking this name replaces mdBook's own handling of includes, which hides a missing anchor.
    fn name(&self) -> &str {
        "links"
    }

    fn run(&self, _: &PreprocessorContext, mut book: Book) -> Result<Book> {
        let report = &mut *self.report.borrow_mut();
        let tree = Tree::read(&self.root);
        let mut exercises = Vec::new();
        for chapter in exercise_catalog::chapters(&self.root).unwrap_or_default() {
            match exercise_catalog::chapter(&self.root, &chapter) {
                Ok(more) => exercises.extend(more),
                Err(problem) => report.problems.push(problem),
            }
        }

        let mut listed = BTreeSet::from([PathBuf::from("book/src/SUMMARY.md")]);
        book.for_each_chapter_mut(|chapter| {
            let Some(source) = &chapter.source_path else { return };
            let path = Path::new("book/src").join(source);
            let text = chapter.content.replace("\r\n", "\n");
            let mut page = Page { root: &self.root, path: &path, text: &text, report };
            markup::check(&mut page, &tree);
            chapter.content = page.expand(&exercises);
            listed.insert(path);
        });
        for page in tree.pages().filter(|page| !listed.contains(Path::new(page))) {
            report.problems.push(format!("{page}: SUMMARY.md does not list this page"));
        }
        Ok(book)
    }
}

/// One page, as its author wrote it.
pub struct Page<'a> {
    root: &'a Path,
    /// Relative to `root`.
    path: &'a Path,
    pub text: &'a str,
    report: &'a mut Report,
}

impl<'a> Page<'a> {
    /// The page as mdBook will parse it, with the place of each part.
    pub fn events(&self) -> Vec<(Event<'a>, Range<usize>)> {
        new_cmark_parser(self.text, &MarkdownOptions::default()).into_offset_iter().collect()
    }

    pub fn complain(&mut self, offset: usize, problem: impl std::fmt::Display) {
        let line = self.text[..offset].matches('\n').count() + 1;
        self.report.problems.push(format!("{}:{line}: {problem}", self.path.display()));
    }

    fn expand(&mut self, exercises: &[Exercise]) -> String {
        let fences: Vec<Range<usize>> = (self.events().into_iter())
            .filter_map(|(event, at)| {
                matches!(event, Event::Start(Tag::CodeBlock(_))).then_some(at)
            })
            .collect();
        let mut edits = self.includes(&fences);
        for found in regex!(r#"<div class="exercise"[^>]*>(</div>)?"#).find_iter(self.text) {
            if !fences.iter().any(|fence| fence.contains(&found.start())) {
                match card::render(found.as_str(), exercises, self.path, self.root) {
                    Ok(card) => edits.push((found.range(), card)),
                    Err(problem) => self.complain(found.start(), problem),
                }
            }
        }

        edits.sort_by_key(|(range, _)| range.start);
        let (mut expanded, mut done) = (String::new(), 0);
        for (range, text) in edits {
            expanded.extend([&self.text[done..range.start], &text]);
            done = range.end;
        }
        expanded + &self.text[done..]
    }

    /// The edits that replace each include, and that put a caption on each listing.
    fn includes(&mut self, fences: &[Range<usize>]) -> Vec<(Range<usize>, String)> {
        let mut edits = Vec::new();
        let mut captioned = None;
        for found in regex!(r"(\\)?\{\{\s*#(\w+)\s+([^}]*)\}\}").captures_iter(self.text) {
            let at = found.get_match().range();
            if found.get(1).is_some() {
                edits.push((at.start..at.start + 1, String::new()));
                continue;
            }
            if &found[2] != "include" || !self.text[..at.start].ends_with('\n') {
                self.complain(at.start, "the only directive is #include, at the start of a line");
                continue;
            }
            let include = Include::parse(self.path, found[3].trim());
            self.report.included.insert(self.root.join(&include.path));
            match include.text(self.root) {
                Ok(text) => edits.push((at.clone(), text)),
                Err(problem) => self.complain(at.start, problem),
            }
            let fence = fences.iter().find(|fence| fence.contains(&at.start));
            if let Some(fence) = fence.filter(|_| include.is_source() && captioned != fence) {
                let caption = format!("<figcaption>{}</figcaption>", card::escape(&include.path));
                let open = format!("<figure class=\"listing\">{caption}\n\n");
                edits.push((fence.start..fence.start, open));
                edits.push((fence.end..fence.end, "\n\n</figure>\n".to_owned()));
                captioned = Some(fence);
            }
        }
        edits
    }
}
