//! Files that operators read: loaded on workers, shared, and dropped when they change or nobody uses them.

use std::any::{Any, TypeId};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;
use std::{fs, io, thread};

use rustc_hash::{FxHashMap, FxHashSet};
use tiller_render::{Gpu, LazyGpu};

use crate::evaluator::NodeId;
use crate::{Halt, Result, Severity, Status, StatusCode};

const MAX_FILE_BYTES: u64 = 1 << 30;

/// What loading needs from the program around the evaluator. Workers call it.
pub trait AssetHost: Send + Sync {
    /// The file that an address means. For one that is missing, where it should be.
    fn resolve(&self, address: &str) -> PathBuf;

    /// A load has ended, so a pending pull is worth repeating.
    fn wake(&self);
}

/// Something made from a file. [`Cx::load`](crate::Cx::load) makes it on a worker.
pub trait Asset: Sized + Send + Sync + 'static {
    fn load(source: &mut AssetSource) -> Result<Self>;
}

/// The file behind an address. The asset is loaded again when it, or any other file read through this, changes.
pub struct AssetSource {
    address: Arc<str>,
    path: PathBuf,
    gpu: LazyGpu,
    files: Vec<FileStamp>,
}

impl AssetSource {
    /// The address as the user wrote it.
    pub fn address(&self) -> &str {
        &self.address
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn gpu(&self) -> Result<&Gpu> {
        Ok(self.gpu.get()?)
    }

    /// The file's bytes.
    pub fn read(&self) -> Result<Vec<u8>> {
        read(&self.path)
    }

    /// The bytes of another file that this one refers to.
    pub fn read_other(&mut self, path: &Path) -> Result<Vec<u8>> {
        self.files.push(FileStamp::of(path));
        read(path)
    }

    /// The failure for a file whose content is wrong.
    pub fn broken(&self, reason: impl std::fmt::Display) -> Halt {
        unreadable(&self.path, reason)
    }
}

fn unreadable(path: &Path, reason: impl std::fmt::Display) -> Halt {
    Halt::error(StatusCode::BrokenAsset, format!("cannot read {}: {reason}", path.display()))
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let failed = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => {
            Halt::error(StatusCode::MissingAsset, format!("file not found: {}", path.display()))
        }
        _ => unreadable(path, error),
    };
    let metadata = fs::metadata(path).map_err(failed)?;
    // A pipe or a device would never end.
    if !metadata.is_file() {
        return Err(unreadable(path, "it is not a file"));
    }
    if metadata.len() > MAX_FILE_BYTES {
        return Err(unreadable(
            path,
            format_args!("it is larger than {} MiB", MAX_FILE_BYTES >> 20),
        ));
    }
    fs::read(path).map_err(failed)
}

struct FileStamp {
    path: PathBuf,
    version: Option<(SystemTime, u64)>,
}

impl FileStamp {
    fn of(path: &Path) -> Self {
        Self { path: path.to_owned(), version: Self::version(path) }
    }

    fn version(path: &Path) -> Option<(SystemTime, u64)> {
        let metadata = fs::metadata(path).ok()?;
        Some((metadata.modified().ok()?, metadata.len()))
    }

    fn is_stale(&self) -> bool {
        Self::version(&self.path) != self.version
    }
}

struct Outcome {
    asset: Result<Arc<dyn Any + Send + Sync>, Status>,
    files: Vec<FileStamp>,
}

/// One load, under way or done. It is kept for as long as an operator holds it.
#[derive(Default)]
pub(crate) struct Load(OnceLock<Outcome>);

impl Load {
    pub fn asset<T: Asset>(&self) -> Result<Arc<T>> {
        match &self.0.get().ok_or(Halt::Suspended)?.asset {
            Ok(asset) => asset.clone().downcast().map_err(|_| Halt::Empty),
            Err(status) => Err(Halt::Failed(status.clone())),
        }
    }

    fn files(&self) -> &[FileStamp] {
        self.0.get().map_or(&[], |outcome| &outcome.files)
    }
}

struct Shared {
    load: Arc<Load>,
    readers: FxHashSet<NodeId>,
    is_due: bool,
}

pub(crate) struct Assets {
    host: Arc<dyn AssetHost>,
    loads: FxHashMap<(TypeId, Arc<str>), Shared>,
}

impl Assets {
    pub fn new(host: Arc<dyn AssetHost>) -> Self {
        Self { host, loads: FxHashMap::default() }
    }

    /// The load of `address`, started if it is new.
    pub fn request<T: Asset>(
        &mut self,
        address: &str,
        reader: NodeId,
        gpu: &LazyGpu,
        cause: Option<u64>,
    ) -> Arc<Load> {
        let start = || start::<T>(address.into(), self.host.clone(), gpu.clone(), cause);
        let shared = self.loads.entry((TypeId::of::<T>(), address.into()));
        let shared = shared.or_insert_with(|| Shared {
            load: start(),
            readers: FxHashSet::default(),
            is_due: false,
        });
        if std::mem::take(&mut shared.is_due) {
            shared.load = start();
        }
        shared.readers.insert(reader);
        shared.load.clone()
    }

    /// Forgets the assets whose files have changed, and returns their readers.
    pub fn forget_changed(&mut self) -> Vec<NodeId> {
        let changed =
            self.loads.extract_if(|_, shared| shared.load.files().iter().any(FileStamp::is_stale));
        changed.flat_map(|(_, shared)| shared.readers).collect()
    }

    /// Has the assets that `reader` read loaded again when they are next requested.
    pub fn renew_read_by(&mut self, reader: NodeId) {
        for shared in self.loads.values_mut().filter(|shared| shared.readers.contains(&reader)) {
            shared.is_due = true;
        }
    }

    /// Forgets the assets that no operator holds.
    pub fn forget_unused(&mut self) {
        self.loads.retain(|_, shared| Arc::strong_count(&shared.load) > 1);
    }

    pub fn clear(&mut self) {
        self.loads.clear();
    }
}

fn start<T: Asset>(
    address: Arc<str>,
    host: Arc<dyn AssetHost>,
    gpu: LazyGpu,
    cause: Option<u64>,
) -> Arc<Load> {
    let load = Arc::new(Load::default());
    let result = load.clone();
    let worker = thread::Builder::new().name("load".into()).spawn(move || {
        let path = host.resolve(&address);
        let mut source = AssetSource { address, files: vec![FileStamp::of(&path)], path, gpu };
        let loaded = catch_unwind(AssertUnwindSafe(|| T::load(&mut source)));
        let asset = match loaded.unwrap_or_else(|_| Err(source.broken("its decoder failed"))) {
            Ok(asset) => {
                tracing::debug!(origin_command = cause, "Loaded {}", source.address);
                Ok(Arc::new(asset) as Arc<dyn Any + Send + Sync>)
            }
            Err(Halt::Failed(status)) => Err(Status { origin_command: cause, ..status }),
            Err(_) => {
                Err(Status::new(Severity::Error, StatusCode::Internal, "the loader gave no reason"))
            }
        };
        result.0.get_or_init(|| Outcome { asset, files: source.files });
        drop(result);
        host.wake();
    });
    if let Err(error) = worker {
        let status = Status::new(
            Severity::Error,
            StatusCode::Internal,
            format!("cannot start loading: {error}"),
        );
        load.0.get_or_init(|| Outcome { asset: Err(status), files: Vec::new() });
    }
    load
}
