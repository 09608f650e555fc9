//! Takes pictures, and checks facts and motion.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;
use tiller_client::request;
use tiller_protocol::Screenshot;

use super::Player;
use crate::Failure;
use crate::language::Capture;
use crate::picture::{Facts, Motion, Picture, Tolerance};

impl Player<'_> {
    pub(super) fn take_picture(&mut self, capture: &Capture) -> Result<Picture, Failure> {
        let size = capture.size.or(self.size);
        let mut reply = self.link.call(request::of(&Screenshot {
            child_id: capture.of.clone(),
            width: size.map(|[width, _]| width),
            height: size.map(|[_, height]| height),
            time_in_secs: capture.time,
            fit: capture.fit.unwrap_or(false),
            ..Default::default()
        }))?;
        let encoded = reply.as_object_mut().and_then(|reply| reply.shift_remove("pngBase64"));
        self.keep_reply(&reply);
        let png = encoded
            .as_ref()
            .and_then(Value::as_str)
            .and_then(|text| BASE64_STANDARD.decode(text).ok());
        let png = png.ok_or_else(|| Failure::new("the reply to screenshot has no picture"))?;
        let picture =
            Picture::decode(png).map_err(|why| format!("the screenshot cannot be read: {why}"))?;
        self.current.picture = Some(picture.png.clone());
        Ok(picture)
    }

    pub(super) fn check_picture(
        &mut self,
        facts: &Facts,
        mut capture: Capture,
        tolerance: Option<Tolerance>,
    ) -> Result<(), Failure> {
        // Like is compared with like, or a picture of another size or operator would always count as changed.
        if let Some(name) = facts.changed.as_ref().or(facts.unchanged.as_ref()) {
            capture = capture.or(&self.named_snapshot(name)?.capture);
        }
        let picture = self.take_picture(&capture)?;
        facts.check(&picture, tolerance)?;
        let tolerance = tolerance.unwrap_or(self.tolerance);
        let earlier = |name| self.named_snapshot(name)?.picture.as_ref().map_err(Failure::clone);
        if let Some(name) = &facts.unchanged {
            tolerance.require_same(
                earlier(name)?,
                &picture,
                &format!("the picture has changed since `{name}`"),
            )?;
        }
        match &facts.changed {
            Some(name) if tolerance.same(earlier(name)?, &picture) => {
                Err(Failure::new(format!("the picture has not changed since `{name}`")))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn check_motion(
        &mut self,
        motion: &Motion,
        capture: &Capture,
        tolerance: Option<Tolerance>,
    ) -> Result<(), Failure> {
        let tolerance = tolerance.unwrap_or(self.tolerance);
        motion.check(&tolerance, |time| {
            self.take_picture(&Capture { time: Some(time), ..capture.clone() })
        })
    }
}
