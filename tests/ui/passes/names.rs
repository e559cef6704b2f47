use options_core::passes::PassRegistry;

#[derive(PassRegistry)]
#[passes(level = "loop")]
enum Pass {
    Rotate,
    #[pass(name = "rotate")]
    RotateAgain,
    #[pass(name = "rotate", level = "loop-nest")]
    RotateNest,
    #[pass(name = "rotate", level = "function")]
    OnAnotherLevel,
    #[pass(name = "rotate", analysis)]
    AnAnalysis,
    #[pass(name = "rotate,twice")]
    Comma,
}

fn main() {
    // The impl is there despite the errors.
    println!("{}{}", Pass::Rotate.name(), Pass::passes());
}
