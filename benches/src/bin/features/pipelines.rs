//! Parsing, printing and reducing pipelines.

use std::hint::black_box;

use options_core::passes::Pipeline;

use crate::declared::SEED;
use crate::llvm::{O2, Pass};
use crate::probe::Probe;
use crate::registry::Random;

pub fn cases(probe: &Probe) {
    let parse = |text: String| move || black_box(&text).parse::<Pipeline<Pass>>().unwrap();
    for copies in [1, 10] {
        let text = vec![O2; copies].join(",");
        probe.case(&format!("parse LLVM's `default<O2>`/{copies} of it"), || parse(text.clone()));
        probe.case(&format!("print it/{copies} of it"), || {
            let pipeline = parse(text.clone())();
            move || pipeline.to_string()
        });
        probe.case(&format!("reduce it to one pass/{copies} of it"), || {
            let pipeline = parse(text.clone())();
            move || pipeline.reduce(|candidate| candidate.to_string().contains("slp-vectorizer")).unwrap()
        });
    }
    for length in [150, 1_500] {
        probe.case(&format!("parse a flat list/{length} passes"), || {
            let mut random = Random(SEED);
            let pass = |_| match random.below(4) {
                0 => format!("instcombine<max-iterations={}>", random.below(1 << 20)),
                other => ["dce", "gvn<no-pre>", "print<loops>"][other - 1].to_owned(),
            };
            parse((0..length).map(pass).collect::<Vec<_>>().join(","))
        });
    }
}
