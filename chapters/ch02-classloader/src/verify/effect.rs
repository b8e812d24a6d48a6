//! What each instruction takes from the frame and what it leaves: an interpreter of types.
//!
//! It does not follow jumps. That is the one thing that the two algorithms do differently.

use ch01_classfile::{BasicType, Instruction, Kind};

use super::fault::{Fault, Result, ensure};
use super::frame::BAD_OPERAND;
use super::method::MethodVerifier;
use super::types::Type;

const BAD_LOCAL: &str = "Bad local variable type";

impl<'a> MethodVerifier<'a> {
    /// Applies an instruction whose operands have been checked. Returns whether it called a
    /// constructor.
    pub fn execute(&mut self, instruction: Instruction<'a>) -> Result<bool> {
        use Instruction::*;
        use Type::{Double, Float, Int, Long};
        match instruction {
            // ANCHOR: some
            ConstInt(_) => self.frame.push(Int),
            Load(kind, slot) => {
                let value = self.local(kind, slot)?;
                self.frame.push(value);
            }
            Arithmetic(operator, kind) => {
                let value = Type::of(kind);
                self.apply(&[value, if operator.is_shift() { Int } else { value }], value)?;
            }
            If(..) | Switch(_) => self.pop(Int)?,
            CheckCast(index) => {
                let class = self.class.class(index)?;
                self.apply(&[Type::OBJECT], class)?;
            }
            // ANCHOR_END: some
            Nop | Goto(_) | Ret(_) => {}
            Jsr(target) => self.frame.push(Type::ReturnAddress(target as u16)),
            ConstNull => self.frame.push(Type::Null),
            ConstLong(_) => self.frame.push(Long),
            ConstFloat(_) => self.frame.push(Float),
            ConstDouble(_) => self.frame.push(Double),
            Ldc(index) | Ldc2(index) => {
                let constant = self.constant(index)?;
                self.frame.push(constant);
            }
            Store(kind, slot) => self.store(kind, slot)?,
            Increment(slot, _) => _ = self.local(Kind::Int, slot)?,
            Stack(op) => self.frame.shuffle(op)?,

            Negate(kind) => self.apply(&[Type::of(kind)], Type::of(kind))?,
            Convert(from, to) => self.apply(&[Type::of(from)], Type::of(to))?,
            Narrow(_) => self.apply(&[Int], Int)?,
            Compare(kind, _) => self.apply(&[Type::of(kind); 2], Int)?,
            IfCompare(_, kind, _) => _ = (self.pop_kind(kind)?, self.pop_kind(kind)?),
            IfNull(_) | IfNonNull(_) | MonitorEnter | MonitorExit => {
                self.pop_kind(Kind::Reference)?;
            }
            InstanceOf(_) => self.apply(&[Type::OBJECT], Int)?,

            NewArray(element) => self.apply(&[Int], Type::Primitives(element, 1))?,
            ANewArray(index) => {
                let array = self.array_of(index)?;
                self.apply(&[Int], array)?;
            }
            MultiANewArray(index, count) => {
                let array = self.class.class(index)?;
                self.apply(&[Int; 255][..count.into()], array)?;
            }
            ArrayLength => {
                let array = self.pop_kind(Kind::Reference)?;
                if array != Type::Null && array.dimensions() == 0 {
                    return Err(self.bad_operand(array, "an array"));
                }
                self.frame.push(Int);
            }
            ArrayLoad(element) => {
                let value = self.pop_element(element)?;
                self.frame.push(value);
            }
            ArrayStore(element) => {
                self.pop(Type::of_basic(element))?;
                self.pop_element(element)?;
            }

            GetStatic(index) | PutStatic(index) | GetField(index) | PutField(index) => {
                self.access_field(instruction, index)?;
            }
            New(_) => self.allocate()?,
            Invoke(kind, index) => return self.invoke(kind, index),
            InvokeDynamic(index) => {
                let signature = self.call_site(index)?;
                self.pop_arguments(signature)?;
                self.push_result(signature);
            }
            Return(kind) => self.leave(kind)?,
            Throw => {
                let throwable = self.class.instance("java/lang/Throwable");
                self.pop(throwable)?;
            }
        }
        Ok(false)
    }

    // ANCHOR: pop
    /// Pops the operands, last first, and pushes the result.
    fn apply(&mut self, operands: &[Type], result: Type) -> Result {
        operands.iter().rev().try_for_each(|&operand| self.pop(operand))?;
        self.frame.push(result);
        Ok(())
    }

    /// Pops a value that may be used as `wanted`.
    pub fn pop(&mut self, wanted: Type) -> Result {
        if wanted.is_wide() {
            let upper = self.frame.pop_slot()?;
            if upper != Type::Upper {
                return Err(self.class.mismatch(BAD_OPERAND, upper, &self.class.show(wanted)));
            }
        }
        let found = self.frame.pop_slot()?;
        self.class.assign(found, wanted, BAD_OPERAND)
    }
    // ANCHOR_END: pop

    /// Pops a value of one kind and returns its type. A reference may be uninitialised.
    pub fn pop_kind(&mut self, kind: Kind) -> Result<Type> {
        if kind != Kind::Reference {
            return self.pop(Type::of(kind)).map(|()| Type::of(kind));
        }
        let found = self.frame.pop_slot()?;
        if !found.is_reference() {
            return Err(self.class.mismatch(BAD_OPERAND, found, "a reference"));
        }
        Ok(found)
    }

    /// Pops an index and an array, and returns the type of the array's elements.
    fn pop_element(&mut self, wanted: BasicType) -> Result<Type> {
        self.pop(Type::Int)?;
        let array = self.pop_kind(Kind::Reference)?;
        (array.element(wanted))
            .ok_or_else(|| self.bad_operand(array, &format!("an array of {}", wanted.java_name())))
    }

    #[cold]
    fn bad_operand(&self, found: Type, wanted: &str) -> Fault {
        self.class.mismatch(&format!("{BAD_OPERAND} in {}", self.mnemonic()), found, wanted)
    }

    fn local(&mut self, kind: Kind, slot: u16) -> Result<Type> {
        let found = self.frame.local(slot.into());
        if kind == Kind::Reference {
            if !found.is_reference() {
                return Err(self.class.mismatch(BAD_LOCAL, found, "a reference"));
            }
        } else {
            self.class.assign(found, Type::of(kind), BAD_LOCAL)?;
            if found.is_wide() {
                let upper = self.frame.local(usize::from(slot) + 1);
                self.class.assign(upper, Type::Upper, BAD_LOCAL)?;
            }
        }
        Ok(found)
    }

    fn store(&mut self, kind: Kind, slot: u16) -> Result {
        // `astore` can put a return address away, but only `ret` can get it back.
        let value = match (kind, self.frame.stack.last()) {
            (Kind::Reference, Some(Type::ReturnAddress(_))) => self.frame.pop_slot()?,
            _ => self.pop_kind(kind)?,
        };
        self.frame.store(slot.into(), value);
        Ok(())
    }

    fn leave(&mut self, kind: Option<Kind>) -> Result {
        let value = kind.map(|kind| self.pop_kind(kind)).transpose()?;
        match (value, self.result) {
            (Some(value), Some(result)) => self.class.assign(value, result, "Bad return type")?,
            (Some(_), None) => return Err(Fault::verify("Method does not expect a return value")),
            (None, Some(_)) => return Err(Fault::verify("Method expects a return value")),
            (None, None) => {}
        }
        let constructed = !self.frame.this_uninitialized;
        ensure!(constructed, "Constructor must call super() or this() before return");
        Ok(())
    }
}
