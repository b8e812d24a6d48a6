//! Drawing runs as SVG, one above another and all to the same scale.

use ch09_collectors::lab::Pause;

use super::Run;

const LEFT: f64 = 64.0;
const WIDTH: f64 = 636.0;
const HEIGHT: f64 = 120.0;
/// The distance from the top of one run's panel to the top of the next.
const PITCH: f64 = 176.0;

/// The beginning of a pause's title, its name in the legend, and its colour. The first match counts.
const KINDS: [(&str, &str, &str); 4] = [
    ("Young (Mixed)", "mixed", "green"),
    ("Young", "young", "blue"),
    ("Full", "full", "red"),
    ("", "other", "amber"),
];

fn kind(pause: &Pause) -> &'static str {
    KINDS.iter().find(|(title, ..)| pause.is(title)).map_or("", |(_, name, _)| name)
}

/// The marks on an axis that reaches `most`: at most five steps, each of a round size.
fn ticks(most: f64) -> Vec<f64> {
    let steps = (0..).flat_map(|power| [1.0, 2.0, 5.0].map(|it| it * 10f64.powi(power)));
    let step = steps.into_iter().find(|step| 5.0 * step >= most).unwrap_or(most);
    (0..=(most / step).ceil().max(1.0) as usize).map(|index| index as f64 * step).collect()
}

/// What a plot shows of each pause.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Subject {
    /// Its length, as a bar.
    Length,
    /// The megabytes that it left in use, as a dot on a line.
    Heap,
}

pub(super) fn draw(runs: &[Run], subject: Subject) -> String {
    let (about, unit) = match subject {
        Subject::Length => ("The length of each pause", "ms"),
        Subject::Heap => ("The heap in use after each pause", "MB"),
    };
    let value = |pause: &Pause| match subject {
        Subject::Length => pause.millis,
        Subject::Heap => pause.heap.map_or(0.0, |[_, after, _]| after as f64),
    };
    let mark = |x: f64, y: f64, floor: f64| match subject {
        Subject::Length => format!("M{x:.0} {floor}V{:.1}", y.min(floor - 2.0)),
        Subject::Heap => format!("M{:.0} {y:.0}h4", x - 2.0),
    };
    let values = ticks(runs.iter().flat_map(|run| &run.pauses).map(value).fold(0.0, f64::max));
    let longest = runs.iter().map(Run::millis).fold(0.0, f64::max);
    let names: Vec<_> = runs.iter().map(|run| run.name.as_str()).collect();
    let (height, names) = (PITCH * runs.len() as f64, names.join(" and "));
    let mut svg = vec![format!(
        r#"<svg viewBox="0 0 720 {height}" role="img" aria-label="{about} against time, in {names}">"#
    )];
    let text = |class: &str, x: f64, y: f64, words: &str| {
        format!(r#"<text class="{class}" x="{x:.0}" y="{y:.0}">{words}</text>"#)
    };
    for (index, run) in runs.iter().enumerate() {
        let floor = PITCH * index as f64 + 30.0 + HEIGHT;
        let x = |millis: f64| LEFT + WIDTH * millis / longest;
        let y = |value: f64| floor - HEIGHT * value / values[values.len() - 1];
        svg.push(text("bold", LEFT, floor - HEIGHT - 12.0, &run.name));
        for &tick in &values {
            svg.push(format!(
                r#"<path class="line muted faded" d="M{LEFT} {:.0}h{WIDTH}"/>"#,
                y(tick)
            ));
            svg.push(text("small end", LEFT - 6.0, y(tick) + 4.0, &format!("{tick} {unit}")));
        }
        for tick in ticks(longest).into_iter().filter(|&tick| tick <= longest) {
            svg.push(text("small middle", x(tick), floor + 16.0, &format!("{} s", tick / 1000.0)));
        }
        if subject == Subject::Heap {
            let point = |it: &Pause| format!("{:.0} {:.0}", x(it.end), y(value(it)));
            let points: Vec<_> = run.pauses.iter().map(point).collect();
            svg.push(format!(r#"<path class="line muted" d="M{}"/>"#, points.join("L")));
        }
        let mut legend = LEFT + WIDTH;
        for (_, name, colour) in [KINDS[1], KINDS[0], KINDS[3], KINDS[2]] {
            let ours = run.pauses.iter().filter(|pause| kind(pause) == name);
            let mut marks: Vec<_> = ours.map(|it| mark(x(it.end), y(value(it)), floor)).collect();
            marks.dedup();
            if !marks.is_empty() {
                svg.push(format!(r#"<path class="line thick {colour}" d="{}"/>"#, marks.concat()));
                svg.push(text(&format!("bold end {colour}"), legend, floor - HEIGHT - 12.0, name));
                legend -= 72.0;
            }
        }
    }
    svg.join("\n") + "\n</svg>\n"
}
