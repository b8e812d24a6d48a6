//! `HotSpotDiagnosticMXBean` and `DiagnosticCommandMBean`: what `jinfo`, `jmap` and `jcmd` do,
//! for a program that wants to do it to itself.

use ch03_runtime::prelude::*;

use super::{array_of, construct};
use crate::commands::line::{Form, Parameter};
use crate::commands::{self, COMMANDS, Command};
use crate::dump::{Order, dump_heap};
use crate::settings::{self, Setting};

const FLAG: &str = "com/sun/management/internal/Flag";
const DIAGNOSTIC: &str = "com/sun/management/internal/HotSpotDiagnostic";
const COMMANDER: &str = "com/sun/management/internal/DiagnosticCommandImpl";
const COMMAND: &str = "com/sun/management/internal/DiagnosticCommandInfo";
const PARAMETER: &str = "com/sun/management/internal/DiagnosticCommandArgumentInfo";
const ORIGIN: &str = "com/sun/management/VMOption$Origin";
const STRING: &str = "java/lang/String";

static AS_LIST: KnownMethod = KnownMethod::new("java/util/Arrays", "asList", "");
/// JDK 25 has no security manager, and so no permission for a command.
static PERMISSION: KnownMethod = KnownMethod::new(COMMAND, "getPermissionClass", "");

pub(super) fn install(vm: VmBuilder) -> VmBuilder {
    vm.native(DIAGNOSTIC, "dumpHeap0", |t: &mut Thread, _: Handle, path: Handle, collect: bool| {
        let path = t.non_null(path).map(|path| t.text(path))?;
        let outcome = dump_heap(t, &Order { path: path.as_ref(), collect, gzip: None });
        outcome.map(drop).map_err(|why| t.throw("java/io/IOException", why))
    })
    .native(FLAG, "initialize", |t: &mut Thread| {
        t.boot_class(ORIGIN).and_then(|it| t.initialize(it))
    })
    .native(FLAG, "getInternalFlagCount", |t: &mut Thread| Ok(settings::all(t.vm).len() as i32))
    .native(FLAG, "getAllFlagNames", |t: &mut Thread| {
        array_of(t, STRING, settings::all(t.vm), |t, flag| t.new_string(flag.name))
    })
    .native(FLAG, "getFlags", get_flags)
    .native(FLAG, "setBooleanValue", |t: &mut Thread, name: Handle, it: bool| {
        set(t, name, &it.to_string())
    })
    .native(FLAG, "setStringValue", |t: &mut Thread, name: Handle, it: Handle| {
        set(t, name, &t.text(it))
    })
    // No command comes or goes while the VM runs, so there is never anything to notify.
    .native(COMMANDER, "setNotificationEnabled", |_: &mut Thread| Ok(()))
    .native(COMMANDER, "getDiagnosticCommands", |t: &mut Thread| {
        // As on HotSpot, a remote client may not have a file written this way.
        let safe =
            COMMANDS.iter().filter(|it| it.name != "GC.heap_dump" && !it.name.starts_with("Man"));
        array_of(t, STRING, safe, |t, command| t.new_string(command.name))
    })
    .native(COMMANDER, "getDiagnosticCommandInfo", |t: &mut Thread, _: Handle, names: Handle| {
        let names = t.non_null(names).map(|names| t.objects(names))?;
        array_of(t, COMMAND, names, |t, name| {
            let command = commands::find(&t.text(name)).map_err(|why| refuse(t, &why))?;
            new_command(t, command)
        })
    })
    .native(
        COMMANDER,
        "executeDiagnosticCommand",
        |t: &mut Thread, _: Handle, line: Handle| {
            let line = t.non_null(line).map(|line| t.text(line))?;
            if line.contains('\n') {
                return Err(refuse(t, "Invalid syntax: one command at a time"));
            }
            let answer = commands::execute(t, &line).map_err(|why| refuse(t, &why))?;
            t.new_string(&answer)
        },
    )
}

fn refuse(t: &mut Thread, why: &str) -> Thrown {
    t.throw(errors::ILLEGAL_ARGUMENT, why)
}

fn set(t: &mut Thread, name: Handle, value: &str) -> Result<()> {
    settings::set(t.vm, &t.text(name), value).map_err(|why| refuse(t, &why))
}

/// Fills an array with the flags that have these names, or with them all.
fn get_flags(t: &mut Thread, names: Handle, flags: Handle) -> Result<i32> {
    let mut all = settings::all(t.vm);
    if let Some(names) = names.non_null() {
        let names = t.objects(names).into_iter().map(|name| t.non_null(name).map(|it| t.text(it)));
        let names = names.collect::<Result<Vec<_>>>()?;
        all.retain(|flag| names.iter().any(|name| name == flag.name));
    }
    let (count, found) = (all.len() as i32, array_of(t, FLAG, all, new_flag)?);
    t.copy_array((found, 0), (flags, 0), count).map(|()| count)
}

fn new_flag(t: &mut Thread, flag: Setting) -> Result<Handle> {
    let parse = |t: &mut Thread, class: &str, text: &str| {
        let (text, descriptor) = (t.new_string(text)?, format!("(Ljava/lang/String;)L{class};"));
        let class = t.boot_class(class)?;
        t.invoke_named(class, ("valueOf", &descriptor), args![text])
    };
    let value = match flag.type_name {
        "bool" => parse(t, "java/lang/Boolean", &flag.value)?,
        "double" => parse(t, "java/lang/Double", &flag.value)?,
        _ if flag.type_name == "size_t" && flag.value.parse::<i64>().is_ok() => {
            parse(t, "java/lang/Long", &flag.value)?
        }
        _ => t.new_string(&flag.value)?.into(),
    };
    let origin = parse(
        t,
        ORIGIN,
        ["DEFAULT", "VM_CREATION", "ERGONOMIC", "MANAGEMENT"][flag.origin as usize],
    )?;
    let name = t.new_string(flag.name)?;
    construct(t, FLAG, args![name, value, flag.is_manageable, flag.is_manageable, origin])
}

fn strings(t: &mut Thread, texts: &[Option<&str>]) -> Result<Vec<Value>> {
    texts.iter().map(|&text| t.new_optional_string(text).map(Value::Object)).collect()
}

fn new_command(t: &mut Thread, command: &Command) -> Result<Handle> {
    let parameters = array_of(t, PARAMETER, (0..).zip(command.parameters), new_parameter)?;
    let parameters = AS_LIST.call(t, args![parameters])?;
    let mut texts = vec![Some(command.name), Some(command.help), Some(command.impact)];
    if PERMISSION.find(t)?.is_some() {
        let action = if command.name == "VM.set_flag" { "control" } else { "monitor" };
        texts.extend([Some("java.lang.management.ManagementPermission"), Some(action), None]);
    }
    let texts = strings(t, &texts)?;
    construct(t, COMMAND, &[&texts, &args![true, parameters][..]].concat())
}

fn new_parameter(t: &mut Thread, (place, it): (i32, &Parameter)) -> Result<Handle> {
    let (ty, default) =
        if it.form == Form::Switch { ("BOOLEAN", Some("false")) } else { ("STRING", None) };
    let (texts, is_required) = (
        strings(t, &[Some(it.name), Some(it.help), Some(ty), default])?,
        it.form == Form::Required,
    );
    let rest = args![is_required, !is_required, false, if is_required { place } else { -1 }];
    construct(t, PARAMETER, &[&texts, &rest[..]].concat())
}
