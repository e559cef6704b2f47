//! Three-address code with structured control flow. Arithmetic wraps, and dividing by zero gives zero.

use std::fmt;

pub type Register = usize;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Operand {
    Constant(i64),
    Register(Register),
}

#[derive(Clone)]
pub enum Instruction {
    Copy(Register, Operand),
    Binary(Register, char, [Operand; 2]),
    Call(Register, String, Vec<Operand>),
    Print(Operand),
    If(Operand, Vec<Instruction>),
    /// Runs the body with the register at 0, 1, ... below the operand.
    Loop(Register, Operand, Vec<Instruction>),
}

/// The parameters are the first registers.
#[derive(Clone)]
pub struct Function {
    pub name: String,
    pub parameters: usize,
    pub registers: usize,
    pub body: Vec<Instruction>,
    pub result: Operand,
}

/// A function calls only those before it, so every program ends.
pub type Module = Vec<Function>;

pub fn evaluate(operator: char, a: i64, b: i64) -> i64 {
    match operator {
        '+' => a.wrapping_add(b),
        '-' => a.wrapping_sub(b),
        '*' => a.wrapping_mul(b),
        '/' => a.checked_div(b).unwrap_or(0),
        '%' => a.checked_rem(b).unwrap_or(0),
        _ => i64::from(a < b),
    }
}

impl Instruction {
    /// The register that it writes, the operands that it reads and the instructions inside it.
    pub fn parts(&mut self) -> (Option<&mut Register>, &mut [Operand], Option<&mut Vec<Self>>) {
        use std::slice::from_mut;
        match self {
            Self::Copy(target, value) => (Some(target), from_mut(value), None),
            Self::Binary(target, _, operands) => (Some(target), operands, None),
            Self::Call(target, _, arguments) => (Some(target), arguments, None),
            Self::Print(value) => (None, from_mut(value), None),
            Self::If(condition, body) => (None, from_mut(condition), Some(body)),
            Self::Loop(counter, trips, body) => (Some(counter), from_mut(trips), Some(body)),
        }
    }
}

/// Visits every instruction, outer before inner.
pub fn walk(block: &mut [Instruction], visit: &mut impl FnMut(&mut Instruction)) {
    for instruction in block {
        visit(instruction);
        if let (.., Some(body)) = instruction.parts() {
            walk(body, visit);
        }
    }
}

/// Replaces every instruction by what `replace` gives for it, inner before outer.
pub fn rewrite(block: &mut Vec<Instruction>, replace: &mut impl FnMut(Instruction) -> Vec<Instruction>) {
    for mut instruction in std::mem::take(block) {
        if let (.., Some(body)) = instruction.parts() {
            rewrite(body, replace);
        }
        block.extend(replace(instruction));
    }
}

pub fn size(block: &[Instruction]) -> usize {
    let inside = |instruction: &Instruction| match instruction {
        Instruction::If(_, body) | Instruction::Loop(_, _, body) => size(body),
        _ => 0,
    };
    block.len() + block.iter().map(inside).sum::<usize>()
}

impl fmt::Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Constant(value) => write!(f, "{value}"),
            Self::Register(register) => write!(f, "r{register}"),
        }
    }
}

impl fmt::Display for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parameters: Vec<Operand> = (0..self.parameters).map(Operand::Register).collect();
        writeln!(f, "fn {}({}):", self.name, list(&parameters))?;
        write_block(f, &self.body, 2)?;
        writeln!(f, "  return {}", self.result)
    }
}

fn write_block(f: &mut fmt::Formatter<'_>, block: &[Instruction], indent: usize) -> fmt::Result {
    for instruction in block {
        write!(f, "{:indent$}", "")?;
        match instruction {
            Instruction::Copy(target, value) => writeln!(f, "r{target} = {value}"),
            Instruction::Binary(target, operator, [a, b]) => writeln!(f, "r{target} = {a} {operator} {b}"),
            Instruction::Call(target, callee, arguments) => writeln!(f, "r{target} = {callee}({})", list(arguments)),
            Instruction::Print(value) => writeln!(f, "print {value}"),
            Instruction::If(condition, _) => writeln!(f, "if {condition}:"),
            Instruction::Loop(counter, trips, _) => writeln!(f, "for r{counter} in {trips}:"),
        }?;
        if let Instruction::If(_, body) | Instruction::Loop(_, _, body) = instruction {
            write_block(f, body, indent + 2)?;
        }
    }
    Ok(())
}

fn list(operands: &[Operand]) -> String {
    operands.iter().map(Operand::to_string).collect::<Vec<_>>().join(", ")
}
