//! `siphon-tools report`: the page of a run, made afterwards from its trace. That serves for a VM
//! that was killed, and for one that is still running.

use std::error::Error;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use ch01_classfile::javap::printable;
use lexopt::Parser;

use super::{Digest, output, page};
use crate::toolbox::{Outcome, about};

/// No entry comes near this length, so a line that does is not one.
const LONGEST_LINE: u64 = 16 << 20;

pub(crate) fn run(mut parser: Parser) -> Outcome {
    let files: Vec<_> = parser.raw_args()?.map(PathBuf::from).collect();
    let [trace, to] = &files[..] else {
        Err(lexopt::Error::from("report takes a trace and the name of a page"))?
    };
    let digest = digest(trace).map_err(about(trace))?;
    Ok(output::write(to, page::START, &digest.page()).map_err(about(to))?)
}

fn digest(trace: &Path) -> Result<Digest, Box<dyn Error>> {
    let mut reader = BufReader::new(File::open(trace)?);
    let (mut digest, mut text) = (Digest::default(), Vec::new());
    for number in 1u64.. {
        text.clear();
        reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut text)?;
        // A VM that is killed may leave half a line.
        if number > 1 && !text.ends_with(b"\n") && reader.fill_buf()?.is_empty() {
            break;
        }
        digest.add(serde_json::from_slice(&text).map_err(|error| {
            format!("line {number} is not an event of a trace: {}", printable(&error.to_string()))
        })?);
    }
    Ok(digest)
}
