//! Library methods that we build from what they mean rather than from their bytecode.
//!
//! Those here become nodes, which the passes understand. Any other that the interpreter has an
//! intrinsic for becomes a call to that, with no frame and no safepoint.

use ch01_classfile::Kind;
use ch03_runtime::class::{Shape, State};
use ch03_runtime::prelude::*;
use ch04_interpreter::intrinsics::{self, Run};
use ch04_interpreter::threaded::Operands;

use super::Builder;
use crate::ir::{Id, Math, Op, Order, Place, Trap, Update};
use crate::passes::fold::LESS;
use crate::source::numbered;

/// The classes whose intrinsics change nothing, and give the same for the same constants.
const PURE: [&str; 3] = ["java/lang/Class", "java/lang/Math", "java/lang/String"];

fn math(class: &str, name: &str, kind: Kind) -> Option<Math> {
    let is_integer = matches!(kind, Kind::Int | Kind::Long);
    Some(match (class.strip_prefix("java/lang/")?, name) {
        ("Math" | "StrictMath", "sqrt") => Math::Sqrt,
        ("Math", "abs") => Math::Abs,
        ("Math", "min") if is_integer => Math::Min,
        ("Math", "max") if is_integer => Math::Max,
        ("Math", "floor") if is_x86_feature_detected!("sse4.1") => Math::Floor,
        ("Math", "ceil") if is_x86_feature_detected!("sse4.1") => Math::Ceil,
        ("Math", "rint") if is_x86_feature_detected!("sse4.1") => Math::Rint,
        ("Math", "multiplyHigh") => Math::MultiplyHigh,
        ("Integer" | "Long", "bitCount") => Math::BitCount,
        ("Integer" | "Long", "numberOfLeadingZeros") => Math::LeadingZeros,
        ("Integer" | "Long", "numberOfTrailingZeros") => Math::TrailingZeros,
        ("Integer" | "Long", "reverseBytes") => Math::ReverseBytes,
        ("Float", "floatToRawIntBits" | "intBitsToFloat") => Math::Bits,
        ("Double", "doubleToRawLongBits" | "longBitsToDouble") => Math::Bits,
        _ => return None,
    })
}

/// What one of `Unsafe`'s many accessors does, going by its name: `getIntAcquire`, for instance.
fn unsafe_access(name: &str) -> Option<Op> {
    use BasicType::*;
    let types = [("Byte", Byte), ("Char", Char), ("Short", Short), ("Int", Int), ("Long", Long)];
    let mut types =
        types.into_iter().chain([("Float", Float), ("Double", Double), ("Reference", Reference)]);
    let ((verb, mode), ty) = types.find_map(|(word, ty)| name.split_once(word).zip(Some(ty)))?;
    let order = match mode {
        "" | "Plain" | "Unaligned" => Order::Plain,
        "Opaque" | "Acquire" | "Release" => Order::Ordered,
        "Volatile" => Order::Volatile,
        _ => return None,
    };
    Some(match verb {
        "get" => Op::Load(Place::Raw(ty), order),
        "put" => Op::Store(Place::Raw(ty), order),
        _ if !matches!(ty, Int | Long | Reference) => return None,
        "getAndAdd" => Op::Update(Update::Add, ty),
        "getAndSet" => Op::Update(Update::Exchange, ty),
        "compareAndSet" | "weakCompareAndSet" | "compareAndExchange" => {
            Op::Update(Update::CompareExchange, ty)
        }
        _ => return None,
    })
}

