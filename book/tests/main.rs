//! The real book has no problems, and each kind of problem would be found.

mod serve;

use std::fs;

use book::{Program, Task, Vm};
use indoc::indoc;
use tempfile::TempDir;

#[test]
fn the_book_has_no_problems() {
    let problems = book::check(book::root()).unwrap().problems;
    assert!(problems.is_empty(), "{}", problems.join("\n"));
}

#[test]
fn the_books_rust_blocks_run() {
    book::run_rust_blocks(book::root()).unwrap();
}

/// A repository with a book of one page.
struct Repository(TempDir);

impl Repository {
    fn new(page: &str) -> Repository {
        let repository = Repository(tempfile::Builder::new().prefix("书 ").tempdir().unwrap());
        let code = indoc! {"
            mod a {
                // ANCHOR: f
                fn f() {
                    // ANCHOR: open
                    g();
                }
                // ANCHOR_END: f
            }
        "};
        repository.write("chapters/a.rs", &code.replace('\n', "\r\n"));
        repository.write("chapters/a.snap", "---\nsource: a.rs\n---\nthe output\n");
        repository.write("book/book.toml", "");
        repository.write("book/src/SUMMARY.md", "[Page](page.md)");
        repository.write("book/src/page.md", &format!("# Page\n\n{page}"));
        repository
    }

    fn write(&self, path: &str, text: &str) {
        let file = self.0.path().join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, text).unwrap();
    }

    /// The page's HTML, and the problems.
    fn build(&self) -> (String, Vec<String>) {
        let site = self.0.path().join("target/book");
        let problems = book::build(self.0.path(), &site).unwrap().problems;
        (fs::read_to_string(site.join("page.html")).unwrap(), problems)
    }
}

#[test]
fn each_mistake_is_reported() {
    let mistakes = [
        ("{{#include ../../chapters/a.rs:gone}}", "page.md:3: chapters/a.rs: there is no anchor"),
        ("{{#include ../../chapters/a.rs:open}}", "`open` is never closed"),
        ("{{#include ../../chapters/gone.rs}}", "gone.rs"),
        ("{{#include ../../chapters/a.rs:1:3}}", "line numbers go stale"),
        ("{{#include ../../chapters/a.snap:5:}}", "end the include with `:4:`"),
        ("{{#include ../../exercises/ch01/01_a.rs}}", "the reader's to edit"),
        ("{{#playground ../../chapters/a.rs}}", "the only directive"),
        ("[a](gone.md)", "`gone.html` leads nowhere"),
        ("[a](../../chapters/a.rs)", "a.rs` leads nowhere"),
        ("[a](page.md#gone)", "leads to no heading"),
        ("![a](gone.png)", "`gone.png` leads nowhere"),
        ("![](page.html)", "no alt text"),
        ("<figure>\n<svg viewBox=\"0 0 1 1\"></svg>\n</figure>", "aria-label"),
        ("<figure>\n<svg aria-label=\"a\"><g fill=\"#000\"/></svg>\n</figure>", "every theme"),
        ("```\ncode\n```", "a fence is tagged ``"),
        ("Then <clinit> runs.", "<clinit> would be swallowed"),
        ("See `chapters/b.rs`.", "has no `chapters/b.rs`"),
        ("See `src/b.rs`.", "has no `src/b.rs`"),
        ("<div class=\"exercise\" data-name=\"gone\"></div>", "no exercise is named `gone`"),
        ("<div class=\"experiment later\">", "`so-far`, `finished` or `jdk`"),
        ("", "mdBook: WARN unclosed HTML tag `<div>`"),
        ("", "stray.md: SUMMARY.md does not list"),
    ];
    let repository = Repository::new(&mistakes.map(|(text, _)| text).join("\n\n"));
    repository.write("book/src/stray.md", "# Stray");
    let problems = repository.build().1.join("\n");
    for (_, expected) in mistakes {
        assert!(problems.contains(expected), "no `{expected}` among:\n{problems}");
    }
}

