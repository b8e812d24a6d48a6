//! The `// key: value` comments at the top of a sample, which say how to build and run it.

use std::fs;
use std::path::Path;

use crate::classes::{Step, files_under};
use crate::jdk::REFERENCE;

/// What a sample's recording holds, and how it is compared.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Recording {
    #[default]
    Exact,
    Shape,
    /// The sample is only compiled.
    None,
    /// The sample does not compile.
    Javac,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Header {
    pub flags: Vec<String>,
    pub args: Vec<String>,
    pub main: Option<String>,
    pub jdk: u32,
    pub exit: i32,
    pub keep: Vec<String>,
    pub recording: Recording,
    pub siphon_only: bool,
    /// How to make the classes, starting with compiling the sample itself.
    pub steps: Vec<Step>,
}

impl Header {
    /// Reads the header of `source`, the text of the sample at `file`.
    pub fn parse(file: &Path, source: String) -> Result<Header, String> {
        let mut header = Header { jdk: REFERENCE, ..Header::default() };
        let mut javac_flags = Vec::new();
        let comments = source.lines().filter(|line| !line.trim().is_empty());
        for comment in comments.map_while(|line| line.strip_prefix("//")) {
            // Anything but one lower-case word before a colon is prose.
            let Some((key, value)) = comment.trim().split_once(": ") else { continue };
            if key == "javac" {
                javac_flags.extend(words(value));
            } else if key.bytes().all(|byte| byte.is_ascii_lowercase()) {
                (header.set(key, value.trim(), file, &javac_flags))
                    .ok_or_else(|| format!("cannot understand the header `//{comment}`"))?;
            }
        }
        let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        header.steps.insert(0, Step::Compile { sources: vec![(name, source)], flags: javac_flags });
        Ok(header)
    }

    fn set(&mut self, key: &str, value: &str, file: &Path, javac_flags: &[String]) -> Option<()> {
        match (key, value) {
            ("flags", _) => self.flags.extend(words(value)),
            ("args", _) => self.args.extend(words(value)),
            ("main", _) => self.main = Some(value.into()),
            ("jdk", _) => self.jdk = value.parse().ok()?,
            ("exit", _) => self.exit = value.parse().ok()?,
            ("keep", _) => self.keep.push(value.into()),
            ("output", "shape") => self.recording = Recording::Shape,
            ("output", "none") => self.recording = Recording::None,
            ("output", "javac") => self.recording = Recording::Javac,
            ("vm", "siphon") => self.siphon_only = true,
            ("hide", _) => self.steps.extend(words(value).map(Step::Hide)),
            ("delete", _) => self.steps.extend(words(value).map(Step::Delete)),
            ("patch", _) => {
                let [class, old, new] = words(value).collect::<Vec<_>>().try_into().ok()?;
                self.steps.push(Step::Patch { class, old: hex(&old)?, new: hex(&new)? });
            }
            ("recompile", _) if !value.contains('/') && !value.starts_with('.') => {
                let folder = file.with_file_name(value);
                let sources = (files_under(&folder).into_iter())
                    .map(|name| read_source(&folder.join(&name)).ok().map(|text| (name, text)))
                    .collect::<Option<Vec<_>>>()
                    .filter(|sources| !sources.is_empty())?;
                self.steps.push(Step::Compile { sources, flags: javac_flags.to_vec() });
            }
            _ => return None,
        }
        Some(())
    }
}

/// Reads text as any editor may have saved it. javac itself rejects a byte order mark.
pub(crate) fn read_source(file: &Path) -> Result<String, String> {
    let text = fs::read_to_string(file).map_err(|e| format!("{}: {e}", file.display()))?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}

fn words(value: &str) -> impl Iterator<Item = String> {
    value.split_whitespace().map(str::to_owned)
}

fn hex(digits: &str) -> Option<Vec<u8>> {
    let byte = |at| u8::from_str_radix(digits.get(at..at + 2)?, 16).ok();
    (0..digits.len()).step_by(2).map(byte).collect()
}
