//! What a node can do. Java's instructions are taken apart here: an array load is a null check, a
//! length, a comparison, a guard and a load, so that a pass can remove any one of them.

use ch01_classfile::instruction::Operator;
use ch03_runtime::prelude::*;
use ch03_runtime::{Meta, Root};
use ch04_interpreter::form::Test;

pub use crate::runtime::class_cache::ClassCache;

/// An operation. Its inputs are given in brackets. A class or a method is an `int`: its address.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Op {
    /// The bits of a number, or null. Like the next two, it is in no block.
    Const(i64),
    /// The object in this root.
    Object(Root),
    /// An object that escape analysis has removed. Only [`State`](super::State)s mention it.
    Removed,
    /// What a slot held on entry.
    Slot(u16),
    /// A parameter of a block: whatever the jump that led there has passed.
    Phi,
    /// (value) The node has been replaced by this one.
    Same,

    /// (left, right) An integer divisor is not zero.
    Binary(Operator),
    /// (value)
    Negate,
    /// (value)
    Convert(BasicType),
    /// (left, right) -1, 0 or 1, or this number if either is NaN.
    Compare(i32),
    /// (left, right) 1 if they pass the test, and otherwise 0.
    Test(Test),
    /// (left, right) Like `Test`, for "less than" with both unsigned.
    Below,
    /// (condition, if 1, if 0)
    Select,
    /// (arguments)
    Math(Math),
    /// (value) A vector with this in every lane. Arithmetic on vectors is done lane by lane.
    Splat(BasicType),
    /// (vector) Its lanes, combined by an operator.
    Reduce(Operator),

    /// (object)
    ClassOf,
    /// (array)
    Length,
    /// (class) Its mirror, or null if it has none yet.
    Mirror,
    /// (class) Whether it has this class at this place in its display.
    Extends(ClassRef, i32),
    /// (class) The method in this slot of its vtable.
    Virtual(u32),
    /// (class) What this cache says of it.
    Cached(Meta<ClassCache>),
    /// (first, last) What the selector at this address chooses, or zero.
    Choose(usize),
    /// (array, value) Whether the one can hold the other.
    Admits,
    /// (bytes, bytes) Whether two strings' arrays are equal.
    SameBytes,
    /// The running `java.lang.Thread`.
    CurrentThread,

    /// (object, offset) 0 if there is no object, and the address is in a file that has shrunk.
    IsBacked,
    /// (place)
    Load(Place, Order),
    /// (place, value)
    Store(Place, Order),
    /// (object, offset, operands) What was there before.
    Update(Update, BasicType),
    /// (source, from, target, to, count) Copies elements, which exist and are not references.
    Copy(BasicType),
    /// Keeps loads and stores on their own side. If true, it also waits for earlier stores.
    Fence(bool),
    /// An instance whose fields are all zero.
    New(ClassRef),
    /// (lengths) Nested arrays of this array class. A single length is not negative.
    NewArray(ClassRef),
    /// (object) A safepoint, since it may have to wait.
    Lock,
    /// (object) It leaves if the lock is not this thread's.
    Unlock,
    /// (method, arguments)
    Call,
    /// The exception that the call before has ended in, or null. It is then no longer pending.
    Catch,
    /// (exception) Makes it pending, just before the code returns or leaves.
    Throw,
    /// (arguments) Runs one of the interpreter's intrinsics, and leaves if that declines.
    Intrinsic {
        /// Its address.
        run: usize,
        /// Whether it may change a field or an element.
        writes: bool,
    },
    /// (object) Keeps it from the collector until here.
    Keep,

    /// (condition) Leaves unless the condition is this.
    Guard(bool, Trap),
    /// A safepoint, and a check of the stack.
    Enter,
    /// A safepoint.
    Poll,
    /// Does nothing, but has the state that a guard needs if it is to move out of a loop.
    BeforeLoop,
}

