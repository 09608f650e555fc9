//! Asset addresses in a Tiller project.

use crate::desk::Desk;

#[test]
fn every_form_of_address_finds_its_file() {
    let desk = Desk::new();
    let sky = desk.put("projects/demo/assets/images/Sky.png", "");
    let white = desk.put("projects/demo/assets/Lib/white.png", "");
    let project = desk.open();
    let resolve = |address: &str| project.assets().resolve(address);
    let forms = [
        "images/Sky.png",
        "assets/images/Sky.png",
        "user.demo:images/Sky.png",
        "Resources\\images\\Sky.png",
    ];
    for address in forms.into_iter().chain(sky.to_str()) {
        assert_eq!(resolve(address), sky, "{address}");
    }
    assert!(resolve("Demo:IMAGES/sky.png").is_file());
    assert_eq!(resolve("Lib:white.png"), white);
    assert_eq!(
        resolve("elsewhere/Sky.png"),
        desk.projects.folder().join("demo/assets/elsewhere/Sky.png")
    );
}
