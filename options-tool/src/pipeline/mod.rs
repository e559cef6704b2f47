//! Checks pipelines against a listing of `opt --print-passes`, from LLVM 19 to 22.
//!
//! A listing has no types, so parameters and aliases are printed as they were written.
//!
//! ```
//! let listing = "Function passes:\n  dce\nLoop passes with params:\n  licm<allowspeculation>\n";
//! let passes = options_tool::pipeline::parse_listing(listing.as_bytes())?;
//! assert_eq!(passes.parse("dce,licm")?.to_string(), "function(dce,loop-mssa(licm))");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod listing;

pub use self::listing::{parse_listing, read_listing};
