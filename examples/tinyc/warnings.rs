//! Warnings about the source. They are a family: `-Wunused`, `-Wno-unused`, `-Wlarger-than=20`.

use std::collections::HashSet;
use std::io::{self, Write};

use options_core::CompilerOptions;

use crate::ir::{self, Instruction, Module};

#[derive(Clone, CompilerOptions)]
pub struct Options {
    /// A function that nothing calls.
    pub unused: bool,
    /// A function with more instructions than this.
    #[option(value_name = "N")]
    pub larger_than: Option<usize>,
}

pub fn check(module: &mut Module, options: &Options, out: &mut impl Write) -> io::Result<()> {
    let mut called = HashSet::from(["main".to_owned()]);
    for function in module.iter_mut() {
        ir::walk(&mut function.body, &mut |instruction| {
            if let Instruction::Call(_, callee, _) = instruction {
                called.insert(callee.clone());
            }
        });
    }
    for function in module.iter() {
        let (name, size) = (&function.name, ir::size(&function.body));
        if options.unused && !called.contains(name) {
            writeln!(out, "warning: `{name}` is never called")?;
        }
        if options.larger_than.is_some_and(|limit| size > limit) {
            writeln!(out, "warning: `{name}` has {size} instructions")?;
        }
    }
    Ok(())
}
