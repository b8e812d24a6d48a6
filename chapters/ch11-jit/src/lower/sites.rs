//! The ways out. Each is a cold block that puts the values of a state in the frame, and a
//! [`Site`] that says where it put them. Until one is taken, they cost only the values' being kept.

use ch01_classfile::Kind;
use ch03_runtime::thread::at;
use cranelift_codegen::cursor::Cursor;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self, DebugTag, InstBuilder, Value, types};
use rustc_hash::FxHashMap;

use super::{Lowering, TRUSTED};
use crate::ir::{Id, Op, RemovedObject, State, Trap};
use crate::runtime::compiled::{Location, Removed, Site};
use crate::runtime::deoptimize::deoptimize;
use crate::runtime::helpers;

/// The blocks that the ways out share.
#[derive(Default)]
pub(super) struct Exits {
    /// Takes the number of a site and a call's result, and deoptimises. The first is for frames
    /// that have no handler, and only returns if an exception is pending.
    common: [Option<ir::Block>; 2],
    /// Returns, for an exception that no frame here can catch.
    unwind: Option<ir::Block>,
    /// The last that a guard asked for, since the next guard of the same step can use it too.
    last: Option<(Id, Trap, ir::Block)>,
    constants: FxHashMap<u64, u16>,
}

impl Lowering<'_> {
    /// A block that leaves with a node's state.
    pub(super) fn exit(&mut self, id: Id, trap: Trap) -> ir::Block {
        let (graph, here) = (self.graph, self.out.current_block().expect("we are in a block"));
        let state = graph[id].state.as_deref().expect("a node that may leave has a state");
        let is_same = |other: &State| {
            let (ours, theirs) = (&graph[state.position], &graph[other.position]);
            (ours.method, ours.step, ours.caller) == (theirs.method, theirs.step, theirs.caller)
                && (&state.slots, &state.removed) == (&other.slots, &other.removed)
        };
        let shared = self
            .exits
            .last
            .filter(|it| it.1 == trap && graph[it.0].state.as_deref().is_some_and(is_same));
        shared.map(|it| it.2).unwrap_or_else(|| {
            let block = self.new_block(true);
            self.out.goto_bottom(block);
            self.leave(trap, state);
            self.out.goto_bottom(here);
            self.exits.last = Some((id, trap, block));
            block
        })
    }

    /// Ends the current block by leaving.
    pub(super) fn leave(&mut self, trap: Trap, state: &State) {
        let (site, nothing) = (self.describe(trap, state, true), self.long(0));
        self.deoptimize(site, nothing, true);
    }

    fn deoptimize(&mut self, site: u32, result: Value, may_catch: bool) {
        let which = usize::from(may_catch);
        let common = self.exits.common[which].unwrap_or_else(|| self.new_block(true));
        self.exits.common[which] = Some(common);
        let site = self.long(site);
        self.jump(common, &[site, result]);
    }

    /// Follows a call during which anything may have happened. One comparison finds out whether an
    /// exception is pending or an assumption has been broken.
    pub(super) fn come_back(&mut self, id: Id, call: ir::Inst, trap: Trap, result: Value) {
        let state = self.graph[id].state.as_deref().expect("a safepoint has a state");
        self.loaded.clear();
        let thread = self.thread();
        // ANCHOR: come_back
        let pending = match state.is_caught {
            true => self.int(0),
            false => self.out.ins().load(types::I32, TRUSTED, thread, at::PENDING),
        };
        let is_unusual = self.broken.map_or(pending, |word| {
            let address = self.long(word.bits());
            let broken = self.out.ins().load(types::I32, TRUSTED, address, 0);
            self.out.ins().icmp(IntCC::NotEqual, pending, broken)
        });
        // ANCHOR_END: come_back
        let may_resume = state.is_covered && !state.is_caught || self.broken.is_some();
        let exit =
            self.exits.unwind.filter(|_| !may_resume).unwrap_or_else(|| self.new_block(true));
        self.branch_away(is_unusual, true, exit);
        let next = self.out.current_block().expect("we are in a block");
        self.out.goto_bottom(exit);
        if may_resume && self.graph[id].op == Op::Lock {
            // The lower tiers will do the step again.
            let object = self.input(id, 0);
            self.call_quietly(helpers::unlock, object, object);
            self.loaded.clear();
        }
        let site = self.describe(trap, state, may_resume);
        match may_resume {
            true => self.deoptimize(site, result, state.is_covered),
            false => self.exits.unwind = Some(exit),
        }
        self.out.goto_bottom(next);

        let first = self.tables.references.len() as u32;
        self.tables.references.extend(self.homes.words_during(id));
        self.tables.sites[site as usize].references = first..self.tables.references.len() as u32;
        self.out.func.debug_tags.set(call, [DebugTag::User(site)]);
    }

    /// Makes a site. If the frames may have to be rebuilt, it also stores what that would take.
    fn describe(&mut self, trap: Trap, state: &State, may_resume: bool) -> u32 {
        let (values, removed) = (self.tables.values.len() as u32, self.tables.removed.len() as u32);
        // The first word of the scratch space is for the result of the helper.
        let mut stored = vec![None];
        for &(slot, value) in state.slots.iter().filter(|_| may_resume) {
            let location = self.locate(value, state, &mut stored);
            self.tables.values.push((slot, location));
        }
        for &RemovedObject { class, length, locks, ref fields, .. } in
            state.removed.iter().filter(|_| may_resume)
        {
            let fields = fields
                .iter()
                .map(|&(offset, ty, it)| (offset, ty, self.locate(it, state, &mut stored)))
                .collect();
            self.tables.removed.push(Removed { class, length, locks, fields });
        }
        let (values, removed) =
            (values..self.tables.values.len() as u32, removed..self.tables.removed.len() as u32);
        let State { position, is_covered, .. } = *state;
        self.tables.sites.push(Site {
            position,
            trap,
            is_covered,
            values,
            removed,
            references: 0..0,
        });
        self.tables.sites.len() as u32 - 1
    }

    /// Says where a value will be, and puts it there if need be.
    fn locate(&mut self, id: Id, state: &State, stored: &mut Vec<Option<Id>>) -> Location {
        let mut constant = |bits: u64| {
            *self.exits.constants.entry(bits).or_insert_with(|| {
                self.tables.constants.push(bits);
                (self.tables.constants.len() - 1) as u16
            })
        };
        match (self.graph[id].op, self.homes.word(id)) {
            (Op::Const(bits), _) => Location::Number(constant(bits as u64)),
            (Op::Object(root), _) => Location::Root(constant(root.bits().into())),
            (Op::Removed, _) => {
                Location::Removed(state.removed.iter().take_while(|it| it.id != id).count() as u16)
            }
            (_, Some(home)) => Location::Address(home),
            (_, None) => {
                let index = stored.iter().take_while(|&&it| it != Some(id)).count();
                let word = self.homes.count + index as u16;
                if index == stored.len() {
                    stored.push(Some(id));
                    let value = self.value(id);
                    self.store_word(word, value);
                }
                if self.kind(id) == Kind::Reference {
                    Location::Address(word)
                } else {
                    Location::Word(word)
                }
            }
        }
    }

    pub(super) fn finish_exits(&mut self) {
        for (block, may_catch) in self.exits.common.into_iter().zip([false, true]) {
            let Some(block) = block else { continue };
            self.out.goto_bottom(block);
            let [site, result] = [types::I64; 2].map(|ty| self.parameter(block, ty));
            if !may_catch {
                let unwind = self.exits.unwind.unwrap_or_else(|| self.new_block(true));
                self.exits.unwind = Some(unwind);
                let thread = self.thread();
                let pending = self.out.ins().load(types::I32, TRUSTED, thread, at::PENDING);
                self.branch_away(pending, true, unwind);
            }
            let result = self.call_through_stub(deoptimize as *const () as usize, site, result).1;
            self.out.ins().return_(&[result]);
        }
        if let Some(block) = self.exits.unwind {
            self.out.goto_bottom(block);
            let nothing = self.long(0);
            self.out.ins().return_(&[nothing]);
        }
    }
}