impl Builder<'_> {
    /// Builds a call as an intrinsic, and returns true, if it has one.
    pub(super) fn intrinsic(&mut self, method: MethodRef, arguments: &[Id]) -> bool {
        let is_wanted = method.class.loader.is_boot() && ch04_interpreter::USE_INTRINSICS.get();
        let found = is_wanted
            && (self.as_nodes(method, arguments)
                || self.as_string(method, arguments)
                || self.as_library(method, arguments)
                || self.as_leaf(method, arguments));
        if found {
            let bci = self.scope.outline.step(self.scope.step).origin.bci;
            self.decisions.push(crate::events::Inlining::new(
                method,
                bci,
                self.callers.len(),
                "(intrinsic)",
            ));
        }
        found
    }

    fn as_nodes(&mut self, method: MethodRef, arguments: &[Id]) -> bool {
        let (class, name) = (method.class.name(), method.name());
        let kind = method.signature().return_basic_type().kind();
        // The class that the first argument, or else the second, is the constant mirror of.
        let mirrored =
            arguments.iter().take(2).find_map(|&it| self.constant_object(it)?.mirrored());
        let this = arguments.first().and_then(|&it| self.constant_object(it)?.mirrored());
        let result = match (class, name, arguments) {
            _ if let Some((math, kind)) =
                kind.and_then(|kind| math(class, name, kind).zip(Some(kind))) =>
            {
                Some(self.add(Op::Math(math), kind, arguments))
            }
            ("java/lang/Object", "getClass", &[object]) => self.get_class(object),
            ("java/lang/Class", "isInstance", &[_, object]) if let Some(class) = this => {
                self.mention(class);
                self.instance_of(object, class).and(None)
            }
            ("java/lang/Class", "cast", &[_, object])
                if let Some(class) = this.filter(|it| !it.is_primitive() && !it.is_interface()) =>
            {
                self.mention(class);
                self.cast(object, class, |it| it.finish(Some(object))).and(None)
            }
            ("java/lang/Thread", "currentThread" | "currentCarrierThread", _) => {
                Some(self.add(Op::CurrentThread, Kind::Reference, &[]))
            }
            ("java/lang/ref/Reference", "reachabilityFence", &[object]) => {
                self.effect(Op::Keep, arguments);
                Some(object)
            }
            (
                "java/util/Objects" | "jdk/internal/util/Preconditions",
                "checkIndex",
                &[index, length, ..],
            ) if kind == Some(Kind::Int) => {
                let zero = self.graph.int(0);
                let is_negative = self.add(Op::Test(LESS), Kind::Int, &[length, zero]);
                self.guard(is_negative, false, Trap::Throws)
                    .and_then(|()| self.check_index(index, length))
                    .and(Some(index))
            }
            ("java/lang/reflect/Array", "newArray", &[_, length])
                if let Some(class) = this.and_then(|it| it.existing_array()) =>
            {
                self.mention(class);
                self.new_array(class, length)
            }
            ("jdk/internal/misc/Unsafe", "allocateInstance", _)
                if let Some(class) = mirrored.filter(|&it| is_plain(it)) =>
            {
                self.mention(class);
                Some(self.attempt(Op::New(class), Some(Kind::Reference), &[]))
            }
            (
                "jdk/internal/misc/Unsafe",
                "loadFence" | "storeFence" | "storeStoreFence" | "fullFence",
                _,
            ) => {
                self.effect(Op::Fence(name == "fullFence"), &[]);
                Some(arguments[0])
            }
            ("jdk/internal/misc/Unsafe", ..)
                if let Some(op) =
                    unsafe_access(name).filter(|&op| suits(op, method, arguments)) =>
            {
                self.access(op, name, &arguments[1..])
            }
            _ => return false,
        };
        result.and_then(|result| self.finish(Some(result)));
        true
    }

    fn get_class(&mut self, object: Id) -> Option<Id> {
        if let Some(class) = self.fact(object).exact_class() {
            return self.mirror(class);
        }
        let class = self.class_of(object);
        let mirror = self.add(Op::Mirror, Kind::Reference, &[class]);
        self.not_null(mirror, Trap::Throws)
    }

    fn access(&mut self, op: Op, name: &str, operands: &[Id]) -> Option<Id> {
        if !self.fact(operands[0]).is_not_null {
            let is_backed = self.add(Op::IsBacked, Kind::Int, &operands[..2]);
            self.guard(is_backed, true, Trap::Throws)?;
        }
        let component = self.fact(operands[0]).exact_class().and_then(|it| it.component);
        let is_buffer =
            self.graph.bits(operands[0]).is_some() || component.is_some_and(|it| it.is_primitive());
        let ty = match op {
            Op::Store(Place::Raw(ty), order) => {
                let place = if is_buffer { Place::Buffer(ty) } else { Place::Raw(ty) };
                self.effect(Op::Store(place, order), operands);
                return Some(operands[0]);
            }
            Op::Load(place, _) => place.ty(),
            Op::Update(_, ty) => ty,
            _ => unreachable!("`Unsafe` only loads, stores and updates"),
        };
        let found = self.add(op, ty.kind().unwrap_or(Kind::Int), operands);
        let is_boolean = name.starts_with("compareAndSet") || name.starts_with("weak");
        Some(if is_boolean { self.equals(found, operands[2]) } else { found })
    }

    // ANCHOR: leaf
    pub(super) fn as_leaf(&mut self, method: MethodRef, arguments: &[Id]) -> bool {
        let Some(run) = intrinsics::find(method).filter(|_| self.may_guess(Trap::Declined)) else {
            return false;
        };
        let (kind, is_pure) =
            (method.signature().return_basic_type().kind(), PURE.contains(&method.class.name()));
        let known = if is_pure { self.run_now(method, run, arguments) } else { None };
        let result = known.unwrap_or_else(|| {
            // A loop that watches the clock must not take the world to stand still.
            let writes = !is_pure && method.name() != "hashCode";
            self.attempt(Op::Intrinsic { run: run as usize, writes }, kind, arguments)
        });
        self.finish(Some(result));
        true
    }
    // ANCHOR_END: leaf

    /// Runs an intrinsic, if its arguments are all constants and its result is a number.
    fn run_now(&mut self, method: MethodRef, run: Run, arguments: &[Id]) -> Option<Id> {
        let kind =
            method.signature().return_basic_type().kind().filter(|&it| it != Kind::Reference)?;
        let mut slots = vec![0; 2 * arguments.len()];
        for ((slot, _), &argument) in numbered(method.argument_kinds()).zip(arguments) {
            let object =
                self.constant_object(argument).map(|it| Value::from(Some(it)).to_bits(self.t));
            slots[usize::from(slot)] =
                object.or(self.graph.bits(argument).map(|bits| bits as u64))?;
        }
        // SAFETY: these are the method's arguments, as a call on this path would pass them.
        let bits = unsafe { run(self.t, Operands::in_place(slots.as_mut_ptr())) }?;
        Some(self.graph.constant(kind, bits as i64))
    }
}

/// Whether making an instance of a class takes nothing but memory.
fn is_plain(class: ClassRef) -> bool {
    class.shape == Shape::Instance
        && class.is_instantiable()
        && !class.has_finalizer
        && class.state() == State::Initialized
}

/// Whether a method of `Unsafe` takes an object, an offset, and just the operands that `op` does.
fn suits(op: Op, method: MethodRef, arguments: &[Id]) -> bool {
    let operands = match op {
        Op::Load(..) => 0,
        Op::Update(Update::CompareExchange, _) => 2,
        _ => 1,
    };
    method.descriptor().starts_with("(Ljava/lang/Object;J") && arguments.len() == 3 + operands
}
