//! A compiler for arithmetic on one number, with a planted miscompilation, and the search for its cause.
//!
//! ```text
//! cargo run --example miscompile
//! ```

use std::error::Error;
use std::io::{self, Write};

use options_core::passes::{Compiler, Driver, DriverOptions, PassRegistry, Pipeline};
use options_core::{CompilerOptions, Resolved};

const ARGS: [&str; 2] = ["-O3", "--passes=dce,combine<adds>,dce,strength,dce,combine<adds;shifts>,dce,strength,dce"];

type Outcome<T> = Result<T, Box<dyn Error>>;

#[derive(Clone, CompilerOptions)]
#[options(preset(opt_level = 3 => remove_identities = true, max_shift = 16))]
struct Options {
    /// Optimization level.
    #[option(short = 'O')]
    opt_level: u8,
    /// Remove multiplications by one and shifts by zero, as well as additions of zero.
    remove_identities: bool,
    /// The longest shift that may replace a multiplication.
    #[option(default = 1)]
    max_shift: u32,
    /// The passes to run.
    passes: Pipeline<Pass>,
    #[option(flatten)]
    driver: DriverOptions,
}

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

struct Function<'a> {
    ops: Vec<Op>,
    options: &'a Options,
}

impl Function<'_> {
    fn call(&self, argument: i64) -> i64 {
        self.ops.iter().fold(argument, |value, op| match *op {
            Op::Add(term) => value + term,
            Op::Multiply(factor) => value * factor,
            Op::Shift(bits) => value << bits,
        })
    }
}

impl Compiler for Function<'_> {
    type Pass = Pass;
    type Unit = ();
    type Error = io::Error;

    fn units(&mut self, _level: &str, (): &()) -> Vec<()> {
        Vec::new()
    }

    fn run(&mut self, pass: &Pass, (): &()) -> io::Result<()> {
        match pass {
            Pass::Dce => self.ops.retain(|op| match op {
                Op::Add(0) => false,
                Op::Multiply(1) | Op::Shift(0) => !self.options.remove_identities,
                _ => true,
            }),
            Pass::Strength => self.ops.iter_mut().for_each(|op| match *op {
                Op::Multiply(factor @ 1..) if factor.count_ones() == 1 && factor.ilog2() <= self.options.max_shift => {
                    *op = Op::Shift(factor.ilog2())
                }
                _ => {}
            }),
            Pass::Combine(Combine { adds, shifts }) => self.ops.dedup_by(|second, first| {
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
        self.ops.iter().try_for_each(|op| writeln!(out, "{op:?}"))
    }
}

/// Compiles `main`, and calls it.
fn result(options: &Options) -> Outcome<i64> {
    let ops = vec![Op::Add(1), Op::Add(2), Op::Multiply(4), Op::Multiply(8), Op::Add(0)];
    let mut function = Function { ops, options };
    Driver::new(&options.passes, &options.driver)?.run(&mut function, &(), &mut io::stdout())?;
    Ok(function.call(1))
}

fn cause(options: &Resolved<Options>) -> Outcome<Resolved<Options>> {
    let expected = result(&Options::default())?;
    options.try_reduce(|candidate| Ok(result(candidate)? != expected))
}

fn main() -> Outcome<()> {
    let options = Options::from_args(ARGS)?;
    println!("main(1) is {}, and should be {}", result(&options)?, result(&Options::default())?);

    let cause = cause(&options)?;
    println!("the cause is {}", cause.to_args()?.join(" ".as_ref()).display());
    result(&*cause.with(["--print-changed=diff-quiet"])?)?;
    Ok(())
}

#[test]
fn the_option_and_the_passes_are_found() {
    let cause = cause(&Options::from_args(ARGS).unwrap()).unwrap();
    assert_eq!(cause.to_args().unwrap(), ["--max-shift=16", "--passes=strength,combine<no-adds;shifts>"]);
}
