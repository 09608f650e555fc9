//! Every method of the editor.

mod animation;
mod batch;
mod capture;
mod discovery;
mod edits;
mod export;
mod graph_state;
mod logs;
mod metrics;
mod project;
mod reload;
mod session;
mod symbol_edits;
mod ui;
mod view;

pub use animation::*;
pub use batch::*;
pub use capture::*;
pub use discovery::*;
pub use edits::*;
pub use export::*;
pub use graph_state::*;
pub use logs::*;
pub use metrics::*;
pub use project::*;
pub use reload::*;
pub use session::*;
pub use symbol_edits::*;
pub use ui::*;
pub use view::*;

use crate::RawJson;

methods! {
    Baseline  Read    "ping":                Ping -> Pong;
    Baseline  Read    "getVersion":          GetVersion -> Version;
    Baseline  Read    "getStructureVersion": GetStructureVersion -> StructureVersion;
    Baseline  Read    "getContext":          GetContext -> Context;
    Baseline  Read    "getLogTail":          GetLogTail -> LogTail;
    Baseline  Control "setAgentState":       SetAgentState -> AgentStatus;
    Baseline  Control "shutdown":            Shutdown -> Empty;

    Tiller    Read    "describe":            Describe -> Description;
    Tiller    Read    "listSymbols":         ListSymbols -> SymbolList;
    Tiller    Read    "getSymbol":           GetSymbol -> SymbolInfo;

    Tiller    Read    "listProjects":        ListProjects -> ProjectList;
    LaterTixl Read    "getPaths":            GetPaths -> Paths;
    Baseline  Control "newProject":          NewProject -> CreatedProject;
    Baseline  Control "openProject":         OpenProject -> OpenedProject;
    Tiller    Control "openComposition":     OpenComposition -> OpenedComposition;
    Tiller    Control "save":                Save -> Saved;
    Tiller    Control "revert":              Revert -> Reverted;
    Baseline  Control "reload":              Reload -> Reloaded;
    LaterTixl Read    "getShaderErrors":     GetShaderErrors -> ShaderErrors;

    Baseline  Read    "getGraphState":       GetGraphState -> GraphState;
    Baseline  Edit    "addOp":               AddOp -> Edited<AddedOp>;
    Baseline  Edit    "deleteOp":            DeleteOp -> Edited;
    Tiller    Edit    "duplicateOps":        DuplicateOps -> Edited<Duplicates>;
    Tiller    Edit    "pasteOps":            PasteOps -> Edited<Duplicates>;
    Tiller    Edit    "moveOp":              MoveOp -> Edited;
    Tiller    Edit    "renameOp":            RenameOp -> Edited;
    Baseline  Edit    "connect":             Connect -> Edited;
    Tiller    Edit    "disconnect":          Disconnect -> Edited<Disconnected>;
    Baseline  Edit    "setInput":            SetInput -> Edited<StoredInput>;
    Tiller    Edit    "resetInput":          ResetInput -> Edited<StoredInput>;
    Tiller    Edit    "trigger":             Trigger -> Edited;
    Baseline  Edit    "setBypass":           SetBypass -> Edited<BypassState>;
    Tiller    Edit    "setDisabled":         SetDisabled -> Edited<DisabledState>;
    Tiller    Edit    "layout":              Layout -> Edited<LaidOut>;

    Tiller    Edit    "combineOps":          CombineOps -> Edited<Combined>;
    Tiller    Edit    "addInput":            AddInput -> Edited<AddedSlot>;
    Tiller    Edit    "addOutput":           AddOutput -> Edited<AddedSlot>;
    Tiller    Edit    "removeInput":         RemoveInput -> Edited;
    Tiller    Edit    "removeOutput":        RemoveOutput -> Edited;

    Tiller    Edit    "setKeyframe":         SetKeyframe -> Edited<KeyedInput>;
    Tiller    Edit    "removeKeyframe":      RemoveKeyframe -> Edited<KeyedInput>;
    Tiller    Edit    "moveKeyframe":        MoveKeyframe -> Edited<KeyedInput>;
    Tiller    Edit    "setExtrapolation":    SetExtrapolation -> Edited;
    Tiller    Edit    "setTimeClip":         SetTimeClip -> Edited;
    Tiller    Edit    "setBpm":              SetBpm -> Edited;

    Tiller    Edit    "dispatch":            Dispatch -> RawJson;
    Tiller    Edit    "batch":               Batch -> BatchResults;
    Baseline  Control "undo":                Undo -> HistoryState;
    Baseline  Control "redo":                Redo -> HistoryState;

    Baseline  Control "select":              Select -> Selected;
    Baseline  Control "pin":                 Pin -> Empty;
    Tiller    Control "unpin":               Unpin -> Empty;
    Baseline  Control "resetView":           ResetView -> Empty;
    Tiller    Control "setView":             SetView -> ViewState;
    Baseline  Control "setTime":             SetTime -> TimePosition;
    Baseline  Control "setPlayback":         SetPlayback -> PlaybackState;
    Baseline  Control "pumpFrames":          PumpFrames -> Empty;

    Baseline  Read    "getOutput":           GetOutput -> OutputValue;
    Baseline  Read    "screenshot":          Screenshot -> Captured;
    Tiller    Read    "readPixels":          ReadPixels -> Pixels;
    Tiller    Read    "diagnose":            Diagnose -> Diagnosis;
    Baseline  Read    "getMetrics":          GetMetrics -> Metrics;
    LaterTixl Read    "getUpdateStats":      GetUpdateStats -> UpdateStats;

    Tiller    Control "startRecording":      StartRecording -> Recording;
    Tiller    Control "stopRecording":       StopRecording -> Recording;
    LaterTixl Control "startRender":         StartRender -> StartedRender;
    LaterTixl Read    "getRenderStatus":     GetRenderStatus -> RenderStatus;
    LaterTixl Control "cancelRender":        CancelRender -> CancelledRender;

    Tiller    Read    "getUiState":          GetUiState -> UiState;
    LaterTixl Read    "getGraphView":        GetGraphView -> GraphView;
    LaterTixl Control "setGraphView":        SetGraphView -> GraphView;
    LaterTixl Control "focusGraphView":      FocusGraphView -> FocusedGraphView;
    LaterTixl Edit    "layoutSelection":     LayoutSelection -> Edited<LaidOutSelection>;
    LaterTixl Edit    "deleteSelection":     DeleteSelection -> Edited<DeletedSelection>;
}
