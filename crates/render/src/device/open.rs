//! Choosing an adapter and opening it, off the caller's thread.

use std::sync::{Arc, OnceLock};

use wgpu::{Backends, DeviceType, Features};

use crate::{Gpu, RenderError};

/// A device that opens in the background, so that a program answers before the driver has loaded.
///
/// The default value opens it on first use instead.
#[derive(Clone, Debug, Default)]
pub struct LazyGpu(Arc<OnceLock<Result<Gpu, RenderError>>>);

impl LazyGpu {
    /// Starts opening the device on a thread of its own.
    pub fn start() -> Self {
        let lazy = Self::default();
        let opener = lazy.clone();
        // If no thread can be had, the first `get` does the work.
        let _ =
            std::thread::Builder::new().name("gpu-open".into()).spawn(move || opener.get().is_ok());
        lazy
    }

    /// The device, waiting for it to open if need be.
    pub fn get(&self) -> Result<&Gpu, RenderError> {
        self.0.get_or_init(Gpu::open).as_ref().map_err(Clone::clone)
    }

    /// The device if it is open already. Never waits.
    pub fn ready(&self) -> Option<&Gpu> {
        self.0.get()?.as_ref().ok()
    }

    /// Whether the device was lost. To recover, drop every texture, buffer and scene and start a new `LazyGpu`.
    pub fn is_lost(&self) -> bool {
        self.ready().is_some_and(|gpu| gpu.health().is_err())
    }
}

impl Gpu {
    /// Opens a real GPU if there is one, else a software Vulkan driver, else OpenGL.
    ///
    /// `WGPU_BACKEND` (`vulkan`, `metal`, `dx12` or `gl`) names the one backend to use.
    pub fn open() -> Result<Self, RenderError> {
        // Loading OpenGL's libraries takes a third of the start-up, so they are only tried when all else fails.
        let attempts = Backends::from_env()
            .map_or(vec![Backends::PRIMARY, Backends::GL], |chosen| vec![chosen]);
        let mut failure = RenderError::NoAdapter;
        for backends in attempts {
            let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
                backends,
                flags: wgpu::InstanceFlags::empty().with_env(),
                ..wgpu::InstanceDescriptor::new_without_display_handle()
            });
            let mut adapters = pollster::block_on(instance.enumerate_adapters(backends));
            adapters.sort_by_key(|adapter| rank(adapter.get_info().device_type));
            for adapter in adapters {
                match pollster::block_on(adapter.request_device(&descriptor(&adapter))) {
                    Ok((device, queue)) => return Ok(Self::new(instance, adapter, device, queue)),
                    Err(error) => failure = RenderError::Open(error.to_string()),
                }
            }
        }
        Err(failure)
    }
}

fn rank(kind: DeviceType) -> u8 {
    match kind {
        DeviceType::DiscreteGpu => 0,
        DeviceType::IntegratedGpu => 1,
        DeviceType::VirtualGpu | DeviceType::Other => 2,
        DeviceType::Cpu => 3,
    }
}

fn descriptor(adapter: &wgpu::Adapter) -> wgpu::DeviceDescriptor<'static> {
    let wanted = Features::FLOAT32_FILTERABLE
        | Features::FLOAT32_BLENDABLE
        | Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES
        | Features::ADDRESS_MODE_CLAMP_TO_BORDER;
    wgpu::DeviceDescriptor {
        label: Some("tiller"),
        required_features: adapter.features() & wanted,
        required_limits: adapter.limits(),
        // A software driver's blocks are the process's own memory.
        memory_hints: wgpu::MemoryHints::MemoryUsage,
        ..Default::default()
    }
}
