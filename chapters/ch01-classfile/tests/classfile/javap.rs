//! Our javap against the JDK's.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use ch01_classfile::javap::{Options, javap};
use ch01_classfile::{ClassFile, assemble};
use jdk_samples::{full, jdk, run_within};

/// JDK 17 prints some numbers with more digits than they need, so compare what they stand for.
fn same_number(ours: &str, theirs: &str) -> bool {
    let number = |line: &str| {
        let (before, literal) = line.rsplit_once([' ', '='])?;
        let value = match literal.split_at_checked(literal.len().checked_sub(1)?)? {
            (digits, "f") => digits.parse::<f32>().ok()?.into(),
            (digits, "d") => digits.parse::<f64>().ok()?,
            _ => return None,
        };
        Some((before.to_string(), value))
    };
    number(ours).is_some_and(|it| Some(it) == number(theirs))
}

/// The lines to compare. Later JDKs lay their output out differently, so there we compare only
/// the numbered lines, which are the constants and the instructions. Of those, JDK 25 calls a
/// module's constants `Unknown` and prints no operand for a subroutine.
fn comparable(text: &str) -> Vec<String> {
    const ABOUT_THE_FILE: [&str; 3] = ["Classfile ", "  Last modified ", "  SHA-256 checksum "];
    let lines = text.lines().filter(|line| !ABOUT_THE_FILE.iter().any(|it| line.starts_with(it)));
    if jdk().is_reference() {
        return lines.map(String::from).collect();
    }
    let numbered = |line: &&str| {
        let after =
            line.trim_start_matches([' ', '#']).trim_start_matches(|c: char| c.is_numeric());
        let words = ["Module", "Package", "Unknown", "jsr_w", "ret_w"];
        let misprinted = after.split_whitespace().nth(1).is_some_and(|it| words.contains(&it));
        (after.starts_with(" = ") || after.starts_with(": ")) && !misprinted
    };
    lines
        .filter(numbered)
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect()
}

fn compare(files: &[PathBuf], flags: &str) {
    let [private, code, lines, descriptors, verbose] =
        ["-p", "-c", "-l", "-s", "-v"].map(|flag| flags.contains(flag));
    let options = Options { private, code, lines, descriptors, verbose };
    for batch in files.chunks(1000) {
        let mut tool = jdk().tool("javap");
        tool.args([
            "-J-XX:TieredStopAtLevel=1",
            "-J-Dfile.encoding=UTF-8",
            "-J-Dstdout.encoding=UTF-8",
        ]);
        tool.args(flags.split_whitespace()).args(batch);
        // JDK 25 fails on flags that have no name, but prints the whole class nonetheless.
        let output = run_within(&mut tool, Duration::from_secs(600));
        let mut theirs = comparable(&output.stdout).into_iter();
        for path in batch {
            let listing = javap(&ClassFile::parse(&fs::read(path).unwrap()).unwrap(), options);
            for ours in comparable(&listing.unwrap()) {
                let theirs = theirs.next().unwrap_or_default();
                let same = ours == theirs || same_number(&ours, &theirs);
                assert!(same, "javap {flags} {path:?}\n  ours: {ours}\ntheirs: {theirs}");
            }
        }
        assert_eq!(theirs.next(), None);
    }
}

#[test]
fn agrees_on_the_jdks_classes() {
    let (mut files, mut random) = (crate::jdk_files(), fastrand::Rng::with_seed(17));
    let one_in = if full() { 25 } else { 100 };
    files.retain(|path| path.ends_with("module-info.class") || random.u8(..one_in) == 0);
    compare(&files, "-p -c");
    compare(&files, "-p -v");
}

#[test]
fn agrees_on_every_attribute_and_option() {
    let classes = crate::everything();
    let files: Vec<_> = classes.names().iter().map(|name| classes.file(name)).collect();
    for flags in ["", "-l -s", "-v"] {
        compare(&files, flags);
    }
}

#[test]
fn agrees_on_what_javac_never_writes() {
    let text = r#"
        .version 55
        .class 0x0126 A
        .attribute Coffee 000102030405060708090a0b0c0d0e0f10
        .attribute Empty
        .attribute SourceDebugExtension 610a620d0a63
        .method static "odd name" ()V
            .attribute Synthetic
            a: jsr_w a
            wide ret 300
            ldc dynamic x I { invokestatic A/f()I NaNf -0.0d 1e7d 0.001f }
            invokestatic "a-b" "c d" "()V"
            goto_w a
        .end method"#;
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("A.class");
    fs::write(&file, assemble(text).unwrap()).unwrap();
    compare(&[file], "-v");
}
