//! An interpreter of the IR.

use std::io::{self, Write};

use crate::ir::{self, Instruction, Module, Operand};

pub fn call(module: &Module, name: &str, mut registers: Vec<i64>, out: &mut impl Write) -> io::Result<i64> {
    let function = module.iter().find(|function| function.name == name).expect("the parser checked every call");
    registers.resize(function.registers, 0);
    execute(module, &function.body, &mut registers, out)?;
    Ok(read(function.result, &registers))
}

fn execute(module: &Module, block: &[Instruction], registers: &mut [i64], out: &mut impl Write) -> io::Result<()> {
    for instruction in block {
        match instruction {
            Instruction::Copy(target, value) => registers[*target] = read(*value, registers),
            Instruction::Binary(target, operator, [a, b]) => {
                registers[*target] = ir::evaluate(*operator, read(*a, registers), read(*b, registers));
            }
            Instruction::Call(target, callee, arguments) => {
                let arguments = arguments.iter().map(|&argument| read(argument, registers)).collect();
                registers[*target] = call(module, callee, arguments, out)?;
            }
            Instruction::Print(value) => writeln!(out, "{}", read(*value, registers))?,
            Instruction::If(condition, _) if read(*condition, registers) == 0 => {}
            Instruction::If(_, body) => execute(module, body, registers, out)?,
            Instruction::Loop(counter, trips, body) => {
                for trip in 0..read(*trips, registers) {
                    registers[*counter] = trip;
                    execute(module, body, registers, out)?;
                }
            }
        }
    }
    Ok(())
}

fn read(operand: Operand, registers: &[i64]) -> i64 {
    match operand {
        Operand::Constant(value) => value,
        Operand::Register(register) => registers[register],
    }
}
