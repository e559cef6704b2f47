use options_core::CompilerOptions;

#[derive(CompilerOptions)]
struct Generic<T> {
    #[option(defualt = std::num::NonZeroU8::MIN, requires(value))]
    jobs: std::num::NonZeroU8,
    #[option(conflicts_with(jobs))]
    value: T,
}

#[derive(CompilerOptions)]
struct Outer {
    #[option(flatten)]
    inner: Generic<u8>,
}

#[derive(CompilerOptions)]
struct Tuple(u8);

fn main() {
    let _ = Outer::parse().inner.jobs;
    let _ = (Generic::<u8>::default(), Tuple::descriptors());
}
