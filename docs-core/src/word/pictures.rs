//! A picture's format, and making it fit a limit.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits, Rgb, RgbImage};
use imagesize::ImageType;

/// What a decoded picture may take: a photograph of 60 megapixels.
const DECODED_BYTES: u64 = 192 << 20;
/// The longer sides to try, in pixels. The first is a page's width at 300 dots an inch.
const SIDES: [u32; 4] = [2000, 1400, 1000, 600];

/// The extension of a bitmap that both Word and a browser show.
pub fn bitmap_extension(bytes: &[u8]) -> Option<&'static str> {
    match imagesize::image_type(bytes).ok()? {
        ImageType::Png => Some("png"),
        ImageType::Jpeg => Some("jpeg"),
        ImageType::Gif => Some("gif"),
        ImageType::Webp => Some("webp"),
        _ => None,
    }
}

/// A PNG or JPEG of at most `limit` bytes. Nothing if it is neither, or cannot be read.
pub fn shrink(bytes: &[u8], limit: usize) -> Option<Vec<u8>> {
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().ok()?;
    let is_png = reader.format() == Some(ImageFormat::Png);
    let mut limits = Limits::default();
    limits.max_alloc = Some(DECODED_BYTES);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().ok().filter(|decoder| decoder.total_bytes() <= DECODED_BYTES)?;
    let orientation = decoder.orientation().ok()?;
    let mut picture = DynamicImage::from_decoder(decoder).ok()?;
    picture.apply_orientation(orientation);
    SIDES.into_iter().find_map(|side| {
        if picture.width().max(picture.height()) > side {
            picture = picture.thumbnail(side, side);
        }
        let mut png = Cursor::new(Vec::new());
        if is_png && picture.write_to(&mut png, ImageFormat::Png).is_ok() && png.get_ref().len() <= limit {
            return Some(png.into_inner());
        }
        let mut jpeg = Vec::new();
        JpegEncoder::new_with_quality(&mut jpeg, 85).encode_image(&on_white(&picture)).ok()?;
        (jpeg.len() <= limit).then_some(jpeg)
    })
}

/// JPEG has no transparency.
fn on_white(picture: &DynamicImage) -> RgbImage {
    let picture = picture.to_rgba8();
    RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let [red, green, blue, alpha] = picture.get_pixel(x, y).0.map(u32::from);
        Rgb([red, green, blue].map(|channel| ((channel * alpha + 255 * (255 - alpha)) / 255) as u8))
    })
}
