//! SVG and PNG files to textures.

use super::Source;
use crate::scenario::{assets, picture::PictureFile};
use bevy::{
    asset::RenderAssetUsages,
    prelude::Image,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use image::{ImageReader, Limits, RgbaImage, imageops};
use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg,
};
use std::{error::Error, path::Path};

/// The most pixels along a PNG's side.
const SIDE: u32 = 8_192;

const FIELDS: [&str; 6] = ["#a8324a", "#2f7a5b", "#5b49b5", "#2b6f9e", "#a5622a", "#8a3a8f"];
const CHARGES: u8 = 8;
/// How many different emblems there are.
pub(super) const EMBLEMS: u8 = CHARGES * FIELDS.len() as u8;

type Drawn = Result<RgbaImage, Box<dyn Error>>;

/// A picture at a width in pixels, and what was wrong with its file, if anything.
pub(super) fn draw(source: &Source, width: u32) -> (Option<Image>, Option<String>) {
    let drawn = match source {
        Source::Asset(path) => asset(path).and_then(|text| svg(&text, width, false)),
        Source::Drawing(text) => svg(text, width, false),
        Source::Emblem(number) => emblem(*number, width),
        Source::File(path, number) => {
            let (pixels, fault) = file(path, width).unwrap_or_else(|error| (None, Some(error.to_string())));
            let complaint = fault.map(|why| format!("Cannot show {}: {why}", path.display()));
            return (pixels.or_else(|| emblem(*number, width).ok()).map(texture), complaint);
        }
    };
    match drawn {
        Ok(pixels) => (Some(texture(pixels)), None),
        Err(error) => (None, Some(format!("Cannot draw a built-in picture: {error}"))),
    }
}

fn asset(path: &str) -> Result<String, Box<dyn Error>> {
    Ok(String::from_utf8(assets::read(Path::new(path))?.into_owned())?)
}

