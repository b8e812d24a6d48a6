//! The preprocessor: checks each page as it was written, then expands it.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::Result;
use exercise_catalog::Exercise;
use mdbook_markdown::pulldown_cmark::{Event, Tag};
use mdbook_markdown::{MarkdownOptions, new_cmark_parser};
use mdbook_preprocessor::book::Book;
use mdbook_preprocessor::{Preprocessor, PreprocessorContext};

use crate::experiment::Experiment;
use crate::include::Include;
use crate::shell::Shorthands;
use crate::site::Entry;
use crate::source::{self, Listing};
use crate::task::{self, Task};
use crate::tree::Tree;
use crate::{Reader, Report, card, markup};

pub struct Pages {
    pub root: PathBuf,
    pub reader: Reader,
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

        let mut shorthands: BTreeMap<String, Shorthands> = BTreeMap::new();
        for chapter in book.chapters() {
            let Some(source) = &chapter.source_path else { continue };
            shorthands.entry(folder_of(source)).or_default().learn(&chapter.content);
            let (title, parent) = (chapter.name.clone(), chapter.parent_names.last().cloned());
            report.outline.push(Entry { path: address_of(source), title, parent });
        }

        let mut listed = BTreeSet::from([PathBuf::from("book/src/SUMMARY.md")]);
        book.for_each_chapter_mut(|chapter| {
            let Some(source) = &chapter.source_path else { return };
            let path = Path::new("book/src").join(source);
            let text = chapter.content.replace("\r\n", "\n");
            let (root, reader, folder) = (&*self.root, self.reader, folder_of(source));
            let (address, shorthands) = (address_of(source), &shorthands[&folder]);
            let mut page = Page {
                root,
                reader,
                path: &path,
                address,
                folder,
                shorthands,
                text: &text,
                report,
            };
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

/// Where the page that is made from `source` is in the site.
fn address_of(source: &Path) -> String {
    source.with_extension("html").to_string_lossy().into_owned()
}

fn folder_of(source: &Path) -> String {
    source.parent().unwrap_or(source).to_string_lossy().into_owned()
}

/// A piece of a page, and what to put in its place.
type Edit = (Range<usize>, String);

/// One page, as its author wrote it.
pub struct Page<'a> {
    root: &'a Path,
    reader: Reader,
    /// Relative to `root`.
    path: &'a Path,
    /// Its path in the site, and the folder there.
    address: String,
    folder: String,
    shorthands: &'a Shorthands,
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
                    Ok(card) => {
                        let name = found.as_str().rsplit('"').nth(1).unwrap_or_default();
                        let offer = self.offer(vec![Task::cargo(&["learn", "check", name])]);
                        let card = card.replacen("<div", &format!("<div{offer}"), 1);
                        edits.push((found.range(), card));
                    }
                    Err(problem) => self.complain(found.start(), problem),
                }
            }
        }

        edits.extend(self.experiments(&fences));

        edits.sort_by_key(|(range, _)| range.start);
        let (mut expanded, mut done) = (String::new(), 0);
        for (range, text) in edits {
            expanded.extend([&self.text[done..range.start], &text]);
            done = range.end;
        }
        expanded + &self.text[done..] + &self.tests().unwrap_or_default()
    }

    /// Lets the server run `tasks`, and returns the attribute that puts their buttons on an element.
    fn offer(&mut self, tasks: Vec<Task>) -> String {
        let is_wanted = self.reader == Reader::Local && !tasks.is_empty();
        let attribute = if is_wanted { task::attribute(&tasks) } else { String::new() };
        self.report.tasks.extend(tasks);
        attribute
    }

    /// The edits that say what each experiment runs.
    fn experiments(&mut self, fences: &[Range<usize>]) -> Vec<Edit> {
        let mut edits = Vec::new();
        for found in regex!(r#"(?s)<div class="experiment .*?\n</div>"#).find_iter(self.text) {
            if fences.iter().any(|fence| fence.contains(&found.start())) {
                continue;
            }
            let (root, shorthands, text) = (self.root, self.shorthands, found.as_str());
            let tasks =
                Experiment { root, chapter: &self.folder, shorthands, page: self.text, text }
                    .tasks();
            for task in &tasks {
                if let Task::Java(program) = task {
                    let file = format!("jdk-samples/{}.java", program.sample);
                    self.report.included.insert(root.join(file));
                }
            }
            let at = found.start() + "<div".len();
            edits.push((at..at, self.offer(tasks)));
        }
        edits
    }

    /// The box that ends a chapter's first page and its page of exercises: how to run its tests.
    fn tests(&mut self) -> Option<String> {
        regex!(r"^ch\d+/(index|exercises)\.html$").find(&self.address)?;
        let crates = exercise_catalog::list(&self.root.join("chapters")).ok()?;
        let name = crates.iter().find(|name| name.starts_with(&format!("{}-", self.folder)))?;
        let manifest = self.root.join("chapters").join(name).join("Cargo.toml");
        let manifest = exercise_catalog::read(&manifest).ok()?;
        let package = &regex!(r#"(?m)^name = "(.*)""#).captures(&manifest)?[1];
        let offer = self.offer(vec![Task::cargo(&["test", "-p", package])]);
        Some(format!(
            "\n\n<div{offer} class=\"tests\">\n\n```console\n$ cargo test -p {package}\n```\n\n</div>\n"
        ))
    }

    /// The edits that replace each include, and that put a caption on each listing.
    fn includes(&mut self, fences: &[Range<usize>]) -> Vec<Edit> {
        let mut edits = Vec::new();
        let mut listings = vec![Vec::new(); fences.len()];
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
            match include.read(self.root) {
                Ok((text, part)) => {
                    edits.push((at.clone(), text));
                    let fence = fences.iter().position(|fence| fence.contains(&at.start));
                    if let Some(fence) = fence.filter(|_| include.is_source()) {
                        let page = self.address.clone();
                        listings[fence].push(Listing { page, file: include.path, part });
                    }
                }
                Err(problem) => self.complain(at.start, problem),
            }
        }
        for (fence, listings) in fences.iter().zip(listings).filter(|(_, all)| !all.is_empty()) {
            let open = format!("<figure class=\"listing\">{}\n\n", source::caption(&listings));
            edits.push((fence.start..fence.start, open));
            edits.push((fence.end..fence.end, "\n\n</figure>\n".to_owned()));
            self.report.listings.extend(listings);
        }
        edits
    }
}
