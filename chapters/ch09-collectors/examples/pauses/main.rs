//! Step 2: what a log of collections comes to, as a table or as a plot.

mod plot;

use std::collections::BTreeMap;
use std::path::Path;
use std::process::ExitCode;

use ch09_collectors::lab::{self, Pause};

const USAGE: &str = "usage: pauses [--kinds | --plot | --heap] LOG...";

/// One run of a program. It has at least one pause.
struct Run {
    name: String,
    pauses: Vec<Pause>,
}

impl Run {
    fn read(path: &Path) -> Result<Run, String> {
        let complain = |problem: String| format!("{}: {problem}", path.display());
        let text = std::fs::read_to_string(path).map_err(|error| complain(error.to_string()))?;
        let name = path.file_stem().unwrap_or_default().display().to_string();
        let run = Run { name, pauses: lab::pauses(&text) };
        (run.millis() > 0.0).then_some(run).ok_or_else(|| complain("no timed pauses".into()))
    }

    /// The time until the last pause ended.
    fn millis(&self) -> f64 {
        self.pauses.last().map_or(0.0, |pause| pause.end)
    }

    fn row(&self) -> String {
        let count = |kind| self.pauses.iter().filter(|pause| pause.is(kind)).count();
        let (young, full, run) = (count("Young"), count("Full"), self.millis());
        let (name, other) = (&self.name, self.pauses.len() - young - full);
        // ANCHOR: figures
        let times = self.pauses.iter().map(|pause| pause.millis);
        let (longest, total) = (times.clone().fold(0.0, f64::max), times.sum::<f64>());
        let throughput = 100.0 * (run - total) / run;
        // ANCHOR_END: figures
        format!("{name:16}{young:6}{full:5}{other:6}{longest:9.2}{total:7.0}{run:7.0}")
            + &format!("{throughput:10.0}%\n")
    }

    fn kinds(&self) -> String {
        let mut kinds = BTreeMap::<&str, Vec<f64>>::new();
        self.pauses.iter().for_each(|it| kinds.entry(&it.title).or_default().push(it.millis));
        let row = |(title, mut times): (&str, Vec<f64>)| {
            times.sort_by(f64::total_cmp);
            let count = times.len();
            format!("  {title:48}{count:6}{:9.2}{:9.2}\n", times[count / 2], times[count - 1])
        };
        let rows: String = kinds.into_iter().map(row).collect();
        format!("{:50} count   median  longest\n{rows}", self.name)
    }
}

/// What the program prints for these arguments. Paths are relative to `folder`.
pub fn report(folder: &Path, arguments: &[&str]) -> Result<String, String> {
    let (options, paths): (Vec<&str>, Vec<&str>) =
        arguments.iter().partition(|it| it.starts_with("--"));
    let runs = paths.iter().map(|it| Run::read(&folder.join(it))).collect::<Result<Vec<_>, _>>()?;
    let heading = "                 young full other  longest paused    run throughput\n";
    match options[..] {
        _ if runs.is_empty() => Err(USAGE.into()),
        [] => Ok(runs.iter().fold(heading.into(), |table, run| table + &run.row())),
        ["--kinds"] => Ok(runs.iter().map(Run::kinds).collect()),
        ["--plot"] => Ok(plot::draw(&runs, plot::Subject::Length)),
        ["--heap"] => Ok(plot::draw(&runs, plot::Subject::Heap)),
        _ => Err(USAGE.into()),
    }
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let printed = report(Path::new(""), &arguments).map(|text| print!("{text}"));
    printed.inspect_err(|problem| eprintln!("{problem}")).map_or(ExitCode::FAILURE, |()| 0.into())
}
