//! The report's four charts, as SVG. Their colours come from the page's style sheet.

use maud::{Html, html};

use super::Digest;
use super::digest::{Live, Point};
use super::units::{Bytes, Micros};

/// The edges of the part in which a chart is drawn. Its labels are outside.
const LEFT: f64 = 80.0;
const RIGHT: f64 = 920.0;
const TOP: f64 = 12.0;

/// Axes, with time along the bottom.
struct Plot {
    end: u64,
    highest: u64,
    height: f64,
}

impl Plot {
    fn x(&self, time: u64) -> f64 {
        LEFT + (RIGHT - LEFT) * time as f64 / self.end.max(1) as f64
    }

    fn y(&self, value: u64) -> f64 {
        TOP + self.height * (1.0 - value as f64 / self.highest.max(1) as f64)
    }

    /// A path through some times and values.
    fn line(&self, points: impl Iterator<Item = (u64, u64)>) -> String {
        let step = |(time, value)| format!("{:.1} {:.1} ", self.x(time), self.y(value));
        String::from("M") + &points.map(step).collect::<String>()
    }

    /// The values on the vertical axis are written by `unit`, and are multiples of `step`.
    fn draw(&self, label: &str, step: u64, unit: fn(u64) -> String, marks: Html) -> Html {
        let axes = html! {
            @for value in (0..=self.highest).step_by(step as usize) {
                path.grid d=(self.line([(0, value), (self.end, value)].into_iter())) {}
                (text(LEFT - 8.0, self.y(value) + 4.0, "end", &unit(value)))
            }
            @for time in (0..=self.end).step_by(round_step(self.end) as usize) {
                (text(self.x(time), self.y(0) + 20.0, "middle", &Micros(time).to_string()))
            }
        };
        svg(label, self.y(0) + 28.0, html! { (axes) (marks) })
    }
}

/// A round number that goes into `whole` two to five times.
fn round_step(whole: u64) -> u64 {
    let power = 10u64.pow((whole / 2).max(1).ilog10());
    [5, 2].into_iter().map(|it| it * power).find(|&step| step <= whole / 2).unwrap_or(power)
}

fn svg(label: &str, height: f64, content: Html) -> Html {
    html! {
        .wide { svg viewBox={ "0 0 960 " (height) } role="img" aria-label=(label) { (content) } }
    }
}

fn text(x: f64, y: f64, anchor: &str, words: &str) -> Html {
    html! { text x=(format!("{x:.1}")) y=(format!("{y:.1}")) text-anchor=(anchor) { (words) } }
}

/// A rectangle, as a piece of a path.
fn block(x: f64, y: f64, width: f64, height: f64) -> String {
    format!("M{x:.1} {y:.1}h{width:.1}v{height:.1}h-{width:.1}z")
}

fn key(entries: &[(&str, &str)]) -> Html {
    html! { p { @for (colour, name) in entries { span.key.(colour) { "■ " (name) } " " } } }
}

/// The bytes in use, which rise as the program allocates and fall at each pause.
pub(super) fn heap(run: &Digest) -> Html {
    let points = || run.heap.points().iter().copied().chain(run.end.map(|it| it.0));
    let highest = points().map(|it| it.before.max(it.committed)).max().unwrap_or(0);
    let plot = Plot { end: run.time, highest, height: 220.0 };
    let step = 1 << (highest / 3).max(1).ilog2();
    let used = points().flat_map(|it| [(it.time, it.before), (it.time, it.after)]);
    let marks = html! {
        path.line.blue d=(plot.line([(0, 0)].into_iter().chain(used))) {}
        path.line.dashed d=(plot.line(points().map(|it| (it.time, it.committed)))) {}
        @for &Live { time, bytes: live, .. } in run.live.points().iter().chain(&run.last_live) {
            circle.area.amber cx=(format!("{:.1}", plot.x(time)))
                cy=(format!("{:.1}", plot.y(live))) r="4" {
                title { (Bytes(live)) " at " (Micros(time)) }
            }
        }
    };
    html! {
        (plot.draw("The bytes in use over time", step, |it| Bytes(it).to_string(), marks))
        (key(&[
            ("blue", "in use"),
            ("muted", "the heap's size"),
            ("amber", "left by a collection of the whole heap"),
        ]))
    }
}

