//! JNI's functions for strings. C gets UTF-16 or modified UTF-8, and most strings are stored as
//! neither, so it always gets a copy.

use std::ffi::c_char;
use std::ptr;

use ch01_classfile::text::{from_utf16, to_modified_utf8};
use ch03_runtime::prelude::*;

use super::arrays::{buffer, copy_out, free, say_copied};
use super::c_text;

exports! {
    fn NewString(t, units: *const u16, length: i32) -> Handle {
        // SAFETY: by JNI's contract.
        t.new_string_utf16(unsafe { buffer(units, length) })
    }

    fn NewStringUTF(t, text: *const c_char) -> Handle {
        // SAFETY: by JNI's contract.
        t.new_optional_string(unsafe { c_text(text) }.as_deref())
    }

    fn GetStringLength(t, string: Handle) -> i32 {
        t.non_null(string).map(|string| t.string_length(string) as i32)
    }

    fn GetStringUTFLength(t, string: Handle) -> i32 {
        Ok(GetStringUTFLengthAsLong(t, string)?.try_into().unwrap_or(i32::MAX - 1))
    }

    fn GetStringUTFLengthAsLong(t, string: Handle) -> i64 {
        Ok(terminated_utf8(&units(t, string)?).len() as i64 - 1)
    }

    fn GetStringChars(t, string: Handle, is_copy: *mut bool) -> *mut u16 {
        let mut units = units(t, string)?;
        units.push(0);
        say_copied(is_copy, true);
        Ok(copy_out(&units))
    }

    fn GetStringCritical(t, string: Handle, is_copy: *mut bool) -> *mut u16 {
        GetStringChars(t, string, is_copy)
    }

    fn GetStringUTFChars(t, string: Handle, is_copy: *mut bool) -> *mut u8 {
        say_copied(is_copy, true);
        Ok(copy_out(&terminated_utf8(&units(t, string)?)))
    }

    fn ReleaseStringChars(_, _string: Handle, copy: *mut u8) {
        // SAFETY: by JNI's contract, the copy is ours and is released only once.
        unsafe { free(copy) };
        Ok(())
    }

    fn ReleaseStringCritical(t, string: Handle, copy: *mut u8) {
        ReleaseStringChars(t, string, copy)
    }

    fn ReleaseStringUTFChars(t, string: Handle, copy: *mut u8) {
        ReleaseStringChars(t, string, copy)
    }

    fn GetStringRegion(t, string: Handle, start: i32, length: i32, out: *mut u16) {
        region(t, string, start, length).map(|units| fill(out, &units))
    }

    fn GetStringUTFRegion(t, string: Handle, start: i32, length: i32, out: *mut u8) {
        region(t, string, start, length).map(|units| fill(out, &terminated_utf8(&units)))
    }
}

fn units(t: &mut Thread, string: Handle) -> Result<Vec<u16>> {
    t.non_null(string).map(|string| t.utf16(string))
}

fn region(t: &mut Thread, string: Handle, start: i32, length: i32) -> Result<Vec<u16>> {
    if start < 0 || length < 0 || start > GetStringLength(t, string)? - length {
        return Err(t.throw_plain("java/lang/StringIndexOutOfBoundsException"));
    }
    Ok(t.utf16_range(string, start as usize..(start + length) as usize))
}

fn terminated_utf8(units: &[u16]) -> Vec<u8> {
    [&to_modified_utf8(&from_utf16(units))[..], &[0]].concat()
}

/// Copies into a buffer that C code has supplied.
fn fill<T>(out: *mut T, items: &[T]) {
    if !out.is_null() {
        // SAFETY: by JNI's contract, there is room.
        unsafe { ptr::copy_nonoverlapping(items.as_ptr(), out, items.len()) };
    }
}
