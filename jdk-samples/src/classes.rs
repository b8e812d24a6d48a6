//! Compiled classes, cached under a hash of everything that went into them.
//!
//! An entry is built in a temporary folder and then renamed, so any number of threads and processes
//! can share the cache with no lock: an entry that exists is complete, and never changes.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{self, MAIN_SEPARATOR, Path, PathBuf};
use std::{fs, io};

use walkdir::WalkDir;

use crate::javac::javac;
use crate::{Output, jdk, run, target_dir};

/// One step in the making of a folder of classes.
#[derive(Clone, Debug, Hash)]
pub(crate) enum Step {
    /// Compile these named sources against, and over, the classes so far.
    Compile { sources: Vec<(String, String)>, flags: Vec<String> },
    /// Replace the first occurrence of some bytes in a class file.
    Patch { class: String, old: Vec<u8>, new: Vec<u8> },
    /// Move a class file off the class path, into `hidden`.
    Hide(String),
    /// Delete a class file.
    Delete(String),
}

/// A way to run javac, given its arguments. The error is what it printed.
pub type Javac<'a> = &'a mut dyn FnMut(&[String]) -> Result<(), String>;

/// A folder of class files. It is shared with other tests, so copy what you want to change.
#[derive(Clone, Debug)]
pub struct Classes {
    path: PathBuf,
}

/// Compiles one file of inline Java, which is named after its public class if it has one.
#[track_caller]
pub fn compile(source: &str) -> Classes {
    // A nested class may be public too, but only a top-level one is outside all braces.
    let mut depth = 0;
    let mut top_level = source.lines().filter(|line| {
        let is_outside = depth == 0;
        depth += line.matches('{').count() as isize - line.matches('}').count() as isize;
        is_outside
    });
    let name = top_level.find_map(|line| {
        let mut words = line.trim_start().strip_prefix("public ")?.split([' ', '<', '(', '{']);
        words.find(|word| ["class", "interface", "@interface", "enum", "record"].contains(word))?;
        words.next()
    });
    match compile_files(&[(&format!("{}.java", name.unwrap_or("Main")), source)], &[]) {
        Ok(classes) => classes,
        Err(errors) => panic!("javac failed:\n{errors}"),
    }
}

/// Compiles files given as `("p/Name.java", text)` together. The error is what javac printed.
pub fn compile_files(sources: &[(&str, &str)], flags: &[&str]) -> Result<Classes, String> {
    // A reader's editor may add a byte order mark, which javac refuses.
    let plain = |text: &str| text.trim_start_matches('\u{feff}').to_owned();
    Classes::build(&[Step::Compile {
        sources: sources.iter().map(|&(name, text)| (name.into(), plain(text))).collect(),
        flags: flags.iter().map(|&flag| flag.into()).collect(),
    }])
}

impl Classes {
    pub(crate) fn build(steps: &[Step]) -> Result<Classes, String> {
        let mut hasher = DefaultHasher::new();
        (jdk().home(), jdk().version(), steps).hash(&mut hasher);
        let cache = target_dir().join("jdk-samples");
        let entry = cache.join(format!("{:016x}", hasher.finish()));
        if !entry.exists() {
            let unwritable = |e| format!("cannot write to {}: {e}", cache.display());
            fs::create_dir_all(&cache).map_err(unwritable)?;
            let work = tempfile::tempdir_in(&cache).map_err(unwritable)?;
            for step in steps {
                step.apply(work.path(), &mut javac).map_err(|e| e.to_string())?;
            }
            // If somebody else got there first, their entry is as good as ours.
            if let Err(e) = fs::rename(work.path(), &entry)
                && !entry.exists()
            {
                return Err(unwritable(e));
            }
        }
        Ok(Classes { path: entry.join("classes") })
    }

    /// The folder, for a class path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The path of one class file, given a name such as `Outer$1` or `p/Name`.
    pub fn file(&self, class: &str) -> PathBuf {
        class_file(&self.path, class)
    }

    /// The bytes of one class file.
    #[track_caller]
    pub fn bytes(&self, class: &str) -> Vec<u8> {
        fs::read(self.file(class))
            .unwrap_or_else(|e| panic!("no class {class} among {:?}: {e}", self.names()))
    }

