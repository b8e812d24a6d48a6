//! What `siphon-tools heap --html` writes: the same answers, with a tree that unfolds.

use maud::{Html, html};

use super::suspect::NOBODY;
use super::{Analysis, Node, ROOT, Tally};
use crate::report::page::{self, Lesson};
use crate::report::units::{Bytes, Count};

/// The most levels of the dominator tree, and the most branches at each level below the first.
const DEPTH: usize = 12;
const BRANCHES: usize = 8;
/// An object that retains less than this percentage of the live heap does not unfold.
const LEAST_SHARE: f64 = 0.5;
/// The most threads, and the most frames of each.
const MOST: usize = 200;

impl Analysis<'_> {
    /// The page about the dump called `name`, with `top` lines in each table.
    pub(super) fn page(&self, name: &str, top: usize) -> String {
        let body = html! {
            p.lead { (self.totals()) }
            @if let Some((thread, frames)) = self.dump.failing_thread() {
                h2 { "Thread “" (thread) "” ran out of memory" }
                (stack(frames.into_iter()))
            }
            h2 { "The likeliest leak" }
            @if let Some(suspect) = self.suspect() {
                (page::finding(&self.accuse(&suspect), "", Lesson::LEAK))
                (self.path(suspect.holder))
                (self.table(&suspect.contents, top.min(5)))
            } @else {
                p { (NOBODY) }
            }
            h2 { "Dominators" }
            p { "Each object is under the one without which it would be garbage." }
            .tree { (self.branches(ROOT, top, 0)) }
            h2 { "Histogram" }
            (self.table(&self.histogram(), top))
            h2 { "Threads" }
            @for (_, name, trace) in self.dump.threads().take(MOST) {
                details { summary { (name) } (stack(self.dump.stack(trace))) }
            }
        };
        page::whole(&format!("The heap in {name}"), body)
    }

    fn table(&self, tallies: &[Tally], top: usize) -> Html {
        let largest = tallies.first().map_or(1, |it| it.bytes);
        let rows = tallies.iter().take(top).map(|tally| {
            html! {
                td { code { (self.dump.class_name(tally.example)) } }
                td.number { (Count(tally.count)) }
                td.number { (Bytes(tally.bytes)) }
                td { meter value=(tally.bytes) max=(largest) {} }
            }
        });
        page::table(&["Class", "#Objects", "#Shallow size", ""], rows)
    }

    fn path(&self, goal: Node) -> Html {
        html! {
            @if let Some(path) = self.path_to(goal) {
                p { "It is reached from " (path.reason) ":" }
                ol.path {
                    @for hop in &path.hops {
                        @if hop.skipped > 0 { li.muted { (Count(hop.skipped as u64)) " more" } }
                        li { (self.object(&hop.link, hop.node)) }
                    }
                }
            }
        }
    }

    fn branches(&self, owner: Node, count: usize, depth: usize) -> Html {
        let shown = self.largest_owned(owner, count);
        let rest = self.tree.edges(owner).len() - shown.len();
        html! {
            @for node in shown {
                @let share = self.share(self.retained(node));
                @let line = html! {
                    meter value=(format!("{share:.1}")) max="100" {}
                    span.size { (Bytes(self.retained(node))) }
                    (self.object(&self.label(owner, node), node))
                };
                @if share >= LEAST_SHARE && depth < DEPTH && !self.tree.edges(node).is_empty() {
                    details open[share >= 50.0] {
                        summary { (line) }
                        (self.branches(node, BRANCHES, depth + 1))
                    }
                } @else {
                    .leaf { (line) }
                }
            }
            @if rest > 0 { .leaf.muted { "and " (Count(rest as u64)) " more" } }
        }
    }

    fn object(&self, link: &str, node: Node) -> Html {
        html! {
            @if !link.is_empty() { code.link { (link) } " " }
            code { (self.dump.describe(node)) }
            " " span.muted { (format!("{:#x}", self.dump.id(node))) }
        }
    }
}

fn stack(frames: impl Iterator<Item = String>) -> Html {
    html! { pre { @for frame in frames.take(MOST) { "at " (frame) "\n" } } }
}
