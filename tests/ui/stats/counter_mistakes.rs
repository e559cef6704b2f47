use options_core::stats::{Counters, Statistics};

#[derive(Statistics)]
#[statistics(group = "two words", continues = Stat)]
enum Stat {
    Folded,
    #[statistic(name = "folded")]
    Again,
    #[statistic(maximum)]
    Depth,
    #[statistics(max)]
    Width,
    #[statistic(name = "")]
    Nameless,
    ByOpcode(u8),
}

#[derive(Statistics)]
#[statistic(group = "x")]
enum Numbered {
    First = 28,
}

#[derive(Statistics)]
#[statistics(continues = Numbered)]
enum Generic<const N: usize> {
    Only,
}

#[derive(Statistics)]
struct NoEnum;

// None of these adds an error.
fn main() {
    Counters::<Stat>::on().increment(Stat::ByOpcode(1));
    Counters::<Generic<1>>::on().increment(Numbered::First);
    Counters::<NoEnum>::on().increment(NoEnum);
}