    /// The names of all the classes, sorted.
    pub fn names(&self) -> Vec<String> {
        let files = files_under(&self.path);
        files.iter().filter_map(|file| file.strip_suffix(".class")).map(str::to_owned).collect()
    }

    /// Runs `vm -cp classes ARGUMENTS…` in a temporary folder that holds a copy of the classes.
    ///
    /// In the output that folder is written `/sample`, and the JDK's is written `$JAVA_HOME`.
    pub fn run_on(&self, vm: impl AsRef<Path>, arguments: &[impl AsRef<str>]) -> Output {
        let temporary = tempfile::tempdir().expect("a temporary folder");
        let folder = fs::canonicalize(temporary.path()).expect("a temporary folder");
        let entry = self.path.parent().expect("the classes are inside their cache entry");
        for file in files_under(entry) {
            fs::read(entry.join(&file))
                .and_then(|bytes| write(&folder.join(&file), &bytes))
                .unwrap_or_else(|e| panic!("cannot copy {file}: {e}"));
        }

        let mut command = jdk().command(path::absolute(vm).expect("the path of a VM"));
        command.current_dir(&folder).args(["-cp", "classes"]);
        let mut output = run(command.args(arguments.iter().map(AsRef::as_ref)));
        for text in [&mut output.stdout, &mut output.stderr] {
            *text = text
                .replace(&*folder.to_string_lossy(), "/sample")
                .replace(&*jdk().home().to_string_lossy(), "$JAVA_HOME");
        }
        output
    }
}

impl Step {
    pub(crate) fn apply(&self, entry: &Path, javac: Javac) -> io::Result<()> {
        let classes = entry.join("classes");
        let existing = |class: &str| {
            Some(class_file(&classes, class))
                .filter(|file| file.exists())
                .ok_or_else(|| io::Error::other(format!("javac wrote no class named {class}")))
        };
        match self {
            Step::Compile { sources, flags } => compile_into(&classes, sources, flags, javac),
            Step::Patch { class, old, new } => {
                let file = existing(class)?;
                let mut bytes = fs::read(&file)?;
                let at = (bytes.windows(old.len()).position(|window| window == old))
                    .ok_or_else(|| io::Error::other(format!("{class} lacks {old:02x?}")))?;
                bytes.splice(at..at + old.len(), new.iter().copied());
                fs::write(file, bytes)
            }
            Step::Hide(class) => {
                let file = existing(class)?;
                write(&class_file(&entry.join("hidden"), class), &fs::read(&file)?)?;
                fs::remove_file(file)
            }
            Step::Delete(class) => fs::remove_file(existing(class)?),
        }
    }
}

fn compile_into(
    classes: &Path,
    sources: &[(String, String)],
    flags: &[String],
    javac: Javac,
) -> io::Result<()> {
    fs::create_dir_all(classes)?;
    let folder = tempfile::tempdir()?;
    let classes = classes.to_string_lossy();
    let mut arguments: Vec<String> =
        ["-encoding", "UTF-8", "-proc:none", "-d", &classes, "-cp", &classes]
            .map(Into::into)
            .into();
    arguments.extend_from_slice(flags);
    for (name, text) in sources {
        let file = folder.path().join(name);
        write(&file, text.as_bytes())?;
        arguments.push(file.to_string_lossy().into_owned());
    }
    let prefix = format!("{}{MAIN_SEPARATOR}", folder.path().display());
    javac(&arguments).map_err(|errors| io::Error::other(errors.replace(&prefix, "")))
}

fn class_file(folder: &Path, class: &str) -> PathBuf {
    folder.join(format!("{}.class", class.replace('.', "/")))
}

fn write(file: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(file.parent().expect("a file is in a folder"))?;
    fs::write(file, bytes)
}

/// The files under `folder`, sorted, as relative paths with `/` between their parts.
pub(crate) fn files_under(folder: &Path) -> Vec<String> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    entries
        .filter(|entry| entry.file_type().is_file())
        .filter_map(|file| Some(file.path().strip_prefix(folder).ok()?.to_str()?.to_owned()))
        .map(|path| path.replace(MAIN_SEPARATOR, "/"))
        .collect()
}
