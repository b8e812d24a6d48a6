//! The report, from top to bottom. A table that has been cut short says so.

use std::cmp::Reverse;

use maud::{Html, html};

use super::bounded::Ledger;
use super::digest::{Initialized, Journey, MOST_LOADERS, Step, Total};
use super::page::{self, Lesson, table};
use super::units::{Bytes, Count, Micros};
use super::{Digest, charts};

/// The most rows in a table that is meant to be read, and in one that is meant to be searched.
const SHORT: usize = 20;
const LONG: usize = 500;

impl Digest {
    /// The whole page.
    pub fn page(&self) -> String {
        let findings = self.findings();
        let body = html! {
            (self.facts())
            h2 #findings { "What stands out" }
            @for it in &findings { (page::finding(it.title, &it.text, it.lesson)) }
            @if findings.is_empty() { p { "Nothing does." } }
            h2 #heap { "The heap and the pauses" }
            (self.heap_section())
            h2 #ages { "Ages" }
            (self.ages_section())
            h2 #regions { "Regions" }
            (self.regions_section())
            h2 #loaders { "Loaders" }
            (self.loaders_section())
            h2 #classes { "What initialised each class" }
            p { "A subclass brings its superclass with it. See " (Lesson::INITIALISING) "." }
            (ours_then_jdks(self.initialized.each_ref().map(|it| (it.count, classes(it)))))
            h2 #methods { "Hot methods" }
            p { "Every method starts in the interpreter, at tier 0. See " (Lesson::TIERS) "." }
            (ours_then_jdks(self.methods.each_ref().map(|it| (it.rows.len() as u64, methods(it)))))
            h2 #deoptimisation { "Deoptimisation" }
            (self.deoptimisation_section())
            h2 #locks { "Contended locks" }
            (self.locks_section())
        };
        page::whole(&format!("A run of {}", self.program), body)
    }

    fn facts(&self) -> Html {
        let loaded = self.loaders.rows.values().map(|it| it.classes).sum();
        let compiled = self.methods.iter().map(|it| it.rows.len() as u64).sum();
        let facts = [
            ("Time", Micros(self.time).to_string()),
            ("In pauses", format!("{:.1}%", self.share(self.paused.sum))),
            ("Collector", self.collector.clone()),
            ("Heap limit", self.end.map_or("unknown".into(), |it| Bytes(it.1).to_string())),
            ("Classes", Count(loaded).to_string()),
            ("Hot methods", Count(compiled).to_string()),
            ("Events", Count(self.entries).to_string()),
        ];
        html! {
            p.lead {
                code { (self.flags.join(" ")) }
                @if self.end.is_none() { " The trace stops before the end of the run." }
            }
            dl.facts { @for (name, value) in facts { div { dt { (name) } dd { (value) } } } }
        }
    }

    fn heap_section(&self) -> Html {
        let headings = ["Pause", "#Count", "#Total", "#Longest"];
        let row = |title: &String, total: &Total| html! { td { (title) } (totals(total)) };
        html! {
            @if self.heap.count() == 0 {
                p {
                    "There was no collection."
                    @if let Some((end, _)) = self.end { " The run used " (Bytes(end.after)) "." }
                }
            } @else {
                p {
                    "See " (Lesson::LOGS) "."
                    @if let stride @ 2.. = self.heap.stride() {
                        " Each point shows the extremes of " (Count(stride)) " pauses."
                    }
                }
                (charts::heap(self))
                (charts::pauses(self))
                (ranked(&self.pauses, SHORT, |it| it.sum, &headings, row))
            }
        }
    }

    fn ages_section(&self) -> Html {
        html! {
            @if self.ages.count() == 0 {
                p { "There was no young collection." }
            } @else {
                p {
                    "There is a column for " (every(self.ages.stride(), "young collection"))
                    ". Objects that live on climb a row each time. See " (Lesson::AGES) "."
                }
                (charts::ages(self))
            }
        }
    }

    fn regions_section(&self) -> Html {
        html! {
            @if self.regions.count() == 0 {
                p { "Regions are shown for the pauses of " code { "-XX:+UseG1GC" } "." }
            } @else {
                p {
                    "There is a row for the heap at the start of " (every(self.regions.stride(), "pause"))
                    ". See " (Lesson::REGIONS) "."
                }
                (charts::regions(self))
            }
        }
    }

    fn loaders_section(&self) -> Html {
        let rows = self.loaders.rows.iter().take(LONG).map(|(kinds, loaders)| {
            html! {
                td style={ "padding-left: " (kinds.len().min(16) * 2 + 1) "ch" } {
                    @if !kinds.is_empty() { "└ " }
                    code { (kinds.last().map_or("'bootstrap'", |kind| kind)) }
                }
                td.number {
                    (Count(loaders.seen.len() as u64))
                    @if loaders.seen.len() == MOST_LOADERS { " or more" }
                }
                td.number { (Count(loaders.classes)) }
            }
        });
        html! {
            p {
                "Each is under its parent, and those of one kind share a line. Classes unloaded: "
                (Count(self.unloaded)) ". See " (Lesson::LOADERS) "."
            }
            (table(&["Loader", "#How many", "#Classes defined"], rows))
            (cut(LONG, self.loaders.rows.len() as u64, self.loaders.refused))
        }
    }

