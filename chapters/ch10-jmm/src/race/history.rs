//! What must be remembered of a variable to tell whether the next access to it is a race.

use super::{Clock, Epoch};

/// One read or write, with a note of where it was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access<Site> {
    /// By whom, and when.
    pub epoch: Epoch,
    /// Whether it was a write.
    pub is_write: bool,
    /// Whatever a report will need.
    pub site: Site,
}

// ANCHOR: history
/// A variable's last write, and each thread's last read since then. An access that is ordered
/// after these is ordered after all the earlier ones, or else those have been reported already.
pub struct History<Site>(Vec<Access<Site>>);

impl<Site: Copy> History<Site> {
    /// Records an access by the thread whose clock this is. Returns one that it races with.
    pub fn record(&mut self, access: Access<Site>, clock: &Clock) -> Option<Access<Site>> {
        let conflicts = |earlier: &&Access<Site>| earlier.is_write || access.is_write;
        let rival = self.0.iter().filter(conflicts).find(|it| !clock.has_seen(it.epoch)).copied();
        match access.is_write {
            true => self.0.clear(),
            false => self.0.retain(|it| it.is_write || it.epoch.thread != access.epoch.thread),
        }
        self.0.push(access);
        rival
    }
    // ANCHOR_END: history

    /// Whether just such an access is on record, so that another can tell us nothing new.
    pub fn has(&self, epoch: Epoch, is_write: bool) -> bool {
        self.0.iter().any(|it| it.epoch == epoch && (it.is_write || !is_write))
    }
}

impl<Site> Default for History<Site> {
    fn default() -> Self {
        History(Vec::new())
    }
}
