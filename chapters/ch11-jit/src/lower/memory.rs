//! Objects: their headers, their fields, the barriers, and allocation.

use ch03_runtime::Class;
use ch03_runtime::heap::{ARRAY_HEADER_SIZE, Barrier, CARD_SIZE, CARD_TABLE};
use ch03_runtime::heap::{CLASS_OFFSET, LENGTH_OFFSET};
use ch03_runtime::prelude::*;
use ch03_runtime::thread::at;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{AtomicRmwOp, InstBuilder, Type, Value, types};

use super::{Lowering, TRUSTED};
use crate::ir::{Id, Op, Order, Place, Update};
use crate::runtime::class_cache::{SCATTER, SHIFT};
use crate::runtime::helpers;

/// The integer type that is as wide as a field.
pub(super) fn width(ty: BasicType) -> Type {
    [types::I8, types::I16, types::I32, types::I64][ty.size().ilog2() as usize]
}

impl Lowering<'_> {
    /// Lowers a node, and gives its result, if it is one of those that use memory.
    pub(super) fn memory(&mut self, id: Id) -> Option<Option<Value>> {
        Some(Some(match self.graph[id].op {
            Op::ClassOf => self.part_of(id, types::I32, CLASS_OFFSET as i32),
            Op::Length => self.part_of(id, types::I32, LENGTH_OFFSET as i32),
            Op::Extends(class, place) => {
                let found = self.part_of(id, types::I32, place);
                let is_it = self.out.ins().icmp_imm_u(IntCC::Equal, found, i64::from(class.bits()));
                self.resize(types::I32, is_it)
            }
            Op::Virtual(slot) => {
                let vtable = self.part_of(id, types::I64, Class::VTABLE_AT);
                self.out.ins().load(types::I32, TRUSTED, vtable, slot as i32 * 4)
            }
            Op::Mirror => {
                let root = self.part_of(id, types::I32, Class::MIRROR_AT);
                let (root, has_none) = (
                    self.resize(types::I64, root),
                    self.out.ins().icmp_imm_u(IntCC::Equal, root, 0),
                );
                self.rarely(has_none, |it| vec![it.load_reference(root, 0)], |it| vec![it.long(0)])
                    [0]
            }
            Op::Cached(cache) => self.ask_cache(id, cache.bits()),
            Op::CurrentThread => {
                let thread = self.thread();
                self.load_reference(thread, at::OBJECT)
            }
            Op::IsBacked => self.is_backed(id),
            Op::Catch => {
                let (thread, null) = (self.thread(), self.int(0));
                let exception = self.load_reference(thread, at::PENDING);
                self.out.ins().store(TRUSTED, null, thread, at::PENDING);
                exception
            }
            Op::Throw => {
                let (thread, exception) = (self.thread(), self.pack(id, 0, BasicType::Reference));
                self.out.ins().store(TRUSTED, exception, thread, at::PENDING);
                return Some(None);
            }
            Op::Load(place, order) => self.load(id, place, order),
            Op::Store(place, order) => return Some(self.store(id, place, order)),
            Op::Update(update, ty) => self.update(id, update, ty),
            Op::Copy(ty) => {
                self.copy(id, ty);
                return Some(None);
            }
            Op::Fence(waits) => {
                // A locked instruction orders all that `mfence` does, in a quarter of the time.
                let (word, zero) = (self.word(self.homes.count), self.int(0));
                match waits {
                    true => {
                        self.out.ins().atomic_rmw(types::I32, TRUSTED, AtomicRmwOp::Add, word, zero)
                    }
                    false => self.out.ins().atomic_load(types::I32, TRUSTED, word),
                };
                return Some(None);
            }
            Op::New(class) => {
                let size = self.long(class.instance_size);
                self.allocate(id, class, size, None)
            }
            Op::NewArray(class) => self.new_array(id, class),
            _ => return None,
        }))
    }

    /// Loads from the object or the class that is a node's first input.
    fn part_of(&mut self, id: Id, ty: Type, offset: i32) -> Value {
        let holder = self.input(id, 0);
        let holder = self.resize(types::I64, holder);
        self.out.ins().load(ty, TRUSTED, holder, offset)
    }

    /// The address that four bytes stand for.
    pub(super) fn expand(&mut self, bits: Value) -> Value {
        let wide = self.resize(types::I64, bits);
        self.out.ins().ishl_imm_u(wide, 3)
    }

    pub(super) fn load_reference(&mut self, base: Value, offset: i32) -> Value {
        let bits = self.out.ins().load(types::I32, TRUSTED, base, offset);
        self.expand(bits)
    }

    /// The address of the place that a node names.
    pub(super) fn address(&mut self, id: Id, place: Place) -> Value {
        let object = self.input(id, 0);
        match place {
            Place::Field(field) => self.out.ins().iadd_imm_u(object, i64::from(field.offset)),
            Place::Element(ty) | Place::Vector(ty) => {
                let index = self.input(id, 1);
                self.element(object, index, ty)
            }
            Place::Raw(_) | Place::Buffer(_) => {
                let offset = self.input(id, 1);
                self.out.ins().iadd(object, offset)
            }
        }
    }

    /// The address of an element.
    pub(super) fn element(&mut self, array: Value, index: Value, ty: BasicType) -> Value {
        let index = self.resize(types::I64, index);
        let offset = self.out.ins().ishl_imm_u(index, i64::from(ty.size().ilog2()));
        let element = self.out.ins().iadd(array, offset);
        self.out.ins().iadd_imm_u(element, ARRAY_HEADER_SIZE as i64)
    }

    /// The value that the bits of a field stand for.
    fn unpack(&mut self, bits: Value, ty: BasicType) -> Value {
        match ty {
            BasicType::Boolean | BasicType::Byte | BasicType::Short => {
                self.out.ins().sextend(types::I32, bits)
            }
            _ => self.slot_value(bits, ty.kind().expect("no field is void")),
        }
    }

    /// The bits that a field would hold for one of a node's inputs.
    fn pack(&mut self, id: Id, index: usize, ty: BasicType) -> Value {
        let value = self.input(id, index);
        let bits = match ty {
            BasicType::Reference => self.out.ins().ushr_imm_u(value, 3),
            BasicType::Float | BasicType::Double => self.cast_bits(width(ty), value),
            _ => value,
        };
        self.resize(width(ty), bits)
    }

    fn load(&mut self, id: Id, place: Place, order: Order) -> Value {
        let (address, ty) = (self.address(id, place), place.ty());
        let bits = match (order, ty) {
            (Order::Plain, BasicType::Float | BasicType::Double) => {
                let ty = super::type_of(self.kind(id));
                return self.out.ins().load(ty, TRUSTED, address, 0);
            }
            (Order::Plain, _) => self.out.ins().load(width(ty), TRUSTED, address, 0),
            _ => self.out.ins().atomic_load(width(ty), TRUSTED, address),
        };
        let value = self.unpack(bits, ty);
        if place == Place::Raw(BasicType::Reference)
            || matches!((place, order), (Place::Field(it), Order::Plain) if it.is_referent())
        {
            self.if_marking(|it| it.call_quietly(helpers::keep_alive, value, value));
        }
        value
    }

    fn store(&mut self, id: Id, place: Place, order: Order) -> Option<Value> {
        let (address, ty, last) = (self.address(id, place), place.ty(), place.inputs());
        self.with_barrier(id, ty, address, |it| match (order, ty) {
            (Order::Volatile, _) => {
                let bits = it.pack(id, last, ty);
                it.out.ins().atomic_rmw(width(ty), TRUSTED, AtomicRmwOp::Xchg, address, bits);
            }
            _ => {
                let is_float = matches!(ty, BasicType::Float | BasicType::Double);
                let value = if is_float { it.input(id, last) } else { it.pack(id, last, ty) };
                it.out.ins().store(TRUSTED, value, address, 0);
            }
        });
        None
    }

    fn update(&mut self, id: Id, update: Update, ty: BasicType) -> Value {
        let (address, first) = (self.address(id, Place::Raw(ty)), self.pack(id, 2, ty));
        let found = self.with_barrier(id, ty, address, |it| match update {
            Update::Add => {
                it.out.ins().atomic_rmw(width(ty), TRUSTED, AtomicRmwOp::Add, address, first)
            }
            Update::Exchange => {
                it.out.ins().atomic_rmw(width(ty), TRUSTED, AtomicRmwOp::Xchg, address, first)
            }
            Update::CompareExchange => {
                let new = it.pack(id, 3, ty);
                it.out.ins().atomic_cas(TRUSTED, address, first, new)
            }
        });
        self.unpack(found, ty)
    }

    /// Runs `then`, out of line, if the collector has asked to be called.
    fn if_marking(&mut self, then: impl FnOnce(&mut Self) -> Value) {
        let thread = self.thread();
        let barrier = self.out.ins().load(types::I8, TRUSTED, thread, at::BARRIER);
        let is_call = self.out.ins().icmp_imm_u(IntCC::Equal, barrier, Barrier::Call as i64);
        self.rarely(
            is_call,
            |_| Vec::new(),
            |it| {
                then(it);
                Vec::new()
            },
        );
    }

    /// Wraps a node's write of its last input in the write barrier, if that is a reference.
    fn with_barrier<R>(
        &mut self,
        id: Id,
        ty: BasicType,
        address: Value,
        write: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let (BasicType::Reference, &[holder, .., value]) = (ty, self.graph[id].inputs.as_slice())
        else {
            return write(self);
        };
        // ANCHOR: barrier
        let (object, stored) = (self.value(holder), self.value(value));
        self.if_marking(|it| {
            let offset = it.out.ins().isub(address, object);
            let store = it.scratch(&[object, offset, stored]);
            it.call_quietly(helpers::before_store, store, store)
        });
        let result = write(self);
        if self.graph.bits(value).is_none() {
            let card = self.out.ins().ushr_imm_u(address, i64::from(CARD_SIZE.ilog2()));
            let dirty = self.out.ins().iconst(types::I8, 1);
            self.out.ins().store(TRUSTED, dirty, card, CARD_TABLE.start as i32);
        }
        // ANCHOR_END: barrier
        result
    }

    fn ask_cache(&mut self, id: Id, cache: u32) -> Value {
        let (class, scatter) = (self.input(id, 0), self.int(SCATTER));
        let hash = self.out.ins().imul(class, scatter);
        let index = self.out.ins().ushr_imm_u(hash, i64::from(SHIFT));
        let offset = self.expand(index);
        let row = self.out.ins().load(types::I64, TRUSTED, offset, cache as i32);
        let key = self.resize(types::I32, row);
        let is_miss = self.out.ins().icmp(IntCC::NotEqual, key, class);
        let answer = self.rarely(
            is_miss,
            |it| vec![it.out.ins().ushr_imm_u(row, 32)],
            |it| {
                let (cache, class) = (it.long(cache), it.resize(types::I64, class));
                vec![it.call_quietly(helpers::fill_cache, cache, class)]
            },
        );
        self.resize(types::I32, answer[0])
    }

    fn new_array(&mut self, id: Id, class: ClassRef) -> Value {
        if self.graph[id].inputs.len() > 1 {
            let array = self.allocate_slowly(id, class);
            self.loaded.clear();
            return array;
        }
        let (length, element) =
            (self.input(id, 0), class.component.map_or(1, |it| it.basic_type().size()));
        let count = self.resize(types::I64, length);
        let bytes = self.out.ins().imul_imm_u(count, element as i64);
        let padded = self.out.ins().iadd_imm_u(bytes, ARRAY_HEADER_SIZE as i64 + 7);
        let size = self.out.ins().band_imm_s(padded, -8);
        self.allocate(id, class, size, Some(length))
    }

    // ANCHOR: allocate
    /// Takes `size` bytes from the thread's buffer, which is already zero, and writes a header.
    fn allocate(&mut self, id: Id, class: ClassRef, size: Value, length: Option<Value>) -> Value {
        let thread = self.thread();
        let [object, limit] = [at::TLAB_TOP, at::TLAB_END]
            .map(|it| self.out.ins().load(types::I64, TRUSTED, thread, it));
        let end = self.out.ins().iadd(object, size);
        let is_full = self.out.ins().icmp(IntCC::UnsignedGreaterThan, end, limit);
        let carve = |it: &mut Self| {
            let (thread, class) = (it.thread(), it.int(class.bits()));
            it.out.ins().store(TRUSTED, end, thread, at::TLAB_TOP);
            it.out.ins().store(TRUSTED, class, object, CLASS_OFFSET as i32);
            length.map(|length| it.out.ins().store(TRUSTED, length, object, LENGTH_OFFSET as i32));
            vec![object]
        };
        let object = self.rarely(is_full, carve, |it| vec![it.allocate_slowly(id, class)])[0];
        self.loaded.clear();
        object
    }
    // ANCHOR_END: allocate

    fn allocate_slowly(&mut self, id: Id, class: ClassRef) -> Value {
        let (lengths, pointer) = (&self.graph[id].inputs, self.long(class.bits()));
        if lengths.is_empty() {
            return self.call_helper(id, helpers::new_object, pointer, pointer);
        }
        let count = self.int(lengths.len() as u32);
        let values: Vec<_> =
            [count].into_iter().chain(lengths.iter().map(|&it| self.value(it))).collect();
        let list = self.scratch(&values);
        self.call_helper(id, helpers::new_arrays, pointer, list)
    }
}
