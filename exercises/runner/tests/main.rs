//! `cargo learn`, driven as a reader would, on a small course of its own.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use indoc::{formatdoc, indoc};
use jdk_samples::{Output, run};
use tempfile::TempDir;

const DOUBLE: &str = "exercises/ch01/01_double.rs";

const NOTES: &str = "# Scale\n- kind: warm-up\n- minutes: 1\n- page: index.md#top\n- timeout: 3\n\
    - fails: zero: not yet\n## Task\nScale it.\n## Hint 1\nWhy?\n## Hint 2\nMultiply.\n\
    ## Hint 3\nUse a star.\n## Solution\nAdding is tempting.\n";

struct Course(TempDir);

impl Course {
    /// Two exercises, `double` and `triple`, as shipped.
    fn new() -> Course {
        let course = Course(tempfile::Builder::new().prefix("练习 ").tempdir().unwrap());
        course.write("Cargo.toml", "[workspace]\nresolver = \"3\"\nmembers = [\"exercises/ch01\"]");
        let manifest = indoc! {r#"
            [package]
            name = "exercises-ch01"
            edition = "2024"
            autotests = false
            # `cargo learn sync` writes the rest of this file.
        "#};
        course.write("exercises/ch01/Cargo.toml", manifest);
        course.add("01_double", 2);
        course.add("02_triple", 3);
        course.learn("sync").success();
        course
    }

    fn add(&self, stem: &str, factor: u32) {
        let solution = formatdoc! {r#"
            //! Solution.
            fn scale(n: u32) -> u32 {{
                // SOLUTION
                n * {factor}
                // STARTER
                // todo!()
                // END
            }}
            #[path = "../../exercises/ch01/tests/{stem}.rs"]
            mod tests;
        "#};
        let tests = formatdoc! {"
            use super::*;
            #[test]
            fn zero() {{ assert_eq!(scale(0), 0); }}
            #[test]
            fn one() {{ assert_eq!(scale(1), {factor}); }}
        "};
        self.write(&format!("solutions/ch01/{stem}.rs"), &solution);
        self.write(&format!("solutions/ch01/{stem}.md"), NOTES);
        self.write(&format!("exercises/ch01/tests/{stem}.rs"), &tests);
    }

    fn write(&self, path: &str, text: &str) {
        let file = self.0.path().join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, text).unwrap();
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.0.path().join(path)).unwrap()
    }

    fn answer(&self, code: &str) {
        self.write(DOUBLE, &self.read(DOUBLE).replace("todo!()", code));
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_learn"));
        command.args(arguments.split_whitespace()).current_dir(&self.0);
        command.env("CARGO_TARGET_DIR", self.0.path().join("target"));
        command
    }

    fn learn(&self, arguments: &str) -> Output {
        run(&mut self.command(arguments))
    }

    fn states(&self) -> Vec<String> {
        let list = self.learn("list").success();
        let exercises = list.lines().filter_map(|line| line.strip_prefix("  "));
        exercises.map(|line| line.split(' ').next().unwrap().to_owned()).collect()
    }
}

#[track_caller]
fn expect(output: Output, code: i32, text: &str) {
    assert!(output.code() == Some(code) && output.text().contains(text), "{text}: {output}");
}

#[test]
fn check_and_list_follow_the_readers_work() {
    let course = Course::new();
    assert_eq!(course.states(), ["todo", "todo"]);
    expect(course.learn("check double"), 1, "not yet implemented");
    course.answer("n");
    assert_eq!(course.states(), ["started", "todo"]);
    expect(course.learn("check"), 1, "✓ zero\n  ✗ one");
    course.write(DOUBLE, &course.learn("solution double").success());
    assert_eq!(course.states(), ["solved", "todo"]);
    expect(course.learn(&format!("check {DOUBLE}")), 0, "double is solved");
    expect(course.learn("check ch01"), 1, "triple is not solved");
    expect(course.learn("list ch01"), 0, "ch01 ●○ 1 of 2");
    expect(course.learn("list ch99"), 2, "name a chapter");
}

#[test]
fn a_failure_shows_only_the_place_and_the_difference() {
    let course = Course::new();
    // What a test that has a process to itself prints.
    course.answer(
        r#"panic!("the process exited with code 101\n--- stderr\n\n\
            thread '<unnamed>' (7) panicked at a/../b.rs:1:2:\n\
            assertion failed: `(left == right)`\n\n\n<1\n>2\n")"#,
    );
    assert_eq!(
        course.learn("check double").stdout,
        "  ✗ zero\n\nAt b.rs:1:2\n\n<1\n>2\n\ndouble is not solved yet: test 1 of 2 fails.\n"
    );
}

#[test]
fn an_attempt_that_is_moved_back_is_tested_afresh() {
    let course = Course::new();
    course.answer("n * 2");
    course.learn("reset double").success();
    expect(course.learn("check double"), 1, "not yet implemented");
    let [saved, file] =
        ["exercises/saved/ch01/01_double.1.rs", DOUBLE].map(|it| course.0.path().join(it));
    fs::rename(saved, file).unwrap();
    expect(course.learn("check double"), 0, "double is solved");
}

#[test]
fn a_project_is_one_file_that_grows() {
    const FILE: &str = "exercises/ch01/50_grow.rs";
    let course = Course::new();
    let solution = indoc! {r#"
        //! Project.
        fn scale(n: u32) -> u32 {
            // SOLUTION 2
            if n > 0 { return 9; }
            // END
            // SOLUTION 1
            n
            // STARTER
            // todo!()
            // END
        }
        #[path = "../../exercises/ch01/tests/50_grow.rs"]
        mod tests;
    "#};
    let tests = indoc! {"
        use super::*;
        #[test]
        fn zero() { assert_eq!(scale(0), 0); }
        // STAGE 2
        #[test]
        fn one() { assert_eq!(scale(1), 9); }
    "};
    course.write("solutions/ch01/50_grow.rs", solution);
    course.write("solutions/ch01/50_grow.1.md", NOTES);
    course.write("solutions/ch01/50_grow.2.md", &NOTES.replace("zero", "one"));
    course.write("exercises/ch01/tests/50_grow.rs", tests);
    course.learn("sync").success();
    assert_eq!(course.states()[2..], ["todo", "todo"]);
    assert!(!course.learn("solution grow").success().contains("return 9"));

    course.write(FILE, &course.read(FILE).replace("todo!()", "9"));
    assert_eq!(course.states()[2..], ["started", "todo"]);
    expect(course.learn("check grow_2"), 1, "✗ zero");
    expect(course.learn("reset grow_2"), 0, "Kept your work");
    expect(course.learn(&format!("check {FILE}")), 1, "✓ 1 from earlier stages\n  ✗ one");
    course.write(FILE, &course.learn("solution grow_2").success());
    assert_eq!(course.states()[2..], ["solved", "solved"]);
    course.learn("reset grow").success();
    course.learn("sync --check").success();
}

#[test]
fn each_way_of_going_wrong_is_explained() {
    let course = Course::new();
    let starter = course.read(DOUBLE);
    for (old, new, explanation) in [
        ("todo!()", "\"two\"", "mismatched types"),
        ("todo!()", "loop { std::thread::park() }", "a loop that never ends"),
        ("todo!()", "std::process::abort()", "did not finish"),
        ("todo!()", "std::process::exit(0)", "it exited with code 0"),
        ("mod tests;", "mod nothing {}", "Keep the `mod tests;`"),
    ] {
        course.write(DOUBLE, &starter.replace(old, new));
        expect(course.learn("check double"), 1, explanation);
    }
    fs::remove_file(course.0.path().join(DOUBLE)).unwrap();
    expect(course.learn("check double"), 1, "cargo learn reset double");
    expect(course.learn("check doubel"), 2, "Did you mean double?");
}

#[test]
fn a_file_saved_on_windows_is_the_same_file() {
    let course = Course::new();
    course.write(DOUBLE, &format!("\u{feff}{}", course.read(DOUBLE).replace('\n', "\r\n")));
    assert_eq!(course.states(), ["todo", "todo"]);
    course.answer("n + n");
    expect(course.learn("check double"), 0, "double is solved");
    // A lab's Java goes to javac as the reader saved it.
    assert_eq!(jdk_samples::compile("\u{feff}class Main {\r\n}\r\n").names(), ["Main"]);
}

#[test]
fn a_broken_or_missing_answer_does_not_break_the_workspace() {
    let course = Course::new();
    course.write(DOUBLE, "fn half done(");
    fs::remove_file(course.0.path().join("exercises/ch01/02_triple.rs")).unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["test", "--workspace", "--target-dir", "target"]).current_dir(&course.0);
    run(&mut cargo).success();
}

#[test]
fn hints_come_one_at_a_time() {
    let course = Course::new();
    let hints = |arguments| course.learn(arguments).success().matches("Hint ").count();
    assert_eq!(["hint"; 4].map(hints), [1, 2, 3, 3]);
    assert_eq!(hints("hint triple 2"), 2);
    expect(course.learn("hint triple 4"), 2, "1, 2 and 3");
}

#[test]
fn reset_keeps_every_attempt() {
    let course = Course::new();
    let starter = course.read(DOUBLE);
    for attempt in ["first", "second"] {
        course.write(DOUBLE, attempt);
        expect(course.learn("sync --check"), 1, "01_double.rs is out of date");
        expect(course.learn("reset double"), 0, "Kept your work");
    }
    assert_eq!(course.read(DOUBLE), starter);
    assert_eq!(course.read("exercises/saved/ch01/01_double.1.rs"), "first");
    assert_eq!(course.read("exercises/saved/ch01/01_double.2.rs"), "second");
    course.learn("sync --check").success();
}

#[test]
fn without_a_jdk_it_says_what_to_install() {
    let course = Course::new();
    let mut command = course.command("check double");
    expect(run(command.env_remove("JAVA_HOME").env("PATH", "")), 2, "Install OpenJDK 17, 21 or 25");
}

#[test]
fn the_loop_survives_a_crash_and_moves_on_after_a_save() {
    let course = Course::new();
    course.answer("std::process::abort()");
    course.write("target/book/index.html", "");
    let mut learn =
        course.command("").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut keys = learn.stdin.take().unwrap();
    let mut lines = BufReader::new(learn.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut await_line = |text| assert!(lines.any(|line| line.contains(text)), "no {text}");

    await_line("/target/book/index.html#top");
    await_line("double is not solved");
    writeln!(keys, "h").unwrap();
    await_line("Why?");
    course.write(DOUBLE, &course.read(DOUBLE).replace("std::process::abort()", "n * 2"));
    await_line("double is solved");
    writeln!(keys, "n").unwrap();
    await_line("ch01 ●○ 1 of 2");
    await_line("triple is not solved");
    writeln!(keys, "q").unwrap();
    assert!(learn.wait().unwrap().success());
}
