//! The verifier (JVMS 4.9 and 4.10).

use ch01_classfile::ClassFile;

use crate::{ErrorKind, Host, LinkageError, LoadedClass};

/// Checks the code of every method of `class`, which was defined from `file`.
pub fn verify<H: Host>(host: &mut H, class: &H::Class, file: &ClassFile) -> Result<(), H::Error> {
    let decode = || {
        file.methods.iter().try_for_each(|method| match method.code(&file.pool)? {
            Some(code) => code.instructions().try_for_each(|instruction| instruction.map(drop)),
            None => Ok(()),
        })
    };
    decode().map_err(|e| host.error(LinkageError::new(ErrorKind::Verify, e.describe(class.name()))))
}
