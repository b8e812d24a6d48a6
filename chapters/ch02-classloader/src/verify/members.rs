//! The effects of the instructions that make objects and use their fields and methods.
//!
//! A member's descriptor is taken on trust. Resolution will later find a member with exactly
//! that descriptor, or throw.

use ch01_classfile::instruction::InvokeKind;
use ch01_classfile::{Instruction, Kind};

use super::class::{Reference, Signature};
use super::fault::{Fault, Result, ensure};
use super::frame::BAD_OPERAND;
use super::method::MethodVerifier;
use super::types::Type;

impl MethodVerifier<'_> {
    pub fn access_field(&mut self, instruction: Instruction, index: u16) -> Result {
        let field = self.class.member(index)?;
        let stores = matches!(instruction, Instruction::PutStatic(_) | Instruction::PutField(_));
        if stores && let Some(value) = field.signature.result {
            self.pop(value)?;
        }
        if matches!(instruction, Instruction::GetField(_) | Instruction::PutField(_)) {
            let object = self.frame.pop_slot()?;
            // A constructor may set its own fields early. Inner classes store `this$0` this way.
            let early =
                stores && object == Type::UninitializedThis && field.owner == self.class.this;
            if !(early && self.class.hierarchy.declares(&field.text)) {
                let complaint =
                    if stores { "Bad type on operand stack in putfield" } else { BAD_OPERAND };
                self.class.assign(object, field.owner, complaint)?;
                self.check_protected(&field, object)?;
            }
        }
        if !stores {
            self.push_result(field.signature);
        }
        Ok(())
    }

    /// Returns whether the method is a constructor.
    pub fn invoke(&mut self, kind: InvokeKind, index: u16) -> Result<bool> {
        let method = self.class.member(index)?;
        self.pop_arguments(method.signature)?;
        match kind {
            InvokeKind::Static => {}
            InvokeKind::Special if method.text.name == "<init>" => {
                return self.construct(&method).map(|()| true);
            }
            InvokeKind::Special => self.pop(self.class.this)?,
            InvokeKind::Interface => self.pop(method.owner)?,
            InvokeKind::Virtual => {
                let receiver = self.frame.pop_slot()?;
                self.class.assign(receiver, method.owner, BAD_OPERAND)?;
                // `Object.clone` is protected, but an array's is public.
                if receiver.dimensions() == 0 || method.text.name != "clone" {
                    self.check_protected(&method, receiver)?;
                }
            }
        }
        self.push_result(method.signature);
        Ok(false)
    }

    pub fn pop_arguments(&mut self, signature: Signature) -> Result {
        (0..signature.count).rev().try_for_each(|i| self.pop(self.class.parameter(signature, i)))
    }

    pub fn push_result(&mut self, signature: Signature) {
        if let Some(result) = signature.result {
            self.frame.push(result);
        }
    }

    /// `new`. Its objects are told apart by its offset, so only one may be pending at a time.
    pub fn allocate(&mut self) -> Result {
        let fresh = Type::Uninitialized(self.pc as u16);
        ensure!(
            !self.frame.stack.contains(&fresh),
            "Uninitialized object exists on backward branch"
        );
        self.frame.replace(fresh, Type::Top);
        self.frame.push(fresh);
        Ok(())
    }

    /// A call to `<init>`, after which every copy of the reference may be used.
    // ANCHOR: construct
    fn construct(&mut self, constructor: &Reference) -> Result {
        let (object, owner) = (self.pop_kind(Kind::Reference)?, constructor.owner);
        let class = match object {
            Type::UninitializedThis => {
                let related = owner == self.class.this || self.class.is_superclass(owner)?;
                ensure!(related, "Bad <init> method call");
                self.frame.this_uninitialized = false;
                self.class.this
            }
            Type::Uninitialized(pc) => {
                let made = self.new_at(pc).map(|index| self.class_operand(index)).transpose()?;
                ensure!(made == Some(owner), "Call to wrong <init> method");
                self.check_protected(constructor, owner)?;
                owner
            }
            _ => return Err(Fault::verify("Bad operand type when invoking <init>")),
        };
        self.frame.replace(object, class);
        Ok(())
    }
    // ANCHOR_END: construct

    /// A class may use a protected member that it inherits from another package only on objects
    /// of its own kind (JVMS 4.10.1.8). Resolution cannot check that: it never sees the object.
    fn check_protected(&mut self, member: &Reference, object: Type) -> Result {
        let class = &mut self.class;
        let Type::Object(owner, 0) = member.owner else { return Ok(()) };
        if object == class.this || !class.hierarchy.inherits_from(member.text.class) {
            return Ok(());
        }
        let owner = class.load(owner)?;
        if !class.hierarchy.is_protected(owner, &member.text)
            || (object != Type::OBJECT && class.is_assignable(object, class.this)?)
        {
            return Ok(());
        }
        let complaint = match member.text.name {
            "<init>" => "Bad access to protected <init> method".into(),
            _ => format!("Bad access to protected data in {}", self.mnemonic()),
        };
        Err(self.class.mismatch(&complaint, object, &self.class.show(self.class.this)))
    }
}
