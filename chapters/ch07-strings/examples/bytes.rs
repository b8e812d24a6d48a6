//! Step 3: what is inside a string.

use std::fmt::Write;
use std::process::ExitCode;

use ch07_strings::Text;

/// Runs the step.
pub fn main() -> ExitCode {
    ch03_runtime::lab::print(ch03_runtime::vm(), |t| {
        let mut report = String::from("coder  bytes                    text\n");
        // ANCHOR: bytes
        for text in ["cafe", "café", "caf€", "ab", "扡"] {
            let string = t.new_string(text)?;
            let Text { coder, bytes } = Text::of(t.object(string));
            let hex: Vec<_> = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
            _ = writeln!(report, "{coder:5}  {:24} {text}", hex.join(" "));
        }
        // ANCHOR_END: bytes
        Ok(report)
    })
}
