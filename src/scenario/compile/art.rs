//! A fighter's picture, and the look of an ability or a status.

use super::compiler::Compiler;
use crate::{
    format,
    rules::{Appearance, Look},
    scenario::{Origin, assets, picture::PictureFile, unknown},
};
use bevy::reflect::Reflect;
use std::path::Path;

impl Compiler<'_> {
    pub fn art(&self, written: &(impl Reflect + AsRef<str>)) -> Option<Appearance> {
        let path = written.as_ref();
        if let Some(name) = path.strip_prefix("builtin:") {
            let known: Vec<_> = assets::list("art", "svg").into_iter().map(|(name, _)| name).collect();
            return match known.iter().find(|known| known.eq_ignore_ascii_case(name)) {
                Some(&name) => Some(Appearance::BuiltIn(name.into())),
                None => self.report.fail(written, unknown("built-in art", name, known)),
            };
        }
        let is_picture = [".png", ".svg"].iter().any(|extension| path.to_lowercase().ends_with(extension));
        match self.document.origin.sibling(path) {
            Ok(Origin::File(file)) if is_picture => {
                if self.report.is_checking() {
                    self.check_picture(written, &file);
                }
                Some(Appearance::File(file))
            }
            _ => self.report.fail(written, "`art` must be `builtin:NAME`, or the path of a PNG or SVG file"),
        }
    }

    pub fn look(&self, format::Look { icon, colour }: &format::Look) -> Option<Look> {
        let known: Vec<_> = assets::list("icons", "svg").into_iter().map(|(name, _)| name).collect();
        let Some(&icon) = known.iter().find(|known| known.eq_ignore_ascii_case(icon)) else {
            return self.report.fail(icon, unknown("icon", icon, known));
        };
        let Some(colour) = colour else { return Some(Look { icon, colour: [u8::MAX; 3] }) };
        let digits = colour.strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'));
        let Some(number) = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()) else {
            return self.report.fail(colour, "write a colour as `#` and six hexadecimal digits, such as `#ff8a3c`");
        };
        let [_, red, green, blue] = number.to_be_bytes();
        Some(Look { icon, colour: [red, green, blue] })
    }

    fn check_picture(&self, art: &impl Reflect, file: &Path) {
        let path = file.display();
        match PictureFile::open(file) {
            Err(_) if !file.is_file() => self.report.error(art, format!("there is no `art` file at {path}")),
            Err(why) => self.report.error(art, format!("cannot show {path}: {why}")),
            Ok(PictureFile::Svg { undrawn: Some(why), .. }) => {
                self.report.error(art, format!("cannot show all of {path}: {why}"))
            }
            Ok(picture) if !picture.looks_whole() => {
                self.report.warn(art, format!("{path} is not the kind of picture that its name says"));
            }
            Ok(_) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{rules::Look, scenario::Library};

    #[test]
    fn a_colour_is_read_as_red_green_and_blue() {
        let definitions = Library::open("builtin:bestiary").unwrap().definitions;
        let firebolt = definitions.ability_named("Firebolt").unwrap();
        assert_eq!(definitions[firebolt].look, Some(Look { icon: "flame", colour: [0xff, 0x8a, 0x3c] }));
    }
}
