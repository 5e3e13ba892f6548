//! A fighter's picture.

use super::compiler::Compiler;
use crate::{
    rules::Appearance,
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
