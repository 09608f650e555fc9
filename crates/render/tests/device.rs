//! Promises of the device, the walker and the loaders that need no editor.

use std::sync::LazyLock;

use glam::{Mat4, UVec2, Vec3};
use tiller_render::{
    Buffer, Capture, Command, Draw, DrawState, Extent, Format, Gpu, LazyGpu, Mesh, MeshData,
    MeshStyle, RenderError, Setting, Subject, Texture, TextureDesc, Vertex, limits, load_gltf,
};

static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::open().unwrap());

fn triangle() -> Draw {
    let vertices = [Vec3::ZERO, Vec3::X, Vec3::Y]
        .map(|position| Vertex { position, ..Vertex::default() })
        .into();
    let mesh =
        Mesh::new(MeshData { vertices, indices: vec![0, 1, 2], ..MeshData::default() }).unwrap();
    MeshStyle { raster: Default::default(), ..MeshStyle::default() }.draw(&mesh)
}

#[test]
fn the_ledger_follows_handles_and_the_pool_is_reused() {
    let gpu = Gpu::open().unwrap();
    let desc =
        TextureDesc { mips: true, ..TextureDesc::new(UVec2::new(4, 2), Format::Rgba16Float) };
    let handles =
        (Texture::with_desc(&gpu, desc).unwrap(), Buffer::new(&gpu, 10, Buffer::STORAGE).unwrap());
    let live = gpu.resources();
    assert_eq!(
        (live.textures, live.views, live.buffers, live.bytes),
        (1, 4, 1, (8 + 2 + 1) * 8 + 12)
    );

    drop(handles);
    let idle = gpu.resources();
    assert_eq!(
        (idle.textures, idle.views, idle.buffers, idle.bytes, idle.pooled_bytes),
        (0, 0, 0, 0, live.bytes)
    );
    let _again = Texture::with_desc(&gpu, desc).unwrap();
    assert_eq!(gpu.resources().pooled_bytes, 12);

    for side in 1..200 {
        Texture::new(&gpu, UVec2::new(side, 1), Format::Rgba8Unorm).unwrap();
    }
    assert!(
        gpu.resources().pooled_bytes < 20 * 200 * 4,
        "sizes that nobody asks for again are freed"
    );
}

#[test]
fn what_is_too_large_is_refused_before_it_is_made() {
    let huge =
        TextureDesc { samples: 8, ..TextureDesc::new(UVec2::splat(8192), Format::Rgba32Float) };
    assert!(matches!(
        Texture::with_desc(&GPU, huge),
        Err(RenderError::Limit { limit: limits::GPU_BYTES, .. })
    ));
    assert!(matches!(
        Texture::new(&GPU, UVec2::MAX, Format::Rgba8Unorm),
        Err(RenderError::Limit { .. })
    ));

    let doubled = (0..80)
        .fold(Command::from(triangle()), |half, _| Command::sequence(vec![half.clone(), half]));
    assert!(matches!(
        doubled.walk(&DrawState::default()),
        Err(RenderError::Limit { limit: limits::DRAWS, .. })
    ));
}

#[test]
fn a_refused_call_and_a_lost_device_are_errors() {
    let lazy = LazyGpu::start();
    let gpu = lazy.get().unwrap();
    let buffer = Buffer::zeroed(gpu, 4, Buffer::STORAGE).unwrap();
    let overrun = gpu.submit(|encoder| encoder.clear_buffer(buffer.raw(), 0, Some(8)));
    assert!(matches!(overrun, Err(RenderError::Validation(_))));
    buffer.write(gpu, 1, &[0; 2]).unwrap();
    assert!(
        matches!(gpu.wait(), Err(RenderError::Validation(_))),
        "an unaligned write fails the next fence"
    );
    let (capture, subject) = (Capture::new(UVec2::splat(8)), Subject::Command(triangle().into()));
    assert!(capture.start(gpu, &subject).unwrap().wait().is_ok());

    gpu.device().destroy();
    assert!(matches!(gpu.wait(), Err(RenderError::DeviceLost(_))));
    assert!(lazy.is_lost());
    assert!(matches!(capture.start(gpu, &subject), Err(RenderError::DeviceLost(_))));
    let picture = capture.start(&GPU, &subject).unwrap().wait().unwrap();
    assert!(picture.stats().coverage > 0.0, "a mesh is uploaded again on another device");
}

#[test]
fn a_deep_command_is_walked_and_dropped_without_recursion() {
    let step = || Setting::Transform(Mat4::from_translation(Vec3::X));
    let deep =
        (0..100_000).fold(Command::from(triangle()), |inner, _| Command::with(step(), inner));
    assert_eq!(
        deep.walk(&DrawState::default()).unwrap()[0].state.space.transform.w_axis.x,
        100_000.0
    );
}

#[test]
fn drawing_only_the_region_with_content_gives_the_same_picture() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..24 {
        let mut vector = || Vec3::from_array([(); 3].map(|()| random.f32() * 2.0 - 1.0));
        let transform = Mat4::from_translation(vector() * 2.0)
            * Mat4::from_axis_angle(vector().normalize(), 1.0);
        let [part, whole] =
            [triangle(), Draw { extent: Extent::Unbounded, ..triangle() }].map(|draw| {
                let subject =
                    Subject::Command(Command::with(Setting::Transform(transform), draw.into()));
                Capture::new(UVec2::new(101, 57))
                    .start(&GPU, &subject)
                    .unwrap()
                    .wait()
                    .unwrap()
                    .to_rgba8()
            });
        // A shifted viewport rounds differently, which can move an edge across one sample.
        let differing = part.iter().zip(&whole).filter(|(a, b)| a.abs_diff(**b) > 1).count();
        assert!(differing <= 6, "{differing} channels differ under {transform}");
    }
}

#[test]
fn primitives_that_share_vertices_pay_only_for_those_they_use() {
    // Accessors with no view hold zeros. Decoded for each primitive, these would be 12 GB.
    let primitives = [r#"{"attributes": {"POSITION": 0}, "indices": 1}"#; 1000].join(",");
    let file = format!(
        r#"{{
            "asset": {{"version": "2.0"}},
            "extensionsRequired": ["KHR_materials_sheen"],
            "accessors": [
                {{"componentType": 5126, "count": 1000000, "type": "VEC3"}},
                {{"componentType": 5125, "count": 3, "type": "SCALAR"}}
            ],
            "meshes": [{{"primitives": [{primitives}]}}],
            "nodes": [{{"mesh": 0}}]
        }}"#
    );
    let loaded = load_gltf(&GPU, file.as_bytes(), &mut |_| unreachable!());
    assert_eq!(loaded.unwrap().scene.triangle_count(), 1000);
}
