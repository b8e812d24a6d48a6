//! Builds the book again whenever one of its sources changes.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;
use walkdir::WalkDir;

use crate::site::Site;
use crate::{Reader, Task};

/// One build of the book.
#[derive(Default)]
pub struct Edition {
    pub site: Site,
    /// Everything that its pages offer to run.
    pub tasks: Vec<Task>,
}

impl Edition {
    /// A text that changes when `page` must be loaded again. The page names most of the theme's files
    /// by their hashes, so only those that the server adds need a look.
    pub fn version(&self, page: &str) -> String {
        let mut hasher = DefaultHasher::new();
        let files =
            self.site.0.iter().filter(|(path, _)| *path == page || path.starts_with("live/"));
        files.for_each(|file| file.hash(&mut hasher));
        format!("{:x}", hasher.finish())
    }
}

/// When each source was last changed.
type Sources = BTreeMap<PathBuf, SystemTime>;

pub struct Watcher<'a> {
    root: &'a Path,
    included: BTreeSet<PathBuf>,
    /// The sources as they were before the last build, so that a save during it is not missed.
    built: Sources,
}

impl<'a> Watcher<'a> {
    pub fn new(root: &'a Path) -> Watcher<'a> {
        Watcher { root, included: BTreeSet::new(), built: Sources::new() }
    }

    pub fn keep_up(&mut self, publish: impl Fn(Edition)) {
        loop {
            thread::sleep(Duration::from_millis(250));
            if self.sources() != self.built {
                self.rebuild(&publish);
            }
        }
    }

    pub fn rebuild(&mut self, publish: impl Fn(Edition)) {
        let before = self.sources();
        match self.build() {
            Ok(edition) => publish(edition),
            Err(problem) => eprintln!("The book was not rebuilt: {problem:#}"),
        }
        let mut sources = self.sources();
        // An include that is new in this build could not have been looked at before it.
        sources.retain(|path, _| before.contains_key(path) || self.included.contains(path));
        sources.iter_mut().for_each(|(path, time)| *time = *before.get(path).unwrap_or(time));
        self.built = sources;
    }

    fn build(&mut self) -> Result<Edition> {
        let start = Instant::now();
        let (site, report) =
            crate::assemble(self.root, tempfile::tempdir()?.path(), Reader::Local)?;
        self.included = report.included;
        report.problems.iter().for_each(|problem| eprintln!("{problem}"));
        println!("Built in {:.1?}, with {} to mend.", start.elapsed(), report.problems.len());
        Ok(Edition { site, tasks: report.tasks })
    }

    fn sources(&self) -> Sources {
        let folders = ["book/book.toml", "book/src", "book/theme", "solutions"];
        let folders = folders.map(|name| self.root.join(name));
        let entries = folders.iter().chain(&self.included).flat_map(WalkDir::new).flatten();
        entries
            .filter_map(|e| Some((e.path().into(), e.metadata().ok()?.modified().ok()?)))
            .collect()
    }
}
