//! The graphics device, and the one place where its errors become values.

#[cfg(target_os = "linux")]
mod cores;
mod open;
mod sampling;
mod submitter;

use std::any::{Any, TypeId};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

pub use open::LazyGpu;
pub use sampling::{AddressMode, Sampling};

use crate::RenderError;
use crate::resource::{Ledger, PipelineToken, ResourceCounts};
use submitter::{Mark, Submitter};

/// Locks a mutex whose data stays valid if a holder panics, as all in this crate do.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// An open graphics device with its ledger, pools and caches.
#[derive(Clone)]
pub struct Gpu(Arc<Shared>);

struct Shared {
    instance: wgpu::Instance,
    adapter: wgpu::Adapter,
    device: wgpu::Device,
    queue: wgpu::Queue,
    submitter: Submitter,
    submissions: AtomicU64,
    info: wgpu::AdapterInfo,
    limits: wgpu::Limits,
    ledger: Arc<Ledger>,
    lost: Arc<OnceLock<String>>,
    caches: Mutex<FxHashMap<TypeId, Arc<dyn Any + Send + Sync>>>,
}

impl Gpu {
    fn new(
        instance: wgpu::Instance,
        adapter: wgpu::Adapter,
        device: wgpu::Device,
        queue: wgpu::Queue,
    ) -> Self {
        let lost = Arc::new(OnceLock::new());
        let flag = Arc::clone(&lost);
        device.set_device_lost_callback(move |reason, message| {
            flag.get_or_init(|| if message.is_empty() { format!("{reason:?}") } else { message });
        });
        // wgpu's own handler panics.
        device
            .on_uncaptured_error(Arc::new(|error| tracing::error!("{}", RenderError::from(error))));
        let (info, limits) = (adapter.get_info(), device.limits());
        #[cfg(target_os = "linux")]
        if info.device_type == wgpu::DeviceType::Cpu {
            cores::spread_rasterisers();
        }
        let (ledger, caches) = Default::default();
        let submitter = Submitter::new(device.clone(), queue.clone(), is_software_vulkan(&info));
        Self(Arc::new(Shared {
            instance,
            adapter,
            device,
            queue,
            submitter,
            submissions: AtomicU64::new(0),
            info,
            limits,
            ledger,
            lost,
            caches,
        }))
    }

    /// The wgpu instance, for making a window's surface.
    pub fn instance(&self) -> &wgpu::Instance {
        &self.0.instance
    }

    /// The wgpu adapter.
    pub fn adapter(&self) -> &wgpu::Adapter {
        &self.0.adapter
    }

    /// The wgpu device. Textures and buffers made on it directly escape the ledger.
    pub fn device(&self) -> &wgpu::Device {
        &self.0.device
    }

    /// The wgpu queue, once all that was written and submitted so far has reached it. That may take a while.
    pub fn queue(&self) -> &wgpu::Queue {
        self.0.submitter.flush();
        &self.0.queue
    }

    /// The adapter's name, kind, driver and backend.
    pub fn info(&self) -> &wgpu::AdapterInfo {
        &self.0.info
    }

    pub(crate) fn is_software_vulkan(&self) -> bool {
        is_software_vulkan(self.info())
    }

    /// What the device allows.
    pub fn limits(&self) -> &wgpu::Limits {
        &self.0.limits
    }

    /// What is alive on the device now.
    pub fn resources(&self) -> ResourceCounts {
        self.0.ledger.counts()
    }

    /// Counts one pipeline in the ledger until the token drops.
    pub fn count_pipeline(&self) -> PipelineToken {
        PipelineToken::new(&self.0.ledger)
    }

    /// Frees the idle textures and buffers that the pool keeps for reuse.
    pub fn trim(&self) {
        self.0.ledger.trim();
    }

    pub(crate) fn ledger(&self) -> &Arc<Ledger> {
        &self.0.ledger
    }

