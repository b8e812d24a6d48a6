//! Java programs and flags, on the VM so far.

use jdk_samples::{Output, check_samples, compile, jdk, run, sample};
use pretty_assertions::assert_eq;

const VM: &str = env!("CARGO_BIN_EXE_ch07-strings");

/// These are checked on the finished VM.
const NEED_A_COLLECTOR: [&str; 5] = ["Census", "Cities", "Forgotten", "Hoard", "Orders"];

#[test]
fn the_samples_run_as_on_hotspot() {
    check_samples(VM, |sample| {
        sample.name().strip_prefix("ch07/").is_some_and(|name| !NEED_A_COLLECTOR.contains(&name))
    });
}

/// The report, with each digit and the padding before it as one `#`.
fn layout(output: Output) -> Vec<String> {
    let text = output.success();
    let lines = text.lines().skip_while(|line| *line != "StringTable statistics:").take(9);
    let mask = |line: &str| {
        let Some((label, values)) = line.split_once(": ") else { return line.to_owned() };
        let values = values.split(", each").next().unwrap_or_default();
        format!("{label}: {}", values.replace(|c: char| c.is_ascii_digit() || c == ' ', "#"))
    };
    lines.map(mask).collect()
}

#[test]
fn the_statistics_are_laid_out_as_hotspots_are() {
    let report = |vm: &std::path::Path| {
        layout(sample("Hello").run_with(vm, &["-XX:+PrintStringTableStatistics"]))
    };
    let ours = report(VM.as_ref());
    assert_eq!(ours.len(), 9);
    if jdk().is_reference() {
        assert_eq!(ours, report(&jdk().java()));
    }
}

#[test]
fn the_statistics_come_once_and_last_however_the_program_ends() {
    let classes = compile(
        r#"class Main { public static void main(String[] how) {
            Runtime.getRuntime().addShutdownHook(new Thread() {
                public void run() { System.out.println("hook"); }
            });
            if (how[0].equals("exit")) System.exit(3);
            if (how[0].equals("throw")) throw new Error();
        } }"#,
    );
    for (how, code) in [("return", 0), ("exit", 3), ("throw", 1)] {
        let output = classes.run_on(VM, &["-XX:+PrintStringTableStatistics", "Main", how]);
        assert_eq!(output.code(), Some(code));
        assert!(output.stdout.starts_with("hook\nStringTable statistics:\n"), "{}", output.stdout);
        assert_eq!(output.stdout.lines().count(), 10);
    }
}

#[test]
fn the_size_is_rounded_up_to_a_power_of_two() {
    let flags = ["-XX:StringTableSize=60013", "-Xlog:stringtable::tags"];
    let text = sample("Hello").run_with(VM, &flags).success();
    assert_eq!(text.lines().next(), Some("[stringtable] Started at size 65536"));
}

#[test]
fn a_size_that_is_out_of_range_is_refused() {
    for size in ["0", "127", "16777217", "-1", "many"] {
        let setting = format!("StringTableSize={size}");
        let output = run(jdk().command(VM).arg(format!("-XX:{setting}")).arg("-version"));
        assert_eq!(output.code(), Some(1));
        assert!(output.text().contains(&format!("Improperly specified VM option '{setting}'")));
    }
}

#[test]
fn threads_agree_while_the_smallest_table_grows() {
    sample("ch07/Race").check_with(VM, &["-XX:StringTableSize=128"]);
}

#[test]
fn with_no_collector_the_orders_still_fill_the_heap() {
    let output = sample("ch07/Orders").run_on(VM);
    assert!(output.stderr.contains("OutOfMemoryError"), "{}", output.text());
}
