use options_core::stats::Statistics;

enum Plain {}

#[derive(Statistics)]
#[statistics(continues = Plain)]
enum Stat {
    Folded,
}

fn main() {}
