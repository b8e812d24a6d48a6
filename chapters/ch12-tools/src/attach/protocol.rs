//! What goes over the socket. A request is five texts, each ended by a zero byte: the version, an
//! operation and three arguments. The reply is a status on a line of its own, and then any text.

use std::io::{BufRead, BufReader, Read};

/// The only version that we speak. A newer tool asks for more, and falls back to this.
const VERSION: &str = "1";
/// The status that tells a tool that we do not speak its version.
const BAD_VERSION: i32 = 101;
/// No tool sends a request of more bytes.
const LONGEST: u64 = 16 << 10;

/// What a tool wants.
#[derive(Debug, PartialEq, Eq)]
pub struct Request {
    /// A word such as `threaddump`.
    pub operation: String,
    /// Those that the operation has no use for are empty.
    pub arguments: [String; 3],
}

impl Request {
    // ANCHOR: read
    /// Reads a request. The error is the reply that a malformed one gets.
    pub fn read(stream: impl Read) -> Result<Request, String> {
        let mut stream = BufReader::new(stream.take(LONGEST));
        let mut next = || {
            let mut text = Vec::new();
            match stream.read_until(0, &mut text) {
                Ok(_) if text.pop() == Some(0) => Ok(String::from_utf8_lossy(&text).into_owned()),
                _ => {
                    Err("-1\nA request is five short texts, each ended by a zero byte\n".to_owned())
                }
            }
        };
        if next()? != VERSION {
            return Err(format!(
                "{BAD_VERSION}\nSiphon speaks version {VERSION} of the protocol\n"
            ));
        }
        Ok(Request { operation: next()?, arguments: [next()?, next()?, next()?] })
    }
    // ANCHOR_END: read
}

/// The bytes that tell a tool how its request went.
pub fn reply(outcome: Result<String, String>) -> Vec<u8> {
    outcome.map_or_else(|why| format!("-1\n{why}\n"), |text| format!("0\n{text}")).into_bytes()
}