// ANCHOR: trap
/// Why compiled code leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Trap {
    /// A check has failed, and the interpreter is to make the exception.
    Throws,
    /// An exception is on its way to a handler that has not been compiled.
    Uncaught,
    /// The profile said that this never happens.
    Unreached,
    /// The step has not been quickened.
    Unresolved,
    /// The object is not of a class that the profile had.
    WrongClass,
    /// An intrinsic has met a case that it does not handle.
    Declined,
    /// A guard that was moved out of a loop has failed.
    Hoisted,
    /// An index might go out of bounds at some time in the loop.
    Range,
    /// The code was for one loop, and that is over.
    LoopEnded,
    /// A call has come back with an exception, or to find an assumption broken.
    Returned,
    /// The same has happened at a poll, an allocation or a lock, and the step is yet to be done.
    Interrupted,
}
// ANCHOR_END: trap

/// A kind of place in memory. Two of different kinds never overlap, if both are of the first two.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Place {
    /// (object) A static field's object is its class's mirror.
    Field(FieldRef),
    /// (array, index)
    Element(BasicType),
    /// (object, offset) Wherever `Unsafe` says. With no object, the offset is an address.
    Raw(BasicType),
    /// (array, offset) Likewise, for a store that is to an array of numbers or outside the heap.
    Buffer(BasicType),
    /// (array, index) As many elements as a vector holds.
    Vector(BasicType),
}

impl Place {
    /// The type of what is there.
    pub fn ty(self) -> BasicType {
        match self {
            Place::Field(field) => field.ty,
            Place::Element(ty) | Place::Raw(ty) | Place::Buffer(ty) | Place::Vector(ty) => ty,
        }
    }

    /// How many inputs it takes to name one.
    pub fn inputs(self) -> usize {
        if let Place::Field(_) = self { 1 } else { 2 }
    }
}

/// What an access promises to other threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Order {
    /// Nothing. It may be merged with another, or moved.
    Plain,
    /// It really happens, and in its place: an acquiring load or a releasing store.
    Ordered,
    /// As well as that, no later load passes a store.
    Volatile,
}

/// An atomic change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names are the processor's")]
pub enum Update {
    Add,
    Exchange,
    CompareExchange,
}

/// A library method that is one instruction, or nearly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names are the library's")]
pub enum Math {
    Abs,
    Min,
    Max,
    Sqrt,
    Floor,
    Ceil,
    Rint,
    MultiplyHigh,
    BitCount,
    LeadingZeros,
    TrailingZeros,
    ReverseBytes,
    /// The same bits as another kind.
    Bits,
}

impl Op {
    /// Whether it is in no block.
    pub fn is_floating(self) -> bool {
        matches!(self, Op::Const(_) | Op::Object(_) | Op::Removed)
    }

    /// Whether it gives the same for the same inputs, and does nothing else.
    pub fn is_pure(self) -> bool {
        use Op::*;
        matches!(self, Binary(_) | Negate | Convert(_) | Compare(_) | Test(_) | Below | Select)
            || matches!(self, Math(_) | ClassOf | Length | Mirror | Extends(..) | Virtual(_))
            || matches!(self, Splat(_) | Reduce(_))
            || matches!(self, Cached(_) | Admits | SameBytes | CurrentThread)
    }

    /// Whether it can go if nothing uses its result.
    pub fn is_removable(self) -> bool {
        self.is_pure() || matches!(self, Op::Slot(_) | Op::Load(_, Order::Plain) | Op::Choose(_))
    }

    // ANCHOR: clobbers
    /// Whether any field or element may seem to have changed after it. That is so of whatever
    /// synchronises with another thread, as well as of what writes to places that we cannot name.
    pub fn clobbers_memory(self) -> bool {
        match self {
            Op::Load(_, order) => order != Order::Plain,
            Op::Store(Place::Field(_) | Place::Element(_), order) => order != Order::Plain,
            Op::Intrinsic { writes, .. } => writes,
            Op::Store(..) | Op::Copy(_) => true,
            _ => matches!(self, Op::Call | Op::Update(..) | Op::Fence(_) | Op::Lock | Op::Unlock),
        }
    }
    // ANCHOR_END: clobbers

    /// Whether objects may move during it.
    pub fn is_safepoint(self) -> bool {
        matches!(self, Op::Call | Op::New(_) | Op::NewArray(_) | Op::Lock | Op::Enter | Op::Poll)
    }
}
