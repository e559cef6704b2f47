//! The inside of a measured program. `PROGRAM CASE COUNT` runs a case and prints the nanoseconds; `PROGRAM` lists them.
//! A program that has an input takes its file as a third argument.

use std::hint::black_box;
use std::time::Instant;

pub struct Probe(Option<(String, u64)>);

impl Probe {
    pub fn from_args() -> Self {
        let mut args = std::env::args().skip(1);
        Self(args.next().map(|case| (case, args.next().and_then(|count| count.parse().ok()).unwrap_or(1))))
    }

    /// `prepare` is not timed, and runs only if this case was asked for. The work is done once before it is timed.
    pub fn case<R, W: FnMut() -> R>(&self, name: &str, prepare: impl FnOnce() -> W) {
        match &self.0 {
            None => println!("{name}"),
            Some((wanted, count)) if wanted == name => {
                let mut work = prepare();
                first_call(&mut work);
                let start = Instant::now();
                for _ in 0..*count {
                    black_box(&work());
                }
                println!("{}", start.elapsed().as_nanos());
            }
            Some(_) => {}
        }
    }
}

/// Callgrind finds it by its name. The result is dropped outside it.
#[inline(never)]
fn first_call<R>(work: &mut impl FnMut() -> R) -> R {
    black_box(work())
}
