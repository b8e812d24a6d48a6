//! `siphon-tools heap`, on dumps that HotSpot wrote, on Siphon's, and on damaged ones.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use ch12_tools::heap::{Analysis, ROOT};
use indoc::formatdoc;
use jdk_samples::{compile, jdk, run, sample};
use pretty_assertions::assert_eq;

use crate::VM;
use crate::bench::{Bench, assert_recorded, assert_says};

#[path = "../../examples/records.rs"]
#[allow(dead_code, reason = "it is a program of its own")]
mod records;

const DUMP: &str = "-XX:+HeapDumpOnOutOfMemoryError -XX:HeapDumpPath=dump.hprof";

fn both_vms() -> [PathBuf; 2] {
    [jdk().java(), VM.into()]
}

/// The dump of a program that has these members, once its `fill` has run.
fn dump_after_fill(vm: &Path, members: &str) -> Bench {
    let classes = compile(&formatdoc! {"
        import java.lang.ref.*;
        import java.util.*;
        class Main {{
            {members}
            public static void main(String[] args) throws Exception {{
                fill();
                System.out.println(new long[1 << 27].length);
            }}
        }}"
    });
    let bench = Bench::new();
    let output = run(&mut bench.java(vm, &classes, &format!("-Xmx128m {DUMP} Main")));
    assert_says(&output.stderr, &["OutOfMemoryError"]);
    bench
}

fn dump_of_quotes(vm: impl AsRef<Path>) -> Bench {
    let (bench, classes) = (Bench::new(), sample("ch12/Quotes").classes());
    run(&mut bench.java(vm, &classes, &format!("-Xmx32m -XX:+UseSerialGC {DUMP} Quotes")));
    bench
}

const THE_LEAK: &[&str] = &[
    "Thread \"main\" ran out of memory\n",
    "at Quotes.main(Quotes.java:",
    "The likeliest leak\nOne java.util.HashMap$Node[",
    "It is reached from a class that is never unloaded:\n    class Quotes @",
    "static QUOTES → java.util.HashMap @",
    "Quotes$Order\n",
];

#[test]
fn the_leak_is_found_in_hotspots_dump() {
    let bench = dump_of_quotes(jdk().java());
    assert_says(&bench.tools("heap dump.hprof").success(), THE_LEAK);
    assert_says(&bench.tools("heap dump.hprof --threads").success(), &["\"Finalizer\"\n    at "]);
}

#[test]
fn the_leak_is_found_in_siphons_dump() {
    let bench = dump_of_quotes(VM);
    assert_recorded("leak.txt", &bench.tools("heap dump.hprof --top 6").success(), THE_LEAK);
    let path = bench.tools("heap dump.hprof --path Quotes$Quote").success();
    assert_recorded(
        "path.txt",
        &path,
        &[".value → Quotes$Quote @", "It owns:", ".text java.lang.String \""],
    );
    let census = records::census(&fs::read(bench.path("dump.hprof")).unwrap()).unwrap();
    assert_recorded("records.txt", &census, &["instances", "arrays of primitives", "roots"]);

    let whole = fs::read(bench.path("dump.hprof")).unwrap();
    fs::write(bench.path("cut.hprof"), &whole[..5_000_000]).unwrap();
    let refusal = bench.tools("heap cut.hprof");
    assert_eq!(refusal.code(), Some(1));
    assert_recorded("cut.txt", &refusal.stderr, &["cut.hprof: at offset ", "is cut short"]);
}

#[test]
fn sizes_are_exact_and_weak_references_hold_nothing() {
    let members = "
        static class Pair { Object own, shared; long id; }
        static class Weakly { }
        static Pair pair = new Pair();
        static Object shared, weak;
        static void fill() {
            pair.own = new int[100];
            pair.shared = shared = new byte[5000];
            weak = new WeakReference<>(pair.own);
        }";
    for vm in both_vms() {
        let bench = dump_after_fill(&vm, members);
        let file = fs::read(bench.path("dump.hprof")).unwrap();
        let analysis = Analysis::of(&file, &mut |_, _| ()).unwrap();
        let dump = &analysis.dump;
        let pair = dump.nodes().find(|&it| dump.class_name(it) == "Main$Pair").unwrap();
        assert_eq!([dump.size(pair), analysis.retained(pair)], [32, 32 + 416], "{vm:?}");
        let address = bench.tools(&format!("heap dump.hprof --path {:#x}", dump.id(pair)));
        assert_says(&address.success(), &["static pair → Main$Pair", ".own int[100]"]);
        assert_says(&bench.tools("heap dump.hprof").success(), &["Nothing stands out"]);
    }
}

