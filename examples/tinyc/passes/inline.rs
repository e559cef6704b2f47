use options_core::CompilerOptions;

use crate::ir::{self, Function, Instruction, Operand};
use crate::report::{Event, Report, Statistic};

/// Inlining.
#[derive(Clone, CompilerOptions)]
pub struct Options {
    /// Replace calls by their callees.
    #[option(default = true, tags(size))]
    pub inline: bool,

    /// Instructions in the largest callee.
    #[option(default = 10, range = 0..=1000, tags(size))]
    pub inline_max_size: usize,
}

pub fn run(function: &mut Function, callees: &[Function], options: &Options, report: &mut Report) {
    let is_small = |callee: &&Function| options.inline && ir::size(&callee.body) <= options.inline_max_size;
    ir::rewrite(&mut function.body, &mut |instruction| {
        let Instruction::Call(target, name, arguments) = &instruction else { return vec![instruction] };
        let Some(callee) = callees.iter().find(|callee| callee.name == *name).filter(is_small) else {
            return vec![instruction];
        };
        report.counters.increment(Statistic::Calls);
        report.events.record(&function.name, Event::Inlined { callee: name, size: ir::size(&callee.body) });

        let offset = function.registers;
        function.registers += callee.registers;
        let shift = |operand: &mut Operand| {
            if let Operand::Register(register) = operand {
                *register += offset;
            }
        };
        let (mut body, mut result) = (callee.body.clone(), callee.result);
        shift(&mut result);
        ir::walk(&mut body, &mut |inner| {
            let (written, read, _) = inner.parts();
            written.into_iter().for_each(|register| *register += offset);
            read.iter_mut().for_each(shift);
        });
        let parameters =
            arguments.iter().zip(offset..).map(|(&argument, register)| Instruction::Copy(register, argument));
        parameters.chain(body).chain([Instruction::Copy(*target, result)]).collect()
    });
}
