//! The moving figures of the two puzzles. Each sample runs with a probe after some of its lines,
//! which looks at the variables, the table and the run-time pools.

#[path = "../../../ch06-invokedynamic/examples/lab/mod.rs"]
#[allow(clippy::duplicate_mod, reason = "the step programs have their own copies")]
mod lab;

use std::sync::Mutex;

use book_trace::{Trace, json};
use ch01_classfile::Constant;
use ch02_classloader::ClassPath;
use ch03_runtime::class::Resolved;
use ch03_runtime::prelude::*;
use ch07_strings::{Table, Text};
use jdk_samples::{compile_files, isolated_output, sample};

const PROBE: &str = "class Probe {
    static String right;
    static boolean same(String left, String right) { return left == (Probe.right = right); }
    static native void look(int stop, String... variables);
}";

/// Some words of a line, the variables to show once it has run, and what to say.
type Stop = (&'static str, &'static [&'static str], &'static str);

struct Puzzle {
    /// The sample's class, and then any other whose pool is drawn.
    classes: &'static [&'static str],
    /// The texts to watch.
    texts: &'static [&'static str],
    stops: &'static [Stop],
}

const FIRST: Puzzle = Puzzle {
    classes: &["First"],
    texts: &["mocha", "latte"],
    stops: &[
        (
            "void main",
            &[],
            "`First` has the literals `\"mocha\"` and `\"latte\"` in its pool, but neither is an \
             object yet. The table has never heard of them.",
        ),
        ("String mocha", &["mocha"], "`join` builds a new string. Nobody tells the table."),
        (
            "mocha.intern",
            &["mocha"],
            "`intern` finds no string with this text, so this very object goes in. Nothing is copied.",
        ),
        (
            "\"mocha \"",
            &["mocha"],
            "Only now is the literal needed. Its `ldc` asks the table, and is given the string that \
             we built. Both sides of the `==` are one object, so it prints `true`.",
        ),
        (
            "String literal",
            &["mocha", "literal"],
            "This time the literal comes first. Its `ldc` finds nothing in the table, so the VM \
             makes a string and puts that in.",
        ),
        (
            "String latte",
            &["mocha", "literal", "latte"],
            "`join` builds a second string with the same five letters.",
        ),
        (
            "latte.intern",
            &["mocha", "literal", "latte"],
            "Nothing changes. The place is taken, so `intern` returns the string that has it, and \
             the program drops the result. No call can change what `latte` points at.",
        ),
        (
            "\"latte \"",
            &["mocha", "literal", "latte"],
            "`latte` and `literal` lead to different objects, so it prints `false`.",
        ),
    ],
};

const SAME: Puzzle = Puzzle {
    classes: &["Same", "Same$Elsewhere"],
    texts: &["espresso"],
    stops: &[
        (
            "        String drink",
            &["drink"],
            "The first `ldc \"espresso\"` makes the string. The table and the class's pool both \
             remember it.",
        ),
        (
            "\"1 \"",
            &["drink", "Probe.right"],
            "`Elsewhere` is loaded, with a pool of its own. Its `ldc` asks the table and is given \
             the same string: `true`.",
        ),
        (
            "\"2 \"",
            &["drink", "Probe.right"],
            "`new` makes another object, and does not ask the table: `false`.",
        ),
        (
            "\"3 \"",
            &["drink", "Probe.right"],
            "javac has joined the two halves already. What runs is an `ldc` of the entry that the \
             pool has resolved: `true`.",
        ),
        (
            "\"4 \"",
            &["drink", "Probe.right"],
            "`fixed` is a constant, so this is that same `ldc` again: `true`.",
        ),
        (
            "\"5 \"",
            &["drink", "Probe.right"],
            "`loose` is not a constant. The joining happens now, and makes a new string: `false`.",
        ),
        (
            "\"6 \"",
            &["drink", "Probe.right"],
            "One more string is built, but `intern` trades it for the table's, and that is the one \
             which is compared: `true`.",
        ),
    ],
};

struct Recorder {
    puzzle: &'static Puzzle,
    /// The line of `main` at which each stop is.
    lines: Vec<usize>,
    trace: Trace,
    /// Each string that has been seen. Its place here is its name in the trace.
    strings: Vec<Handle>,
}

static RECORDER: Mutex<Option<Recorder>> = Mutex::new(None);

impl Recorder {
    fn number(&mut self, string: Ref<'_>) -> usize {
        let t = string.thread();
        let known = self.strings.iter().position(|&it| t.object(it).oop() == string.oop());
        known.unwrap_or_else(|| {
            self.strings.push(t.global(string.handle()));
            self.strings.len() - 1
        })
    }

