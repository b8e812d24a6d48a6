//! The reader's commands: single keys at a terminal, and lines from anything else.
//!
//! The terminal is raw only while we wait for a key. So Ctrl-C stops a build or a test in the usual
//! way, and leaves nothing to put right.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyModifiers};
use crossterm::terminal;

pub enum Keys {
    Terminal,
    Lines(Receiver<String>),
}

impl Keys {
    pub fn new() -> Keys {
        if io::stdin().is_terminal() {
            return Keys::Terminal;
        }
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Keys::Lines(lines)
    }

    /// The next key, if one comes soon enough. Enter is `\n`, and Ctrl-C or Ctrl-D is `q`.
    pub fn next(&self, within: Duration) -> io::Result<Option<char>> {
        let key = match self {
            Keys::Terminal => {
                terminal::enable_raw_mode()?;
                let key = pressed(within);
                terminal::disable_raw_mode().and(key)?
            }
            Keys::Lines(lines) => {
                let line = lines.try_recv().inspect_err(|_| thread::sleep(within)).ok();
                line.map(|line| line.trim().chars().next().unwrap_or('\n'))
            }
        };
        Ok(key.map(|key| key.to_ascii_lowercase()))
    }
}

fn pressed(within: Duration) -> io::Result<Option<char>> {
    let event = event::poll(within)?.then(event::read).transpose()?;
    let Some(Event::Key(key)) = event else { return Ok(None) };
    Ok(match (key.code, key.modifiers == KeyModifiers::CONTROL) {
        (KeyCode::Char('c' | 'd'), true) => Some('q'),
        (KeyCode::Char(letter), false) => Some(letter),
        (KeyCode::Enter, _) => Some('\n'),
        _ => None,
    })
}
