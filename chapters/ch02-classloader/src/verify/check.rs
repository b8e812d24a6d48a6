//! Verification by type checking (JVMS 4.10.1): one pass, from the first instruction to the last.
//!
//! Wherever paths meet, the compiler has left a claim about the frame. We check that every path
//! into that place fits the claim, and carry on from the claim alone. A false claim fails one
//! half or the other, so the compiler need not be trusted.

use ch01_classfile::Code;
use ch01_classfile::Instruction::{Jsr, Ret};

use super::fault::{Fault, Result, ensure, ensure_format};
use super::frame::Frame;
use super::method::MethodVerifier;
use super::stack_map::{Claim, StackMap};
use super::types::Type;

/// The ways of arriving at an instruction.
#[derive(Clone, Copy)]
enum Edge {
    FallThrough,
    Jump,
    /// By throwing an exception of this type, which is then alone on the stack.
    Throw(Type),
}

struct Checker {
    map: StackMap,
    /// Room to unpack the claim that is being compared.
    claimed: Frame,
}

impl<'a> MethodVerifier<'a> {
    pub fn check(&mut self, code: &Code<'a>) -> Result {
        self.check_variable_ranges(code)?;
        let mut checker = Checker { map: StackMap::read(self, code)?, claimed: Frame::default() };
        // ANCHOR: check
        let (mut reachable, mut seen, mut next_claim) = (true, false, 0);
        for position in 0..self.instructions.len() {
            let (pc, instruction) = self.instructions[position];
            self.pc = pc;
            if let Some(&claim) = checker.map.claims().get(next_claim).filter(|c| c.pc == pc) {
                if reachable {
                    checker.compare(self, &claim, Edge::FallThrough)?;
                }
                checker.map.assume(&claim, &mut self.frame);
                (seen, next_claim) = (false, next_claim + 1);
            } else {
                ensure!(reachable, "Expecting a stack map frame");
            }
            ensure!(!matches!(instruction, Jsr(_) | Ret(_)), "Bad instruction");
            self.check_operands(instruction)?;
            seen = self.step(instruction, seen, |this, catch| {
                checker.arrive(this, catch.handler, Edge::Throw(catch.exception))
            })?;
            for target in instruction.targets() {
                checker.arrive(self, target, Edge::Jump)?;
            }
            reachable = instruction.falls_through();
        }
        ensure!(!reachable, "Control flow falls through code end");
        // ANCHOR_END: check
        Ok(())
    }

    /// A debugger's names for the locals must come and go between instructions.
    fn check_variable_ranges(&self, code: &Code<'a>) -> Result {
        for variable in code.attributes.local_variables(&self.class.file.pool) {
            let start = usize::from(variable.start);
            let range = start..start + usize::from(variable.length);
            ensure_format!(self.is_whole(&range), "Illegal local variable table range {range:?}");
        }
        Ok(())
    }
}

impl Checker {
    fn arrive(&mut self, verifier: &mut MethodVerifier, target: usize, edge: Edge) -> Result {
        let Some(&claim) = self.map.at(target) else {
            let place = if let Edge::Jump = edge { "branch target" } else { "exception handler" };
            return Err(Fault::verify(format!("Expecting a stackmap frame at {place} {target}")));
        };
        self.compare(verifier, &claim, edge)
    }

    fn compare(&mut self, verifier: &mut MethodVerifier, claim: &Claim, edge: Edge) -> Result {
        self.map.assume(claim, &mut self.claimed);
        verifier.class.spend(self.claimed.locals.len() + self.claimed.stack.len())?;
        let Some(reason) = self.misfit(verifier, edge)? else { return Ok(()) };
        let pc = claim.pc;
        let complaint = match edge {
            Edge::FallThrough => "Instruction type does not match stack map".into(),
            Edge::Jump => format!("Inconsistent stackmap frames at branch target {pc}"),
            Edge::Throw(_) => format!("Stack map does not match the one at exception handler {pc}"),
        };
        Err(Fault::verify(complaint).because(reason))
    }

    /// Why the verifier's frame does not fit the claimed one, if it does not.
    fn misfit(&self, verifier: &mut MethodVerifier, edge: Edge) -> Result<Option<String>> {
        let MethodVerifier { class, frame, .. } = verifier;
        let claimed = &self.claimed;
        let stack = match &edge {
            Edge::Throw(exception) => std::slice::from_ref(exception),
            _ => &frame.stack,
        };
        if stack.len() != claimed.stack.len() {
            let (found, wanted) = (stack.len(), claimed.stack.len());
            return Ok(Some(format!("The stack's size is {found}, but the map says {wanted}")));
        }
        for (part, found, wanted) in
            [("locals", &frame.locals[..], &claimed.locals), ("stack", stack, &claimed.stack)]
        {
            for (slot, &wanted) in wanted.iter().enumerate() {
                let found = found.get(slot).copied().unwrap_or(Type::Top);
                if found != wanted && !class.is_assignable(found, wanted)? {
                    let (found, wanted) = (class.show(found), class.show(wanted));
                    return Ok(Some(format!(
                        "{part}[{slot}] is {found}, but the map says {wanted}"
                    )));
                }
            }
        }
        let forgets = frame.this_uninitialized && !claimed.this_uninitialized;
        Ok(forgets.then(|| "`this` is uninitialized, but the map does not say so".into()))
    }
}
