//! Cameras.

mod cam_position;
mod orbit_camera;
mod orthographic_camera;
mod perspective_camera;
mod view;

use tiller_eval::Library;

const CATEGORY: &str = "camera";

pub fn register(library: &mut Library) {
    library
        .add::<cam_position::CamPosition>(CATEGORY)
        .add::<perspective_camera::PerspectiveCamera>(CATEGORY)
        .add::<orbit_camera::OrbitCamera>(CATEGORY)
        .add::<orthographic_camera::OrthographicCamera>(CATEGORY);
}
