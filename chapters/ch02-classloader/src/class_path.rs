//! The class path: folders and jars, searched in order.
//!
//! The JDK's application loader searches `-cp` in Java. This one serves loaders written in Rust:
//! the VM before it can run that Java, `-Xbootclasspath/a`, and the tools.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use zip::ZipArchive;
use zip::result::ZipError;

/// A list of places to look for class files. Many threads may search it at once.
#[derive(Default)]
pub struct ClassPath {
    entries: Vec<(PathBuf, Entry)>,
}

enum Entry {
    Folder,
    Jar(Mutex<ZipArchive<BufReader<File>>>),
}

/// A file found on a [`ClassPath`].
#[derive(Debug)]
pub struct Found<'a> {
    /// The folder or jar that holds it.
    pub source: &'a Path,
    /// Its contents.
    pub bytes: Vec<u8>,
}

impl ClassPath {
    /// Opens a path as `-cp` takes it, with separators and wildcards.
    pub fn parse(path: impl AsRef<OsStr>) -> io::Result<ClassPath> {
        ClassPath::new(expand_wildcards(path))
    }

    /// Opens folders and jars. Like `java`, it allows an entry that does not exist. A file that
    /// is not a jar is an error, whose message names it.
    pub fn new(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> io::Result<ClassPath> {
        let open = |path: PathBuf| {
            if !path.is_file() {
                return Ok((path, Entry::Folder));
            }
            let file = File::open(&path).map_err(|e| unreadable(&path, e))?;
            let jar = ZipArchive::new(BufReader::new(file)).map_err(|e| unreadable(&path, e))?;
            Ok((path, Entry::Jar(Mutex::new(jar))))
        };
        let entries = paths.into_iter().map(|path| open(path.into())).collect::<io::Result<_>>()?;
        Ok(ClassPath { entries })
    }

    /// Finds a class by its internal name, such as `com/example/Main`.
    // ANCHOR: find
    pub fn find_class(&self, name: &str) -> io::Result<Option<Found<'_>>> {
        self.find_file(&format!("{name}.class"))
    }

    /// Finds any file, such as `META-INF/MANIFEST.MF`. The first entry that has it wins.
    pub fn find_file(&self, file: &str) -> io::Result<Option<Found<'_>>> {
        // Names come from class files, and must not lead out of the folder.
        if file.contains(['\\', '\0']) || file.split('/').any(|part| matches!(part, "" | "..")) {
            return Ok(None);
        }
        for (source, entry) in &self.entries {
            if let Some(bytes) = entry.read(source, file).map_err(|e| unreadable(source, e))? {
                return Ok(Some(Found { source, bytes }));
            }
        }
        Ok(None)
    }
    // ANCHOR_END: find
}

impl Entry {
    fn read(&self, source: &Path, file: &str) -> io::Result<Option<Vec<u8>>> {
        match self {
            Entry::Folder => {
                let path = source.join(file);
                path.is_file().then(|| fs::read(path)).transpose()
            }
            Entry::Jar(jar) => {
                let mut jar = jar.lock().unwrap_or_else(PoisonError::into_inner);
                let mut member = match jar.by_name(file) {
                    Err(ZipError::FileNotFound) => return Ok(None),
                    member => member?,
                };
                let mut bytes = Vec::new();
                member.read_to_end(&mut bytes)?;
                Ok(Some(bytes))
            }
        }
    }
}

fn unreadable(path: &Path, error: impl Into<io::Error>) -> io::Error {
    let error = error.into();
    io::Error::new(error.kind(), format!("cannot read {}: {error}", path.display()))
}

/// Splits a `-cp` argument into entries, replacing `dir/*` by the jars in `dir`, sorted by name.
///
/// As with `java`, an empty entry means the current folder, and a wildcard that matches nothing
/// stays as it is.
pub fn expand_wildcards(path: impl AsRef<OsStr>) -> Vec<PathBuf> {
    let mut entries = Vec::new();
    for entry in std::env::split_paths(&path) {
        let jars = match entry.parent() {
            Some(folder) if entry.ends_with("*") && !entry.exists() => jars_in(folder),
            _ => Vec::new(),
        };
        if !jars.is_empty() {
            entries.extend(jars);
        } else if entry.as_os_str().is_empty() {
            entries.push(".".into());
        } else {
            entries.push(entry);
        }
    }
    entries
}

fn jars_in(folder: &Path) -> Vec<PathBuf> {
    let files = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let mut jars: Vec<_> = files
        .map(|file| folder.join(file.file_name()))
        .filter(|path| path.extension().is_some_and(|ext| ext == "jar" || ext == "JAR"))
        .collect();
    jars.sort();
    jars
}
