//! Format checking (JVMS §4.8): the rules that a well-framed file can still break.

use crate::ClassFile;
use crate::error::Result;

impl ClassFile<'_> {
    /// Checks the file's format. The instructions are left to the verifier.
    pub fn check(&self) -> Result<()> {
        self.name()?;
        self.super_name()?;
        self.pool.indexes().try_for_each(|index| self.pool.get(index).map(drop))
    }
}
