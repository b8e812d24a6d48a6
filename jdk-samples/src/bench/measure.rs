//! Running one program on both VMs: checking its answer, and finding what it cost.

use std::path::Path;
use std::{array, fs};

use super::suites::{Row, Table};

/// A number for each of [`Cost::COLUMNS`].
#[derive(Clone, Copy)]
pub(super) struct Cost(pub(super) [f64; 4]);

impl Cost {
    /// The title of each number, and the decimal places that it is shown with.
    pub(super) const COLUMNS: [(&str, usize); 4] = [
        ("time (s)", 3),
        ("peak memory (MiB)", 1),
        ("total pause (ms)", 1),
        ("longest pause (ms)", 1),
    ];
}

/// The way in which a VM logs its collections.
#[derive(Clone, Copy)]
pub(super) enum PauseLog {
    /// `[0.1s][info][gc] GC(0) Pause Young (Allocation Failure) 68M->1M(247M) 1.234ms`
    Unified,
    /// `0.100: [GC (Allocation Failure)  69952K->311K(253440K), 0.0012340 secs]`
    Java8,
}

impl PauseLog {
    fn flag(self, file: &Path) -> String {
        match self {
            PauseLog::Unified => format!("-Xlog:gc:file={}", file.display()),
            PauseLog::Java8 => format!("-Xloggc:{}", file.display()),
        }
    }

    /// The milliseconds for which a line says that the program was stopped.
    fn pause(self, line: &str) -> Option<f64> {
        let (unit, milliseconds) = match self {
            PauseLog::Unified if !line.contains(" Pause ") => return None,
            PauseLog::Unified => ("ms", 1.0),
            PauseLog::Java8 => (" secs]", 1000.0),
        };
        let (_, number) = line.strip_suffix(unit)?.rsplit_once(' ')?;
        Some(number.parse::<f64>().ok()? * milliseconds)
    }
}

/// The least of each cost over some runs, on `vm` and on HotSpot.
pub(super) fn measure(
    table: &Table,
    row: &Row,
    vm: &Path,
    runs: usize,
) -> Result<[Cost; 2], String> {
    let [mut ours, mut theirs] = [Cost([f64::INFINITY; 4]); 2];
    // With no recording, the answer is HotSpot's, so that goes first.
    let mut answer = row.answer.clone();
    for _ in 0..runs {
        for (vm, log, best) in [
            (&*table.hotspot, table.pause_log, &mut theirs),
            (vm, table.pause_log.and(Some(PauseLog::Unified)), &mut ours),
        ] {
            let blame = |problem| format!("on {}, {problem}", vm.display());
            let (printed, cost) = run_once(row, vm, &table.flags, log).map_err(blame)?;
            let answer = answer.get_or_insert_with(|| printed.clone());
            if let Some(difference) = row.program.difference(answer, &printed) {
                return Err(blame(difference));
            }
            *best = Cost(array::from_fn(|i| best.0[i].min(cost.0[i])));
        }
    }
    Ok([ours, theirs])
}

/// What the program prints, and what it costs.
fn run_once(
    Row { program, .. }: &Row,
    vm: &Path,
    flags: &[String],
    log: Option<PauseLog>,
) -> Result<(String, Cost), String> {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let file = folder.path().join("gc.log");
    let log_flag = log.map(|log| log.flag(&file));
    let flags: Vec<_> = flags.iter().chain(&log_flag).map(String::as_str).collect();
    let output = program.expect_exit(program.run_with(vm, &flags))?;

    let (mut total, mut longest) = (0.0, 0.0_f64);
    if let Some(log) = log {
        let text = fs::read_to_string(&file).map_err(|e| format!("there is no log: {e}"))?;
        for pause in text.lines().filter_map(|line| log.pause(line)) {
            (total, longest) = (total + pause, longest.max(pause));
        }
    }
    let memory = output.peak_memory as f64 / f64::from(1 << 20);
    Ok((output.stdout, Cost([output.elapsed.as_secs_f64(), memory, total, longest])))
}

#[cfg(test)]
mod tests {
    use super::PauseLog::{Java8, Unified};

    #[test]
    fn only_a_pause_that_has_ended_is_counted() {
        let pause = |event| Unified.pause(&format!("[0.1s][info][gc] GC(3) {event}"));
        assert_eq!(pause("Pause Remark 9M->9M(16M) 1.250ms"), Some(1.25));
        assert_eq!(pause("Pause Remark"), None);
        assert_eq!(pause("Concurrent Mark Cycle 40.500ms"), None);
    }

    #[test]
    fn java_8_gives_its_pauses_in_seconds() {
        let line = "0.4: [GC (CMS Final Remark)  9000K(16000K), 0.0625000 secs]";
        assert_eq!(Java8.pause(line), Some(62.5));
        assert_eq!(Java8.pause("CommandLine flags: -XX:+PrintGC"), None);
    }
}
