//! `--report` and `--trace`: what they say of real runs, and that they are written however one ends.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Stdio;

use ch12_tools::report::{Digest, Entry, Finding, Lesson, Line, Pause, Series};
use indoc::indoc;
use jdk_samples::{Classes, compile, run, sample};
use pretty_assertions::assert_eq;

use crate::VM;
use crate::bench::{Bench, assert_recorded, assert_says};

const BOTH: &str = "--report run.html --trace=run.jsonl";

/// Runs a program with both options, and returns its folder and its exit code.
fn record(classes: &Classes, arguments: &str) -> (Bench, Option<i32>) {
    let bench = Bench::new();
    let code = run(&mut bench.java(VM, classes, &format!("{BOTH} {arguments}"))).code();
    assert!(bench.read("run.html").ends_with("</html>"));
    (bench, code)
}

fn lines(bench: &Bench) -> Vec<Line> {
    bench.read("run.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn digest(lines: impl IntoIterator<Item = Line>) -> Digest {
    let mut digest = Digest::default();
    lines.into_iter().for_each(|line| digest.add(line));
    digest
}

fn findings(lines: Vec<Line>) -> String {
    let findings = digest(lines).findings();
    let paragraph = |it: &Finding| format!("{}\n  {}\n", it.title, it.text.replace(". ", ".\n  "));
    findings.iter().map(paragraph).collect()
}

#[test]
fn a_rush_hour_fills_every_section() {
    let flags = "-XX:+UseG1GC -Xmx48m -Xmn8m -Xbatch -Dpassword=hunter2";
    let (bench, code) = record(&sample("ch12/Rush").classes(), &format!("{flags} Rush"));
    assert_eq!(code, Some(0));
    let page = bench.read("run.html");
    assert_says(&page, &["A run of Rush", "The bytes in use over time", "survived at each age"]);
    assert_says(
        &page,
        &["role of each region", "'platform'", "Rush.work(LRush$Till;I)V", "tier 4"],
    );
    let menu = "<code>Rush$Menu</code></td><td>getstatic</td><td><code>Rush.price(Rush.java:20)";
    assert_says(&page, &[menu, "<code>Rush$Till</code>"]);
    assert!(!page.contains("hunter2") && !page.contains("<script") && !page.contains("src="));

    let lines = lines(&bench);
    assert!(lines.is_sorted_by_key(|line| line.time));
    assert_says(&findings(lines), &["promoted early", "deoptimised again", "Rush.price"]);
    bench.tools("report run.jsonl again.html").success();
    assert!(bench.read("again.html") == page, "the trace holds all that the page is made from");

    let trace = bench.read("run.jsonl");
    let wanted =
        ["\"start", "Menu\",\"loaders", "Menu\",\"jdk", "\"pause", "price(I)I", "Till\",\"at"];
    let first = |piece| trace.lines().find(|line| line.contains(piece)).unwrap().to_owned() + "\n";
    assert_recorded("trace.jsonl", &wanted.map(first).concat(), &wanted);
}

#[test]
fn a_leak_is_seen_to_grow_until_memory_runs_out() {
    for collector in ["Serial", "G1"] {
        let flags = format!("-Xmx32m -XX:+Use{collector}GC Quotes");
        let (bench, code) = record(&sample("ch12/Quotes").classes(), &flags);
        assert_eq!(code, Some(1));
        assert_says(&bench.read("run.html"), &["Memory ran out.", "ch12/leak.html"]);
        if collector == "Serial" {
            let wanted = ["(Java heap space)", "The live set keeps growing."];
            assert_recorded("findings.txt", &findings(lines(&bench)), &wanted);
        }
    }
}

#[test]
fn a_lock_of_the_librarys_is_reported_where_the_program_takes_it() {
    let classes = compile(indoc! {"
        import java.util.concurrent.locks.*;
        class Main {
            public static void main(String[] args) throws Exception {
                ReentrantLock lock = new ReentrantLock();
                Thread other = new Thread(() -> lock.lock());
                lock.lock();
                other.start();
                while (other.getState() != Thread.State.WAITING) Thread.sleep(1);
                lock.unlock();
                other.join();
            }
        }"
    });
    let page = record(&classes, "Main").0.read("run.html");
    assert_says(&page, &["ReentrantLock$NonfairSync</code>", "Main.lambda$main$0(Main.java:5)"]);
}

fn endings() -> Classes {
    compile(indoc! {r#"
        class Main {
            public static void main(String[] args) throws Exception {
                switch (args[0]) {
                    case "exit" -> System.exit(3);
                    case "halt" -> Runtime.getRuntime().halt(4);
                    case "throw" -> throw new IllegalStateException();
                    case "hang" -> { System.out.println("ready"); Thread.sleep(60_000); }
                    default -> System.out.println("done");
                }
            }
        }"#
    })
}

#[test]
fn the_page_is_written_however_the_program_ends() {
    for (ending, expected) in [("return", 0), ("exit", 3), ("halt", 4), ("throw", 1)] {
        let (bench, code) = record(&endings(), &format!("Main {ending}"));
        assert_eq!(code, Some(expected));
        assert!(matches!(lines(&bench).pop().unwrap().entry, Entry::End { .. }));
        assert_says(&bench.read("run.html"), &["Nothing does.", "There was no collection."]);
    }
}

#[test]
fn ctrl_c_writes_the_page_and_a_kill_leaves_a_trace_to_make_one_from() {
    for signal in [libc::SIGINT, libc::SIGKILL] {
        let bench = Bench::new();
        let mut command = bench.java(VM, &endings(), &format!("{BOTH} Main hang"));
        // SAFETY: `signal` may be called between `fork` and `exec`. A test that was started in the
        // background inherits a SIGINT that is ignored.
        unsafe {
            std::os::unix::process::CommandExt::pre_exec(&mut command, || {
                libc::signal(libc::SIGINT, libc::SIG_DFL);
                Ok(())
            });
        }
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        // SAFETY: the process is our child, and has not been waited for.
        unsafe { libc::kill(child.id().cast_signed(), signal) };
        let code = child.wait().unwrap().code();
        if signal == libc::SIGKILL {
            bench.tools("report run.jsonl run.html").success();
        }
        let page = bench.read("run.html");
        assert_says(&page, &["A run of Main", "</html>"]);
        assert_eq!(page.contains("The trace stops before the end"), code != Some(130));
    }
}

#[test]
fn the_files_are_private_and_replace_only_their_own_kind() {
    let (classes, (bench, _)) = (endings(), record(&endings(), "Main return"));
    let java =
        |options: &str| run(&mut bench.java(VM, &classes, &format!("{options} Main return")));
    assert_eq!(java(BOTH).success(), "done\n");
    for name in ["run.html", "run.jsonl"] {
        assert_eq!(bench.path(name).metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
    fs::write(bench.path("Main.java"), "precious").unwrap();
    symlink(bench.path("elsewhere"), bench.path("link")).unwrap();
    let refusals = [
        ("--report Main.java", "'Main.java': it holds something else"),
        ("--trace run.html", "it holds something else"),
        ("--report link", "symbolic link"),
        ("--trace nowhere/run", "No such file"),
        ("--report same --trace same", "cannot share a file"),
    ];
    for (options, message) in refusals {
        let output = java(options);
        assert_eq!(output.code(), Some(1));
        assert_says(&output.stdout, &[message]);
    }
    assert_eq!(bench.read("Main.java"), "precious");
    assert!(!bench.path("elsewhere").exists());

    for option in ["--report", "--trace"] {
        let output = java(&format!("{option} /dev/full"));
        assert_eq!(output.stderr.matches("is incomplete: No space left").count(), 1);
        assert_eq!(output.success(), "done\n");
    }
}

#[test]
fn loaders_of_a_kind_share_a_line_and_their_names_stay_text() {
    let classes = compile(indoc! {r#"
        import java.net.*;
        class Main {
            public static void main(String[] args) throws Exception {
                URL[] path = { Main.class.getResource("/") };
                ClassLoader parent = new URLClassLoader("<script>", new URL[0], null);
                for (int i = 0; i < 7; i++) new URLClassLoader("plug", path, parent).loadClass("Main");
            }
        }"#
    });
    let page = record(&classes, "Main").0.read("run.html");
    let row = |name, count, classes| {
        format!(
            r#"'{name}'</code></td><td class="number">{count}</td><td class="number">{classes}<"#
        )
    };
    assert_says(&page, &[&row("&lt;script&gt;", 1, 0), &row("plug", 7, 7)]);
    assert!(!page.contains("<script"));
}

fn pause(time: u64, kind: &str, after: u64) -> Line {
    let (before, committed) = (after + (8 << 20), 1 << 30);
    let pause = Pause { kind: kind.into(), cause: None, length: 1, before, after, committed };
    Line { time: time * 1000, entry: Entry::Pause(pause) }
}

#[test]
fn only_growth_that_survives_collection_and_goes_on_is_called_growth() {
    let grows = |kind: fn(u64) -> &'static str, megabytes: fn(u64) -> u64| {
        let lines = (0..200).map(|time| pause(time, kind(time), megabytes(time) << 20));
        findings(lines.collect()).contains("keeps growing")
    };
    let cycles = |time| if time % 20 == 19 { "Remark" } else { "Young" };
    assert!(grows(|_| "Full", |time| 10 + time));
    assert!(grows(cycles, |time| time % 20 * 5 + time));
    assert!(!grows(cycles, |time| time % 20 * 5 + 10), "a sawtooth");
    assert!(!grows(|_| "Full", |time| time.min(50)), "loading, then steady");
    assert!(!grows(|_| "Young", |time| 10 + time), "garbage that nobody has looked at");
}

#[test]
fn a_million_events_make_a_small_page() {
    let line = |time: u64| {
        let name = || format!("Class{time}");
        let entry = match time % 5 {
            0 => return pause(time, "Young", time),
            1 => Entry::Loaded { class: name(), loaders: vec![name()] },
            2 => Entry::Initialized { class: name(), jdk: false, instruction: None, at: None },
            3 => Entry::Compiled { method: name(), jdk: false, tier: 4, loop_bci: None },
            _ => Entry::Contended { class: name(), at: None, waited: 1 },
        };
        Line { time: time * 1000, entry }
    };
    let page = digest((0..1_000_000).map(line)).page();
    assert_says(&page, &["1,000,000", "These are 2,000 of 200,000", "found the table full"]);
    assert!(page.len() < 1 << 20, "{}", page.len());
}

#[test]
fn a_series_loses_no_sample_as_it_thins() {
    let mut series = Series::<u64, 8>::default();
    (0..100).for_each(|_| series.push(1, |earlier, later| earlier + later));
    assert_eq!(series.points(), [16, 16, 16, 16, 16, 16, 4]);
}

#[test]
fn every_link_leads_to_a_page_of_the_book() {
    for Lesson(path, title) in Lesson::ALL {
        let page = fs::read_to_string(jdk_samples::root().join(format!("book/src/{path}.md")));
        assert_eq!(page.unwrap().lines().next().unwrap(), format!("# {title}"));
    }
}
