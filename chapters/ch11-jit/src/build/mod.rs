//! From the register form to a graph.
//!
//! The builder is an interpreter that does not know its inputs. Its slots hold nodes instead of
//! values, so `r2 = r1` costs nothing, and `r2 = r1 Add r0` makes a node. At a branch it goes both
//! ways, unless it can tell which, or the profile says that one has never been taken. At a call it
//! may walk straight into the callee, and that is all that inlining is.
//!
//! A function that returns `Option` gives `None` when the path that it was on has ended, or has
//! been sent on to wait at another step.

mod calls;
mod constants;
mod exceptions;
mod inline;
mod intrinsics;
mod library;
mod objects;
mod outline;
mod paths;
mod steps;
mod strings;
mod types;

use std::rc::Rc;

use ch01_classfile::Kind;
use ch03_runtime::Meta;
use ch03_runtime::prelude::*;
use ch04_interpreter::form::{Reg, Target};
use outline::Outline;
use paths::Path;
use rustc_hash::FxHashMap;

use crate::events::Inlining;
use crate::ir::{BlockId, Graph, Id, Op, PositionId, Trap};
use crate::jit::Jit;
use crate::profile::{Dossier, Row};
use crate::runtime::MAX_SLOTS;
use crate::runtime::compiled::Needs;
use crate::source::{Source, numbered};

/// How often the loop that we are compiling by itself is taken to run, for each entry.
const OSR_ROUNDS: f32 = 10.0;

/// A graph, and what came out of making it.
pub(crate) struct Built {
    pub(crate) graph: Graph,
    pub(crate) needs: Needs,
    pub(crate) decisions: Vec<Inlining>,
}

/// One method that we are in the middle of: the one being compiled, or one inlined into it.
struct Scope {
    outline: Rc<Outline>,
    /// The step that we are at.
    step: Target,
    /// Where its slots begin, counted from the outermost method's first.
    base: u16,
    /// The call that it is inlined at.
    caller: Option<PositionId>,
    /// What the callers' frames hold meanwhile.
    outer_slots: Vec<(u16, Id)>,
    /// Whether any of them might catch what it throws.
    is_covered: bool,
    /// The frequency, in this graph, of one count in its profile.
    scale: f32,
    /// The paths that have reached each step, and wait for the others.
    waiting: Vec<Vec<Path>>,
    /// The loops that have been entered: the block of each, and the slot of each parameter.
    headers: FxHashMap<Target, (BlockId, Vec<usize>)>,
    /// The paths that have returned, with their results.
    returns: Vec<(Path, Option<Id>)>,
    /// The paths that have thrown out of it, with their exceptions.
    throws: Vec<(Path, Id)>,
}

struct Builder<'t> {
    t: &'t mut Thread,
    jit: &'static Jit,
    graph: Graph,
    needs: Needs,
    decisions: Vec<Inlining>,
    /// The path that we are on.
    path: Path,
    scope: Scope,
    /// The methods that the scope is inlined in, outermost first.
    callers: Vec<MethodRef>,
    outlines: FxHashMap<MethodRef, Option<Rc<Outline>>>,
    /// The loader that keeps each constant object, and whether its elements are `@Stable`.
    constants: FxHashMap<Id, (LoaderRef, bool)>,
}

/// Builds a method, or the loop in it that starts at `header`, or says why not. The thread's local
/// handles keep loaded all that the graph mentions.
pub(crate) fn build(
    t: &mut Thread,
    source: Source,
    header: Option<Target>,
) -> Result<Built, &'static str> {
    if source.form.frame_slots > MAX_SLOTS {
        return Err("too many slots");
    }
    let outline = Rc::new(Outline::new(source, header).ok_or("irreducible loop")?);
    let mut graph = Graph::default();
    let path = Path::new(graph.new_block(1.0), outline.form.frame_slots);
    let (jit, scope) = (Jit::of(t.vm), Scope::new(outline, 1.0));
    let (needs, decisions, callers, outlines, constants) = Default::default();
    let mut it =
        Builder { t, jit, graph, needs, decisions, path, scope, callers, outlines, constants };
    it.enter(header);
    it.walk();
    Ok(Built { graph: it.graph, needs: it.needs, decisions: it.decisions })
}

