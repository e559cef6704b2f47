use options_core::stats::Statistics;

#[derive(Statistics)]
#[statistics(group = "gvn")]
enum First {
    Stores,
    Calls,
    Loads,
}

#[derive(Statistics)]
#[statistics(continues = First)]
enum Second {
    Loads,
}

#[derive(Statistics)]
#[statistics(group = "gvn", continues = Second)]
enum Third {
    Stores,
    Phis,
    #[statistic(group = "second")]
    Loads,
}

fn main() {}
