//! The manual. If you are new to the library, start with the [tutorial].
//!
//! | To | Read |
//! |---|---|
//! | get started | [tutorial], [recipes] |
//! | keep clap, or use serde | [adapters] |
//! | declare options, and change them between releases | [attributes], [values], [drivers], [lifecycle] |
//! | read them from every source, and use them | [files], [resolving], [filters], [output], [json], [plugins] |
//! | run passes, and find what went wrong | [passes], [debugging], [statistics] |
//! | start from ArkCompiler's YAML | [importing] |
//! | know what the library costs and how it works | [performance], [architecture] |
//!
//! Each page says at its top which Cargo features it needs. This module holds only text, and cannot be imported.

// Each page in this folder is a symbolic link into `docs/`, which `cargo package` replaces with the page. They are links to
// files and not one to the folder, so that a checkout without symbolic links still has a file for `include_str!`.
//
// Pages link to each other by labels, which each page defines for GitHub. `links.md` defines them for rustdoc, and comes
// first because the first definition of a label wins.
macro_rules! pages {
    ($($(#[$attribute:meta])* $name:ident)*) => {$(
        $(#[$attribute])*
        #[doc = ""]
        #[doc = include_str!("links.md")]
        #[doc = include_str!(concat!(stringify!($name), ".md"))]
        pub mod $name {}
    )*};
}

pages! {
    /// From one struct to presets, a config file and a cache key.
    tutorial
    /// Moving from clap, from `llvm::cl` and from a hand-written `match`.
    recipes
    /// Working with clap, serde and WebAssembly.
    #[cfg_attr(docsrs, doc(cfg(any(feature = "clap", feature = "serde"))))]
    adapters
    /// Every key of the derives, and what does not compile.
    attributes
    /// How names and values are written, in each syntax.
    values
    /// Declaring the command lines of gcc, ld and rustc.
    drivers
    /// Renaming, deprecating and removing options, and comparing releases.
    lifecycle
    /// Environment variables, TOML files and response files.
    files
    /// Which source wins, presets, options for one function, saving options and the cache key.
    resolving
    /// Choosing functions by name.
    filters
    /// Help, exports and completions.
    #[cfg_attr(docsrs, doc(cfg(feature = "cli")))]
    output
    /// Values and descriptors as JSON, and the JSON Schema of a TOML file.
    #[cfg_attr(docsrs, doc(cfg(feature = "json")))]
    json
    /// Loading plug-ins, and sharing options with them.
    plugins
    /// The pass registry, pipelines and the driver.
    #[cfg_attr(docsrs, doc(cfg(feature = "passes")))]
    passes
    /// From wrong output to the pass and the option that are to blame.
    #[cfg_attr(docsrs, doc(cfg(any(feature = "passes", feature = "reduce"))))]
    debugging
    /// Counters, reports and event logs.
    #[cfg_attr(docsrs, doc(cfg(feature = "stats")))]
    statistics
    /// From ArkCompiler's YAML to Rust, with the crate `options-tool`.
    importing
    /// Measured figures, and how they were measured.
    performance
    /// The modules, the choices that were rejected, and testing.
    architecture
}
