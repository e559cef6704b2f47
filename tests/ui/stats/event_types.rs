use options_core::stats::{EventLog, Events};

struct Block;

#[derive(Events)]
enum Event {
    Removed { block: Block },
}

#[derive(Events)]
enum Other {
    Started,
}

fn main() {
    EventLog::<Event>::off().record("f", Other::Started);
}
