//! Time and memory.

use std::collections::BTreeMap;

use uuid::Uuid;

use crate::Nullable;

params! {
    /// Reads the frame time, the memory in use and the live GPU resources.
    pub struct GetMetrics {}

    /// Tells what the last evaluation ran, and the time and GPU memory of each operator.
    pub struct GetUpdateStats {
        /// First evaluate what is shown from scratch, so that cached operators are timed too.
        #[optional]
        pub profile: bool,
        /// The most operators to list. Default: 50.
        pub max_count: Option<usize>,
    }
}

results! {
    /// The result of `getMetrics`.
    pub struct Metrics {
        /// The length of the last frame.
        pub frame_delta_seconds: f64,
        /// Its inverse.
        pub fps: f64,
        /// The process's resident memory in MiB.
        pub gc_total_memory_mb: f64,
        /// `Triangles` and `DrawCalls` of the last picture drawn.
        pub render_stats: BTreeMap<String, u64>,
        /// GPU memory; null without a device.
        pub gpu_memory: Nullable<GpuMemory>,
        /// The GPU resources that are alive, exactly.
        pub resources: Option<ResourceCounts>,
    }

    /// GPU memory.
    pub struct GpuMemory {
        /// In use, in MiB.
        pub current_usage_mb: f64,
        /// The most that may be used, in MiB.
        pub budget_mb: f64,
    }

    /// Live GPU resources.
    pub struct ResourceCounts {
        /// Buffers.
        pub buffers: u64,
        /// Textures.
        pub textures: u64,
        /// Texture views.
        pub views: u64,
        /// Render and compute pipelines.
        pub pipelines: u64,
        /// The size of the buffers and textures.
        pub bytes: u64,
    }

    /// The result of `getUpdateStats`.
    pub struct UpdateStats {
        /// Operators that the evaluator holds.
        pub instances: u64,
        /// Their outputs.
        pub outputs: u64,
        /// Outputs that the last evaluation computed.
        pub outputs_updated: u64,
        /// How many times it ran an operator.
        pub updates: u64,
        /// Those runs by symbol name.
        pub by_symbol: BTreeMap<String, u64>,
        /// The operators, slowest first.
        pub operators: Vec<OperatorStats>,
    }

    /// What one operator costs.
    pub struct OperatorStats {
        /// The operator.
        pub child_id: Uuid,
        /// Its symbol's name.
        pub symbol_name: String,
        /// Its custom name.
        pub name: Option<String>,
        /// Child ids from the root to the graph that holds it, if that is nested.
        #[optional]
        pub instance_path: Vec<Uuid>,
        /// How many times the last evaluation ran it.
        pub updates: u64,
        /// The time that its last run took, without its inputs.
        pub milliseconds: f64,
        /// The GPU memory that its outputs and state hold.
        pub gpu_bytes: u64,
    }
}
