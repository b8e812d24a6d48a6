//! `jmap`, and the dumps that Siphon writes. Here they are read by `siphon-tools heap`, and
//! by `jhat` if `JDK8_HOME` names a JDK that has it.

use std::fs;
use std::io::Read;
use std::os::unix::fs::{MetadataExt, symlink};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use indoc::indoc;
use jdk_samples::{Classes, compile, jdk, run, sample};

use crate::running::{Running, assert_holds, eventually, record};

/// A program with a little of everything in its heap.
fn zoo() -> Classes {
    compile(indoc! {r#"
        import java.lang.ref.WeakReference;
        public class Zoo {
            static class Animal { boolean tame = true; char mark = 'z'; long born = -2; }
            static class Yak extends Animal { double weight = 1.5; String name = "Yolanda"; }
            static class Ghost {}
            static class Slow {
                protected void finalize() throws Exception { Thread.sleep(Long.MAX_VALUE); }
            }
            static Yak[] yaks = new Yak[1234];
            static int[] large = new int[600_000];
            static Object[] wide = new Object[300_000];
            static WeakReference<Ghost> ghost;
            public static void main(String[] args) throws Exception {
                java.util.Arrays.setAll(yaks, index -> new Yak());
                large[large.length - 1] = 0x12345678;
                for (int count = 0; count < 6; count++) new Slow();
                System.gc();
                ghost = new WeakReference<>(new Ghost());
                System.out.println("ready");
                System.in.read();
            }
        }
    "#})
}

fn assert_readable(dump: &Path, class: &str) {
    let summary = run(Command::new(env!("CARGO_BIN_EXE_tools")).arg("heap").arg(dump)).success();
    assert_holds(&summary, &[class]);
    if let Some(home) = std::env::var_os("JDK8_HOME") {
        let mut jhat = Command::new(Path::new(&home).join("bin/jhat"));
        // At this level of debugging it reads and resolves the dump, and starts no server.
        let output = run(jhat.args(["-debug", "2"]).arg(dump)).text();
        assert!(output.contains("Snapshot resolved.") && !output.contains("WARNING"), "{output}");
    }
}

#[test]
fn jmap_counts_objects_and_those_that_await_their_finalizers() {
    let vm = Running::start(&zoo(), &["-Xmn64m", "Zoo"], |_| ());
    let row = |table: &str, class: &str| {
        let line = table.lines().find(|line| line.ends_with(class))?;
        Some(line.split_whitespace().skip(1).take(2).collect::<Vec<_>>().join(" "))
    };
    let (all, live) = (vm.tool("jmap -histo PID"), vm.tool("jmap -histo:live PID"));
    assert_eq!(row(&all, " Zoo$Ghost").as_deref(), Some("1 16"));
    assert_eq!(row(&live, " Zoo$Ghost"), None);
    assert_eq!(row(&live, " Zoo$Yak"), Some(format!("1234 {}", 1234 * 40)));
    eventually(|| vm.ask("GC.finalizer_info").contains(" 5  Zoo$Slow").then_some(()));
    assert_holds(&vm.tool("jmap -finalizerinfo PID"), &[" 5  Zoo$Slow"]);
    assert_holds(&vm.tool("jmap -clstats PID"), &["'bootstrap'", "'app'"]);
}

#[test]
fn the_kitchens_histogram_is_mostly_its_orders() {
    let vm = Running::sample("Kitchen", &["-Xmx32m", "Kitchen"]);
    eventually(|| {
        vm.ask("GC.class_histogram -all").contains(" 48000  Kitchen$Order").then_some(())
    });
    let table = vm.tool("jmap -histo:live PID");
    assert_holds(&table, &["   1: ", "[B (java.base@", "   2: "]);
    record("histo", &table.lines().take(8).flat_map(|line| [line, "\n"]).collect::<String>());
}

#[test]
fn jmap_dumps_the_heap_under_each_kind_of_collector() {
    for collector in ["-XX:+UseSerialGC", "-XX:+UseG1GC", "-XX:+UseConcMarkSweepGC"] {
        let vm = Running::start(&zoo(), &[collector, "Zoo"], |_| ());
        assert_holds(&vm.tool("jmap -dump:live,file=zoo.hprof PID"), &["Heap dump file created ["]);
        let file = vm.folder.path().join("zoo.hprof");
        assert_eq!(fs::metadata(&file).unwrap().mode() & 0o777, 0o600);
        assert_readable(&file, "Zoo$Yak");

        // A yak's own fields, then those that it inherits; and the end of the large array.
        let bytes = fs::read(file).unwrap();
        let is_yak = |it: &&[u8]| {
            it[..8] == 1.5_f64.to_be_bytes()
                && it[16..19] == [1, 0, b'z']
                && it[19..] == (-2_i64).to_be_bytes()
        };
        assert_eq!(bytes.windows(27).filter(is_yak).count(), 1234);
        assert!(bytes.windows(8).any(|it| it == [0, 0, 0, 0, 0x12, 0x34, 0x56, 0x78]));
    }
}

#[test]
fn a_dump_can_be_zipped() {
    let vm = Running::start(&zoo(), &["Zoo"], |_| ());
    assert_holds(&vm.ask("GC.heap_dump -gz=1 zoo.gz"), &["Heap dump file created ["]);
    let (folder, mut bytes) = (vm.folder.path(), Vec::new());
    flate2::read::GzDecoder::new(fs::File::open(folder.join("zoo.gz")).unwrap())
        .read_to_end(&mut bytes)
        .unwrap();
    fs::write(folder.join("zoo.hprof"), bytes).unwrap();
    assert_readable(&folder.join("zoo.hprof"), "Zoo$Yak");
}

#[test]
fn a_dump_overwrites_nothing_and_follows_no_link() {
    let vm = Running::sample("Kitchen", &["Kitchen"]);
    let [precious, link, nowhere] =
        ["precious", "link", "nowhere"].map(|it| vm.folder.path().join(it));
    fs::write(&precious, "untouched").unwrap();
    symlink(&nowhere, link).unwrap();
    for name in ["precious", "link"] {
        assert_holds(
            &vm.ask(&format!("GC.heap_dump {name}")),
            &["-1\nUnable to create", "File exists"],
        );
    }
    assert_eq!(
        (fs::read_to_string(precious).unwrap().as_str(), nowhere.exists()),
        ("untouched", false)
    );
}

#[test]
fn a_dump_that_does_not_fit_is_removed_and_the_program_runs_on() {
    let limit_files = |command: &mut Command| {
        let limit = libc::rlimit { rlim_cur: 1 << 20, rlim_max: 1 << 20 };
        // SAFETY: between `fork` and `exec` the closure makes one system call.
        unsafe {
            command.pre_exec(move || {
                libc::setrlimit(libc::RLIMIT_FSIZE, &limit);
                Ok(())
            })
        };
    };
    let vm = Running::start(&zoo(), &["-Xint", "Zoo"], limit_files);
    assert_holds(
        &vm.ask("GC.heap_dump zoo.hprof"),
        &["-1\nUnable to write zoo.hprof: File too large"],
    );
    assert!(!vm.folder.path().join("zoo.hprof").exists());
    assert_eq!(vm.finish().0, Some(0));
}

#[test]
fn the_first_out_of_memory_error_can_dump_the_heap() {
    let (folder, classes) = (tempfile::tempdir().unwrap(), sample("ch12/Hoard").classes());
    let hoard = |flags: &[&str]| {
        let mut command = jdk().command(crate::VM);
        run(command
            .current_dir(&folder)
            .env("CLASSPATH", classes.path())
            .arg("-Xmx16m")
            .args(flags)
            .arg("Hoard"))
    };
    let flags = ["-XX:+HeapDumpOnOutOfMemoryError", "-XX:HeapDumpPath=hoard.hprof"];
    let first = hoard(&flags);
    assert_holds(
        &first.text(),
        &["Dumping heap to hoard.hprof", "created", "at Hoard.main(Hoard.java:13)"],
    );
    assert_readable(&folder.path().join("hoard.hprof"), "Hoard$Receipt");
    record("hoard", &first.text());

    assert_holds(
        &hoard(&flags).text(),
        &["Unable to create hoard.hprof: File exists", "at Hoard.main"],
    );
    let last = hoard(&[flags[0], "-XX:+ExitOnOutOfMemoryError"]);
    assert_holds(
        &last.stdout,
        &["java_pid", "Terminating due to java.lang.OutOfMemoryError: Java heap space"],
    );
    assert_eq!(last.code(), Some(3));
}

#[test]
fn tools_can_attach_to_a_vm_whose_heap_is_full() {
    let classes = compile(indoc! {r#"
        public class Full {
            static Object[] chain;
            public static void main(String[] args) throws Exception {
                var out = new java.io.FileOutputStream(java.io.FileDescriptor.out);
                var in = new java.io.FileInputStream(java.io.FileDescriptor.in);
                byte[] ready = "ready\n".getBytes();
                out.write(ready, 0, 0);
                in.read(ready, 0, 0);
                for (int round = 0; round < 3; round++) {
                    try { while (true) chain = new Object[] {chain}; } catch (Throwable e) {}
                }
                out.write(ready, 0, ready.length);
                in.read(ready, 0, 1);
                chain = null;
            }
        }
    "#});
    let vm = Running::start(&classes, &["-Xmx8m", "Full"], |_| ());
    assert_holds(&vm.ask("Thread.print"), &["at Full.main"]);
    assert_holds(&vm.ask("GC.class_histogram"), &["   1: ", "[Ljava.lang.Object;", "   2: "]);
    assert_holds(&vm.ask("GC.heap_dump full.hprof"), &["Heap dump file created ["]);
    assert_eq!(vm.finish().0, Some(0));
}