    fn deoptimisation_section(&self) -> Html {
        let row = |(at, reason): &(String, String), count: &u64| {
            html! { td { code { (at) } } td { (reason) } td.number { (Count(*count)) } }
        };
        html! {
            p { "Where compiled code handed back to the interpreter. See " (Lesson::DEOPT) "." }
            (ranked(&self.deoptimized, SHORT, |count| *count, &["Where", "Why", "#Times"], row))
        }
    }

    fn locks_section(&self) -> Html {
        let row = |(class, at): &(String, Option<String>), total: &Total| {
            html! { td { code { (class) } } td { (place(at)) } (totals(total)) }
        };
        let headings = ["Lock", "Wanted at", "#Sleeps", "#Total", "#Longest"];
        html! {
            p { "Where a thread slept for a monitor or a lock. See " (Lesson::LOCKS) "." }
            (ranked(&self.locks, SHORT, |total| total.sum, &headings, row))
        }
    }
}

fn classes(classes: &Initialized) -> Html {
    let rows = classes.first.iter().map(|(time, class, instruction, at)| {
        html! {
            td.number { (Micros(*time)) }
            td { code { (class) } }
            td { @if let Some(it) = instruction { (it) } }
            td { (place(at)) }
        }
    });
    html! {
        (table(&["#When", "Class", "By", "At"], rows))
        (cut(classes.first.len(), classes.count, 0))
    }
}

fn methods(methods: &Ledger<String, Journey>) -> Html {
    let row = |name: &String, journey: &Journey| {
        let more = journey.count - journey.steps.len();
        html! {
            td width="50%" { code { (name) } }
            td {
                @for (time, it) in &journey.steps { (step(*time, it)) }
                @if more > 0 { span.muted { "and " (more) " more" } }
            }
        }
    };
    ranked(
        methods,
        LONG,
        |it| (it.highest, it.count),
        &["Method", "Its way through the tiers"],
        row,
    )
}

fn step(time: u64, step: &Step) -> Html {
    let (colour, words) = match step {
        Step::Compiled { tier, is_loop } => {
            let colour = if *tier == 4 { "green" } else { "blue" };
            (colour, format!("tier {tier}{}", if *is_loop { " loop" } else { "" }))
        }
        Step::Skipped { tier, why } => ("amber", format!("not tier {tier}: {why}")),
        Step::Withdrawn => ("red", "withdrawn".into()),
    };
    html! { span.step.(colour) { (words) span.muted { " at " (Micros(time)) } } }
}

/// The program's own part of a list, and the JDK's part folded away. Each comes with its length.
fn ours_then_jdks([ours, jdks]: [(u64, Html); 2]) -> Html {
    html! {
        @if ours.0 > 0 { (ours.1) } @else { p { "None were the program's own." } }
        @if jdks.0 > 0 { details { summary { (Count(jdks.0)) " of the JDK's" } (jdks.1) } }
    }
}

/// A table of a ledger's `most` heaviest rows.
fn ranked<K, V, W: Ord>(
    ledger: &Ledger<K, V>,
    most: usize,
    weight: impl Fn(&V) -> W,
    headings: &[&str],
    row: impl Fn(&K, &V) -> Html,
) -> Html {
    let mut rows: Vec<_> = ledger.rows.iter().collect();
    rows.sort_by_key(|(_, value)| Reverse(weight(value)));
    html! {
        @if rows.is_empty() {
            p { "It never happened." }
        } @else {
            (table(headings, rows.iter().take(most).map(|(key, value)| row(key, value))))
            (cut(most, rows.len() as u64, ledger.refused))
        }
    }
}

fn cut(shown: usize, all: u64, refused: u64) -> Html {
    html! {
        @if all > shown as u64 {
            p.muted {
                "These are " (Count(shown as u64)) " of " (Count(all)) ". "
                @if refused > 0 { "Another " (Count(refused)) " events found the table full. " }
                code { "--trace" } " records them all."
            }
        }
    }
}

fn totals(total: &Total) -> Html {
    html! {
        td.number { (Count(total.count)) }
        td.number { (Micros(total.sum)) }
        td.number { (Micros(total.longest)) }
    }
}

fn place(at: &Option<String>) -> Html {
    html! { @if let Some(at) = at { code { (at) } } @else { span.muted { "the VM itself" } } }
}

fn every(stride: u64, what: &str) -> String {
    if stride == 1 { format!("each {what}") } else { format!("one {what} in {}", Count(stride)) }
}
