//! The pass registry, pipelines and the driver.

mod aliases;
mod declarations;
mod driver;
mod errors;
mod grammar;
mod option;
mod parameters;
mod properties;
mod registry;
mod sample;
