//! What `siphon-tools heap` prints in a terminal.

use std::io::{Result, Write};

use super::suspect::NOBODY;
use super::{Analysis, Node, ROOT, Tally};
use crate::report::units::{Bytes, Count};

/// The levels of the dominator tree that are shown.
const DEPTH: usize = 5;

impl Analysis<'_> {
    /// How much there is, and how much of it is alive.
    pub(super) fn totals(&self) -> String {
        let (dump, live) = (&self.dump, self.retained(ROOT));
        let all: u64 = dump.nodes().map(|node| dump.size(node)).sum();
        let count = Count(dump.nodes().len() as u64);
        let (all, live, rest) = (Bytes(all), Bytes(live), Bytes(all - live));
        format!("{count} objects take {all}: {live} alive, {rest} garbage or weakly held.")
    }

    /// Prints everything but the threads, with `top` lines in each table.
    pub(super) fn print_summary(&self, out: &mut dyn Write, top: usize) -> Result<()> {
        writeln!(out, "{}", self.totals())?;
        if let Some((name, frames)) = self.dump.failing_thread() {
            writeln!(out, "\nThread \"{name}\" ran out of memory")?;
            frames.iter().take(top).try_for_each(|frame| writeln!(out, "    at {frame}"))?;
        }
        writeln!(out, "\nThe likeliest leak")?;
        match self.suspect() {
            None => writeln!(out, "{NOBODY}")?,
            Some(suspect) => {
                writeln!(out, "{}", self.accuse(&suspect))?;
                self.print_tallies(out, &suspect.contents, top.min(3))?;
                self.print_path(out, suspect.holder)?;
            }
        }
        writeln!(out, "\nHistogram")?;
        self.print_tallies(out, &self.histogram(), top)?;
        writeln!(out, "\nDominators")?;
        self.print_tree(out, ROOT, top)
    }

    fn print_tallies(&self, out: &mut dyn Write, tallies: &[Tally], top: usize) -> Result<()> {
        writeln!(out, "{:>12} {:>11}  class", "objects", "shallow")?;
        for &Tally { example, count, bytes } in tallies.iter().take(top) {
            let class = self.dump.class_name(example);
            writeln!(out, "{:>12} {:>11}  {class}", Count(count), Bytes(bytes))?;
        }
        Ok(())
    }

    /// Prints why an object is alive.
    pub(super) fn print_path(&self, out: &mut dyn Write, goal: Node) -> Result<()> {
        let Some(path) = self.path_to(goal) else {
            let object = self.name_with_address(goal);
            return writeln!(out, "{object} is garbage, or only weakly held.");
        };
        writeln!(out, "It is reached from {}:", path.reason)?;
        for hop in &path.hops {
            if hop.skipped > 0 {
                writeln!(out, "      … {} more", Count(hop.skipped as u64))?;
            }
            let arrow =
                if hop.link.is_empty() { "".into() } else { format!("  {} → ", hop.link) };
            writeln!(out, "    {arrow}{}", self.name_with_address(hop.node))?;
        }
        Ok(())
    }

    /// Prints the `top` largest objects that one owns, and the heavy branches under them.
    pub(super) fn print_tree(&self, out: &mut dyn Write, owner: Node, top: usize) -> Result<()> {
        writeln!(out, "{:>12} {:>6}  object", "retained", "share")?;
        let level = |owner, depth| {
            self.largest_owned(owner, top).into_iter().rev().map(move |node| (owner, node, depth))
        };
        let mut stack: Vec<_> = level(owner, 0).collect();
        while let Some((owner, node, depth)) = stack.pop() {
            let (bytes, share) = (Bytes(self.retained(node)), self.share(self.retained(node)));
            let name = format!("{} {}", self.label(owner, node), self.name_with_address(node));
            let indent = "  ".repeat(depth);
            writeln!(out, "{bytes:>12} {share:>5.1}%  {indent}{}", name.trim_start())?;
            if depth + 1 < DEPTH {
                let is_heavy = |node| self.share(self.retained(node)) >= 5.0;
                stack.extend(level(node, depth + 1).filter(|it| is_heavy(it.1)));
            }
        }
        Ok(())
    }

    /// Prints every thread's stack.
    pub(super) fn print_threads(&self, out: &mut dyn Write) -> Result<()> {
        for (_, name, trace) in self.dump.threads() {
            writeln!(out, "\"{name}\"")?;
            self.dump.stack(trace).try_for_each(|frame| writeln!(out, "    at {frame}"))?;
        }
        Ok(())
    }

    fn name_with_address(&self, node: Node) -> String {
        format!("{} @ {:#x}", self.dump.describe(node), self.dump.id(node))
    }
}
