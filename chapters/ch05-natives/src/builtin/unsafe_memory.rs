//! `Unsafe`'s `malloc` and `memmove`: the memory behind direct buffers, and copies to and from it.
//!
//! The library has checked sizes and signs by the time that it calls one of these, and has made
//! sure that any object involved is an array of primitives.

use std::{ptr, slice};

use ch03_runtime::prelude::*;

use super::UNSAFE;
use super::unsafe_access::{address, check_backed};

pub(super) fn install(vm: VmBuilder) -> VmBuilder {
    vm.native(UNSAFE, "allocateMemory0", |t: &mut Thread, this, size| reallocate(t, this, 0, size))
        .native(UNSAFE, "reallocateMemory0", reallocate)
        .native(UNSAFE, "freeMemory0", free)
        .native(UNSAFE, "setMemory0", set)
        .native(UNSAFE, "copyMemory0", copy)
        .native(UNSAFE, "copySwapMemory0", copy_and_swap)
}

// ANCHOR: malloc
/// The library turns a zero into `OutOfMemoryError`.
fn reallocate(_: &mut Thread, _: Handle, block: i64, size: i64) -> Result<i64> {
    // SAFETY: the library promises that the block is null, or came from here and is not yet freed.
    Ok(unsafe { libc::realloc(block as *mut _, size as usize) } as i64)
}

fn free(_: &mut Thread, _: Handle, block: i64) -> Result<()> {
    // SAFETY: as for `reallocate`.
    unsafe { libc::free(block as *mut _) };
    Ok(())
}
// ANCHOR_END: malloc

fn set(t: &mut Thread, _: Handle, base: Handle, at: i64, size: i64, value: i8) -> Result<()> {
    check_backed(t, base, at, size)?;
    // SAFETY: the library promises that the bytes are there.
    unsafe { ptr::write_bytes(address::<u8>(t, base, at), value as u8, size as usize) };
    Ok(())
}

fn copy(
    t: &mut Thread,
    _: Handle,
    source: Handle,
    from: i64,
    target: Handle,
    to: i64,
    size: i64,
) -> Result<()> {
    check_backed(t, source, from, size)?;
    check_backed(t, target, to, size)?;
    // SAFETY: the library promises that both ranges are there. They may overlap.
    unsafe { ptr::copy::<u8>(address(t, source, from), address(t, target, to), size as usize) };
    Ok(())
}

/// Copies numbers of `width` bytes from one byte order to the other.
#[allow(clippy::too_many_arguments, reason = "they are the Java method's")]
fn copy_and_swap(
    t: &mut Thread,
    this: Handle,
    source: Handle,
    from: i64,
    target: Handle,
    to: i64,
    size: i64,
    width: i64,
) -> Result<()> {
    copy(t, this, source, from, target, to, size)?;
    // SAFETY: these are the bytes that were just written.
    let bytes = unsafe { slice::from_raw_parts_mut(address::<u8>(t, target, to), size as usize) };
    bytes.chunks_exact_mut(width as usize).for_each(<[u8]>::reverse);
    Ok(())
}
