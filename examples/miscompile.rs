//! A compiler for arithmetic on one number, with a planted miscompilation, and the search for its cause.
//!
//! ```text
//! cargo run --example miscompile
//! ```

use std::error::Error;
use std::io::{self, Write};

use options_core::CompilerOptions;
use options_core::passes::{Compiler, Driver, DriverOptions, PassRegistry, Pipeline};

const PIPELINE: &str = "dce,combine<adds>,dce,strength,dce,combine<adds;shifts>,dce,strength,dce";

type Outcome<T> = Result<T, Box<dyn Error>>;

#[derive(Clone, Copy, Debug)]
enum Op {
    Add(i64),
    Multiply(i64),
    Shift(u32),
}

#[derive(PassRegistry)]
#[passes(levels("function"), level = "function")]
enum Pass {
    /// Removes operations that do nothing.
    Dce,
    /// Turns multiplications by a power of two into shifts.
    Strength,
    /// Joins neighbouring operations.
    Combine(Combine),
}

#[derive(CompilerOptions)]
struct Combine {
    /// Join additions.
    adds: bool,
    /// Join shifts.
    shifts: bool,
}

struct Function(Vec<Op>);

impl Function {
    fn call(&self, argument: i64) -> i64 {
        self.0.iter().fold(argument, |value, op| match *op {
            Op::Add(term) => value + term,
            Op::Multiply(factor) => value * factor,
            Op::Shift(bits) => value << bits,
        })
    }
}

impl Compiler for Function {
    type Pass = Pass;
    type Unit = ();
    type Error = io::Error;

    fn units(&mut self, _level: &str, (): &()) -> Vec<()> {
        Vec::new()
    }

    fn run(&mut self, pass: &Pass, (): &()) -> io::Result<()> {
        match pass {
            Pass::Dce => self.0.retain(|op| !matches!(op, Op::Add(0) | Op::Multiply(1) | Op::Shift(0))),
            Pass::Strength => self.0.iter_mut().for_each(|op| match *op {
                Op::Multiply(factor @ 1..) if factor.count_ones() == 1 => *op = Op::Shift(factor.ilog2()),
                _ => {}
            }),
            Pass::Combine(Combine { adds, shifts }) => self.0.dedup_by(|second, first| {
                *first = match (*first, *second) {
                    (Op::Add(a), Op::Add(b)) if *adds => Op::Add(a + b),
                    // The mistake: this should be `a + b`.
                    (Op::Shift(a), Op::Shift(b)) if *shifts => Op::Shift(a * b),
                    _ => return false,
                };
                true
            }),
        }
        Ok(())
    }

    fn name(&self, (): &()) -> String {
        "main".to_owned()
    }

    fn print(&self, (): &(), out: &mut dyn Write) -> io::Result<()> {
        self.0.iter().try_for_each(|op| writeln!(out, "{op:?}"))
    }
}

fn compile(pipeline: &Pipeline<Pass>, options: &DriverOptions) -> Outcome<Function> {
    let mut function = Function(vec![Op::Add(1), Op::Add(2), Op::Multiply(4), Op::Multiply(8), Op::Add(0)]);
    Driver::new(pipeline, options)?.run(&mut function, &(), &mut io::stdout())?;
    Ok(function)
}

fn result(pipeline: &Pipeline<Pass>) -> Outcome<i64> {
    Ok(compile(pipeline, &DriverOptions::default())?.call(1))
}

fn cause(pipeline: &Pipeline<Pass>) -> Outcome<Pipeline<Pass>> {
    let expected = result(&Pipeline::default())?;
    pipeline.try_reduce(|candidate| Ok(result(candidate)? != expected))
}

fn main() -> Outcome<()> {
    let pipeline = PIPELINE.parse()?;
    println!("main(1) is {}, and should be {}", result(&pipeline)?, result(&Pipeline::default())?);

    let cause = cause(&pipeline)?;
    println!("the cause is {cause}");
    compile(&cause, &*DriverOptions::from_args(["--print-changed=diff-quiet"])?)?;
    Ok(())
}

#[test]
fn the_cause_is_found() {
    assert_eq!(cause(&PIPELINE.parse().unwrap()).unwrap().to_string(), "strength,combine<no-adds;shifts>");
}