fn texture(pixels: RgbaImage) -> Image {
    let size = Extent3d { width: pixels.width(), height: pixels.height(), depth_or_array_layers: 1 };
    Image::new(
        size,
        TextureDimension::D2,
        pixels.into_raw(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    )
}

/// A designer's picture unless it is blank, and why some or all of it is missing.
fn file(path: &Path, width: u32) -> Result<(Option<RgbaImage>, Option<String>), Box<dyn Error>> {
    let (pixels, undrawn) = match PictureFile::open(path)? {
        PictureFile::Png(bytes) => (png(bytes, width)?, None),
        PictureFile::Svg { text, undrawn } => (svg(&text, width, true)?, undrawn),
    };
    if pixels.pixels().all(|pixel| pixel[3] == 0) {
        return Ok((None, Some(undrawn.unwrap_or("it is blank").into())));
    }
    Ok((Some(pixels), undrawn.map(String::from)))
}

/// A PNG, fitted into a square and standing on its floor.
fn png(bytes: Vec<u8>, width: u32) -> Drawn {
    let mut reader = ImageReader::with_format(std::io::Cursor::new(bytes), image::ImageFormat::Png);
    let mut limits = Limits::default();
    limits.max_image_width = Some(SIDE);
    limits.max_image_height = Some(SIDE);
    reader.limits(limits);
    let picture = reader.decode().map_err(|error| format!("{error} (a PNG may be up to {SIDE} pixels a side)"))?;
    // Pixel art stays crisp when it is enlarged.
    let fitted = if picture.width().max(picture.height()) < width / 2 {
        picture.resize(width, width, imageops::Nearest)
    } else {
        picture.thumbnail(width, width)
    };
    let mut square = RgbaImage::new(width, width);
    let left = width.saturating_sub(fitted.width()) / 2;
    let top = width.saturating_sub(fitted.height());
    imageops::replace(&mut square, &fitted.into_rgba8(), left.into(), top.into());
    Ok(square)
}

fn svg(text: &str, width: u32, is_squared: bool) -> Drawn {
    let mut resolvers = usvg::Resolvers::default();
    // A picture may not pull in other files.
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    let tree = usvg::Tree::from_str(text, &usvg::Options::default(), &resolvers)?;
    let size = tree.size();
    let side = width as f32;
    let scale = side / if is_squared { size.width().max(size.height()) } else { size.width() };
    let height = if is_squared { side } else { (size.height() * scale).round().max(1.0) };
    let mut pixmap = Pixmap::new(width, height as u32).ok_or("it has no size")?;
    let place = Transform::from_scale(scale, scale)
        .post_translate((side - size.width() * scale) / 2.0, height - size.height() * scale);
    resvg::render(&tree, place, &mut pixmap.as_mut());
    RgbaImage::from_raw(width, pixmap.height(), pixmap.take_demultiplied()).ok_or_else(|| "it has no pixels".into())
}

/// A coat of arms over crossed swords.
fn emblem(number: u8, width: u32) -> Drawn {
    let glyph = |name: &str, colour: &str, place: &str| -> Result<String, Box<dyn Error>> {
        let text = asset(&format!("icons/{name}.svg"))?;
        Ok(format!("<g transform='{place}'>{}</g>", text.replace("#fff\"", &format!("{colour}\""))))
    };
    let field = FIELDS[usize::from(number / CHARGES) % FIELDS.len()];
    let charge = format!("charge-{}", number % CHARGES);
    let layers = [
        glyph("sword", "#cfd3e0", "translate(2 8) scale(3.9)")?,
        glyph("sword", "#cfd3e0", "translate(254 8) scale(-3.9 3.9)")?,
        glyph("crest", "#1a1423", "translate(28 46) scale(3.125)")?,
        glyph("crest", "#e8c170", "translate(35 53) scale(2.906)")?,
        glyph("crest", field, "translate(45 62) scale(2.594)")?,
        glyph(&charge, "#1a1423", "translate(80 89) scale(1.56)")?,
        glyph(&charge, "#f3ecdc", "translate(78 86) scale(1.56)")?,
    ];
    svg(
        &format!("<svg xmlns='http://www.w3.org/2000/svg' width='256' height='256'>{}</svg>", layers.concat()),
        width,
        true,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn complaint_about(name: &str, bytes: &[u8]) -> Option<String> {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(name), bytes).unwrap();
        let (image, complaint) = draw(&Source::File(folder.path().join(name), 3), 64);
        assert_eq!(image.unwrap().size(), [64, 64].into());
        complaint
    }

    fn png_file(width: u32, height: u32) -> Vec<u8> {
        let mut bytes = std::io::Cursor::new(Vec::new());
        RgbaImage::from_pixel(width, height, [9; 4].into()).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
        bytes.into_inner()
    }

    #[test]
    fn a_designers_png_or_svg_of_any_shape_fills_a_square() {
        assert_eq!(complaint_about("a.png", &png_file(SIDE, 2)), None);
        assert_eq!(
            complaint_about(
                "a.SVG",
                b"\xef\xbb\xbf<svg xmlns='http://www.w3.org/2000/svg' width='9e8' height='9e8'><circle r='5e8'/></svg>"
            ),
            None
        );
    }

    #[test]
    fn a_broken_or_huge_picture_gives_an_emblem_and_a_complaint() {
        assert!(complaint_about("a.png", &png_file(SIDE + 1, 2)).unwrap().contains("8192"));
        assert!(complaint_about("a.png", &png_file(9, 9)[..40]).is_some());
        assert!(complaint_about("a.svg", b"<svg").is_some());
    }

    #[test]
    fn an_svg_that_would_be_drawn_in_part_or_not_at_all_is_complained_of() {
        let about = |content: &str| {
            let svg = format!("<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>{content}</svg>");
            complaint_about("a.svg", svg.as_bytes()).unwrap_or_default()
        };
        assert!(about("<circle r='5'/><text y='9'>A</text>").contains("convert the text to paths"));
        assert!(about("<image href='data:image/png;base64,AAAA'/>").contains("picture inside"));
        assert!(about("").contains("it is blank"));
        assert_eq!(about("<title>Orc</title><circle r='5'/><text> </text>"), "");
    }

    #[test]
    fn every_built_in_picture_draws_something() {
        let assets = ["art", "icons", "backdrops"].into_iter().flat_map(|folder| assets::list(folder, "svg"));
        let sources = assets
            .map(|(_, path)| Source::Asset(path.to_str().unwrap().into()))
            .chain((0..EMBLEMS).map(Source::Emblem));
        for source in sources {
            assert!(draw(&source, 32).0.unwrap().data.unwrap().iter().any(|&byte| byte > 0), "{source:?}");
        }
    }
}
