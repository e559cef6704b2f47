//! From source text straight to IR.
//!
//! ```text
//! function  = "fn" NAME "(" NAME, ... ")" "{" statement... "return" expression ";" "}"
//! statement = ["let"] NAME "=" expression ";" | "print" expression ";"
//!           | "if" expression block | "for" NAME "in" expression block
//! ```

use crate::ir::{Function, Instruction, Module, Operand, Register};

/// Of brackets and of calls. Below it, nothing that recurses can exhaust the stack.
const DEEPEST: usize = 100;
const PRECEDENCE: [&str; 3] = ["<", "+-", "*/%"];

type Parsed<T> = Result<T, String>;

/// An error starts with its line number.
pub fn module(source: &str) -> Parsed<Module> {
    let mut parser =
        Parser { tokens: tokens(source), line: 1, module: Vec::new(), scope: Vec::new(), registers: 0, depth: 0 };
    while !parser.tokens.is_empty() {
        let function = parser.function().map_err(|message| format!("{}: {message}", parser.line))?;
        parser.module.push(function);
    }
    let has_main = parser.module.iter().any(|function| function.name == "main" && function.parameters == 0);
    if has_main { Ok(parser.module) } else { Err(format!("{}: there is no `fn main()`", parser.line)) }
}

/// Each token with its line, last first.
fn tokens(source: &str) -> Vec<(&str, usize)> {
    let mut tokens = Vec::new();
    for (line, number) in source.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r')).zip(1..) {
        let mut rest = line.split('#').next().unwrap_or("").trim();
        while let Some(first) = rest.chars().next() {
            let word = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
            let (token, after) = rest.split_at(word.max(first.len_utf8()));
            tokens.push((token, number));
            rest = after.trim_start();
        }
    }
    tokens.reverse();
    tokens
}

struct Parser<'s> {
    tokens: Vec<(&'s str, usize)>,
    line: usize,
    module: Module,
    scope: Vec<(&'s str, Register)>,
    registers: usize,
    depth: usize,
}

impl<'s> Parser<'s> {
    fn next(&mut self) -> Parsed<&'s str> {
        let token;
        (token, self.line) = self.tokens.pop().ok_or("the file ends too early")?;
        self.depth = (self.depth + usize::from("({".contains(token))).saturating_sub(usize::from(")}".contains(token)));
        if self.depth > DEEPEST { Err(format!("brackets can be nested only {DEEPEST} deep")) } else { Ok(token) }
    }

    fn peek(&self) -> &'s str {
        self.tokens.last().map_or("", |(token, _)| token)
    }

    fn eat(&mut self, token: &str) -> bool {
        self.peek() == token && self.next().is_ok()
    }

    fn expect(&mut self, token: &str) -> Parsed<()> {
        let found = self.next()?;
        if found == token { Ok(()) } else { Err(format!("expected `{token}`, found `{}`", found.escape_debug())) }
    }

    fn name(&mut self) -> Parsed<&'s str> {
        let found = self.next()?;
        if found.starts_with(char::is_alphabetic) {
            Ok(found)
        } else {
            Err(format!("expected a name, found `{}`", found.escape_debug()))
        }
    }

    /// A new register, in scope under the name.
    fn declare(&mut self, name: &'s str) -> Register {
        self.scope.extend((!name.is_empty()).then_some((name, self.registers)));
        self.registers += 1;
        self.registers - 1
    }

    fn variable(&self, name: &str) -> Parsed<Register> {
        let found = self.scope.iter().rfind(|(declared, _)| *declared == name);
        found.map(|&(_, register)| register).ok_or_else(|| format!("`{}` is no variable", name.escape_debug()))
    }

    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        self.expect("(")?;
        let mut items = Vec::new();
        while self.peek() != ")" && (items.is_empty() || self.eat(",")) {
            items.push(item(self)?);
        }
        self.expect(")").map(|()| items)
    }

    fn function(&mut self) -> Parsed<Function> {
        (self.scope, self.registers) = (Vec::new(), 0);
        self.expect("fn")?;
        let name = self.name()?.to_owned();
        if self.module.len() == DEEPEST || self.module.iter().any(|function| function.name == name) {
            return Err(format!("`{name}` is defined twice, or is past the first {DEEPEST} functions"));
        }
        let parameters = self.list(|parser| parser.name().map(|name| parser.declare(name)))?.len();
        self.expect("{")?;
        let mut body = self.statements("return")?;
        let result = self.expression(&mut body, 0)?;
        self.expect(";")?;
        self.expect("}")?;
        Ok(Function { name, parameters, registers: self.registers, body, result })
    }

    fn statements(&mut self, end: &str) -> Parsed<Vec<Instruction>> {
        let mut block = Vec::new();
        while !self.eat(end) {
            let keyword = self.name()?;
            let name = if matches!(keyword, "let" | "for") { self.name()? } else { keyword };
            if !matches!(keyword, "if" | "print") {
                self.expect(if keyword == "for" { "in" } else { "=" })?;
            }
            let (value, outer) = (self.expression(&mut block, 0)?, self.scope.len());
            self.expect(if matches!(keyword, "if" | "for") { "{" } else { ";" })?;
            block.push(match keyword {
                "if" => Instruction::If(value, self.statements("}")?),
                "for" => Instruction::Loop(self.declare(name), value, self.statements("}")?),
                "print" => Instruction::Print(value),
                "let" => Instruction::Copy(self.declare(name), value),
                _ => Instruction::Copy(self.variable(name)?, value),
            });
            self.scope.truncate(outer + usize::from(keyword == "let"));
        }
        Ok(block)
    }

    fn expression(&mut self, block: &mut Vec<Instruction>, level: usize) -> Parsed<Operand> {
        let Some(operators) = PRECEDENCE.get(level) else { return self.atom(block) };
        let mut left = self.expression(block, level + 1)?;
        while let Some(operator) = self.peek().chars().next().filter(|&c| operators.contains(c)) {
            self.next()?;
            let (right, target) = (self.expression(block, level + 1)?, self.declare(""));
            block.push(Instruction::Binary(target, operator, [left, right]));
            left = Operand::Register(target);
        }
        Ok(left)
    }

    fn atom(&mut self, block: &mut Vec<Instruction>) -> Parsed<Operand> {
        let token = self.next()?;
        if token == "(" {
            let inner = self.expression(block, 0)?;
            return self.expect(")").map(|()| inner);
        } else if token.starts_with(|c: char| c.is_ascii_digit()) {
            return token.parse().map(Operand::Constant).map_err(|_| format!("`{token}` is no 64-bit integer"));
        } else if self.peek() != "(" {
            return self.variable(token).map(Operand::Register);
        }
        let arguments = self.list(|parser| parser.expression(block, 0))?;
        if !self.module.iter().any(|function| function.name == token && function.parameters == arguments.len()) {
            return Err(format!("no earlier function `{}` takes {} arguments", token.escape_debug(), arguments.len()));
        }
        let target = self.declare("");
        block.push(Instruction::Call(target, token.to_owned(), arguments));
        Ok(Operand::Register(target))
    }
}