    /// The entries of a class's pool that are watched, and the string that each has resolved to.
    fn pool(&mut self, t: &Thread, class: ClassRef) -> book_trace::Value {
        let pool = &class.file().unwrap().pool;
        let entries = pool.indexes().filter_map(|index| {
            let Ok(Constant::String(_)) = pool.get(index) else { return None };
            let text = pool.string(index).ok().filter(|it| self.puzzle.texts.contains(it))?;
            let string = class.pool.get(index).map(|resolved| match resolved {
                Resolved::Object(root) => self.number(root.get(t).unwrap()),
                other => panic!("a literal resolved to {other:?}"),
            });
            Some(json!([format!("{text:?}"), string]))
        });
        let name = class.name().rsplit('$').next().unwrap();
        json!({ "title": name, "entries": Vec::from_iter(entries) })
    }

    fn look(&mut self, t: &Thread, stop: usize, values: &[Handle]) {
        let Puzzle { classes, texts, stops } = *self.puzzle;
        let (_, names, sentence) = stops[stop];
        let variables = Vec::from_iter(names.iter().zip(values).map(|(name, &value)| {
            json!([name.replace("Probe.right", "right side"), self.number(t.object(value))])
        }));
        let table = Vec::from_iter(texts.iter().filter_map(|text| {
            let string = Table::of(t).unwrap().find(t, &Text::literal(text))?;
            Some(json!([text, self.number(string)]))
        }));
        let loaded = t.vm.classes();
        let loaded = classes.iter().filter_map(|name| loaded.iter().find(|it| it.name() == *name));
        let pools = Vec::from_iter(loaded.map(|&class| self.pool(t, class)));
        let strings = Vec::from_iter(self.strings.iter().map(|&string| t.text(string)));
        let state = json!({
            "line": self.lines[stop],
            "variables": variables,
            "strings": strings,
            "table": table,
            "pools": pools,
        });
        self.trace.step(sentence, state);
    }
}

fn look(t: &mut Thread, stop: i32, variables: Handle) -> Result<()> {
    RECORDER.lock().unwrap().as_mut().unwrap().look(t, stop as usize, &t.objects(variables));
    Ok(())
}

fn record(puzzle: &'static Puzzle) {
    let name = puzzle.classes[0];
    let sample = sample(&format!("ch07/{name}"));
    let source = std::fs::read_to_string(sample.file()).unwrap();
    let (head, main) = source.split_at(source.find("    public static void main").unwrap());
    let main = Vec::from_iter(main.lines());
    let line_of = |stop: &Stop| main.iter().position(|line| line.contains(stop.0)).expect(stop.0);
    let lines = Vec::from_iter(puzzle.stops.iter().map(line_of));

    let mut probed =
        Vec::from_iter(main.iter().map(|it| it.replace("(drink == ", "Probe.same(drink, ")));
    for (stop, (_, variables, _)) in puzzle.stops.iter().enumerate() {
        let arguments = String::from_iter(variables.iter().map(|name| format!(", {name}")));
        probed[lines[stop]] += &format!(" Probe.look({stop}{arguments});");
    }
    let probed = head.to_owned() + &probed.join("\n") + PROBE;
    let classes = compile_files(&[(&format!("{name}.java"), &probed)], &[]).unwrap();

    let printed = isolated_output(|| {
        let shown = main.iter().filter(|line| **line != "}").map(|it| it.get(4..).unwrap_or(""));
        let trace = Trace::new(json!({ "source": Vec::from_iter(shown) }));
        *RECORDER.lock().unwrap() = Some(Recorder { puzzle, lines, trace, strings: Vec::new() });

        // Only the bootstrap loader's classes can have native methods that are written in Rust.
        let mut vm = ch07_strings::vm().native("Probe", "look", look);
        vm.options.boot_path = ClassPath::new([classes.path().to_owned()]).unwrap();
        lab::boot(vm, None, move |t| {
            let class = t.boot_class(name)?;
            let main = class.methods().find(|method| method.name() == "main").unwrap();
            t.invoke(main, &[Handle::NULL.into()]).map(drop)
        });
        let recorder = RECORDER.lock().unwrap().take().unwrap();
        insta::assert_snapshot!(name.to_lowercase(), recorder.trace);
    });
    let printed = printed.success(); // When it records, insta adds a summary.
    assert!(printed.starts_with(&sample.recorded()), "the probes changed the answers: {printed}");
}

#[test]
fn the_table_keeps_whichever_string_comes_first() {
    record(&FIRST);
}

#[test]
fn every_literal_leads_to_one_string() {
    record(&SAME);
}
