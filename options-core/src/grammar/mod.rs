//! How settings are spelled. Only this module knows of dashes, and it never touches a struct of options.

pub(crate) mod read;
pub(crate) mod write;
