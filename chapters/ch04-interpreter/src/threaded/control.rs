//! Handlers that jump. Code lies in Metaspace, so a target is simply its 32-bit address.
//!
//! Every jump is a safepoint. No loop can go round without one, and no recursion can end.

use super::arithmetic::Number;
use super::machine::{Exit, Insn, Machine, handlers};
use crate::form::Test;

/// The targets of a `switch`.
pub(super) struct Switch {
    /// The keys, in order. A table whose keys have no gaps needs only the first.
    pub(super) keys: Box<[i32]>,
    pub(super) targets: Box<[u32]>,
    pub(super) default: u32,
}

impl Machine {
    // ANCHOR: jump
    #[inline(always)]
    fn jump(self, target: u32) -> Exit {
        let m = Machine { pc: target as usize as *const Insn, ..self };
        if m.thread().must_poll() { m.hand_to(poll) } else { m.dispatch() }
    }
    // ANCHOR_END: jump
}

#[inline(always)]
fn passes<T: PartialOrd>(test: u8, left: T, right: T) -> bool {
    // A test that NaN passes is the opposite of one that it fails.
    let inverted = test & Test::NAN != 0;
    let wanted = if inverted { !test } else { test };
    let is = |outcome: u8, happened: bool| (wanted & outcome != 0) & happened;
    let ordered = is(Test::LESS, left < right) | is(Test::GREATER, left > right);
    (ordered | is(Test::EQUAL, left == right)) != inverted
}

handlers! {
    /// Does nothing. A slow path that has done an instruction's work itself goes on with this.
    fn advance(m) {
        m.next()
    }

    /// Goes to `c`.
    fn goto(m) {
        m.jump(m.c())
    }

    /// Goes to `c` if `a` and `b` pass the test. `b` is a slot, or a 16-bit constant.
    fn branch<T: Number, const TEST: u8, const IMMEDIATE: bool>(m) {
        let right = if IMMEDIATE { T::from_immediate((m.b() as i16).into()) } else { m.get(m.b()) };
        if passes(TEST, m.get::<T>(m.a()), right) { m.jump(m.c()) } else { m.next() }
    }

    /// Goes where the [`Switch`] at `c` sends the key in `a`.
    fn switch<const DENSE: bool>(m) {
        let (switch, key) = (m.pointer::<Switch>(), m.get::<i32>(m.a()));
        let index = match DENSE {
            true => switch.keys.first().map(|&low| key.wrapping_sub(low) as u32 as usize),
            false => search(&switch.keys, key),
        };
        m.jump(*index.and_then(|index| switch.targets.get(index)).unwrap_or(&switch.default))
    }

    /// Stops for whoever has asked, and then runs the instruction.
    #[cold]
    fn poll(m) {
        m.slowly(|t, m| {
            t.poll();
            Ok(m.insn().handler())
        })
    }

    /// Throws `a`.
    fn throw(m) {
        m.slowly(|t, m| Err(t.throw_object(m.object(m.a()).into())))
    }
}

#[inline(never)]
fn search(keys: &[i32], key: i32) -> Option<usize> {
    keys.binary_search(&key).ok()
}
