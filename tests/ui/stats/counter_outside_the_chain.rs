use options_core::stats::{Counters, Statistics};

#[derive(Statistics)]
enum Middle {
    Folded,
}

#[derive(Statistics)]
#[statistics(continues = Middle)]
enum Arm {
    Paired,
}

#[derive(Statistics)]
#[statistics(continues = Middle)]
enum X86 {
    Lea,
}

fn main() {
    Counters::<Arm>::on().increment(X86::Lea);
    Counters::<Middle>::on().increment(Arm::Paired);
}
