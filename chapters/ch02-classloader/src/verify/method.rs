//! One method's verification: what both algorithms do first, and how they report a fault.
//!
//! One verifier serves all the methods of a class, so its buffers are allocated once.

use std::fmt::Write;
use std::ops::Range;

use ch01_classfile::{Access, Code, Instruction, Member, Opcode};

use super::class::ClassContext;
use super::fault::{Fault, Result, ensure, ensure_format};
use super::frame::Frame;
use super::types::Type;
use super::{Algorithm, Step};

pub(super) struct MethodVerifier<'a> {
    pub class: ClassContext<'a>,
    name: &'a str,
    descriptor: &'a str,
    /// What the method returns.
    pub result: Option<Type>,
    pub bytecode: &'a [u8],
    pub max_stack: usize,
    pub max_locals: usize,
    /// The instructions, each with its offset.
    pub instructions: Vec<(usize, Instruction<'a>)>,
    /// For each offset, the position in `instructions` of the one that begins there.
    positions: Vec<Option<u16>>,
    pub catches: Vec<Catch>,
    /// The instruction being verified, and the types at that point.
    pub pc: usize,
    pub frame: Frame,
    steps: Option<&'a mut Vec<Step>>,
}

/// A row of the exception table.
#[derive(Clone)]
pub(super) struct Catch {
    pub covers: Range<usize>,
    pub handler: usize,
    pub exception: Type,
}

impl<'a> MethodVerifier<'a> {
    pub fn new(class: ClassContext<'a>, steps: Option<&'a mut Vec<Step>>) -> Self {
        MethodVerifier {
            class,
            name: "",
            descriptor: "",
            result: None,
            bytecode: &[],
            max_stack: 0,
            max_locals: 0,
            instructions: Vec::new(),
            positions: Vec::new(),
            catches: Vec::new(),
            pc: 0,
            frame: Frame::default(),
            steps,
        }
    }

    pub fn verify(&mut self, method: &Member<'a>, algorithm: Algorithm) -> Result {
        let pool = &self.class.file.pool;
        let Some(code) = method.code(pool)? else { return Ok(()) };
        (self.name, self.descriptor) = (method.name(pool)?, method.descriptor(pool)?);
        (self.max_stack, self.max_locals) = (code.max_stack.into(), code.max_locals.into());
        (self.bytecode, self.pc, self.class.spent) = (code.bytecode, 0, 0);
        let mut prove = || {
            self.enter(method.access)?;
            self.decode(&code)?;
            self.read_catches(&code)?;
            match algorithm {
                Algorithm::Check => self.check(&code),
                Algorithm::Infer => self.infer(),
            }
        };
        prove().map_err(|fault| self.locate(fault))
    }

    /// Makes the frame with which the method begins: `this`, the arguments and an empty stack.
    fn enter(&mut self, access: Access) -> Result {
        let signature = self.class.signature(self.descriptor)?;
        self.result = signature.result;
        let frame = &mut self.frame;
        frame.locals.clear();
        frame.stack.clear();
        frame.this_uninitialized = self.name == "<init>" && self.class.this != Type::OBJECT;
        if frame.this_uninitialized {
            frame.locals.push(Type::UninitializedThis);
        } else if !access.contains(Access::STATIC) && self.name != "<clinit>" {
            frame.locals.push(self.class.this);
        }
        for position in 0..signature.count {
            frame.locals.extend(self.class.parameter(signature, position).slots());
        }
        ensure_format!(frame.locals.len() <= self.max_locals, "Arguments can't fit into locals");
        Ok(())
    }

    fn decode(&mut self, code: &Code<'a>) -> Result {
        let length = self.bytecode.len();
        ensure_format!((1..=0xFFFF).contains(&length), "Invalid method Code length {length}");
        self.instructions.clear();
        self.positions.clear();
        self.positions.resize(length, None);
        for decoded in code.instructions() {
            let (pc, instruction) = decoded.map_err(|error| {
                self.pc = error.offset();
                Fault::verify(error.message())
            })?;
            self.positions[pc] = Some(self.instructions.len() as u16);
            self.instructions.push((pc, instruction));
        }
        Ok(())
    }

