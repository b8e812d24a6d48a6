//! Every output that the book's chapter 1 shows.

use std::fs;

use ch01_classfile::javap::{Options, javap};
use ch01_classfile::{ClassFile, dump};
use insta::assert_snapshot;
use jdk_samples::{jdk, root, run, sample};

use crate::command::tool;
use crate::{HELLO, steps};

/// Compares text that depends on the JDK: exactly on the reference JDK, and on any JDK for the
/// words that the book's argument rests on.
#[track_caller]
fn shown(name: &str, text: &str, words: &[&str]) {
    assert!(words.iter().all(|word| text.contains(word)), "{words:?} in\n{text}");
    if jdk().is_reference() {
        assert_snapshot!(name, text);
    }
}

/// What HotSpot and the VM so far say about `Hello.class` with some bytes replaced.
fn edited_hello(old: &[u8], new: &[u8]) -> (String, String) {
    let at = HELLO.windows(old.len()).position(|window| window == old).unwrap();
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("target")).unwrap();
    let edited = [&HELLO[..at], new, &HELLO[at + old.len()..]].concat();
    fs::write(folder.path().join("target/Hello.class"), edited).unwrap();
    let java = run(jdk().tool("java").current_dir(&folder).args(["-cp", "target", "Hello"]));
    (java.text(), tool(folder.path(), &["--check", "target/Hello.class"]).text())
}

#[test]
fn editing_hello() {
    assert_snapshot!("howdy", edited_hello(b"Hello,", b"Howdy,").0);
    let (java, ours) = edited_hello(b"Hello,", b"Hi,");
    shown("hi_on_hotspot", &java, &["ClassFormatError"]);
    assert_snapshot!("hi_on_siphon", ours);
    shown("too_new", &edited_hello(b"\0\0\0=", b"\0\0\0c").0, &["class file version 99.0"]);
    assert_snapshot!("dots", edited_hello(b"java/lang/System", b"java.lang.System").1);
}

#[test]
fn steps_on_hello() {
    assert_snapshot!("header", steps::header::report(HELLO).unwrap());
    assert_snapshot!("pool", steps::pool::report(HELLO).unwrap());
    assert_snapshot!("members", steps::members::report(HELLO).unwrap());
    assert_snapshot!("instructions", steps::instructions::report(HELLO).unwrap());
    assert_snapshot!("hex", dump::hex_dump(HELLO).unwrap());
    assert_snapshot!("javap", tool(root(), &["-c", "jdk-samples/ch01/Hello.class"]).success());
}

#[test]
fn steps_on_the_jdk() {
    shown("census", &steps::census::report(crate::java_base()).unwrap(), &["aload_0", " jsr "]);
    shown("plain", &steps::plain::report(crate::java_base()).unwrap(), &["plain parser"]);
}

#[test]
fn only_constants_have_a_constant_value() {
    let report =
        steps::members::report(&sample("ch01/Statics").classes().bytes("Statics")).unwrap();
    assert_eq!(report.matches("ConstantValue").count(), 2);
    shown("statics", &report, &["<clinit>"]);
}

#[test]
fn hotspot_runs_what_we_assemble() {
    let folder = tempfile::tempdir().unwrap();
    let class = folder.path().join("Twins.class");
    tool(root(), &["-o", class.to_str().unwrap(), "jdk-samples/ch01/Twins.j"]).success();
    let output = run(jdk().tool("java").arg("-cp").arg(folder.path()).arg("Twins"));
    assert_snapshot!("twins", output.success());
}

/// The members of a sample's class whose declarations hold one of `names`, as the book trims
/// them: with no packages, and with each pool index replaced by what it stands for.
fn excerpt(name: &str, class: &str, flags: &str, names: &[&str]) -> String {
    let (code, verbose) = (flags == "-c", flags == "-v");
    let options = Options { private: true, code, verbose, ..Options::default() };
    let bytes = sample(&format!("ch01/{name}")).classes().bytes(class);
    let listing = javap(&ClassFile::parse(&bytes).unwrap(), options).unwrap();
    let (mut text, mut wanted) = (String::new(), false);
    for line in listing.split_once("{\n").unwrap().1.lines().take_while(|&line| line != "}") {
        if line.starts_with("  ") && !line.starts_with("   ") {
            wanted = names.iter().any(|name| line.contains(name));
        }
        let line = match (line.split_once('#'), line.split_once("// ")) {
            (Some((before, _)), Some((_, note))) => {
                format!("{before}{}", note.split_once(' ').map_or(note, |(_, value)| value))
            }
            _ => line.into(),
        };
        if wanted {
            text += &format!("{}\n", line.strip_prefix("  ").unwrap_or_default());
        }
    }
    let packages = ["java/lang/", "java.lang.", "java/util/", "java.util.", "java/io/"];
    packages.iter().fold(text, |text, package| text.replace(package, ""))
}

#[test]
fn what_javac_makes_of_its_sugar() {
    for (snapshot, name, class, flags, members, words) in [
        ("clinit", "Statics", "Statics", "-c", &["{}"][..], &["putstatic     OBJECT"][..]),
        ("sum", "Sum", "Sum", "-v", &[" sum("], &["LocalVariableTable", "total"]),
        ("boxing", "Boxing", "Boxing", "-c", &[" next("], &["intValue", "valueOf"]),
        ("erasure", "Erasure", "Erasure", "-v", &[" first("], &["checkcast", "Signature"]),
        ("varargs", "Varargs", "Varargs", "-c", &["none(", " one("], &["newarray"]),
        ("for_each", "ForEach", "ForEach", "-c", &["array(", "list("], &["arraylength", "hasNext"]),
        ("strings", "StringSwitch", "StringSwitch", "-c", &["score("], &["hashCode", "equals"]),
        ("enum_class", "Enums", "Roast", "", &[""], &["$VALUES", "valueOf"]),
        ("enum_switch", "Enums", "Enums", "-c", &["minutes("], &["ordinal"]),
        ("resources", "Resources", "Resources", "-c", &[" run("], &["addSuppressed"]),
        ("bridge", "Bridge", "Cafe", "-v", &["Object sell"], &["ACC_BRIDGE, ACC_SYNTHETIC"]),
        ("capture", "Capture", "Capture$1", "-c", &["val$", "Capture$1("], &["val$name"]),
    ] {
        shown(snapshot, &excerpt(name, class, flags, members), words);
    }
}
