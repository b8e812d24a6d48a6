//! Calls: to Java, to leaves, and to helpers that may reach a safepoint.

use std::mem::offset_of;

use ch01_classfile::{BasicType, Kind};
use ch03_runtime::thread::at;
use ch03_runtime::{Method, mapped};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self, InstBuilder, Value, types};
use cranelift_codegen::isa::CallConv;

use super::{Lowering, TRUSTED, signature};
use crate::cache;
use crate::ir::{Id, Op, Trap};
use crate::runtime::REGISTER_SLOTS;
use crate::runtime::helpers::{self, Helper, Leaf};
use crate::runtime::stubs::SLOTS_AT;
use crate::source::numbered;

impl Lowering<'_> {
    fn emit_call(&mut self, convention: CallConv, callee: Value, arguments: &[Value]) -> ir::Inst {
        let (count, has_result) = (arguments.len(), convention == CallConv::SystemV);
        let import = || self.out.func.import_signature(signature(convention, count, has_result));
        let signature = *self.signatures.entry((convention, count)).or_insert_with(import);
        self.out.ins().call_indirect(signature, callee, arguments)
    }

    /// The slots on top of the Java stack, where the arguments go that registers cannot hold.
    fn overflow(&mut self) -> Value {
        let thread = self.thread();
        let record = self.out.ins().load(types::I64, TRUSTED, thread, at::TOP);
        self.out.ins().load(types::I64, TRUSTED, record, SLOTS_AT)
    }

    /// What this code was given in a slot.
    pub(super) fn argument(&mut self, slot: u16, kind: Kind) -> Value {
        let bits = self.registers.get(1 + usize::from(slot)).copied().unwrap_or_else(|| {
            let slots = self.overflow();
            self.out.ins().load(types::I64, TRUSTED, slots, i32::from(slot) * 8)
        });
        self.slot_value(bits, kind)
    }

    /// Some nodes as the arguments of a call: the slot of each, and its bits.
    fn as_slots(&mut self, arguments: &[Id]) -> Vec<(u16, Value)> {
        let slots = numbered(arguments.iter().filter_map(|&it| self.graph[it].kind));
        slots.zip(arguments).map(|((slot, _), &it)| (slot, self.slot_bits(it))).collect()
    }

    pub(super) fn call(&mut self, id: Id) -> Option<Value> {
        let method = self.input(id, 0);
        let mut registers = vec![self.resize(types::I64, method)];
        for (slot, bits) in self.as_slots(&self.graph[id].inputs[1..]) {
            if slot < REGISTER_SLOTS {
                registers.resize(usize::from(slot) + 2, bits);
            } else {
                let slots = self.overflow();
                self.out.ins().store(TRUSTED, bits, slots, i32::from(slot) * 8);
            }
        }
        let offset =
            self.out.ins().uload32(TRUSTED, registers[0], offset_of!(Method, compiled) as i32);
        let entry = self.out.ins().iadd_imm_u(offset, cache::RANGE.start as i64);
        let call = self.emit_call(CallConv::SystemV, entry, &registers);
        let result = self.out.func.dfg.first_result(call);
        self.come_back(id, call, Trap::Returned, result);
        self.graph[id].kind.map(|kind| self.slot_value(result, kind))
    }

    /// Calls a leaf in the ordinary way.
    pub(super) fn call_leaf(&mut self, leaf: Leaf, first: Value, second: Value) -> Value {
        let (callee, thread) = (self.long(leaf as usize as i64), self.thread());
        let call = self.emit_call(CallConv::SystemV, callee, &[thread, first, second]);
        self.out.func.dfg.first_result(call)
    }

    /// Calls a function through the stub that keeps every register. Returns the call and its result.
    pub(super) fn call_through_stub(
        &mut self,
        function: usize,
        first: Value,
        second: Value,
    ) -> (ir::Inst, Value) {
        let [stub, function] = [self.stubs.call_helper, function].map(|it| self.long(it as i64));
        let result = self.word(self.homes.count);
        let call = self.emit_call(CallConv::PreserveAll, stub, &[function, first, second, result]);
        (call, self.load_word(self.homes.count, types::I64))
    }

    pub(super) fn copy(&mut self, id: Id, ty: BasicType) {
        let [source, target] = [0, 2].map(|array| {
            let (first, index) = (self.input(id, array), self.input(id, array + 1));
            self.element(first, index, ty)
        });
        let count = self.input(id, 4);
        let count = self.resize(types::I64, count);
        let bytes = self.out.ins().imul_imm_u(count, ty.size() as i64);
        let memmove = self.long(libc::memmove as *const () as i64);
        self.emit_call(CallConv::SystemV, memmove, &[target, source, bytes]);
    }

    pub(super) fn is_backed(&mut self, id: Id) -> Value {
        let (object, address) = (self.input(id, 0), self.input(id, 1));
        let is_outside = self.out.ins().icmp_imm_u(IntCC::Equal, object, 0);
        let probe = |it: &mut Self| {
            let (probe, answer) =
                (it.long(mapped::probe as *const () as i64), it.word(it.homes.count));
            it.emit_call(CallConv::PreserveAll, probe, &[address, answer]);
            vec![it.load_word(it.homes.count, types::I32)]
        };
        self.rarely(is_outside, |it| vec![it.int(1)], probe)[0]
    }

    /// Calls a leaf slowly, but so that the code around the call need not give up any register.
    pub(super) fn call_quietly(&mut self, leaf: Leaf, first: Value, second: Value) -> Value {
        self.call_through_stub(leaf as usize, first, second).1
    }

    /// Calls a helper for a node that is a safepoint.
    pub(super) fn call_helper(
        &mut self,
        id: Id,
        helper: Helper,
        first: Value,
        second: Value,
    ) -> Value {
        let (call, result) = self.call_through_stub(helper as usize, first, second);
        self.come_back(id, call, Trap::Interrupted, result);
        result
    }

    /// Lowers a safepoint that is there only to be one. What is in registers stays there, and is
    /// loaded again on the rare occasions when the thread does stop.
    pub(super) fn poll(&mut self, id: Id) -> Option<Value> {
        let (thread, is_entry) = (self.thread(), self.graph[id].op == Op::Enter);
        if is_entry
            && !self
                .flow
                .order
                .iter()
                .flat_map(|&it| &self.graph[it].body)
                .any(|&it| self.graph[it].op == Op::Call)
        {
            return None; // it cannot recurse, and if it loops it polls there
        }
        let requests = self.out.ins().iadd_imm_u(thread, i64::from(at::REQUESTS));
        let mut must_stop = self.out.ins().atomic_load(types::I32, TRUSTED, requests);
        if is_entry {
            let limit = self.out.ins().load(types::I64, TRUSTED, thread, at::NATIVE_LIMIT);
            let pointer = self.out.ins().get_stack_pointer(types::I64);
            let is_deep = self.out.ins().icmp(IntCC::UnsignedLessThan, pointer, limit);
            let one = self.int(1);
            must_stop = self.out.ins().select(is_deep, one, must_stop);
        }
        self.loaded.retain(|it| self.homes.survives(it.0, id));
        let (kept, values): (Vec<Id>, Vec<Value>) = self.loaded.iter().copied().unzip();
        let values = self.rarely(
            must_stop,
            |_| values,
            |it| {
                let is_entry = it.long(is_entry);
                it.call_helper(id, helpers::poll, is_entry, is_entry);
                kept.iter().map(|&reference| it.value(reference)).collect()
            },
        );
        self.loaded = kept.into_iter().zip(values).collect();
        None
    }

    /// Takes a lock: by a leaf if it is free, and otherwise by a helper that may sleep.
    pub(super) fn lock(&mut self, id: Id) -> Option<Value> {
        let object = self.input(id, 0);
        let is_taken = self.call_leaf(helpers::try_lock, object, object);
        let is_busy = self.out.ins().icmp_imm_u(IntCC::Equal, is_taken, 0);
        let wait = |it: &mut Self| {
            it.loaded.clear();
            let object = it.input(id, 0);
            it.call_helper(id, helpers::lock, object, object);
            Vec::new()
        };
        self.rarely(is_busy, |_| Vec::new(), wait);
        self.loaded.clear();
        None
    }

    /// Lowers a node, and gives its result, if it is one that a leaf does.
    pub(super) fn leaf(&mut self, id: Id) -> Option<Option<Value>> {
        let node = &self.graph[id];
        let (leaf, first, second): (Leaf, _, _) = match node.op {
            Op::Unlock => (helpers::unlock, self.input(id, 0), self.input(id, 0)),
            Op::Admits => (helpers::admits, self.input(id, 0), self.input(id, 1)),
            Op::SameBytes => (helpers::same_bytes, self.input(id, 0), self.input(id, 1)),
            Op::Choose(selector) => {
                let ends = [self.input(id, 0), self.input(id, 1)];
                (helpers::select, self.long(selector as i64), self.scratch(&ends))
            }
            Op::Intrinsic { run, .. } => {
                for (slot, bits) in self.as_slots(&node.inputs) {
                    self.store_word(self.homes.count + slot, bits);
                }
                (helpers::intrinsic, self.long(run as i64), self.word(self.homes.count))
            }
            _ => return None,
        };
        let answer = self.call_leaf(leaf, first, second);
        let trap = match node.op {
            Op::Unlock => Trap::Throws,
            Op::Intrinsic { .. } => Trap::Declined,
            _ => return Some(Some(self.resize(types::I32, answer))),
        };
        let exit = self.exit(id, trap);
        self.branch_away(answer, false, exit);
        Some(node.kind.map(|kind| {
            let bits = self.load_word(self.homes.count, types::I64);
            self.slot_value(bits, kind)
        }))
    }
}