/// A bar for each pause.
pub(super) fn pauses(run: &Digest) -> Html {
    let plot = Plot { end: run.time, highest: run.paused.longest, height: 120.0 };
    let step = round_step(plot.highest);
    let bar = |it: &Point| {
        let height = (plot.y(0) - plot.y(it.length)).max(1.0);
        block(plot.x(it.time) - 1.5, plot.y(0) - height, 3.0, height)
    };
    let marks = html! {
        @for it in run.heap.points() {
            path.area.(if it.is_full { "red" } else { "green" }) d=(bar(it)) {
                title { (Micros(it.length)) " at " (Micros(it.time)) }
            }
        }
    };
    html! {
        (plot.draw("The length of each pause over time", step, |it| Micros(it).to_string(), marks))
        (key(&[("red", "a full collection"), ("green", "any other pause")]))
    }
}

/// A column for each young collection, and a row for each age.
pub(super) fn ages(run: &Digest) -> Html {
    const ROW: f64 = 12.0;
    let tables = run.ages.points();
    let most = tables.iter().flat_map(|it| it.0).max().unwrap_or(0).max(1);
    let width = ((RIGHT - LEFT) / tables.len() as f64).min(48.0);
    let y = |age: u64| TOP + ROW * (15 - age.clamp(1, 15)) as f64;
    let content = html! {
        @for age in [1, 5, 10, 15] {
            (text(LEFT - 8.0, y(age) + 10.0, "end", &format!("age {age}")))
        }
        @for (column, &(bytes, threshold)) in tables.iter().enumerate() {
            @let x = LEFT + width * column as f64;
            @for (bytes, age) in bytes.into_iter().zip(0..).filter(|it| it.0 > 0) {
                @let weight = 0.08 + 0.92 * (bytes as f64 / most as f64).sqrt();
                path.area.blue d=(block(x, y(age), width - 1.0, ROW - 1.0))
                    opacity=(format!("{weight:.2}")) {
                    title { (Bytes(bytes)) " of age " (age) }
                }
            }
            path.area.red d=(block(x, y(threshold) - 2.0, width, 2.0)) {}
        }
    };
    let scale = format!("survivors, up to {}", Bytes(most));
    html! {
        (svg("The bytes that survived at each age", y(1) + ROW + 4.0, content))
        (key(&[("blue", &scale), ("red", "the tenuring threshold")]))
    }
}

/// A row for each of G1's pauses, and a column for each region.
pub(super) fn regions(run: &Digest) -> Html {
    const ROW: f64 = 14.0;
    const ROLES: [(&str, &str, &[u8]); 5] = [
        ("green", "Eden", b"E"),
        ("amber", "survivor", b"S"),
        ("blue", "old", b"O"),
        ("purple", "old, and waiting to be emptied", b"0123456789:"),
        ("red", "humongous", b"Hh"),
    ];
    let maps = run.regions.points();
    let count = maps.iter().map(|it| it.1.trim_end_matches('.').len()).max().unwrap_or(0).max(1);
    let width = (RIGHT - LEFT) / count as f64;
    let shape = |map: &str, letters: &[u8], y: f64| {
        let (mut path, mut x) = (String::new(), LEFT);
        for run in map.as_bytes().chunk_by(|a, b| letters.contains(a) == letters.contains(b)) {
            let length = width * run.len() as f64;
            path.extend(letters.contains(&run[0]).then(|| block(x, y, length, ROW - 2.0)));
            x += length;
        }
        path
    };
    let content = html! {
        @for (row, (time, map)) in maps.iter().enumerate() {
            @let y = ROW * row as f64;
            (text(LEFT - 8.0, y + 11.0, "end", &Micros(*time).to_string()))
            path.area opacity="0.12" d=(block(LEFT, y, RIGHT - LEFT, ROW - 2.0)) {}
            @for (colour, _, letters) in ROLES { path.area.(colour) d=(shape(map, letters, y)) {} }
        }
    };
    html! {
        (svg("The role of each region at each pause", ROW * maps.len() as f64 + 2.0, content))
        (key(&ROLES.map(|(colour, name, _)| (colour, name))))
    }
}
