//! The editor's window. These methods also work headless.

use uuid::Uuid;

use crate::Nullable;

params! {
    /// Reads the panels and named widgets with their rectangles on screen, and what has focus and hover.
    pub struct GetUiState {
        /// Only the widgets of this panel.
        pub panel: Option<String>,
    }

    /// Reads the graph canvas's camera.
    pub struct GetGraphView {}

    /// Moves the graph canvas's camera.
    pub struct SetGraphView {
        /// Fit this part of the canvas, in place of the other parameters.
        pub area: Option<Area>,
        /// The canvas position to put in the middle.
        pub center_x: Option<f32>,
        /// The canvas position to put in the middle.
        pub center_y: Option<f32>,
        /// The zoom: above 0.001, up to 100.
        pub scale: Option<f32>,
        /// Multiply the zoom by this.
        pub zoom_by: Option<f32>,
        /// Move by this much, in canvas units.
        pub scroll_by_x: Option<f32>,
        /// Move by this much, in canvas units.
        pub scroll_by_y: Option<f32>,
        /// Glide there in the window.
        #[optional]
        pub smooth: bool,
    }

    /// Frames operators on the graph canvas: those given, else the selection, else all.
    pub struct FocusGraphView {
        /// The operators' ids or custom names.
        pub child_ids: Option<Vec<String>>,
        /// Frame everything, whatever is selected.
        #[optional]
        pub all: bool,
        /// The margin in canvas units. Default: 100.
        pub padding: Option<f32>,
        /// Count placeholders too.
        #[optional]
        pub include_missing: bool,
        /// Glide there in the window.
        #[optional]
        pub smooth: bool,
    }

    /// Tidies the selected operators and those that feed them.
    pub struct LayoutSelection {}

    /// Deletes the selected operators, joining the wires that ran through them.
    pub struct DeleteSelection {
        /// Drop those wires instead.
        #[optional]
        pub disconnect: bool,
    }

    /// A part of the graph canvas.
    pub struct Area {
        /// Its left edge.
        pub min_x: f32,
        /// Its top edge.
        pub min_y: f32,
        /// Its right edge.
        pub max_x: f32,
        /// Its bottom edge.
        pub max_y: f32,
    }
}

results! {
    /// The result of `getUiState`.
    pub struct UiState {
        /// The panel tree.
        pub panels: Vec<Panel>,
        /// The named widgets, with every operator of the canvas, on screen or not.
        pub widgets: Vec<Widget>,
        /// The name of the widget that has the keyboard.
        pub focus: Nullable<String>,
        /// The name of the widget under the pointer.
        pub hover: Nullable<String>,
    }

    /// A panel, or a group of them.
    pub struct Panel {
        /// Its name.
        pub name: String,
        /// Where it is.
        pub rect: ScreenRect,
        /// Whether it can be seen.
        pub visible: bool,
        /// The panels within it.
        #[optional]
        pub children: Vec<Panel>,
    }

    /// A named widget.
    pub struct Widget {
        /// Its name.
        pub name: String,
        /// What it is, such as `operator`, `input` or `button`.
        pub role: String,
        /// The panel that it is in.
        pub panel: String,
        /// Where it is, through pan and zoom.
        pub rect: ScreenRect,
        /// Whether any of it is on screen.
        pub visible: bool,
        /// The operator that it shows.
        pub child_id: Option<Uuid>,
        /// The slot that it shows.
        pub slot_id: Option<Uuid>,
        /// What it reads.
        pub value: Option<String>,
    }

    /// A rectangle in the pixels of a `ui` screenshot.
    pub struct ScreenRect {
        /// Its left edge.
        pub x: f32,
        /// Its top edge.
        pub y: f32,
        /// Its width.
        pub width: f32,
        /// Its height.
        pub height: f32,
    }

    /// The graph canvas's camera.
    pub struct GraphView {
        /// The zoom.
        pub scale: f32,
        /// The canvas position at the panel's left edge.
        pub scroll_x: f32,
        /// The canvas position at the panel's top edge.
        pub scroll_y: f32,
        /// The part of the canvas that can be seen.
        pub visible_area: Area,
        /// The panel's left edge on screen.
        pub window_x: f32,
        /// The panel's top edge on screen.
        pub window_y: f32,
        /// The panel's width.
        pub window_width: f32,
        /// The panel's height.
        pub window_height: f32,
    }

    /// The result of `focusGraphView`.
    pub struct FocusedGraphView {
        /// Whether the view has yet to get there.
        pub applies_next_frame: bool,
        /// The part of the canvas that is framed.
        pub area: Area,
    }

    /// The result of `layoutSelection`.
    pub struct LaidOutSelection {
        /// Whether anything moved.
        pub changed: bool,
        /// The selection.
        pub selected_ids: Vec<Uuid>,
    }

    /// The result of `deleteSelection`.
    pub struct DeletedSelection {
        /// Whether anything was deleted.
        pub deleted: bool,
        /// What was selected.
        pub selected_ids: Vec<Uuid>,
    }
}
