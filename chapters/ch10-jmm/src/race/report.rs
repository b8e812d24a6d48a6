//! Remembering where each access was made, and saying so when two of them race.

use std::fmt::Write as _;
use std::io::{self, Write as _};
use std::ops::ControlFlow;

use ch03_runtime::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Access;

static NAME: KnownField<Handle> = KnownField::new("java/lang/Thread", "name");

/// The most frames that a report shows for one access.
const DEPTH: usize = 16;

/// A thread's name and a stack trace, as an index.
#[derive(Clone, Copy)]
pub(super) struct Site(u32);

/// What was raced on.
#[derive(Clone, Copy)]
pub(super) enum Variable {
    Field(FieldRef),
    Element(ClassRef, usize),
}

#[derive(Default)]
pub(super) struct Reports {
    /// By thread and frames. A site's classes may be unloaded before it is reported, so it is
    /// turned to text at once.
    known: FxHashMap<(usize, Vec<(MethodRef, u16)>), Site>,
    sites: Vec<(String, Vec<String>)>,
    reported: FxHashSet<String>,
}

impl Reports {
    /// Where the detector's thread `number` is now, or `None` if that is in a static initialiser.
    pub(super) fn site(&mut self, t: &Thread, number: usize) -> Option<Site> {
        let mut frames = Vec::new();
        let initializer = t.walk(|frame| {
            if frames.len() < DEPTH && !frame.method.is_hidden() {
                frames.push(frame);
            }
            match frame.method.name() {
                "<clinit>" => ControlFlow::Break(()),
                _ => ControlFlow::Continue(()),
            }
        });
        let key = (number, frames.iter().map(|frame| (frame.method, frame.bci)).collect());
        initializer.is_none().then(|| {
            *self.known.entry(key).or_insert_with(|| {
                let name = t.java_thread().and_then(|thread| t.optional_text(thread.get(&NAME)));
                let frames = frames.iter().map(ToString::to_string).collect();
                self.sites.push((name.unwrap_or_default(), frames));
                Site(self.sites.len() as u32 - 1)
            })
        })
    }

    /// Prints a race, unless it is old news. A loop may race on a million elements, so for arrays
    /// that means that these two lines of code have been reported together.
    pub(super) fn report(&mut self, variable: Variable, accesses: [Access<Site>; 2]) {
        let sites = accesses.map(|access| &self.sites[access.site.0 as usize]);
        let (name, key) = match variable {
            Variable::Field(field) => (field.to_string(), field.to_string()),
            Variable::Element(class, index) => {
                let mut lines = sites.map(|(_, frames)| frames.first());
                lines.sort();
                (format!("element {index} of {}", array_name(class)), format!("{lines:?}"))
            }
        };
        if !self.reported.insert(key) {
            return;
        }
        let mut text = format!("Data race on {name}\n");
        for ((access, (thread, frames)), lead) in accesses.iter().zip(sites).zip(["", "earlier "]) {
            let kind = if access.is_write { "write" } else { "read" };
            _ = writeln!(text, "  {lead}{kind} by thread \"{thread}\"");
            frames.iter().for_each(|frame| _ = writeln!(text, "\tat {frame}"));
        }
        _ = io::stderr().write_all(text.as_bytes()); // the reader may have gone
    }

    /// How many races have been printed.
    pub(super) fn count(&self) -> usize {
        self.reported.len()
    }
}

fn array_name(class: ClassRef) -> String {
    class.component.map_or_else(|| class.to_string(), |component| array_name(component) + "[]")
}
