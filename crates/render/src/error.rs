//! What can go wrong while rendering.

/// A failure of the renderer. Each message names the cause and, where there is one, the fix.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum RenderError {
    /// Neither a GPU nor a software renderer is installed.
    #[error(
        "no graphics adapter was found; install your GPU's driver, or Mesa's software renderer \
         (Debian and Ubuntu: apt install mesa-vulkan-drivers libvulkan1; Fedora: dnf install mesa-vulkan-drivers)"
    )]
    NoAdapter,
    /// An adapter exists but would not give a device.
    #[error("the graphics device could not be opened: {0}")]
    Open(String),
    /// The driver dropped the device. Everything made on it is void; start a new [`crate::LazyGpu`].
    #[error("the graphics device was lost: {0}")]
    DeviceLost(String),
    /// The driver has no memory left.
    #[error("the graphics device is out of memory; lower the resolution or the number of points")]
    OutOfMemory,
    /// The device refused a call.
    #[error("the graphics device refused a call: {0}")]
    Validation(String),
    /// A size or count is past one of [`crate::limits`].
    #[error("{what} is {asked}, over the limit of {limit}")]
    Limit {
        /// The quantity, as the subject of a sentence.
        what: &'static str,
        /// What was asked for.
        asked: u64,
        /// The most that is allowed.
        limit: u64,
    },
    /// The input cannot be used, for the reason given.
    #[error("{0}")]
    Invalid(String),
}

impl From<wgpu::Error> for RenderError {
    fn from(error: wgpu::Error) -> Self {
        match error {
            wgpu::Error::OutOfMemory { .. } => Self::OutOfMemory,
            other => {
                Self::Validation(other.to_string().split_whitespace().collect::<Vec<_>>().join(" "))
            }
        }
    }
}
