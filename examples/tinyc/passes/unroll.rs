use options_core::CompilerOptions;

use crate::ir::{self, Function, Instruction, Operand};
use crate::report::{Event, Report, Statistic};

/// Keeps nested loops from multiplying without end.
const LARGEST_RESULT: usize = 2000;

/// Loop unrolling.
#[derive(Clone, CompilerOptions)]
pub struct Options {
    /// Replace short loops by copies of their body.
    #[option(default = true, tags(size))]
    pub unroll: bool,

    /// Trips of the longest loop.
    #[option(default = 4, range = 0..=64, recommended = 2..=16, tags(size))]
    pub unroll_max_trips: u8,
}

#[derive(CompilerOptions)]
pub struct Parameters {
    /// In place of `--unroll-max-trips`.
    #[option(range = 0..=64)]
    max_trips: Option<u8>,
}

pub fn run(function: &mut Function, parameters: &Parameters, options: &Options, report: &mut Report) {
    let max_trips = i64::from(parameters.max_trips.unwrap_or(options.unroll_max_trips));
    ir::rewrite(&mut function.body, &mut |instruction| match instruction {
        Instruction::Loop(counter, Operand::Constant(trips), body)
            if options.unroll
                && (0..=max_trips).contains(&trips)
                && trips as usize * ir::size(&body) <= LARGEST_RESULT =>
        {
            report.counters.increment(Statistic::Loops);
            report.counters.record(Statistic::MostTrips, trips.unsigned_abs());
            report.events.record(&function.name, Event::Unrolled { trips });
            let copy =
                |trip: i64| [Instruction::Copy(counter, Operand::Constant(trip))].into_iter().chain(body.clone());
            (0..trips).flat_map(copy).collect()
        }
        other => vec![other],
    });
}
