//! Surviving a mapped file that has shrunk.
//!
//! Any process can truncate a file that we have mapped. The lost pages keep their addresses, and
//! touching one raises `SIGBUS`. So before `Unsafe` uses an address outside the heap, it tries the
//! address with the one instruction from which we know how to recover.

use std::arch::naked_asm;
use std::ffi::c_int;
use std::{mem, ptr};

/// Whether there is still memory behind an address. [`catch_faults`] must have been called.
///
/// # Safety
/// The address must be mapped, and readable.
#[inline]
pub unsafe fn is_backed(address: usize) -> bool {
    let mut answer = 0;
    // SAFETY: the caller's promise.
    unsafe { probe(address, &mut answer) };
    answer != 0
}

/// [`is_backed`] for compiled code: it changes no register.
///
/// # Safety
/// As for [`is_backed`].
#[unsafe(naked)]
pub unsafe extern "C" fn probe(address: usize, answer: &mut u32) {
    naked_asm!("cmp byte ptr [rdi], 0", "mov dword ptr [rsi], 1", "ret")
}

#[unsafe(naked)]
extern "C" fn failed_probe(address: usize, answer: &mut u32) {
    naked_asm!("mov dword ptr [rsi], 0", "ret")
}

/// A function that faults at its first instruction has changed nothing, so another function can
/// return in its place. Any other `SIGBUS` ends the process as it would have done.
extern "C" fn on_bus_error(signal: c_int, _: *mut libc::siginfo_t, context: *mut libc::ucontext_t) {
    // SAFETY: the kernel passes the registers of the interrupted code, for us to change.
    let pc = unsafe { &mut (*context).uc_mcontext.gregs[libc::REG_RIP as usize] };
    if *pc == probe as *const () as i64 {
        *pc = failed_probe as *const () as i64;
        return;
    }
    // SAFETY: a handler may call both of these.
    unsafe {
        libc::signal(signal, libc::SIG_DFL);
        libc::raise(signal);
    }
}

/// Installs the handler on which [`is_backed`] depends.
pub fn catch_faults() {
    // SAFETY: zero is a valid `sigaction`, and the handler takes what `SA_SIGINFO` passes.
    unsafe {
        let action = libc::sigaction {
            sa_sigaction: on_bus_error as *const () as libc::sighandler_t,
            sa_flags: libc::SA_SIGINFO,
            ..mem::zeroed()
        };
        libc::sigaction(libc::SIGBUS, &action, ptr::null_mut());
    }
}
