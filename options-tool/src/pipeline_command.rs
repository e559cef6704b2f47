//! `options-tool pipeline`.

/// `args` are the words after the command's name.
pub(crate) fn run(_args: Vec<std::ffi::OsString>) -> std::process::ExitCode {
    todo!()
}