    /// The position of the instruction that begins at `pc`, if one does.
    pub fn position(&self, pc: usize) -> Option<usize> {
        self.positions.get(pc).copied().flatten().map(usize::from)
    }

    /// Whether a range of the code begins and ends between instructions.
    pub fn is_whole(&self, range: &Range<usize>) -> bool {
        self.position(range.start).is_some()
            && (range.end == self.bytecode.len() || self.position(range.end).is_some())
    }

    /// The class that the instruction at `pc` instantiates, if it is a `new`.
    pub fn new_at(&self, pc: u16) -> Option<u16> {
        match self.instructions[self.position(pc.into())?].1 {
            Instruction::New(class) => Some(class),
            _ => None,
        }
    }

    fn read_catches(&mut self, code: &Code<'a>) -> Result {
        self.catches.clear();
        for row in code.exception_table {
            let (covers, handler) = (row.start.into()..row.end.into(), row.handler.into());
            ensure_format!(self.is_whole(&covers), "Illegal exception table range {covers:?}");
            let lands = self.position(handler).is_some();
            ensure_format!(lands, "Illegal exception table handler_pc {handler}");
            let throwable = self.class.instance("java/lang/Throwable");
            let exception =
                if row.catch_type == 0 { throwable } else { self.class.class(row.catch_type)? };
            ensure!(
                self.class.is_assignable(exception, throwable)?,
                "Catch type is not a subclass of Throwable in exception handler {handler}"
            );
            self.catches.push(Catch { covers, handler, exception });
        }
        Ok(())
    }

    /// Runs one instruction, and offers the locals to each handler that it might throw to.
    ///
    /// `seen` says whether the handlers of the instruction before were offered these same locals.
    /// The result says the same for the next one.
    pub fn step(
        &mut self,
        instruction: Instruction<'a>,
        seen: bool,
        mut throw_to: impl FnMut(&mut Self, &Catch) -> Result,
    ) -> Result<bool> {
        if self.steps.is_some() {
            self.record();
        }
        let mut offer = |this: &mut Self, seen: bool| {
            this.class.spend(this.catches.len())?;
            for row in 0..this.catches.len() {
                let catch = this.catches[row].clone();
                if catch.covers.contains(&this.pc) && (!seen || catch.covers.start == this.pc) {
                    ensure!(this.max_stack > 0, "Operand stack overflow");
                    throw_to(this, &catch)?;
                }
            }
            Ok(())
        };
        offer(self, seen)?;
        let constructed = self.execute(instruction)?;
        ensure!(self.frame.stack.len() <= self.max_stack, "Operand stack overflow");
        if constructed {
            // A constructor may throw when half done. The handler must suit the object both
            // before and after, which leaves it unable to use the object at all.
            offer(self, false)?;
        }
        Ok(!matches!(instruction, Instruction::Store(..) | Instruction::New(_)))
    }

    #[cold]
    fn record(&mut self) {
        let step = Step {
            method: format!("{}{}", self.name, self.descriptor),
            pc: self.pc,
            locals: self.class.show_all(&self.frame.locals),
            stack: self.class.show_all(&self.frame.stack),
        };
        if let Some(steps) = &mut self.steps {
            steps.push(step);
        }
    }

    /// The name of the instruction being verified.
    pub fn mnemonic(&self) -> &'static str {
        let opcode = self.bytecode.get(self.pc).and_then(|&byte| Opcode::from_byte(byte));
        opcode.map_or("<illegal>", Opcode::mnemonic)
    }

    /// Adds the method and offset to a fault's message.
    #[cold]
    fn locate(&self, mut fault: Fault) -> Fault {
        let Some(rejection) = &mut fault.0 else { return fault };
        let (class, name, descriptor) =
            (self.class.show(self.class.this), self.name, self.descriptor);
        let place = format!("{class}.{name}{descriptor} @{}: {}", self.pc, self.mnemonic());
        let message = &mut rejection.error.message;
        _ = write!(message, "\nException Details:\n  Location:\n    {place}");
        if let Some(reason) = &rejection.reason {
            _ = write!(message, "\n  Reason:\n    {reason}");
        }
        fault
    }
}
