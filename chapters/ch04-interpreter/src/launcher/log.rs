//! `-Xlog[:selections[:output[:decorators]]]`: a sink that prints the events which were asked for.
//!
//! Every event is at the level `info`. The selections are matched against the builder's tag sets
//! once, here, so that an event costs a search of a short list.

use std::ffi::{CStr, OsStr};
use std::fmt::Write as _;
use std::fs::File;
use std::io::{self, Write};
use std::os::unix::ffi::OsStrExt;
use std::time::{Duration, Instant, SystemTime};
use std::{fs, mem, process};

use ch03_runtime::event::{Event, Sink};
use ch03_runtime::os;
use parking_lot::Mutex;

use super::flags::hotspot_names;
use super::{Stop, say};

/// Each decorator's two names, in the order in which they are printed.
pub(super) const DECORATORS: [[&str; 2]; 12] = [
    ["time", "t"],
    ["utctime", "utc"],
    ["uptime", "u"],
    ["timemillis", "tm"],
    ["uptimemillis", "um"],
    ["timenanos", "tn"],
    ["uptimenanos", "un"],
    ["hostname", "hn"],
    ["pid", "p"],
    ["tid", "ti"],
    ["level", "l"],
    ["tags", "tg"],
];

/// All that is being logged.
pub(super) struct Log {
    started: Instant,
    outputs: Vec<Output>,
}

struct Output {
    name: Vec<u8>,
    tag_sets: Vec<&'static str>,
    pen: Mutex<Pen>,
}

struct Pen {
    stream: Box<dyn Write + Send>,
    /// Each decorator, with the width of its widest value so far.
    columns: Vec<(&'static str, usize)>,
}

impl Default for Log {
    fn default() -> Log {
        Log { started: Instant::now(), outputs: Vec::new() }
    }
}

impl Log {
    pub(super) fn is_silent(&self) -> bool {
        self.outputs.iter().all(|output| output.tag_sets.is_empty())
    }

