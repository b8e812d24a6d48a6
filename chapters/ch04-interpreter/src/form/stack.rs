//! The operand stack, as the translator imagines it.
//!
//! Each entry has a *home*, the slot at its own depth. But pushing a local or a constant emits
//! nothing: the entry just remembers where the value is, and whoever pops it reads it from there.
//! An entry goes home only when it must, because its local is about to change or paths meet.
//!
//! Invariant: an entry that points into the stack points at a lower entry, which is at home.

use ch01_classfile::Kind;
use ch01_classfile::instruction::StackOp;

use super::{Arguments, MAX_SOURCES, Op, Operand, Origin, Reg, Step};

// ANCHOR: entry
/// Where the value of one stack entry is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Entry {
    /// In its own slot.
    Home,
    /// In this other slot.
    Alias(Reg),
    /// Nowhere yet. These are its kind and its bits.
    Const(Kind, i64),
    /// It has none: it is the second half of a `long` or a `double`.
    Filler,
}
// ANCHOR_END: entry

/// The steps so far, and the stack that they leave.
pub(super) struct Emitter {
    pub(super) steps: Vec<Step>,
    pub(super) origin: Origin,
    pub(super) base: Reg,
    entries: Vec<Entry>,
    /// One more than the highest slot that holds a value.
    live: Reg,
    /// The first step since paths last met. Those before it must not be changed.
    block: usize,
}

impl Emitter {
    pub(super) fn new(base: Reg, capacity: usize) -> Emitter {
        let steps = Vec::with_capacity(capacity);
        Emitter {
            steps,
            origin: Origin::default(),
            base,
            entries: Vec::new(),
            live: base,
            block: 0,
        }
    }

    pub(super) fn depth(&self) -> usize {
        self.entries.len()
    }

    /// The home of the next entry to be pushed.
    pub(super) fn top(&self) -> Reg {
        self.base + self.entries.len() as Reg
    }

    /// Starts a block that other paths may enter, with `depth` entries all at home.
    pub(super) fn start_block(&mut self, depth: usize) {
        self.entries.clear();
        self.entries.resize(depth, Entry::Home);
        (self.live, self.block) = (self.top(), self.steps.len());
    }

    /// Starts on the next bytecode.
    pub(super) fn advance(&mut self, origin: Origin) {
        (self.origin, self.live) = (origin, self.live.min(self.top()));
    }

    /// Emits a step that has no result.
    pub(super) fn emit(&mut self, op: Op) {
        let (dst, origin, live) = (self.top(), self.origin, self.live);
        self.steps.push(Step { op, dst, result: None, origin, live });
    }

    /// Emits a step whose result goes to `dst`.
    pub(super) fn assign(&mut self, dst: Reg, kind: Kind, op: Op) {
        self.steps.push(Step { op, dst, result: Some(kind), origin: self.origin, live: self.live });
        self.live = self.live.max(dst + 1);
    }

    /// Emits a step and pushes its result.
    pub(super) fn produce(&mut self, kind: Kind, op: Op) {
        self.assign(self.top(), kind, op);
        self.push(kind, Entry::Home);
    }

    pub(super) fn push_constant(&mut self, kind: Kind, bits: i64) {
        self.push(kind, Entry::Const(kind, bits));
    }

    pub(super) fn push(&mut self, kind: Kind, entry: Entry) {
        self.entries.push(entry);
        if kind.slots() == 2 {
            self.entries.push(Entry::Filler);
        }
    }

    /// Pops a value. Its home is then [`Emitter::top`].
    fn pop_entry(&mut self, kind: Kind) -> Entry {
        let depth = self.depth() - kind.slots();
        let entry = self.entries[depth];
        self.entries.truncate(depth);
        entry
    }

    /// Emits what it takes to get an entry's value into `dst`.
    fn place(&mut self, entry: Entry, home: Reg, dst: Reg) {
        match entry {
            Entry::Home if home != dst => self.assign(dst, Kind::Int, Op::Move(home)),
            Entry::Alias(source) if source != dst => self.assign(dst, Kind::Int, Op::Move(source)),
            Entry::Const(kind, bits) => self.assign(dst, kind, Op::Const(bits)),
            _ => {}
        }
    }

    // ANCHOR: pop
    /// Pops a value, and says which slot holds it.
    pub(super) fn pop(&mut self, kind: Kind) -> Reg {
        match self.pop_entry(kind) {
            Entry::Alias(source) => source,
            entry => {
                self.place(entry, self.top(), self.top());
                self.top()
            }
        }
    }
    // ANCHOR_END: pop

    /// Like [`Emitter::pop`], but a constant that fits in 32 bits needs no slot.
    pub(super) fn pop_operand(&mut self, kind: Kind) -> Operand {
        let Entry::Const(_, bits) = self.entries[self.depth() - kind.slots()] else {
            return Operand::Reg(self.pop(kind));
        };
        let narrow = f64::from_bits(bits as u64) as f32;
        let immediate = match kind {
            Kind::Double if f64::from(narrow).to_bits() == bits as u64 => {
                Ok(narrow.to_bits() as i32)
            }
            Kind::Double => Err(()),
            _ => i32::try_from(bits).map_err(drop),
        };
        let Ok(immediate) = immediate else { return Operand::Reg(self.pop(kind)) };
        self.pop_entry(kind);
        Operand::Immediate(immediate)
    }

