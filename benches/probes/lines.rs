//! `PROGRAM CASE COUNT FILE` parses the command lines of a file with the crate `declared`.

#[path = "../src/probe.rs"]
mod probe;

use std::hint::black_box;

use declared::{parse, values};

fn main() {
    let text = std::fs::read_to_string(std::env::args().nth(3).expect("a file of lines")).unwrap();
    let lines: Vec<Vec<&str>> = text.lines().map(|line| line.split('\t').collect()).collect();

    let probe = probe::Probe::from_args();
    probe.case("parse", || || lines.iter().for_each(|line| _ = black_box(&parse(black_box(line)))));
    probe.case("outcomes", || {
        for line in &lines {
            match parse(line) {
                Ok(options) => eprintln!("ok {}", values(&options)),
                Err(error) => eprintln!("{:?}", error.to_string()),
            }
        }
        || ()
    });
}
