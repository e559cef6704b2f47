//! Makes `cargo test` compile and run the Rust examples of the manual.

macro_rules! pages {
    ($($name:ident $path:literal)*) => {$(
        #[cfg(doctest)]
        #[doc = include_str!($path)]
        mod $name {}
    )*};
}

pages! {
    readme "../README.md"
    tutorial "tutorial.md"
    recipes "recipes.md"
    attributes "attributes.md"
    values "values.md"
    drivers "drivers.md"
    files "files.md"
    adapters "adapters.md"
    resolving "resolving.md"
    plugins "plugins.md"
    filters "filters.md"
    output "output.md"
    json "json.md"
    lifecycle "lifecycle.md"
    passes "passes.md"
    debugging "debugging.md"
    statistics "statistics.md"
    importing "importing.md"
}
