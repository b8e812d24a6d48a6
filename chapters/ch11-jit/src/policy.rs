//! When to compile what.
//!
//! ```text
//! tier 0  --200 calls-->  tier 3  --5,000 calls-->  tier 4
//!                           ^                          |
//!                           +------ a wrong guess -----+
//! ```
//!
//! Templates take microseconds, so the thread that finds a method hot makes them itself. Tier 4
//! takes milliseconds, and has threads of its own.

use std::sync::LazyLock;
use std::sync::atomic::Ordering::Relaxed;

use ch03_runtime::flag::Flag;
use ch03_runtime::prelude::*;
use ch03_runtime::seam::Patience;

use crate::events::Deoptimized;
use crate::flags::*;
use crate::ir::Trap;
use crate::jit::Jit;
use crate::profile::{Dossier, Profile};
use crate::runtime::compiled::{Compiled, Site};

/// The counts between one look at a tier 3 counter and the next.
const PERIOD: u32 = 512;
/// Code is made again once it has left this often. Leaving takes about a thousandth as long as
/// compiling, and meanwhile tier 3 is profiling the paths that were missing.
const MAX_REGRET: u32 = 200;

pub(crate) static POLICY: LazyLock<Policy> = LazyLock::new(Policy::from_flags);

/// The flags, as numbers.
pub(crate) struct Policy {
    pub(crate) top_tier: u8,
    /// When to leave tier 0.
    patience: Patience,
    /// When to leave tier 3.
    calls: u32,
    rounds: u32,
    /// Fewer calls will do, if there are at least this many and the sum with the rounds is enough.
    fewest_calls: u32,
    calls_and_rounds: u64,
    pub(crate) is_batch: bool,
}

impl Policy {
    fn from_flags() -> Policy {
        let is_eager = !USE_INTERPRETER.get();
        let number = |flag: &Flag<usize>, if_eager: u32| {
            let chosen = flag.chosen().or((!is_eager).then(|| flag.get()));
            chosen.map_or(if_eager, |it| it.min(1 << 30) as u32)
        };
        // Compiled code would not tell the race detector what it was doing.
        let may_compile = USE_COMPILER.get() && !ch04_interpreter::observer::is_installed();
        Policy {
            top_tier: if may_compile { TIERED_STOP_AT_LEVEL.get().min(4) as u8 } else { 0 },
            patience: Patience {
                calls: number(&TIER3_INVOCATION_THRESHOLD, 0),
                rounds: number(&TIER3_BACK_EDGE_THRESHOLD, 0),
            },
            calls: number(&TIER4_INVOCATION_THRESHOLD, 1),
            rounds: number(&TIER4_BACK_EDGE_THRESHOLD, 1000),
            fewest_calls: number(&TIER4_MIN_INVOCATION_THRESHOLD, 1),
            calls_and_rounds: TIER4_COMPILE_THRESHOLD.get() as u64,
            is_batch: is_eager || !BACKGROUND_COMPILATION.get(),
        }
    }

    pub(crate) fn patience(&self) -> Option<Patience> {
        (self.top_tier > 0).then_some(self.patience)
    }

    /// Winds up a tier 3 counter, so that it runs out when it reaches its threshold, if not sooner.
    pub(crate) fn wind(&self, profile: &Profile, word: usize) {
        let threshold = if word == 0 { self.calls } else { self.rounds };
        let left = Some(threshold.saturating_sub(profile.count(word))).filter(|&left| left > 0);
        let period = if self.top_tier == 4 { left.unwrap_or(PERIOD).min(PERIOD) } else { 1 << 30 };
        profile.row(word).inspect(|row| row.second.store(period, Relaxed));
    }
}

impl Jit {
    // ANCHOR: hot
    /// A counter has run out.
    pub(crate) fn hot(&self, t: &mut Thread, method: MethodRef, word: usize) {
        let (policy, dossier) = (&*POLICY, Dossier::of(&method));
        let Some(profile) = dossier.profile().filter(|_| dossier.tier.load(Relaxed) > 0) else {
            if self.commands().allows(method) && self.start() {
                self.make_template(t, method, policy.top_tier.min(3));
            }
            return;
        };
        policy.wind(profile, word);
        if policy.top_tier < 4 {
            return;
        }
        let (calls, rounds) = (profile.count(0), if word == 0 { 0 } else { profile.count(word) });
        let sum = u64::from(calls) + u64::from(rounds);
        let is_enough = calls >= policy.fewest_calls && sum >= policy.calls_and_rounds;
        if calls >= policy.calls || is_enough {
            self.request(t, method, 0, false);
        }
        if rounds >= policy.rounds && USE_ON_STACK_REPLACEMENT.get() {
            self.request(t, method, word, false);
        }
    }
    // ANCHOR_END: hot

    /// Compiled code is leaving by a site. If it does that too often, it is compiled again.
    pub(crate) fn left(&self, t: &mut Thread, compiled: &Compiled, site: &Site) {
        let is_uncaught = site.trap == Trap::Returned && t.pending().is_some();
        let (trap, tables) =
            (if is_uncaught { Trap::Uncaught } else { site.trap }, &compiled.tables);
        let place = tables.positions[site.position.index()];
        t.vm.emit(|| {
            let (frames, objects) = (tables.frames(site).count(), site.removed.len());
            Deoptimized {
                id: compiled.id,
                trap,
                method: place.method,
                bci: place.bci,
                frames,
                objects,
            }
        });
        // ANCHOR: regret
        let regret = match trap {
            Trap::Throws | Trap::Returned | Trap::Interrupted => return,
            // The loop is short, and is run again and again. It is what runs it that is hot.
            Trap::LoopEnded if compiled.departures.fetch_add(1, Relaxed) + 1 == MAX_REGRET => {
                return self.request(t, compiled.method, compiled.outer_word, false);
            }
            Trap::LoopEnded => return,
            Trap::Unresolved | Trap::Unreached | Trap::WrongClass | Trap::Declined => 1,
            // We can't tell which of the frames will catch it.
            Trap::Uncaught => {
                tables.frames(site).for_each(|it| Dossier::of(&it.method).note_trap(it.step, trap));
                1
            }
            // This costs a whole loop at tier 3.
            Trap::Hoisted | Trap::Range => MAX_REGRET,
        };
        Dossier::of(&place.method).note_trap(place.step, trap);
        let before = compiled.regret.fetch_add(regret, Relaxed);
        if before < MAX_REGRET && before + regret >= MAX_REGRET {
            self.request(t, compiled.method, compiled.word, true);
        }
        // ANCHOR_END: regret
    }
}
