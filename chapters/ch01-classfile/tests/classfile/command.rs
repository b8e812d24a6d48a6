//! The command line, given good files and bad ones.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::Command;

use jdk_samples::{Output, run};
use pretty_assertions::assert_eq;

use crate::HELLO;

/// Runs the VM so far in `folder`.
pub fn tool(folder: &Path, arguments: &[&str]) -> Output {
    run(Command::new(env!("CARGO_BIN_EXE_ch01-classfile")).current_dir(folder).args(arguments))
}

#[test]
fn a_bad_class_in_a_jar_does_not_hide_the_others() {
    let folder = tempfile::tempdir().unwrap();
    let mut jar = zip::ZipWriter::new(File::create(folder.path().join("咖啡 1.jar")).unwrap());
    for (name, bytes) in [("Cut.class", &HELLO[..99]), ("notes.txt", b"hi"), ("Hello.class", HELLO)]
    {
        jar.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        jar.write_all(bytes).unwrap();
    }
    jar.finish().unwrap();
    let output = tool(folder.path(), &["--check", "咖啡 1.jar"]);
    assert_eq!(output.stdout, "咖啡 1.jar!/Hello.class: ok\n");
    assert_eq!(
        output.stderr,
        "咖啡 1.jar!/Cut.class: java.lang.ClassFormatError: Truncated class file (at byte 99)\n"
    );
    assert_eq!(output.code(), Some(1));
}

#[test]
fn each_mistake_is_named() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["Text.class", "Text.jar", "Text.j"] {
        fs::write(folder.path().join(name), "some text").unwrap();
    }
    for (arguments, code, complaint) in [
        (&[][..], 2, "no file given"),
        (&["-x", "Text.class"], 2, "invalid option '-x'"),
        (&["-o", "Text.j", "Text.class"], 2, "-o takes a .j file"),
        (&["Missing.class"], 1, "Missing.class: No such file"),
        (&["Hello.java"], 1, "compile it with javac first"),
        (&["Text.class"], 1, "Incompatible magic value 1936682341"),
        (&["Text.jar"], 1, "Text.jar: invalid Zip archive"),
        (&["Text.j"], 1, "Text.j: line 1: `some` is not a directive"),
    ] {
        let output = tool(folder.path(), arguments);
        assert!(output.code() == Some(code) && output.stderr.contains(complaint), "{output}");
    }
}

#[test]
fn a_classs_text_cannot_steer_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("A.j"), r#".class "\u001b[2J.""#).unwrap();
    for flag in ["-v", "--hex", "--check"] {
        let text = tool(folder.path(), &[flag, "A.j"]).text();
        assert!(text.contains(r"\u001b[2J") && !text.contains('\u{1b}'), "{text}");
    }
}
