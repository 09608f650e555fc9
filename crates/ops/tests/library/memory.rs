//! Running out of GPU memory, and recovering from it.

use glam::UVec2;
use tiller_render::{Format, LazyGpu, Texture};

use crate::rig::{Rig, evaluator_on};

#[test]
fn cached_results_give_way_and_a_failure_passes_once_there_is_room() {
    let lazy = LazyGpu::start();
    let mut rig = Rig { evaluator: evaluator_on(&lazy), ..Rig::new() };
    let texture = |side| Texture::new(lazy.get().unwrap(), UVec2::splat(side), Format::Rgba16Float);
    let room_for_one = texture(300).unwrap();
    // Never drawn to, so a driver only reserves addresses for it.
    let fill = |side| std::iter::from_fn(move || texture(side).ok());
    let ballast: Vec<_> = [4096, 1024, 256, 64].into_iter().flat_map(fill).collect();
    drop(room_for_one);

    let [first, second, large] = ["[256, 256]", "[255, 255]", "[512, 512]"]
        .map(|size| rig.add("CheckerBoard", &[("Resolution", size)]));
    let mut is_drawn = |child| !rig.pull(rig.output(child, 0)).is_none();
    assert_eq!(
        [first, second, first, large, large].map(&mut is_drawn),
        [true, true, true, false, false]
    );
    drop(ballast);
    assert!(is_drawn(large));
}
