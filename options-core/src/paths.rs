//! Which file a path leads to.

use std::borrow::Cow;
use std::fs;
use std::path::{Path, PathBuf};

use crate::text::os_str;

/// It is equal for two paths if writing to one would change the other.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Identity {
    #[cfg(unix)]
    Inode(u64, u64),
    Place(PathBuf),
}

/// `None` for a stream or a device, which any number of outputs can share.
pub(crate) fn identity_of_output(path: &Path) -> Option<Identity> {
    let is_stream = matches!(path.to_str(), Some("/dev/stdout" | "/dev/stderr"));
    if is_stream { None } else { identity_of_input(&with_process_id(path)) }
}

/// It opens nothing, because opening a pipe waits for its other end.
pub(crate) fn identity_of_input(path: &Path) -> Option<Identity> {
    match fs::metadata(path) {
        _ if path.as_os_str() == "-" => None,
        Ok(metadata) if !metadata.is_file() => None,
        #[cfg(unix)]
        Ok(metadata) => {
            use std::os::unix::fs::MetadataExt;
            Some(Identity::Inode(metadata.dev(), metadata.ino()))
        }
        #[cfg(not(unix))]
        Ok(_) => path.canonicalize().ok().map(Identity::Place),
        Err(_) => {
            let target = std::path::absolute(link_target(path)?).ok()?;
            let in_real_folder = || Some(target.parent()?.canonicalize().ok()?.join(target.file_name()?));
            Some(Identity::Place(in_real_folder().unwrap_or_else(|| target.clone())))
        }
    }
}

/// The path with the process id for each `%p`.
pub(crate) fn with_process_id(path: &Path) -> Cow<'_, Path> {
    let mut rest = path.as_os_str().as_encoded_bytes();
    let mut expanded = Vec::new();
    while let Some(at) = memchr::memmem::find(rest, b"%p") {
        // WebAssembly has no processes, and asking for the id panics.
        let id = if cfg!(target_family = "wasm") { 0 } else { std::process::id() };
        expanded.extend([&rest[..at], id.to_string().as_bytes()].concat());
        rest = &rest[at + 2..];
    }
    if expanded.is_empty() {
        return path.into();
    }
    expanded.extend(rest);
    os_str(&expanded).map_or(path.into(), |expanded| PathBuf::from(expanded).into())
}

/// Where symbolic links lead, even if no file is there yet. `None` if they name an open descriptor, not a place.
pub(crate) fn link_target(path: &Path) -> Option<PathBuf> {
    /// Linux's own limit.
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        if path.starts_with("/dev/fd") || path.starts_with("/proc") && path.parent()?.ends_with("fd") {
            return None;
        }
        let Ok(next) = fs::read_link(&path) else { break };
        path.pop();
        path.push(next);
    }
    Some(path)
}
