//! What `--verify-each` checks.

use crate::ir::{self, Function, Instruction, Operand};

/// Every register must exist, and every call must fit an earlier function.
pub fn function(function: &mut Function, callees: &[Function]) -> Result<(), String> {
    let (mut operands, mut calls) = (vec![function.result], Vec::new());
    ir::walk(&mut function.body, &mut |instruction| {
        if let Instruction::Call(_, callee, arguments) = instruction {
            calls.push((callee.clone(), arguments.len()));
        }
        let (written, read, _) = instruction.parts();
        operands.extend(written.map(|register| Operand::Register(*register)));
        operands.extend_from_slice(read);
    });

    let is_missing = |operand: &&Operand| matches!(operand, Operand::Register(number) if *number >= function.registers);
    if let Some(register) = operands.iter().find(is_missing) {
        return Err(format!("`{}` has no register {register}", function.name));
    }
    let fits = |(name, count): &(String, usize)| callees.iter().any(|f| f.name == *name && f.parameters == *count);
    match calls.iter().find(|call| !fits(call)) {
        Some((name, count)) => Err(format!("no `{name}` with {count} parameters comes before `{}`", function.name)),
        None => Ok(()),
    }
}
