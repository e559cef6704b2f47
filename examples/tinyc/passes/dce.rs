use std::collections::HashSet;

use options_core::CompilerOptions;

use crate::ir::{self, Function, Instruction, Module, Operand};
use crate::report::{Report, Statistic};

/// Dead-code removal.
#[derive(Clone, CompilerOptions)]
pub struct Options {
    /// Remove unused instructions and functions.
    #[option(default = true)]
    pub dce: bool,
}

pub fn run(function: &mut Function, options: &Options, report: &mut Report) {
    let mut has_changed = options.dce;
    while std::mem::take(&mut has_changed) {
        let mut read = HashSet::from([function.result]);
        ir::walk(&mut function.body, &mut |instruction| read.extend(&*instruction.parts().1));
        ir::rewrite(&mut function.body, &mut |instruction| {
            let is_live = match &instruction {
                Instruction::Copy(target, _) | Instruction::Binary(target, ..) => {
                    read.contains(&Operand::Register(*target))
                }
                Instruction::If(_, body) | Instruction::Loop(_, _, body) => !body.is_empty(),
                Instruction::Call(..) | Instruction::Print(_) => true,
            };
            if is_live {
                return vec![instruction];
            }
            report.counters.increment(Statistic::Instructions);
            has_changed = true;
            Vec::new()
        });
    }
}

/// Callers come after their callees, so one sweep from the end finds all that is reached.
pub fn prune(module: &mut Module, options: &Options, report: &mut Report) {
    let mut reached = HashSet::from(["main".to_owned()]);
    for index in (0..module.len()).rev().filter(|_| options.dce) {
        if reached.contains(&module[index].name) {
            ir::walk(&mut module[index].body, &mut |instruction| {
                if let Instruction::Call(_, callee, _) = instruction {
                    reached.insert(callee.clone());
                }
            });
        } else {
            report.counters.increment(Statistic::Functions);
            module.remove(index);
        }
    }
}
