#![forbid(warnings)]

use renamed::stats::{Counters, Includes, Statistics};

#[derive(Statistics)]
#[statistics(crate = renamed)]
pub enum Middle {
    Folded,
    Hoisted,
}

pub fn fold(counters: &mut Counters<impl Includes<Middle>>) {
    counters.increment(Middle::Folded);
}
