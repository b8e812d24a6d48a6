//! Builds the book with mdBook, and finds the mistakes that mdBook lets pass.
//!
//! The pages use only mdBook's own syntax, so `mdbook build book` works too. This build adds the
//! checks, the captions of listings and the exercises' cards.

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
mod include;
mod links;
mod markup;
mod page;
mod serve;
mod tree;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{fs, mem};

use anyhow::{Context, Result};
use mdbook_driver::MDBook;

pub use serve::Server;

/// What a build found.
#[derive(Debug, Default)]
pub struct Report {
    /// Each mistake, starting with where it is. The book is right only if there is none.
    pub problems: Vec<String>,
    /// The files that the pages include.
    pub included: BTreeSet<PathBuf>,
}

/// The top folder of this repository.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("this crate is inside the repository")
}

/// Builds the book of the repository at `root`, replacing whatever is in the folder `site`.
///
/// Mistakes do not stop the build, so that all are reported at once and the rest can be read.
pub fn build(root: &Path, site: &Path) -> Result<Report> {
    let report = Rc::default();
    let complaints = with_log(|| {
        let mut book = load(root, &report)?;
        book.config.build.build_dir = site.to_owned();
        book.build()
    })?;
    let mut report: Report = mem::take(&mut report.borrow_mut());
    report.problems.extend(complaints.lines().map(|line| format!("mdBook: {}", line.trim())));
    report.problems.extend(links::check(site)?);
    Ok(report)
}

/// Compiles and runs each block of Rust that is not marked `ignore`.
pub fn run_rust_blocks(root: &Path) -> Result<()> {
    load(root, &Rc::default())?.test(Vec::new())
}

fn load(root: &Path, report: &Rc<RefCell<Report>>) -> Result<MDBook> {
    let root = fs::canonicalize(root)?;
    let mut book = MDBook::load(root.join("book")).context("cannot load the book")?;
    book.with_preprocessor(page::Pages { root, report: Rc::clone(report) });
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