    /// Says which slot holds the reference on top, and leaves it there.
    pub(super) fn peek(&mut self) -> Reg {
        let slot = self.pop(Kind::Reference);
        self.entries.push(if slot == self.top() { Entry::Home } else { Entry::Alias(slot) });
        slot
    }

    // ANCHOR: rescue
    /// Sends home every entry, from `depth` up, that `chosen` picks.
    fn send_home(&mut self, depth: usize, chosen: impl Fn(Entry) -> bool) {
        for depth in depth..self.depth() {
            let (entry, home) = (self.entries[depth], self.base + depth as Reg);
            if entry != Entry::Filler && chosen(entry) {
                self.place(entry, home, home);
                self.entries[depth] = Entry::Home;
            }
        }
    }

    /// Sends every entry home, as must be done wherever paths part or meet.
    pub(super) fn flush(&mut self) {
        self.send_home(0, |_| true);
    }

    /// Rescues the entries that point at a local which is about to change.
    pub(super) fn before_changing(&mut self, local: Reg) {
        self.send_home(0, |entry| entry == Entry::Alias(local));
    }
    // ANCHOR_END: rescue

    /// The last step, if its result is the value of `kind` on top and it is free to be changed.
    fn producer(&mut self, kind: Kind) -> Option<&mut Step> {
        let depth = self.depth() - kind.slots();
        let (home, at_home) = (self.base + depth as Reg, self.entries[depth] == Entry::Home);
        let last = self.steps[self.block..].last_mut();
        last.filter(|last| at_home && last.result.is_some() && last.dst == home)
    }

    // ANCHOR: store
    /// Pops into a local. If the last step made the value, it can put it there in the first place.
    pub(super) fn store(&mut self, kind: Kind, local: Reg) {
        self.before_changing(local);
        let forwarded = self.producer(kind).map(|last| last.dst = local).is_some();
        let entry = self.pop_entry(kind);
        if !forwarded {
            self.place(entry, self.top(), local);
        }
    }
    // ANCHOR_END: store

    /// If the `int` on top has just been made by a comparison, takes both back.
    pub(super) fn take_comparison(&mut self) -> Option<Op> {
        self.producer(Kind::Int).filter(|last| matches!(last.op, Op::Compare { .. }))?;
        self.entries.pop();
        self.steps.pop().map(|step| step.op)
    }

    /// Pops `count` slots, and says where the first of them is.
    pub(super) fn pop_at_home(&mut self, count: usize) -> Reg {
        self.send_home(self.depth() - count, |_| true);
        self.entries.truncate(self.depth() - count);
        self.top()
    }

    /// Pops the `count` slots of a call's arguments.
    pub(super) fn pop_arguments(&mut self, count: usize) -> Arguments {
        let first = self.depth() - count;
        self.send_home(first + MAX_SOURCES, |_| true);
        self.send_home(first, |entry| matches!(entry, Entry::Const(..)));
        let base = self.base + first as Reg;
        let sources = std::array::from_fn(|index| match self.entries.get(first + index) {
            Some(&Entry::Alias(source)) => source,
            _ => base + index as Reg,
        });
        self.entries.truncate(first);
        Arguments { base, sources }
    }

    /// Does one of the bytecodes that only rearrange the stack.
    pub(super) fn shuffle(&mut self, op: StackOp) {
        match op {
            StackOp::Pop => self.entries.truncate(self.depth() - 1),
            StackOp::Pop2 => self.entries.truncate(self.depth() - 2),
            StackOp::Dup => self.duplicate(1, 0),
            StackOp::DupX1 => self.duplicate(1, 1),
            StackOp::DupX2 => self.duplicate(1, 2),
            StackOp::Dup2 => self.duplicate(2, 0),
            StackOp::Dup2X1 => self.duplicate(2, 1),
            StackOp::Dup2X2 => self.duplicate(2, 2),
            StackOp::Swap => {
                self.duplicate(1, 1);
                self.entries.pop();
            }
        }
    }

    /// Copies the top `count` entries to beneath the `under` entries that lie below them.
    fn duplicate(&mut self, count: usize, under: usize) {
        let bottom = self.depth() - count - under;
        let floor = self.base + bottom as Reg;
        let mut from = bottom + under;
        if under > 0 {
            self.send_home(bottom, |entry| matches!(entry, Entry::Alias(slot) if slot >= floor));
        }
        let in_the_way = self.entries[bottom..from].contains(&Entry::Home);
        let lower = self.entries[bottom..from].to_vec();
        self.entries.resize(self.depth() + count, Entry::Filler);
        if in_the_way {
            (bottom..from + count).rev().for_each(|depth| self.copy_entry(depth, depth + count));
            from += count;
        }
        (0..count).for_each(|index| self.copy_entry(from + index, bottom + index));
        if !in_the_way {
            self.entries[bottom + count..][..under].copy_from_slice(&lower);
        }
        for index in 0..count {
            self.entries[bottom + count + under + index] = match self.entries[bottom + index] {
                Entry::Home => Entry::Alias(floor + index as Reg),
                elsewhere => elsewhere,
            };
        }
    }

    /// Makes one entry the same as another. Only one that is at home takes a step to copy.
    fn copy_entry(&mut self, from: usize, to: usize) {
        self.entries[to] = self.entries[from];
        if self.entries[to] == Entry::Home {
            self.place(Entry::Home, self.base + from as Reg, self.base + to as Reg);
        }
    }
}
