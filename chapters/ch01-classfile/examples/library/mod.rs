//! The JDK's own classes, as material for experiments. They are packed in a format that chapter 2
//! learns to read. Until then the JDK's `jimage` tool unpacks them, once, under `target/`.

use std::fs;
use std::path::PathBuf;

use jdk_samples::{jdk, run, target_dir};
use walkdir::WalkDir;

/// The class files of the modules whose names match a regular expression, in order of path.
pub fn files(modules: &str) -> Vec<PathBuf> {
    let parent = target_dir().join("jdk-classes");
    let folder = parent.join(format!("{}-{}", jdk().version(), modules.replace(".*", "all")));
    if !folder.exists() {
        fs::create_dir_all(&parent).expect("the target folder is writable");
        let scratch = tempfile::tempdir_in(&parent).expect("the target folder is writable");
        let mut jimage = jdk().tool("jimage");
        jimage.args(["extract", "--include", &format!("regex:/{modules}/.*[.]class"), "--dir"]);
        run(jimage.arg(scratch.path()).arg(jdk().home().join("lib/modules"))).success();
        // If this fails, another test got there first.
        _ = fs::rename(scratch.path(), &folder);
    }
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path()).collect()
}

/// The bytes of every class in `java.base`.
pub fn java_base() -> Vec<Vec<u8>> {
    let classes =
        files("java.base").into_iter().filter(|path| !path.ends_with("module-info.class"));
    classes.map(|path| fs::read(path).expect("an unpacked class is readable")).collect()
}
