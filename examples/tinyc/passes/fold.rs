use std::collections::HashMap;

use options_core::CompilerOptions;

use crate::ir::{self, Function, Instruction, Operand, Register};
use crate::report::{Report, Statistic};

/// Constant folding.
#[derive(Clone, CompilerOptions)]
pub struct Options {
    /// Compute what is known while compiling.
    #[option(default = true)]
    pub fold: bool,
}

type Known = HashMap<Register, i64>;

pub fn run(function: &mut Function, options: &Options, report: &mut Report) {
    if options.fold {
        let mut known = Known::new();
        function.body = fold(std::mem::take(&mut function.body), &mut known, report);
        substitute(&mut function.result, &known);
    }
}

fn fold(block: Vec<Instruction>, known: &mut Known, report: &mut Report) -> Vec<Instruction> {
    let mut folded = Vec::new();
    for mut instruction in block {
        instruction.parts().1.iter_mut().for_each(|operand| substitute(operand, known));
        if let Instruction::Binary(target, operator, [Operand::Constant(a), Operand::Constant(b)]) = instruction {
            report.counters.increment(Statistic::Operations);
            instruction = Instruction::Copy(target, Operand::Constant(ir::evaluate(operator, a, b)));
        }
        match instruction {
            Instruction::If(Operand::Constant(condition), body) => {
                report.counters.increment(Statistic::Branches);
                folded.extend(if condition == 0 { Vec::new() } else { fold(body, known, report) });
                continue;
            }
            Instruction::Copy(target, Operand::Constant(value)) => _ = known.insert(target, value),
            _ => {
                // What a body writes is unknown after it, and also inside it, as it may run again.
                ir::walk(std::slice::from_mut(&mut instruction), &mut |inner| {
                    if let (Some(target), ..) = inner.parts() {
                        known.remove(target);
                    }
                });
                if let (.., Some(body)) = instruction.parts() {
                    *body = fold(std::mem::take(body), &mut known.clone(), report);
                }
            }
        }
        folded.push(instruction);
    }
    folded
}

fn substitute(operand: &mut Operand, known: &Known) {
    if let Operand::Register(register) = *operand
        && let Some(&value) = known.get(&register)
    {
        *operand = Operand::Constant(value);
    }
}
