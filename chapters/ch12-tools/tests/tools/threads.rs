//! `jstack` and SIGQUIT: the investigations of a busy thread and of a deadlock.

use ch12_tools::threads::deadlock::cycles;
use indoc::indoc;
use jdk_samples::{compile, jdk};

use crate::running::{Running, assert_holds, eventually, paragraph, record};

/// The thread of a process that Linux has given the most time, among those whose names start so.
fn busiest(process: u32, prefix: &str) -> Option<u32> {
    let tasks = std::fs::read_dir(format!("/proc/{process}/task")).unwrap().flatten();
    let times = tasks.filter_map(|task| {
        let stat = std::fs::read_to_string(task.path().join("stat")).ok()?;
        let fields: Vec<_> = stat.split(' ').collect();
        let ticks =
            fields[13].parse::<u64>().ok().filter(|_| fields[1][1..].starts_with(prefix))?;
        Some((ticks, fields[0].parse().ok()?))
    });
    times.max().filter(|&(ticks, _)| ticks > 20).map(|(_, id)| id)
}

#[test]
fn the_busiest_threads_id_leads_to_its_line() {
    let vm = Running::sample("Busy", &["Busy"]);
    let id = eventually(|| busiest(vm.id(), "pool-"));
    let nid = if jdk().feature() < 19 { format!("nid={id:#x} ") } else { format!("nid={id} ") };
    let dump = vm.tool("jstack PID");
    let busy = paragraph(&dump, &nid);
    assert_holds(&busy, &["\"pool-1-thread-2\"", "RUNNABLE\n\tat Busy.pages(Busy.java:9)"]);
    assert_holds(
        &paragraph(&dump, "\"pool-1-thread-1\""),
        &["WAITING (parking)", "- parking to wait for  <0x"],
    );
    assert!(!dump.contains("deadlock"));

    if std::env::var_os("SIPHON_RECORD").is_some() {
        let mut top = std::process::Command::new("top");
        let top =
            jdk_samples::run(top.args(["-H", "-b", "-n2", "-d1", "-p", &vm.id().to_string()]))
                .success();
        let last = &top[top.rfind("  PID").unwrap()..];
        record(
            "top",
            &last.lines().take(4).flat_map(|line| [line.trim_end(), "\n"]).collect::<String>(),
        );
        record("busy", &busy);
    }
}

#[test]
fn jstack_reports_deadlocks_of_monitors_and_of_other_locks() {
    let vm = Running::sample("Transfer", &["Transfer", "stay"]);
    let dump = vm.tool("jstack -l PID");
    let ann = paragraph(&dump, "\"ann\"");
    assert_holds(
        &ann,
        &["BLOCKED", "at Transfer.pay", "- waiting to lock <", "- locked <", "Account)\n\tat "],
    );
    let wanted = ann.split(['<', '>']).nth(1).unwrap();
    assert_holds(&paragraph(&dump, "\"bob\""), &[&format!("- locked <{wanted}>")]);
    assert_holds(
        &dump,
        &["\"auditor\"", "Locked ownable synchronizers:\n\t- <", "NonfairSync", "\"reporter\""],
    );
    assert_holds(
        &paragraph(&dump, "\"reporter\""),
        &["at Transfer.report", "(a java.lang.Class for Transfer)"],
    );

    let reports: Vec<_> = dump.split("Found one Java-level deadlock:").skip(1).collect();
    assert_holds(reports[0], &["\"ann\":", "held by \"bob\"", "\"bob\":", "held by \"ann\""]);
    assert_holds(
        reports[1],
        &[
            "held by \"reporter\"",
            "ownable synchronizer",
            "held by \"auditor\"",
            "Found 2 deadlocks.",
        ],
    );
    let summary = |report: &str| {
        format!("Found one Java-level deadlock:{}", report.split("\nJava stack").next().unwrap())
    };
    record("ann", &ann);
    record("deadlock", &summary(reports[0]));
    record("mixed_deadlock", &summary(reports[1]));
}

#[test]
fn sigquit_finds_the_same_deadlocks_under_every_kind_of_lock() {
    for flag in ["-XX:+UseHeavyMonitors", "-XX:+UseBiasedLocking", "-Xint"] {
        let mut vm =
            Running::sample("Transfer", &[flag, "-XX:+PrintClassHistogram", "Transfer", "stay"]);
        vm.signal(libc::SIGQUIT);
        let dump = vm.read_until("\nTotal ");
        assert_holds(
            &dump,
            &[
                "Full thread dump",
                "\"ann\"",
                "- locked <",
                "Found 2 deadlocks.",
                "Transfer$Account",
            ],
        );
        assert!(!vm.socket().exists());
        assert_eq!(vm.finish().0, Some(0));
    }
}

#[test]
fn each_lock_is_listed_under_the_frame_that_took_it() {
    let classes = compile(indoc! {r#"
        public class Nest {
            static class A {} static class B {} static class C {}
            static final Nest nest = new Nest();
            static final Object a = new A(), b = new B(), c = new C();
            synchronized void outer(boolean stay) throws Exception {
                synchronized (c) {}
                synchronized (a) { try { middle(stay); } finally { Thread.onSpinWait(); } }
            }
            void middle(boolean stay) throws Exception {
                try { inner(stay); } finally { Thread.onSpinWait(); }
            }
            void inner(boolean stay) throws Exception {
                synchronized (b) { synchronized (c) { if (stay) c.wait(); } }
            }
            public static void main(String[] args) throws Exception {
                Thread thread = new Thread(() -> {
                    try { for (int i = 0; ; i++) nest.outer(i == 50_000); } catch (Exception e) {}
                }, "two\nlines");
                thread.setDaemon(true);
                thread.start();
                while (thread.getState() != Thread.State.WAITING) Thread.sleep(1);
                System.out.println("ready");
                System.in.read();
            }
        }
    "#});
    let vm = Running::start(&classes, &["-Xbatch", "Nest"], |_| ());
    let stack = paragraph(&vm.ask("Thread.print"), "\"two\u{fffd}lines\"");
    let parts = [
        "- waiting on <",
        "at Nest.inner",
        "Nest$C",
        "Nest$B",
        "at Nest.middle",
        "at Nest.outer",
        "Nest$A",
        "(a Nest)\n\tat ",
    ];
    assert_holds(&stack, &parts);
    assert_eq!(stack.matches("- locked").count(), 4, "{stack}");
}

#[test]
fn a_thread_that_only_waits_for_a_deadlock_is_no_part_of_it() {
    let waits_for = [Some(1), Some(2), Some(1), Some(0), None, Some(6), Some(7), Some(5)];
    assert_eq!(cycles(&waits_for), [vec![1, 2], vec![5, 6, 7]]);
}
