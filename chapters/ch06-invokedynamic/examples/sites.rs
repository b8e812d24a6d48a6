//! Step 1: what each `invokedynamic` instruction in a sample asks for.

mod lab;

use std::error::Error;

use ch01_classfile::{ClassFile, Constant, ConstantPool, FormatError, Instruction};
use lab::short;

/// Prints every call site in the sample's classes.
pub fn show(sample: &str) -> Result<(), Box<dyn Error>> {
    let classes = jdk_samples::sample(&format!("ch06/{sample}")).classes();
    for name in classes.names() {
        let bytes = classes.bytes(&name);
        let class = ClassFile::parse(&bytes)?;
        for method in &class.methods {
            let Some(code) = method.code(&class.pool)? else { continue };
            for decoded in code.instructions() {
                if let (pc, Instruction::InvokeDynamic(index)) = decoded? {
                    println!("{name}.{} at {pc}", method.name(&class.pool)?);
                    show_site(&class, index)?;
                }
            }
        }
    }
    Ok(())
}

fn show_site(class: &ClassFile, index: u16) -> Result<(), Box<dyn Error>> {
    let pool = &class.pool;
    // ANCHOR: site
    let Constant::InvokeDynamic { bootstrap, name_and_type } = pool.get(index)? else {
        return Err("the entry is not a call site".into());
    };
    let (name, descriptor) = pool.name_and_type(name_and_type)?;
    let rows = class.attributes.bootstrap_methods(pool)?;
    let row = rows.and_then(|rows| rows.get(bootstrap.into())).ok_or("there is no such row")?;

    println!("  wants   {name}{}", short(descriptor));
    println!("  asks    {}", spell(pool, row.method)?);
    for argument in row.arguments.iter() {
        println!("  passing {}", spell(pool, argument)?);
    }
    // ANCHOR_END: site
    Ok(())
}

fn spell(pool: &ConstantPool, index: u16) -> Result<String, FormatError> {
    Ok(short(match pool.get(index)? {
        Constant::String(_) => format!("{:?}", pool.string(index)?),
        Constant::Class(_) => format!("class {}", pool.class_name(index)?),
        Constant::MethodType(descriptor) => format!("type {}", pool.utf8(descriptor)?),
        Constant::MethodHandle { kind, member } => {
            let member = pool.member_ref(member)?;
            format!("handle {kind:?} {}.{}", member.class, member.name)
        }
        other => format!("{other:?}"),
    }))
}

fn main() -> Result<(), Box<dyn Error>> {
    show(&std::env::args().nth(1).ok_or("name a sample of this chapter, such as Greeter")?)
}
