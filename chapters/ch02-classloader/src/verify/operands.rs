//! The static constraints (JVMS 4.9.1): what an instruction's own bytes must satisfy, whatever
//! the frame holds. Chapter 1's decoder has already checked that they spell an instruction.

use ch01_classfile::instruction::InvokeKind;
use ch01_classfile::pool::tag;
use ch01_classfile::{Constant, Instruction, Kind, MemberKind};

use super::class::{Reference, Signature};
use super::fault::{Fault, Result, ensure};
use super::method::MethodVerifier;
use super::types::Type;

const OVERFLOW: &str = "Local variable table overflow";

impl<'a> MethodVerifier<'a> {
    pub fn check_operands(&mut self, instruction: Instruction) -> Result {
        use Instruction::*;
        let fits = |slot: u16, kind: Kind| usize::from(slot) + kind.slots() <= self.max_locals;
        match instruction {
            Load(kind, slot) if kind.slots() == 2 => {
                ensure!(fits(slot, kind), "get long/double overflows locals");
            }
            Load(kind, slot) | Store(kind, slot) => ensure!(fits(slot, kind), "{OVERFLOW}"),
            Increment(slot, _) | Ret(slot) => ensure!(fits(slot, Kind::Int), "{OVERFLOW}"),
            Ldc(index) | Ldc2(index) => {
                let is_wide = self.constant(index)?.is_wide();
                if is_wide != matches!(instruction, Ldc2(_)) {
                    return Err(self.illegal_constant(index));
                }
            }
            GetStatic(index) | PutStatic(index) => self.expect(index, tag::FIELDREF)?,
            GetField(index) | PutField(index) => {
                self.expect(index, tag::FIELDREF)?;
                ensure!(
                    self.class.member(index)?.owner.dimensions() == 0,
                    "Expecting reference to class in class {} at constant pool index {index}",
                    self.class_name()
                );
            }
            Invoke(kind, index) => self.check_call(kind, index)?,
            InvokeDynamic(index) => _ = self.call_site(index)?,
            CheckCast(index) | InstanceOf(index) => _ = self.class_operand(index)?,
            New(index) => {
                ensure!(self.class_operand(index)?.dimensions() == 0, "Illegal new instruction");
            }
            ANewArray(index) => _ = self.array_of(index)?,
            MultiANewArray(index, count) => {
                let dimensions = self.class_operand(index)?.dimensions();
                let name = "multianewarray instruction";
                ensure!(dimensions > 0, "Illegal constant pool index {index} in {name}");
                ensure!((1..=dimensions).contains(&count), "Illegal dimension in {name}: {count}");
            }
            Switch(_) if !self.class.file.version.since(7) => {
                let mut padding = self.bytecode[self.pc + 1..].iter().take(3 - self.pc % 4);
                ensure!(padding.all(|&byte| byte == 0), "Non zero padding bytes in switch");
            }
            _ => {}
        }
        Ok(())
    }

    fn check_call(&mut self, kind: InvokeKind, index: u16) -> Result {
        let through_interface = match kind {
            InvokeKind::Interface => true,
            InvokeKind::Virtual => false,
            InvokeKind::Special | InvokeKind::Static => {
                let file = self.class.file;
                file.version.since(8) && file.pool.tag(index) == Some(tag::INTERFACE_METHODREF)
            }
        };
        self.expect(
            index,
            if through_interface { tag::INTERFACE_METHODREF } else { tag::METHODREF },
        )?;
        let method = self.class.member(index)?;
        if kind == InvokeKind::Interface {
            let signature = method.signature;
            let parameters = (0..signature.count).map(|i| self.class.parameter(signature, i));
            ensure!(
                usize::from(self.bytecode[self.pc + 3])
                    == 1 + parameters.flat_map(Type::slots).count(),
                "Inconsistent args count operand in invokeinterface"
            );
        }
        if method.text.name.starts_with('<') {
            let constructs = kind == InvokeKind::Special && method.text.name == "<init>";
            ensure!(constructs, "Illegal call to internal method");
            ensure!(method.signature.result.is_none(), "Return type must be void in <init> method");
        } else if kind == InvokeKind::Special {
            self.check_special(&method)?;
        }
        Ok(())
    }

    /// `invokespecial` skips overriding methods, so a class may use it only on its own ancestry.
    fn check_special(&mut self, method: &Reference) -> Result {
        let (class, owner) = (&mut self.class, method.owner);
        let mut interfaces = class.file.interface_names();
        if owner == class.this
            || class.is_superclass(owner)?
            || interfaces.any(|name| name == Ok(method.text.class))
        {
            return Ok(());
        }
        let complaint = "Bad invokespecial instruction:";
        ensure!(
            class.is_assignable(class.this, owner)?,
            "{complaint} current class isn't assignable to reference class."
        );
        ensure!(
            method.text.kind != MemberKind::InterfaceMethod,
            "{complaint} interface method reference is in an indirect superinterface."
        );
        Ok(())
    }

    /// The type of the constant that an `ldc` pushes.
    pub fn constant(&mut self, index: u16) -> Result<Type> {
        let file = self.class.file;
        Ok(match file.pool.get(index) {
            Ok(Constant::Integer(_)) => Type::Int,
            Ok(Constant::Float(_)) => Type::Float,
            Ok(Constant::Long(_)) => Type::Long,
            Ok(Constant::Double(_)) => Type::Double,
            Ok(Constant::String(_)) => self.class.instance("java/lang/String"),
            Ok(Constant::Class(_)) if file.version.since(5) => {
                self.class.instance("java/lang/Class")
            }
            Ok(Constant::MethodType(_)) => self.class.instance("java/lang/invoke/MethodType"),
            Ok(Constant::MethodHandle { .. }) => {
                self.class.instance("java/lang/invoke/MethodHandle")
            }
            Ok(Constant::Dynamic { name_and_type, .. }) => {
                self.class.field_type(file.pool.name_and_type(name_and_type)?.1)?
            }
            _ => return Err(self.illegal_constant(index)),
        })
    }

    /// The type of an `invokedynamic`.
    pub fn call_site(&mut self, index: u16) -> Result<Signature> {
        let pool = &self.class.file.pool;
        let Ok(Constant::InvokeDynamic { name_and_type, .. }) = pool.get(index) else {
            return Err(self.illegal_constant(index));
        };
        let (name, descriptor) = pool.name_and_type(name_and_type)?;
        ensure!(!name.starts_with('<'), "Illegal call to internal method");
        self.class.signature(descriptor)
    }

    /// The type that an `anewarray` makes.
    pub fn array_of(&mut self, index: u16) -> Result<Type> {
        let too_deep = "Illegal anewarray instruction, array has more than 255 dimensions";
        self.class_operand(index)?.array().ok_or_else(|| Fault::verify(too_deep))
    }

    pub fn class_operand(&mut self, index: u16) -> Result<Type> {
        self.expect(index, tag::CLASS)?;
        self.class.class(index)
    }

    fn expect(&self, index: u16, tag: u8) -> Result {
        let found = self.class.file.pool.tag(index);
        if found == Some(tag) { Ok(()) } else { Err(self.illegal_constant(index)) }
    }

    #[cold]
    fn illegal_constant(&self, index: u16) -> Fault {
        let exists = (1..self.class.file.pool.len()).contains(&index.into());
        let what = if exists { "type at constant pool entry" } else { "constant pool index" };
        Fault::verify(format!("Illegal {what} {index} in class {}", self.class_name()))
    }

    fn class_name(&self) -> String {
        crate::error::dotted(&self.class.show(self.class.this))
    }
}
