//! Blocks and their ends, and which references are in registers where paths meet.

use ch01_classfile::Kind;
use ch04_interpreter::form::Test;
use cranelift_codegen::cursor::Cursor;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self, InstBuilder, Value, types};

use super::{Loaded, Lowering, type_of};
use crate::ir::{BlockId, End, Graph, Id, Op};
use crate::runtime::REGISTER_SLOTS;

/// A block that runs this seldom, next to the one that leads to it, is put out of the way.
const COLD: f32 = 0.01;

impl Lowering<'_> {
    pub(super) fn lower_blocks(&mut self) {
        let (graph, flow) = (self.graph, self.flow);
        let mut blocks = vec![None; graph.block_count()];
        let mut is_cold = vec![false; graph.block_count()];
        for &id in &flow.order {
            let is_detour = |from: BlockId| {
                is_cold[from.index()]
                    || graph[id].frequency < graph[from].frequency * COLD
                        && self.is_in_same_loops(from, id)
            };
            is_cold[id.index()] = id != Graph::ENTRY && flow.forward(id).all(is_detour);
            blocks[id.index()] = Some(self.new_block(is_cold[id.index()]));
        }
        let block_of = |id: BlockId| blocks[id.index()].expect("it can be reached");
        let carried: Vec<_> = (0..)
            .zip(&flow.loops)
            .map(|(index, it)| (it.header, self.carried_round(index)))
            .collect();
        let carried = |id| carried.iter().find(|it| it.0 == id).map_or(&[][..], |it| &it.1);

        let mut at_end = vec![Loaded::new(); graph.block_count()];
        self.registers = (0..=REGISTER_SLOTS)
            .map(|_| self.parameter(block_of(Graph::ENTRY), types::I64))
            .collect();
        for &id in &flow.order {
            let block = block_of(id);
            self.out.goto_bottom(block);
            let mut paths = flow
                .forward(id)
                .filter(|_| flow.loop_at(id).is_none())
                .map(|it| &at_end[it.index()]);
            self.loaded = paths.next().cloned().unwrap_or_default();
            paths.for_each(|other| self.loaded.retain(|it| other.contains(it)));
            for &phi in &graph[id].parameters {
                let value = self.parameter(block, type_of(self.kind(phi)));
                self.define(phi, value);
            }
            for &reference in carried(id) {
                let value = self.parameter(block, types::I64);
                self.loaded.push((reference, value));
            }
            graph[id].body.iter().for_each(|&node| self.node(node));
            match &graph[id].end {
                End::Jump(target, arguments) => {
                    let arguments: Vec<_> = arguments
                        .iter()
                        .chain(carried(*target))
                        .map(|&it| self.value(it))
                        .collect();
                    self.jump(block_of(*target), &arguments);
                }
                End::Branch(condition, targets) => self.branch(id, *condition, *targets, block_of),
                End::Switch(key, cases, targets) => {
                    let (key, default) = (self.value(*key), block_of(targets[0]));
                    let cases: Vec<_> =
                        cases.iter().map(|&(key, index)| (key, block_of(targets[index]))).collect();
                    self.switch(key, &cases, default);
                }
                End::Return(result) => {
                    let result =
                        result.map(|it| self.slot_bits(it)).unwrap_or_else(|| self.long(0));
                    self.out.ins().return_(&[result]);
                }
                End::Leave(trap, state) => self.leave(*trap, state),
            }
            at_end[id.index()] = std::mem::take(&mut self.loaded);
        }
    }

    /// Whether going from one block to the other leaves no loop. The way out of a loop is seldom
    /// taken, next to the way round, and is not cold for that.
    fn is_in_same_loops(&self, from: BlockId, to: BlockId) -> bool {
        self.flow.loops.iter().all(|it| !it.blocks.contains(&from) || it.blocks.contains(&to))
    }

    /// The references from outside a loop that are worth keeping in registers all the way round:
    /// those that it uses, unless it has a safepoint that would unload them every time.
    fn carried_round(&self, index: usize) -> Vec<Id> {
        let (graph, it) = (self.graph, &self.flow.loops[index]);
        let is_common =
            |block: &&BlockId| graph[**block].frequency > graph[it.header].frequency * 0.2;
        let nodes = || {
            it.blocks
                .iter()
                .filter(is_common)
                .flat_map(|&block| &graph[block].body)
                .map(|&id| &graph[id])
        };
        let has_inner =
            self.flow.loops[..index].iter().any(|inner| it.blocks.contains(&inner.header));
        if has_inner || nodes().any(|node| node.op.is_safepoint() && node.op != Op::Poll) {
            return Vec::new();
        }
        let is_used = |id: &Id| {
            self.homes.word(*id).is_some() && nodes().any(|node| node.inputs.contains(id))
        };
        self.homes.at_start(it.header).filter(is_used).collect()
    }

    /// Cranelift lays out the second target of a branch first, so that should be the likelier one.
    fn branch(
        &mut self,
        from: BlockId,
        condition: Id,
        [yes, no]: [BlockId; 2],
        block_of: impl Fn(BlockId) -> ir::Block,
    ) {
        let (graph, node) = (self.graph, &self.graph[condition]);
        let goes_back = |id: BlockId| {
            graph[id].body.is_empty()
                && graph[id].end.successors().iter().any(|&it| self.flow.is_before(it, id))
        };
        let is_swapped =
            goes_back(no) || !goes_back(yes) && graph[yes].frequency > graph[no].frequency;
        // A reference that was tested some time ago may have moved since, or lost its home.
        let can_retest = || {
            graph[from].body.last() == Some(&condition)
                || self.kind(node.inputs[0]) != Kind::Reference
        };
        match node.op {
            Op::Test(test) if is_swapped && can_retest() => {
                let opposite = self.test(condition, Test::negated(test));
                self.out.ins().brif(opposite, block_of(no), &[], block_of(yes), &[])
            }
            _ => {
                let condition = self.value(condition);
                self.out.ins().brif(condition, block_of(yes), &[], block_of(no), &[])
            }
        };
    }

    /// Makes a table for the cases if they are close together, and otherwise halves them.
    fn switch(&mut self, key: Value, cases: &[(i32, ir::Block)], default: ir::Block) {
        let (Some(&(low, _)), Some(&(high, _))) = (cases.first(), cases.last()) else {
            return self.jump(default, &[]);
        };
        if cases.len() <= 3 {
            for &(case, target) in cases {
                let is_it = self.out.ins().icmp_imm_s(IntCC::Equal, key, i64::from(case));
                self.branch_away(is_it, true, target);
            }
            return self.jump(default, &[]);
        }
        if (high.abs_diff(low) as usize) < cases.len() * 4 {
            let mut call = |block| self.out.func.dfg.block_call(block, &[]);
            let mut table = vec![default; high.abs_diff(low) as usize + 1];
            cases.iter().for_each(|&(case, target)| table[case.abs_diff(low) as usize] = target);
            let table: Vec<_> = table.into_iter().map(&mut call).collect();
            let table = ir::JumpTableData::new(call(default), &table);
            let (table, low) = (self.out.func.create_jump_table(table), self.int(low as u32));
            let index = self.out.ins().isub(key, low);
            self.out.ins().br_table(index, table);
            return;
        }
        let ((lower, upper), above) = (cases.split_at(cases.len() / 2), self.new_block(false));
        let is_lower = self.out.ins().icmp_imm_s(IntCC::SignedLessThan, key, i64::from(upper[0].0));
        self.branch_away(is_lower, false, above);
        self.switch(key, lower, default);
        self.out.goto_bottom(above);
        self.switch(key, upper, default);
    }
}