    /// Applies one `-Xlog` option, given the tag sets of all the events that there are.
    /// It returns the parts that it could not obey.
    pub(super) fn configure(
        &mut self,
        option: &OsStr,
        all: &[&'static str],
    ) -> Result<Vec<String>, Stop> {
        self.try_configure(option.as_bytes(), all).map_err(|problem| {
            let uptime = self.started.elapsed().as_secs_f64();
            say(format_args!("[{uptime:.3}s][error][logging] {problem}"));
            let option = option.display();
            Stop::Option(format!("Invalid -Xlog option '{option}', see error log for details."))
        })
    }

    fn try_configure(
        &mut self,
        option: &[u8],
        all: &[&'static str],
    ) -> Result<Vec<String>, String> {
        let mut is_quoted = false;
        let parts = option.split(|&byte| {
            is_quoted ^= byte == b'"';
            byte == b':' && !is_quoted
        });
        let parts: Vec<_> = parts.collect();
        let part = |index: usize, default: &'static str| {
            parts.get(index).copied().filter(|it| !it.is_empty()).unwrap_or(default.as_bytes())
        };
        let selections = String::from_utf8_lossy(part(1, "all")).to_lowercase();
        if selections == "disable" {
            self.outputs.clear();
            return Ok(Vec::new());
        }
        if selections == "async" {
            return Ok(vec![selections]);
        }
        let columns = columns(&String::from_utf8_lossy(part(3, "uptime,level,tags")))?;
        let chosen = selections.split(',').map(|selection| select(selection, all));
        let chosen = chosen.collect::<Result<Vec<_>, _>>()?;

        let output = self.output(part(2, "stdout"))?;
        output.pen.get_mut().columns = columns;
        let mut ignored = Vec::new();
        for (selection, (tag_sets, is_on)) in selections.split(',').zip(chosen) {
            ignored.extend((is_on && tag_sets.is_empty()).then(|| selection.to_owned()));
            output.tag_sets.retain(|it| !tag_sets.contains(it));
            output.tag_sets.extend(tag_sets.iter().filter(|_| is_on));
        }
        // What remains are the settings for rotating files, which we do not do.
        ignored.extend(parts.get(4).map(|it| format!(":::{}", String::from_utf8_lossy(it))));
        Ok(ignored)
    }

    /// The output with this name, which is opened when it is first named.
    fn output(&mut self, name: &[u8]) -> Result<&mut Output, String> {
        let name = name.strip_prefix(b"file=").unwrap_or(name);
        if let Some(index) = self.outputs.iter().position(|output| output.name == name) {
            return Ok(&mut self.outputs[index]);
        }
        let stream: Box<dyn Write + Send> = match name {
            b"stdout" => Box::new(io::stdout()),
            b"stderr" => Box::new(io::stderr()),
            _ => Box::new(create(name)?),
        };
        let pen = Mutex::new(Pen { stream, columns: Vec::new() });
        Ok(self.outputs.push_mut(Output { name: name.into(), tag_sets: Vec::new(), pen }))
    }

    fn decoration(&self, decorator: &str, event: &dyn Event) -> String {
        let (uptime, now) = (self.started.elapsed(), now());
        let timestamp = |is_utc| {
            let [time, zone] = [c"%FT%T", c"%z"].map(|format| format_time(now, format, is_utc));
            format!("{time}.{:03}{zone}", now.subsec_millis())
        };
        match decorator {
            "time" => timestamp(false),
            "utctime" => timestamp(true),
            "uptime" => format!("{:.3}s", uptime.as_secs_f64()),
            "timemillis" => format!("{}ms", now.as_millis()),
            "uptimemillis" => format!("{}ms", uptime.as_millis()),
            "timenanos" => format!("{}ns", now.as_nanos()),
            "uptimenanos" => format!("{}ns", uptime.as_nanos()),
            "hostname" => {
                fs::read_to_string("/proc/sys/kernel/hostname").unwrap_or_default().trim().into()
            }
            "pid" => process::id().to_string(),
            "tid" => os::thread_id().to_string(),
            "level" => "info".into(),
            _ => event.tags().into(),
        }
    }
}

// ANCHOR: sink
impl Sink for Log {
    fn accept(&self, event: &dyn Event) {
        for output in self.outputs.iter().filter(|it| it.tag_sets.contains(&event.tags())) {
            let (mut pen, mut line) = (output.pen.lock(), String::new());
            for (decorator, width) in &mut pen.columns {
                let value = self.decoration(decorator, event);
                *width = value.len().max(*width);
                _ = write!(line, "[{value:width$}]");
            }
            let gap = if line.is_empty() { "" } else { " " };
            _ = writeln!(line, "{gap}{event}");
            _ = pen.stream.write_all(line.as_bytes());
        }
    }
}
// ANCHOR_END: sink

/// Reads `tag+tag*=level`. It returns the tag sets that match, and whether to turn them on.
fn select(selection: &str, all: &[&'static str]) -> Result<(Vec<&'static str>, bool), String> {
    let (tags, level) = selection.split_once('=').unwrap_or((selection, "info"));
    let is_on = match level {
        "trace" | "debug" | "info" => true,
        "warning" | "error" | "off" => false,
        _ => return Err(format!("Invalid level '{level}' in log selection.")),
    };
    if tags == "all" {
        return Ok((all.to_vec(), is_on));
    }
    let wanted: Vec<_> = tags.trim_end_matches('*').split('+').collect();
    let known = || all.iter().flat_map(|set| set.split(',')).chain(hotspot_names("[tags]"));
    if let Some(tag) = wanted.iter().find(|&&tag| known().all(|it| it != tag)) {
        return Err(format!("Invalid tag '{tag}' in log selection."));
    }
    let matches = |set: &&str| {
        wanted.iter().all(|&tag| set.split(',').any(|it| it == tag))
            && (tags.ends_with('*') || set.split(',').count() == wanted.len())
    };
    Ok((all.iter().copied().filter(matches).collect(), is_on))
}

fn columns(decorators: &str) -> Result<Vec<(&'static str, usize)>, String> {
    let wanted: Vec<_> = decorators.split(',').filter(|_| decorators != "none").collect();
    if let Some(name) = wanted.iter().find(|name| !DECORATORS.as_flattened().contains(name)) {
        return Err(format!("Invalid decorator '{name}'."));
    }
    let chosen = DECORATORS.iter().filter(|names| names.iter().any(|it| wanted.contains(it)));
    Ok(chosen.map(|[name, _]| (*name, 0)).collect())
}

/// Creates a log file, in whose name `%p` is the process and `%t` the time.
fn create(mut pattern: &[u8]) -> Result<File, String> {
    let mut name = Vec::new();
    while let [first, rest @ ..] = pattern {
        pattern = rest;
        match (first, rest.first()) {
            (b'%', Some(b'p')) => name.extend(process::id().to_string().bytes()),
            (b'%', Some(b't')) => name.extend(format_time(now(), c"%F_%H-%M-%S", false).bytes()),
            _ => {
                name.extend(Some(first).filter(|&&byte| byte != b'"'));
                continue;
            }
        }
        pattern = &rest[1..];
    }
    let name = OsStr::from_bytes(&name);
    File::create(name)
        .map_err(|error| format!("Error opening log file '{}': {error}", name.display()))
}

fn now() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

/// Spells a time since the epoch, as C's `strftime` does.
pub fn format_time(time: Duration, format: &CStr, is_utc: bool) -> String {
    let split = if is_utc { libc::gmtime_r } else { libc::localtime_r };
    let mut text = [0u8; 64];
    // SAFETY: `split` fills in `parts`, and `strftime` writes no more bytes than it is allowed.
    let length = unsafe {
        let mut parts = mem::zeroed();
        split(&(time.as_secs() as libc::time_t), &mut parts);
        libc::strftime(text.as_mut_ptr().cast(), text.len(), format.as_ptr(), &parts)
    };
    String::from_utf8_lossy(&text[..length]).into()
}
