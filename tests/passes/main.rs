//! The pass registry, pipelines and the driver.

mod aliases;
mod declarations;
mod driver;
mod errors;
mod flags;
mod grammar;
mod limits;
mod option;
mod parameters;
mod properties;
mod reduce;
mod registry;
mod replay;
mod sample;
