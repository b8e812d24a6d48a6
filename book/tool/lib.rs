//! Builds the book with mdBook, and finds the mistakes that mdBook lets pass.
//!
//! The pages use only mdBook's own syntax, so `mdbook build book` works too. This build adds the
//! checks, the listings' captions and source pages, the exercises' cards, search, and pages to print.

#![forbid(unsafe_code)]

/// A regular expression that is compiled once.
macro_rules! regex {
    ($pattern:literal) => {{
        static REGEX: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($pattern).expect("a valid pattern"));
        &*REGEX
    }};
}

mod card;
mod experiment;
mod include;
mod links;
mod markup;
mod page;
mod print;
mod search;
mod serve;
mod shell;
mod site;
mod source;
mod task;
mod tree;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{fs, mem};

use anyhow::{Context, Result};
use mdbook_driver::MDBook;

pub use serve::{Options, Server, kill_children_on_exit};
use site::Site;
pub use task::{Program, Task, Vm};

/// What a build found.
#[derive(Debug, Default)]
pub struct Report {
    /// Each mistake, starting with where it is. The book is right only if there is none.
    pub problems: Vec<String>,
    /// The files that the pages include.
    pub included: BTreeSet<PathBuf>,
    /// Everything that the pages offer to run when they are served.
    pub tasks: Vec<Task>,
    outline: Vec<site::Entry>,
    listings: Vec<source::Listing>,
}

/// Whom a build is for.
#[derive(Clone, Copy, PartialEq)]
enum Reader {
    /// Anybody: the pages are only files.
    Public,
    /// Somebody with the server behind the pages, which say what can be run.
    Local,
}

/// The top folder of this repository.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("this crate is inside the repository")
}

/// Builds the book of the repository at `root`, replacing whatever is in `folder`.
///
/// Mistakes do not stop the build, so that all are reported at once and the rest can be read.
pub fn build(root: &Path, folder: &Path) -> Result<Report> {
    let (site, report) = assemble(root, folder, Reader::Public)?;
    site.complete(folder)?;
    Ok(report)
}

/// Like [`build`], but keeps nothing.
pub fn check(root: &Path) -> Result<Report> {
    Ok(assemble(root, tempfile::tempdir()?.path(), Reader::Public)?.1)
}

/// Has mdBook write its part into `folder`, and returns that with all that we add.
fn assemble(root: &Path, folder: &Path, reader: Reader) -> Result<(Site, Report)> {
    let report = Rc::default();
    let complaints = with_log(|| {
        let mut book = load(root, &report, reader)?;
        book.config.build.build_dir = folder.to_owned();
        book.config.set("output.html.print.enable", false)?;
        book.build()
    })?;
    let mut report: Report = mem::take(&mut report.borrow_mut());
    report.problems.extend(complaints.lines().map(|line| format!("mdBook: {}", line.trim())));

    let mut site = Site::read(folder)?;
    site.copy_in(&root.join("book/theme/source"), "source")?;
    if reader == Reader::Local {
        site.copy_in(&root.join("book/theme/live"), "live")?;
    }
    source::add_pages(&mut site, root, &report.listings, &report.outline);
    report.problems.extend(links::check(&site));
    print::add_pages(&mut site, &report.outline);
    search::add_index(&mut site, &report.outline);
    Ok((site, report))
}

/// Compiles and runs each block of Rust that is not marked `ignore`.
pub fn run_rust_blocks(root: &Path) -> Result<()> {
    let mut book = load(root, &Rc::default(), Reader::Public)?;
    // mdBook starts rustdoc for each page that has a path, and most have nothing for it to do.
    book.book.for_each_chapter_mut(|page| {
        let mut fences = regex!(r"(?m)(```|~~~) *rust.*$").find_iter(&page.content);
        if fences.all(|fence| fence.as_str().contains("ignore")) {
            page.path = None;
        }
    });
    book.test(Vec::new())
}

fn load(root: &Path, report: &Rc<RefCell<Report>>, reader: Reader) -> Result<MDBook> {
    let root = fs::canonicalize(root)?;
    let mut book = MDBook::load(root.join("book")).context("cannot load the book")?;
    book.with_preprocessor(page::Pages { root, reader, report: Rc::clone(report) });
    Ok(book)
}

/// Runs `work` and returns its warnings. mdBook logs some errors and then carries on.
fn with_log(work: impl FnOnce() -> Result<()>) -> Result<String> {
    let log = tempfile::NamedTempFile::new()?;
    let logger = tracing_subscriber::fmt().with_max_level(tracing::Level::WARN);
    let logger =
        logger.without_time().with_target(false).with_ansi(false).with_writer(log.reopen()?);
    tracing::subscriber::with_default(logger.finish(), work)?;
    Ok(fs::read_to_string(log.path())?)
}
