//! The little that `tixlctl` remembers between runs, in the user's state folder.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Where the file of this name is kept. The folder is made if need be.
pub fn path(name: &str) -> Result<PathBuf> {
    let base =
        dirs::state_dir().or_else(dirs::data_local_dir).context("this user has no home folder")?;
    let folder = base.join("tixlctl");
    std::fs::create_dir_all(&folder)
        .with_context(|| format!("cannot make {}", folder.display()))?;
    Ok(folder.join(name))
}

/// What was stored under this name, or the default if nothing usable was.
pub fn load<T: DeserializeOwned + Default>(name: &str) -> T {
    let bytes = path(name).ok().and_then(|path| std::fs::read(path).ok());
    bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
}

/// Replaces what is stored under this name, atomically.
pub fn store(name: &str, value: &impl Serialize) -> Result<()> {
    let path = path(name)?;
    let write = || -> Result<()> {
        let mut file = tempfile::NamedTempFile::new_in(path.with_file_name(""))?;
        file.write_all(&serde_json::to_vec(value)?)?;
        file.persist(&path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