#[test]
fn a_linked_list_is_blamed_on_its_head_and_a_long_path_is_folded() {
    let members = "
        static class Link { Object next; }
        static class Last { }
        static Object head = new Last();
        static void fill() {
            for (int i = 0; i < 300_000; i++) { Link it = new Link(); it.next = head; head = it; }
        }";
    let bench = dump_after_fill(&jdk().java(), members);
    let summary = bench.tools("heap dump.hprof").success();
    assert_says(&summary, &["One Main$Link retains 4.6 MiB", "static head → Main$Link"]);
    let path = bench.tools("heap dump.hprof --path Main$Last").success();
    assert_says(&path, &["… 299,998 more", ".next → Main$Last"]);
}

#[test]
fn many_holders_of_one_class_are_blamed_together() {
    let members = "
        static class Session { byte[] state = new byte[100_000]; }
        static List<Object> all = new ArrayList<>();
        static class Other { static List<Object> again = new ArrayList<>(all); }
        static void fill() {
            for (int i = 0; i < 100; i++) all.add(new Session());
            Other.again.size();
        }";
    let summary = dump_after_fill(&jdk().java(), members).tools("heap dump.hprof").success();
    assert_says(&summary, &["100 objects of Main$Session retain 9.5 MiB"]);
}

#[test]
fn one_object_keeps_its_class_and_so_its_loader() {
    let members = "
        public static class Plugin { static byte[] data = new byte[4 << 20]; }
        static class Loader extends java.net.URLClassLoader {
            Loader() { super(new java.net.URL[] { Main.class.getResource(\"/\") }, null); }
        }
        static Object forgotten;
        static void fill() throws Exception {
            forgotten = new Loader().loadClass(\"Main$Plugin\").getConstructor().newInstance();
        }";
    for vm in both_vms() {
        let path = dump_after_fill(&vm, members).tools("heap dump.hprof --path Main$Loader");
        assert_says(&path.success(), &["static forgotten →", "(its class) →", "(its loader) →"]);
    }
}

#[test]
fn names_and_strings_stay_text() {
    let members = r#"
        static class Note { String text = "<img src=x>\033[2J\u20ac" + "!".repeat(1 << 20); }
        static Note note = new Note();
        static void fill() { Thread.currentThread().setName("</pre><script>"); }"#;
    for vm in both_vms() {
        let bench = dump_after_fill(&vm, members);
        let text = bench.tools("heap dump.hprof").success();
        assert_says(&text, &["\"<img src=x>\\u001b[2J€!!!", "!…\""]);
        bench.tools("heap dump.hprof --html heap.html").success();
        let page = bench.read("heap.html");
        assert_says(&page, &["&lt;img src=x&gt;", "&lt;/pre&gt;&lt;script&gt;"]);
        assert!(!page.contains("<script") && !page.contains("<img"));
        assert_eq!(bench.path("heap.html").metadata().unwrap().permissions().mode() & 0o777, 0o600);
        assert_says(&bench.tools("heap dump.hprof --html dump.hprof").stderr, &["not overwritten"]);
    }
}

/// A whole dump with four-byte ids: class 8, called `A`, has an instance that points at an array.
fn tiny_dump() -> Vec<u8> {
    let words = |words: &[u32]| words.iter().flat_map(|it| it.to_be_bytes()).collect::<Vec<_>>();
    let record = |tag, body: Vec<u8>| [vec![tag], words(&[0, body.len() as u32]), body].concat();
    let heap = [
        [vec![0x20], words(&[8, 0, 0, 0, 0, 0, 0, 0, 4, 0]), vec![0, 1], words(&[1]), vec![2]],
        [vec![0x21], words(&[16, 0, 8, 4, 24]), vec![0xFF], words(&[16]), vec![]],
        [vec![0x23], words(&[24, 0, 3]), vec![8], vec![1, 2, 3], vec![]],
    ];
    let parts = [
        [b"JAVA PROFILE 1.0.2\0".to_vec(), words(&[4, 0, 0])].concat(),
        record(0x01, [words(&[1]), b"A".to_vec()].concat()),
        record(0x02, words(&[1, 8, 0, 1])),
        record(0x1C, heap.concat().concat()),
        record(0x2C, vec![]),
    ];
    parts.concat()
}

#[test]
fn a_dump_that_is_cut_anywhere_is_refused_with_an_offset() {
    let whole = tiny_dump();
    assert_eq!(Analysis::of(&whole, &mut |_, _| ()).unwrap().retained(ROOT), 16 + 16 + 24);
    for length in 0..whole.len() {
        let error = Analysis::of(&whole[..length], &mut |_, _| ()).err().expect("it is refused");
        assert!(error.offset <= length, "{error}");
    }
}

#[test]
fn a_damaged_dump_is_refused_or_read_to_the_end() {
    let (mut random, mut read) = (fastrand::Rng::with_seed(12), 0);
    for _ in 0..50_000 {
        let mut file = tiny_dump();
        for _ in 0..random.usize(1..4) {
            let values = [0, 1, 2, 8, 16, 24, 0x22, 0xFF, random.u8(..)];
            *random.choice(&mut file).unwrap() = random.choice(values).unwrap();
        }
        let Ok(analysis) = Analysis::of(&file, &mut |_, _| ()) else { continue };
        for node in analysis.dump.nodes() {
            assert_eq!(analysis.path_to(node).is_some(), analysis.retained(node) > 0);
            analysis.dump.describe(node);
        }
        read += 1 + usize::from(analysis.suspect().is_some());
    }
    assert!((1_000..49_000).contains(&read), "{read}");
}

#[test]
fn mistakes_get_a_message_and_an_exit_code() {
    let bench = Bench::new();
    fs::write(bench.path("tiny"), tiny_dump()).unwrap();
    fs::write(bench.path("empty"), "").unwrap();
    fs::write(bench.path("packed"), [0x1F, 0x8B, 8]).unwrap();
    let mistakes = [
        ("heap empty", 1, "empty: at offset 0: this is not a heap dump"),
        ("heap packed", 1, "gunzip"),
        ("heap missing", 1, "missing: No such file"),
        ("heap .", 1, "must be an ordinary file"),
        ("heap tiny --path B", 1, "the dump has no object B"),
        ("heap tiny --top many", 2, "Usage:"),
        ("heap tiny --threads --path A", 2, "only one of"),
        ("heap", 2, "which dump?"),
        ("report tiny page.html", 1, "tiny: line 1 is not an event"),
        ("jhat", 2, "no tool called \"jhat\""),
        ("", 2, "which tool?"),
    ];
    for (arguments, code, message) in mistakes {
        let output = bench.tools(arguments);
        assert_eq!(output.code(), Some(code), "{arguments}");
        assert_says(&output.stderr, &[message]);
    }
    insta::assert_snapshot!("usage", bench.tools("--help").success());
}

#[test]
fn a_large_dump_shows_progress() {
    let members = "static Object it; static void fill() { it = new byte[40 << 20]; }";
    let output = dump_after_fill(&jdk().java(), members).tools("heap dump.hprof");
    assert_says(&output.stderr, &["Following references…\nFinding owners…\n"]);
}

#[test]
fn javap_is_one_of_the_tools() {
    let bench = Bench::new();
    fs::write(bench.path("Hello.class"), sample("Hello").classes().bytes("Hello")).unwrap();
    assert_says(&bench.tools("javap -c Hello.class").success(), &["class Hello", "invokevirtual"]);
    assert_says(&bench.tools("javap --help").success(), &["Usage: siphon-tools javap"]);
}
