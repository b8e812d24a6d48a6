//! Reading the pauses out of a log, whether it is Siphon's or HotSpot's.

/// One line such as `[2.031s][info][gc] GC(7) Pause Full (System.gc()) 90M->40M(128M) 35.100ms`.
#[derive(Clone, Debug, PartialEq)]
pub struct Pause {
    /// The milliseconds from the start of the VM to the end of the pause, or 0 if that is not given.
    pub end: f64,
    /// What it was, without the word `Pause`: `Full (System.gc())`.
    pub title: String,
    /// The megabytes in use before and after it, and the heap's capacity, if they are given.
    pub heap: Option<[usize; 3]>,
    /// How long it took.
    pub millis: f64,
}

impl Pause {
    /// Reads a line, unless it is about something else.
    pub fn parse(line: &str) -> Option<Pause> {
        let (prefix, rest) = line.split_once("Pause ")?;
        let (rest, millis) = rest.strip_suffix("ms")?.rsplit_once(' ')?;
        let (title, sizes) =
            rest.rsplit_once(' ').filter(|(_, last)| last.contains("->")).unwrap_or((rest, ""));
        let sizes = sizes.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse);
        let seconds = prefix.strip_prefix('[').and_then(|it| it.split_once("s]")?.0.parse().ok());
        Some(Pause {
            end: seconds.unwrap_or(0.0) * 1000.0,
            title: title.into(),
            heap: sizes.collect::<Vec<_>>().try_into().ok(),
            millis: millis.parse().ok()?,
        })
    }

    /// Whether its title begins so, as with `Young` or `Full`.
    pub fn is(&self, kind: &str) -> bool {
        self.title.starts_with(kind)
    }
}

/// All the pauses in a log.
pub fn pauses(log: &str) -> Vec<Pause> {
    log.lines().filter_map(Pause::parse).collect()
}
