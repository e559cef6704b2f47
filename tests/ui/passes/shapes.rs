use options_core::passes::PassRegistry;

#[derive(PassRegistry)]
struct NoEnum;

#[derive(PassRegistry)]
#[passes(level = "function")]
enum Generic<T> {
    Pass(T),
}

fn main() {}
