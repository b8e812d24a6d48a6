//! The repository's files, against which the paths in the prose are checked.

use std::path::{MAIN_SEPARATOR, Path};

use walkdir::{DirEntry, WalkDir};

/// Every file and folder that is not generated, as `/top/rest`.
pub struct Tree(Vec<String>);

impl Tree {
    pub fn read(root: &Path) -> Tree {
        let generated = |entry: &DirEntry| {
            let is = |name: &str| entry.file_name() == name;
            entry.depth() == 1 && (is("target") || is(".git")) || is("node_modules")
        };
        let entries = WalkDir::new(root).into_iter().filter_entry(|e| !generated(e)).flatten();
        Tree(entries.map(|entry| format!("/{}", relative(root, entry.path()))).collect())
    }

    /// The Markdown files in the book's folder.
    pub fn pages(&self) -> impl Iterator<Item = &str> {
        let is_page = |path: &&String| path.starts_with("/book/src/") && path.ends_with(".md");
        self.0.iter().filter(is_page).map(|path| &path[1..])
    }

    /// Checks each word of some inline code that looks like a path in the repository.
    ///
    /// That is a path from the top, or the end of the path of a Rust file. Words with `NN`, `NAME` or
    /// a wildcard in them are patterns.
    pub fn check_mention(&self, code: &str) -> Result<(), String> {
        let from_top = regex!(r"^(book|chapters|exercises|jdk-samples|solutions|\.ci|\.github)/");
        for word in code.split(' ').filter(|word| regex!(r"^[\w./-]+$").is_match(word)) {
            let mut path = format!("/{}", word.trim_end_matches('/'));
            // A reader may have deleted an exercise, but its solution has the same name.
            if regex!(r"^exercises/ch\d+/\d").is_match(word) {
                path = path.replacen("exercises", "solutions", 1);
            }
            let exists = if regex!("NN|NAME|^exercises/saved").is_match(word) {
                true
            } else if from_top.is_match(word) {
                self.0.contains(&path)
            } else {
                !regex!(r"^\w.*\.rs$").is_match(word) || self.0.iter().any(|p| p.ends_with(&path))
            };
            if !exists {
                return Err(format!("the repository has no `{word}`"));
            }
        }
        Ok(())
    }
}

/// `path` as seen from `folder`, with `/` between its parts.
pub fn relative(folder: &Path, path: &Path) -> String {
    path.strip_prefix(folder).unwrap_or(path).to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// Where `link` leads from the file `from`. A path that climbs too far keeps its `..`.
pub fn resolve(from: &str, link: &str) -> String {
    let mut parts: Vec<&str> = from.split(['/', MAIN_SEPARATOR]).collect();
    parts.pop();
    for part in link.split('/') {
        match part {
            "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
