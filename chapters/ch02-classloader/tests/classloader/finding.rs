//! Finding the JDK, and class files in its image, in folders and in jars.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use ch01_classfile::ClassFile;
use ch02_classloader::{ClassPath, Image, Jdk, JdkError, expand_wildcards};
use jdk_samples::jdk;
use pretty_assertions::assert_eq;
use tempfile::tempdir;

fn image_path() -> std::path::PathBuf {
    Jdk::find(None).unwrap().image_path()
}

#[test]
fn the_first_thing_that_points_at_a_jdk_decides() {
    let (home, empty) = (jdk().home(), tempdir().unwrap());
    let (good, bad) = (|| Some(home.into()), || Some(empty.path().into()));
    assert_eq!(Jdk::find_in(Some(home), bad(), None).unwrap().feature(), jdk().feature());
    assert_eq!(Jdk::find_in(None, good(), None).unwrap().version(), jdk().version());
    assert_eq!(Jdk::find_in(None, None, Some(home.join("bin").into())).unwrap().home(), home);
    assert_eq!(Jdk::find_in(None, None, bad()).unwrap_err(), JdkError::NotFound);
    let wrong = Jdk::find_in(None, bad(), Some(home.join("bin").into())).unwrap_err().to_string();
    assert!(wrong.starts_with("JAVA_HOME leads to") && wrong.contains("Install one"), "{wrong}");
}

#[test]
fn an_unsupported_jdk_is_named() {
    let home = tempdir().unwrap();
    for (version, complaint) in
        [("1.8.0_392", "is Java 1.8.0_392."), ("21", "without its class library")]
    {
        fs::write(home.path().join("release"), format!("\u{feff}JAVA_VERSION=\"{version}\"\r\n"))
            .unwrap();
        let message = Jdk::find(Some(home.path())).unwrap_err().to_string();
        assert!(message.contains(complaint), "{message}");
    }
}

#[test]
fn every_class_in_the_image_is_found_by_its_name() {
    let image = Image::open(&image_path()).unwrap();
    for class in image.classes() {
        let (module, bytes) = image.find_class(&class.name).expect(&class.name);
        assert!(module == class.module && std::ptr::eq(bytes, class.bytes), "{}", class.name);
    }
    let (module, bytes) = image.find_class("java/sql/Date").unwrap();
    assert_eq!(
        (module, ClassFile::parse(bytes).unwrap().name()),
        ("java.sql", Ok("java/sql/Date"))
    );
    for name in ["", "/", "java/lang/Strin", "java.lang.String", "java/lang", "没有/类"] {
        assert_eq!(image.find_class(name), None, "{name}");
    }
}

#[test]
fn a_damaged_image_is_an_error_that_names_it() {
    use std::io::Read;
    let mut start = vec![0; 200_000];
    File::open(image_path()).unwrap().read_exact(&mut start).unwrap();
    let folder = tempdir().unwrap();
    let path = folder.path().join("modules");
    for bytes in [&start[..0], &start[..10], &start[..], &start[4..]] {
        fs::write(&path, bytes).unwrap();
        let message = Image::open(&path).err().unwrap().to_string();
        assert!(message.contains(path.to_str().unwrap()), "{message}");
    }
}

fn write_jar(path: &Path, name: &str, contents: &str) {
    let mut jar = zip::ZipWriter::new(File::create(path).unwrap());
    jar.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
    jar.write_all(contents.as_bytes()).unwrap();
    jar.finish().unwrap();
}

#[test]
fn the_first_entry_with_the_file_wins() {
    let top = tempdir().unwrap();
    let (folder, lib) = (top.path().join("my 类"), top.path().join("lib"));
    fs::create_dir_all(folder.join("p")).unwrap();
    fs::create_dir(&lib).unwrap();
    fs::write(folder.join("p/A.class"), "folder").unwrap();
    write_jar(&lib.join("b.jar"), "p/A.class", "b");
    write_jar(&lib.join("a.jar"), "p/A.class", "a");
    let find = |entries: &[&Path], name: &str| {
        let path = ClassPath::parse(std::env::join_paths(entries).unwrap()).unwrap();
        path.find_class(name).unwrap().map(|found| String::from_utf8(found.bytes).unwrap())
    };
    let (jars, absent) = (lib.join("*"), top.path().join("absent"));
    assert_eq!(find(&[&absent, &folder, &jars], "p/A").unwrap(), "folder");
    assert_eq!(find(&[&jars, &folder], "p/A").unwrap(), "a");
    assert_eq!(find(&[&jars, &folder], "p/B"), None);
    assert_eq!(find(&[&lib], "../my 类/p/A"), None);
    assert_eq!(expand_wildcards(""), [Path::new(".")]);
}

#[test]
fn a_broken_jar_is_an_error_that_names_it() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("broken.jar"), "PK").unwrap();
    let error = ClassPath::new([folder.path().join("broken.jar")]).err().unwrap();
    assert!(error.to_string().contains("broken.jar"), "{error}");
}