    /// This device's one `T`, made on first use. A `T` that held a `Gpu` would keep the device alive for ever.
    pub fn cache<T: Default + Send + Sync + 'static>(&self) -> Arc<T> {
        let mut caches = lock(&self.0.caches);
        let entry = caches.entry(TypeId::of::<T>()).or_insert_with(|| Arc::new(T::default()));
        Arc::clone(entry).downcast().unwrap_or_default()
    }

    /// Fails once the device is lost.
    pub fn health(&self) -> Result<(), RenderError> {
        self.0.lost.get().map_or(Ok(()), |reason| Err(RenderError::DeviceLost(reason.clone())))
    }

    /// Runs wgpu calls and returns the first error that they raise on this thread.
    pub fn checked<T>(&self, calls: impl FnOnce() -> T) -> Result<T, RenderError> {
        let result = checked(self.device(), calls);
        self.health().and(result)
    }

    /// Records commands and submits them. Handles that they use may drop as soon as this returns.
    pub fn submit(
        &self,
        record: impl FnOnce(&mut wgpu::CommandEncoder),
    ) -> Result<(), RenderError> {
        let commands = self.checked(|| {
            let mut encoder = self.device().create_command_encoder(&Default::default());
            record(&mut encoder);
            encoder.finish()
        })?;
        self.0.submitter.call(|queue| Some(queue.submit([commands])));
        self.0.submissions.fetch_add(1, Ordering::Relaxed);
        Ok(())
    }

    /// How many submissions there have been. While it stays the same, there is nothing new to wait for.
    pub fn submissions(&self) -> u64 {
        self.0.submissions.load(Ordering::Relaxed)
    }

    /// Writes through the queue, ahead of the next submission. If that fails, the next fence says so.
    pub(crate) fn write(&self, write: impl FnOnce(&wgpu::Queue) + Send + 'static) {
        self.0.submitter.call(|queue| {
            write(queue);
            None
        });
    }

    /// Marks everything submitted so far, to be waited for on any thread.
    pub fn fence(&self) -> Fence {
        Fence { gpu: self.clone(), mark: self.0.submitter.mark() }
    }

    /// Blocks until everything submitted so far is done.
    pub fn wait(&self) -> Result<(), RenderError> {
        self.fence().wait()
    }
}

/// A point in a device's work.
pub struct Fence {
    gpu: Gpu,
    mark: Mark,
}

impl Fence {
    /// Blocks until the work before it is done. Fails if any of that since the last fence did.
    pub fn wait(self) -> Result<(), RenderError> {
        self.wait_after(|| {})
    }

    /// As [`Fence::wait`], calling `submitted` once the work has reached the queue.
    pub(crate) fn wait_after(self, submitted: impl FnOnce()) -> Result<(), RenderError> {
        let Self { gpu, mark } = self;
        let reached =
            mark.recv().unwrap_or_else(|error| Err(RenderError::Validation(error.to_string())));
        let submission_index = gpu.health().and(reached)?;
        let polled = gpu.checked(|| {
            submitted();
            gpu.device().poll(wgpu::PollType::Wait { submission_index, timeout: None })
        });
        if let Err(error) = polled? {
            // wgpu reports the loss itself only in a later call.
            gpu.0.lost.get_or_init(|| error.to_string());
        }
        gpu.health()
    }
}

fn is_software_vulkan(info: &wgpu::AdapterInfo) -> bool {
    info.device_type == wgpu::DeviceType::Cpu && info.backend == wgpu::Backend::Vulkan
}

fn checked<T>(device: &wgpu::Device, calls: impl FnOnce() -> T) -> Result<T, RenderError> {
    use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
    // wgpu wants scopes closed innermost first, which is the order an array drops in during a panic.
    let [outer, middle, inner] =
        [Validation, Internal, OutOfMemory].map(|it| device.push_error_scope(it));
    let scopes = [inner, middle, outer];
    let value = calls();
    let errors = scopes.map(|scope| pollster::block_on(scope.pop()));
    errors.into_iter().flatten().next().map_or(Ok(value), |error| Err(error.into()))
}

impl std::fmt::Debug for Gpu {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} ({})", self.info().name, self.info().backend)
    }
}