#[test]
fn a_listing_is_cut_out_and_captioned() {
    let repository = Repository::new(indoc! {r"
        ```rust,ignore
        {{#include ../../chapters/a.rs:f}}
        ```
        See `a.rs`, `<init>` and [the top](#page).
        ```text
        {{#include ../../chapters/a.snap:4:}}
        \{{#include escaped}}
        ```
    "});
    let (html, problems) = repository.build();
    assert_eq!(problems, [""; 0]);
    assert_eq!(html.matches("<figcaption>").collect::<Vec<_>>().len(), 1);
    for expected in [
        r#"<a href="source/chapters/a.rs.html#f">chapters/a.rs<span class="lines">3–6</span>"#,
        ">fn f() {\n    g();\n}",
        "<code>a.rs</code>",
        ">the output\n{{#include escaped}}",
    ] {
        assert!(html.contains(expected), "no `{expected}` in:\n{html}");
    }
    let source = repository.0.path().join("target/book/source/chapters/a.rs.html");
    let source = fs::read_to_string(source).unwrap();
    assert!(source.contains(r#"id="f" style="--first:3;--last:6""#) && source.contains("mod a {"));
}

#[test]
fn a_rust_block_that_is_wrong_fails() {
    let repository = Repository::new("```rust\nassert_eq!(1 + 1, 3);\n```");
    assert!(book::run_rust_blocks(repository.0.path()).is_err());
}

#[test]
fn an_experiment_runs_what_its_commands_say() {
    let repository = Repository::new(indoc! {r#"
        ```sh
        jit() {
            name=$1; shift
            cargo run -q --release -p ch11-jit -- -cp target/ch11 \
                "-XX:CompileCommand=compileonly,$name::*" "$@" "$name"
        }
        alias mine='java -Xint'
        ```

        <div class="experiment so-far">

        ```console
        $ cargo run --release -- -Xmx1g jdk-samples/A.java
        {{#include ../../jdk-samples/A.out}}
        $ time jit A -Xlog:gc | grep -e Pause -e 'GC(1)'
        $ mine -cp target A 'two words' \
            3 > a.log
        $ sed 's/ab/c/' jdk-samples/A.class > target/A.class
        $ cargo run -p ch01 --example reads target/A.class 1
        $ cargo run --example reads a.log
        $ jstack $PID
        ```

        </div>

        <div class="experiment jdk">

        ```java
        {{#include ../../jdk-samples/A.java}}
        ```

        ```console
        $ cargo run --example reads jdk-samples/A.java
        ```

        </div>
    "#});
    repository.write("jdk-samples/A.java", "// flags: -ea\n// keep: x\nvoid main() {}");
    repository.write("jdk-samples/A.out", "");
    let report = book::check(repository.0.path()).unwrap();

    let program = |source: &str, vm, flags: &str, args: &str, keep: &[&str]| {
        let (sample, source) = ("A".into(), format!("{source}\n\nvoid main() {{}}"));
        let keep = keep.iter().map(|&text| text.into()).collect();
        Task::Java(Program { sample, source, vm, flags: flags.into(), args: args.into(), keep })
    };
    let patch = "// javac: --release 17\n// patch: A 6162 63\n";
    let jit = Vm::Chapter { package: "ch11-jit".into(), release: true };
    let jit_flags = "-XX:CompileCommand=compileonly,A::* -Xlog:gc";
    let arguments = ["run", "--example", "reads", "jdk-samples/A.java"].map(Into::into).into();
    let expected = [
        program("", Vm::Siphon, "-ea", "", &["x"]),
        program(patch, jit, jit_flags, "", &["Pause", "GC(1)"]),
        program(patch, Vm::Java, "-Xint", "'two words' 3", &[]),
        program(
            patch,
            Vm::Tool { package: "ch01".into(), example: Some("reads".into()) },
            "",
            "1",
            &[],
        ),
        Task::Cargo { arguments, keep: Vec::new() },
        program("", Vm::Java, "-ea", "", &["x"]),
    ];
    assert_eq!(report.tasks, expected);
    assert!(!repository.build().0.contains("data-tasks"), "the published book runs nothing");
}
