//! What a tool answers, kept within bounds.

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use image::DynamicImage;
use rmcp::model::ContentBlock;

use crate::picture;

const MOST_TEXT_BYTES: usize = 12_000;
const LONGEST_SIDE: u32 = 1280;
const MOST_PICTURE_BYTES: usize = 300_000;

/// Text, and perhaps a picture.
pub struct Reply {
    pub text: String,
    picture: Option<ContentBlock>,
}

impl From<String> for Reply {
    fn from(text: String) -> Self {
        Self { text, picture: None }
    }
}

impl Reply {
    /// A reply with a picture, which is scaled down and compressed as far as the limits need.
    pub fn with_picture(mut text: String, original: DynamicImage) -> Result<Self> {
        let original_width = original.width();
        let small = picture::shrink(original, LONGEST_SIDE, LONGEST_SIDE);
        if small.width() != original_width {
            text += &format!("\n(shown scaled down to {}x{})", small.width(), small.height());
        }
        let (bytes, format) =
            picture::encode_within(&picture::flatten(&small.into_rgba8()), MOST_PICTURE_BYTES)?;
        Ok(Self {
            text,
            picture: Some(ContentBlock::image(
                BASE64_STANDARD.encode(bytes),
                format.to_mime_type(),
            )),
        })
    }

    /// The blocks to send. Text past the limit is replaced by a note, which ends with `how_to_get_more`.
    pub fn into_content(mut self, how_to_get_more: &str) -> Vec<ContentBlock> {
        if self.text.len() > MOST_TEXT_BYTES {
            let limit = self.text.floor_char_boundary(MOST_TEXT_BYTES);
            let line_end = self.text[..limit].rfind('\n').filter(|end| *end > limit / 2);
            let rest = self.text.split_off(line_end.unwrap_or(limit));
            let lines = rest.trim().lines().count();
            self.text += &format!(
                "\n({lines} more lines, {} bytes, are left out. {how_to_get_more})",
                rest.len()
            );
        }
        [ContentBlock::text(self.text.trim_end())].into_iter().chain(self.picture).collect()
    }
}
