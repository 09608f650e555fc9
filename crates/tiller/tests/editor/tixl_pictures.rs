//! What TiXL's graphs look like here.

use std::path::Path;

use image::RgbaImage;

use crate::harness::{Editor, json, sample_data};

fn open(samples: &Path, graph: &str) -> Editor {
    let mut editor = Editor::start();
    editor.call("openProject", json!({"name": samples.join(graph)}));
    editor
}

fn reference(samples: &Path, name: &str) -> RgbaImage {
    image::open(samples.join("pictures").join(name)).unwrap().into_rgba8()
}

#[test]
fn the_image_test_matches_its_reference_within_tixls_threshold() {
    let Some(samples) = sample_data("tixl-examples") else { return };
    let mut editor = open(&samples, "partial/IoTests.t3");
    let picture = editor.picture(json!({"childId": "8ca53254"}));
    let expected = reference(&samples, "tests/IoTests/NdiOutput_NYYqe_00.png");
    assert_eq!(picture.dimensions(), expected.dimensions());
    // TiXL's measure: the differences of all four channels, summed, and averaged over the pixels.
    let levels = picture.iter().zip(expected.iter()).map(|(a, b)| f64::from(a.abs_diff(*b)));
    let deviation = levels.sum::<f64>() / 255.0 / picture.pixels().len() as f64;
    assert!(deviation < 0.005, "{deviation}");
}

#[test]
fn a_floor_in_the_studio_is_about_as_dark_as_in_tixl() {
    let Some(samples) = sample_data("tixl-examples") else { return };
    let mut editor = open(&samples, "covered/LookTest05.t3");
    let pictures = [editor.picture(json!({})), reference(&samples, "graphs/LookTest05.png")];
    for (place, height) in [("wall", 0.2), ("floor", 0.85)] {
        let [ours, tixls] = pictures.each_ref().map(|picture| {
            let (row, width) = ((height * picture.height() as f32) as u32, picture.width());
            let blues = (width * 8 / 10..width * 9 / 10).map(|x| picture.get_pixel(x, row)[2]);
            blues.clone().map(f32::from).sum::<f32>() / blues.len() as f32
        });
        assert!((ours - tixls).abs() < 16.0, "the {place} is {ours}, not {tixls}");
    }
}
