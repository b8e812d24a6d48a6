//! The built site, held in memory, where the steps that follow mdBook read it and add to it.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::Result;
use walkdir::WalkDir;

use crate::tree::relative;

/// The contents of each file, by its path from the top.
#[derive(Default)]
pub struct Site(pub BTreeMap<String, Vec<u8>>);

/// A page's line in the table of contents.
#[derive(Debug)]
pub struct Entry {
    /// Where it is in the site, such as `ch04/numbers.html`.
    pub path: String,
    pub title: String,
    /// The title of the entry that it is under.
    pub parent: Option<String>,
}

impl Site {
    pub fn read(folder: &Path) -> Result<Site> {
        let files = WalkDir::new(folder).into_iter().flatten().filter(|e| e.file_type().is_file());
        let files = files.map(|file| Ok((relative(folder, file.path()), fs::read(file.path())?)));
        Ok(Site(files.collect::<Result<_>>()?))
    }

    /// Adds the files in `folder`, under the name `to`.
    pub fn copy_in(&mut self, folder: &Path, to: &str) -> Result<()> {
        let files = Site::read(folder)?.0.into_iter();
        self.0.extend(files.map(|(path, bytes)| (format!("{to}/{path}"), bytes)));
        Ok(())
    }

    /// Writes the files that `folder` does not have yet.
    pub fn complete(&self, folder: &Path) -> Result<()> {
        for (path, bytes) in &self.0 {
            let file = folder.join(path);
            if !file.exists() {
                fs::create_dir_all(file.parent().unwrap_or(folder))?;
                fs::write(file, bytes)?;
            }
        }
        Ok(())
    }

    pub fn add(&mut self, path: String, text: String) {
        self.0.insert(path, text.into_bytes());
    }

    /// A page in three parts: what comes before its own content, that, and what comes after.
    pub fn page(&self, path: &str) -> Option<[&str; 3]> {
        let html = str::from_utf8(self.0.get(path)?).ok()?;
        let content = html.find("<main>")? + "<main>".len()..html.rfind("</main>")?;
        Some([&html[..content.start], html.get(content.clone())?, &html[content.end..]])
    }
}

/// The way from the file at `path` to the top of the site.
pub fn way_up(path: &str) -> String {
    "../".repeat(path.matches('/').count())
}
