use options_core::stats::{EventLog, Events};

#[derive(Events)]
#[events(rename_all = "kebab")]
enum Event {
    Inlining {
        callee: u32,
        #[event(name = "callee")]
        target: u32,
        #[event(name = "a:b")]
        ratio: f32,
    },
    #[event(name = "inlining")]
    Again,
    #[event(nmae = "x")]
    Misspelt,
    #[events(name = "y")]
    Plural,
    Tuple(u32),
}

#[derive(Events)]
enum Generic<'a, T> {
    Any { value: &'a T },
}

#[derive(Events)]
struct NoEnum;

// None of these adds an error.
fn main() {
    EventLog::<Event>::off().record("f", Event::Tuple(1));
    EventLog::<Generic<()>>::off().record("f", Generic::Any { value: &() });
    EventLog::<NoEnum>::off().record("f", NoEnum);
}
