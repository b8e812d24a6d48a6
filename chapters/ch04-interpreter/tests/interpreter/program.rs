//! Hand-assembled programs that run on HotSpot and on a VM with no library alike.
//!
//! A program is one or more classes. Each public method of the first is a *case*: it is static,
//! takes nothing, and is called twice, so that it runs both before and after quickening. If its
//! name ends in `Somehow`, the message of what it throws is not compared.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use ch01_classfile::{Access, ClassFile, assemble};
use jdk_samples::{compile_files, jdk, root, run};
use tempfile::TempDir;

const REPORT: &str = r#"
public class Report {
    static native void print(String line);
    public static void say(String line) { if (System.out == null) print(line); else System.out.println(line); }
    public static void value(long value, String name) { say(name + " = " + value); }
    public static void object(Object value, String name) { say(name + " = " + value); }
    public static void thrown(Throwable e, String name) {
        say(name + " threw " + (name.endsWith("Somehow") ? e.getClass().getName() : e));
    }
}"#;

/// A folder of classes, with one called `Main` that runs the cases.
pub struct Program {
    pub folder: TempDir,
    /// The class files, in the order of the text.
    pub classes: Vec<Vec<u8>>,
}

impl Program {
    /// Assembles classes, each of which starts with an unindented `.class` or `.interface`.
    pub fn assemble(text: &str) -> Program {
        let marked = text.replace("\n.class", "\0.class").replace("\n.interface", "\0.interface");
        let build = |text: &str| assemble(text).unwrap_or_else(|e| panic!("{e}, in\n{text}"));
        let classes: Vec<_> = marked.split('\0').skip(1).map(build).collect();
        let report = compile_files(&[("Report.java", REPORT)], &["-XDstringConcat=inline"]);
        let support = [build(&driver(&classes[0])), report.unwrap().bytes("Report")];
        let folder = tempfile::tempdir().unwrap();
        for bytes in classes.iter().chain(&support) {
            let name = format!("{}.class", ClassFile::parse(bytes).unwrap().name().unwrap());
            let file = folder.path().join(name);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, bytes).unwrap();
        }
        Program { folder, classes }
    }

    /// The program in `tests/programs` with this name.
    pub fn named(name: &str) -> Program {
        let file = root().join(format!("chapters/ch04-interpreter/tests/programs/{name}.j"));
        Program::assemble(&fs::read_to_string(file).unwrap().replace("\r\n", "\n"))
    }

    fn run_on(&self, vm: &Path, flags: &[&str]) -> String {
        run(jdk().command(vm).args(flags).arg("-cp").arg(self.folder.path()).arg("Main")).success()
    }

    /// What HotSpot prints, as if it too had only a bootstrap loader and plain messages for null.
    pub fn on_hotspot(&self) -> String {
        let flags = ["-Xint", "-XX:-ShowCodeDetailsInExceptionMessages"];
        let report = self.run_on(&jdk().java(), &flags);
        assert!(!report.contains("VerifyError"), "the program is at fault:\n{report}");
        report.replace("'app'", "'bootstrap'")
    }

    /// Checks what a VM prints, with and without fusing.
    #[track_caller]
    pub fn check(&self, vm: &str, expected: &str) {
        for flag in ["-XX:+FuseBytecodes", "-XX:-FuseBytecodes"] {
            let actual = self.run_on(vm.as_ref(), &[flag]);
            let wrong = expected.lines().zip(actual.lines()).filter(|(a, b)| a != b);
            let wrong: String = wrong.map(|(a, b)| format!("\nwanted {a}\n   got {b}")).collect();
            assert!(actual == expected, "with {flag}:{wrong}");
        }
    }
}

/// The text of `Main`.
fn driver(cases: &[u8]) -> String {
    let file = ClassFile::parse(cases).unwrap();
    let mut text = String::from(".class public Main\n");
    text += ".method public static main([Ljava/lang/String;)V\n";
    let cases = file.methods.iter().filter(|it| it.access.contains(Access::PUBLIC));
    for (n, case) in cases.flat_map(|case| [case, case]).enumerate() {
        let (class, name) = (file.name().unwrap(), case.name(&file.pool).unwrap());
        let descriptor = case.descriptor(&file.pool).unwrap();
        let (widen, report) = match descriptor {
            "()J" => ("nop", "value(J"),
            "()V" => ("aconst_null", "object(Ljava/lang/Object;"),
            _ if descriptor.ends_with(';') => ("nop", "object(Ljava/lang/Object;"),
            _ => ("i2l", "value(J"),
        };
        _ = writeln!(
            text,
            "call{n}: invokestatic {class}/{name}{descriptor}
             {widen}
             ldc \"{name}\"
             invokestatic Report/{report}Ljava/lang/String;)V
             goto done{n}
             caught{n}: ldc \"{name}\"
             invokestatic Report/thrown(Ljava/lang/Throwable;Ljava/lang/String;)V
             .catch all from call{n} to caught{n} using caught{n}
             done{n}:"
        );
    }
    text + "return\n.end method\n"
}