impl Scope {
    fn new(outline: Rc<Outline>, frequency: f32) -> Scope {
        let calls = Dossier::of(&outline.method).profile().map_or(0, |it| it.count(0));
        let (caller, outer_slots, is_covered, headers, returns, throws) = Default::default();
        let (step, scale) = (*outline.region.start(), frequency / calls.max(1) as f32);
        let waiting = vec![Vec::new(); outline.form.steps.len()];
        Scope {
            outline,
            step,
            base: 0,
            caller,
            outer_slots,
            is_covered,
            scale,
            waiting,
            headers,
            returns,
            throws,
        }
    }
}

impl Builder<'_> {
    /// Gives the first path the values that the code is entered with.
    fn enter(&mut self, header: Option<Target>) {
        let outline = self.scope.outline.clone();
        self.mention(outline.method.class);
        let slots: Vec<(Reg, Kind)> = match header {
            None => numbered(outline.method.argument_kinds()).collect(),
            Some(header) => {
                let kinds = outline.kinds_at(header);
                outline.live_at(header).iter().map(|slot| (slot as Reg, kinds[slot])).collect()
            }
        };
        for (slot, kind) in slots {
            let value = self.add(Op::Slot(slot), kind, &[]);
            self.path.slots[usize::from(slot)] = Some(value);
        }
        if header.is_some() {
            self.scope.scale = OSR_ROUNDS / self.rounds().max(1) as f32;
            return;
        }
        let arguments: Vec<Id> = self.path.slots.iter().flatten().copied().collect();
        self.learn_parameters(outline.method, &arguments);
        if !outline.method.is_static() {
            self.learn_not_null(self.get(0));
            self.learn_class(self.get(0), outline.method.class, false);
        }
        let mut state = self.state();
        state.is_covered = false; // the method has not begun, and none of its handlers applies
        self.add_with_state(Op::Enter, None, &[], state);
    }

    /// Builds every step of the scope that some path reaches.
    fn walk(&mut self) {
        let outline = self.scope.outline.clone();
        self.go_to(*outline.region.start());
        for &step in &outline.order {
            self.scope.step = step;
            let mut paths = std::mem::take(&mut self.scope.waiting[step as usize]);
            let is_header = outline.loops.contains_key(&step);
            // A path that knows which way a branch goes need not join the others, and forget.
            let mut index = 0;
            while index < paths.len() && paths.len() > 1 && !is_header {
                if self.is_decided(&paths[index]) {
                    self.path = paths.swap_remove(index);
                    self.step();
                } else {
                    index += 1;
                }
            }
            if self.merge(paths).is_some() {
                is_header.then(|| self.open_loop());
                self.step();
            }
        }
    }

    /// Adds a node that cannot leave, or finds a simpler one.
    fn add(&mut self, op: Op, kind: Kind, inputs: &[Id]) -> Id {
        self.graph.append(self.path.block, op, kind, inputs)
    }

    /// Adds a node that has no result, and cannot leave.
    fn effect(&mut self, op: Op, inputs: &[Id]) {
        let id = self.graph.new_node(op, None, inputs);
        self.graph[self.path.block].body.push(id);
    }

    /// Adds a node that may leave the whole of this step to the lower tiers.
    fn attempt(&mut self, op: Op, kind: Option<Kind>, inputs: &[Id]) -> Id {
        let state = self.state();
        self.add_with_state(op, kind, inputs, state)
    }

    /// The value in a slot.
    fn get(&self, slot: Reg) -> Id {
        self.path.slots[usize::from(slot)].expect("verified code reads only what it has written")
    }

    /// This step's row in its method's profile.
    fn row(&self) -> Option<Meta<Row>> {
        let outline = &self.scope.outline;
        Dossier::of(&outline.method).profile()?.row(outline.word_of(self.scope.step))
    }

    /// How often the loop that starts at this step has gone round.
    fn rounds(&self) -> u32 {
        let outline = &self.scope.outline;
        let counter = outline.word_of(self.scope.step) - 1;
        let is_its = outline.words[counter].step == self.scope.step && counter > 0;
        Dossier::of(&outline.method).profile().filter(|_| is_its).map_or(0, |it| it.count(counter))
    }

    /// Whether we may make a guess here that would end in this trap if it were wrong.
    fn may_guess(&self, trap: Trap) -> bool {
        !Dossier::of(&self.scope.outline.method).has_trapped(self.scope.step, trap)
    }

    /// Notes that the code depends on a class staying loaded, and keeps it so for now.
    fn mention(&mut self, class: ClassRef) {
        if class.is_mortal && !self.needs.loaders.contains(&class.loader) {
            self.t.get(class.loader.object()).map(|loader| loader.keep_alive().handle());
            self.needs.loaders.push(class.loader);
        }
    }
}
