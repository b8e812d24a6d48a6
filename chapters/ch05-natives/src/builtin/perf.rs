//! `Perf`: named counters that the library keeps outside the heap, such as the time spent in zip
//! files. It writes to each through a direct buffer.

use std::collections::BTreeSet;

use ch03_runtime::prelude::*;
use parking_lot::Mutex;

pub(super) const PERF: &str = "jdk/internal/perf/Perf";

static WRAP: KnownMethod = KnownMethod::new("java/nio/DirectByteBuffer", "<init>", "(JJ)V");
static WRAP_17: KnownMethod = KnownMethod::new("java/nio/DirectByteBuffer", "<init>", "(JI)V");
static NAMES: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

pub(super) fn install(vm: VmBuilder) -> VmBuilder {
    let attach = |t: &mut Thread| -> Result<Handle> {
        Err(t.throw("java/io/IOException", "Siphon cannot read another VM's counters"))
    };
    vm.native(PERF, "createLong", create_long)
        .native(PERF, "createByteArray", create_bytes)
        .native(PERF, "highResCounter", |t: &mut Thread| {
            Ok(t.vm.started.elapsed().as_nanos() as i64)
        })
        .native(PERF, "highResFrequency", |_: &mut Thread| Ok(1_000_000_000_i64))
        .native(PERF, "attach", attach)
        .native(PERF, "attach0", attach)
}

fn create_long(t: &mut Thread, _: Handle, name: Handle, _: i32, _: i32, it: i64) -> Result<Handle> {
    create(t, name, &it.to_ne_bytes(), size_of::<i64>())
}

fn create_bytes(
    t: &mut Thread,
    _perf: Handle,
    name: Handle,
    _variability: i32,
    _units: i32,
    value: Handle,
    capacity: i32,
) -> Result<Handle> {
    let value = t.non_null(value).map(|value| t.bytes(value))?;
    create(t, name, &value, capacity.max(0) as usize + 1)
}

/// Makes a counter, which lasts as long as the process.
fn create(t: &mut Thread, name: Handle, value: &[u8], size: usize) -> Result<Handle> {
    let name = t.non_null(name).map(|name| t.text(name))?;
    if !NAMES.lock().insert(name) {
        return Err(t.throw(errors::ILLEGAL_ARGUMENT, "PerfLong name already exists"));
    }
    let mut bytes = value.to_vec();
    bytes.resize(size, 0);
    let address = bytes.leak().as_mut_ptr() as i64;
    match WRAP.find(t)? {
        Some(wrap) => t.construct(wrap, args![address, size as i64]),
        None => WRAP_17.call(t, args![address, size as i32]).map(Value::get),
    }
}
