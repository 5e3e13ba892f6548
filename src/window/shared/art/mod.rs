//! Pictures: drawn off the main thread, once for each size at which they are shown.

mod raster;

use super::{Canvas, FrameSystems, Notice, StayAwake};
use crate::rules::Appearance;
use bevy::{
    platform::collections::{HashMap, HashSet},
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use std::{path::PathBuf, sync::Arc};

/// Where a picture comes from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Source {
    /// A path under `assets/`.
    Asset(Arc<str>),
    /// A designer's file, and the emblem that stands in if it cannot be shown.
    File(PathBuf, u8),
    /// One of the coats of arms.
    Emblem(u8),
    /// SVG text that the game has made.
    Drawing(Arc<str>),
}

/// A node that shows a picture, once it has been drawn.
#[derive(Component, Clone)]
#[require(ImageNode = ImageNode::default().with_mode(NodeImageMode::Stretch), Pickable = Pickable::IGNORE)]
pub(crate) struct Picture {
    source: Source,
    /// Its width on the canvas.
    width: f32,
    tint: Color,
    is_mirrored: bool,
}

impl Picture {
    fn new(source: Source, width: f32) -> Self {
        Self { source, width, tint: Color::WHITE, is_mirrored: false }
    }

    pub fn icon(name: &str, width: f32) -> Self {
        Self::new(Source::Asset(format!("icons/{name}.svg").into()), width)
    }

    pub fn backdrop(place: &str, layer: &str, width: f32) -> Self {
        Self::new(Source::Asset(format!("backdrops/{place}-{layer}.svg").into()), width)
    }

    pub fn drawing(svg: Arc<str>, width: f32) -> Self {
        Self::new(Source::Drawing(svg), width)
    }

    /// A fighter's art, or else an emblem that its name picks.
    pub fn creature(art: &Appearance, name: &str, width: f32) -> Self {
        let emblem = name.bytes().fold(0_u8, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte)) % raster::EMBLEMS;
        let source = match art {
            Appearance::BuiltIn(art) => Source::Asset(format!("art/{art}.svg").into()),
            Appearance::File(path) => Source::File(path.clone(), emblem),
            Appearance::Emblem => Source::Emblem(emblem),
        };
        Self::new(source, width)
    }

    pub fn tinted(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    pub fn mirrored(self, is_mirrored: bool) -> Self {
        Self { is_mirrored, ..self }
    }
}

/// The pictures drawn so far, by source and width in pixels.
#[derive(Resource, Default)]
pub(crate) struct PictureCache {
    drawn: HashMap<(Source, u32), Handle<Image>>,
    drawing: Vec<(Handle<Image>, Task<(Option<Image>, Option<String>)>)>,
    complaints: HashSet<String>,
    is_stale: bool,
}

impl PictureCache {
    /// Forgets the designer's pictures, which may have changed while nobody watched them.
    pub fn forget_files(&mut self) {
        self.drawn.retain(|key, _| !matches!(key.0, Source::File(..)));
        self.complaints = default();
        self.is_stale = true;
    }

    /// Forgets everything, since a file has changed.
    pub fn forget(&mut self) {
        *self = Self { is_stale: true, ..default() };
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PictureCache>().add_systems(
        Update,
        (order_pictures, hang_pictures).chain().after(FrameSystems::Build).before(FrameSystems::Animate),
    );
}

fn order_pictures(
    mut pictures: Query<(Ref<Picture>, &mut ImageNode)>,
    canvas: Res<Canvas>,
    mut cache: ResMut<PictureCache>,
    images: Res<Assets<Image>>,
) {
    let is_stale = std::mem::take(&mut cache.is_stale) || canvas.is_changed();
    for (picture, mut node) in pictures.iter_mut().filter(|(picture, _)| is_stale || picture.is_changed()) {
        // Widths go up by half octaves, so that a window being resized does not redraw in every frame.
        let pixels = (((picture.width * canvas.density).max(16.0).log2() * 2.0).ceil() / 2.0).exp2().min(4096.0) as u32;
        let PictureCache { drawn, drawing, .. } = &mut *cache;
        let key = (picture.source.clone(), pixels);
        if !drawn.contains_key(&key) && (pixels > 600 || matches!(key.0, Source::Drawing(_))) {
            // Only what is on screen keeps a large picture alive.
            drawn.retain(|other, handle| {
                other.1 <= 600 || matches!(handle, Handle::Strong(held) if Arc::strong_count(held) > 1)
            });
        }
        let handle = drawn.entry(key).or_insert_with(|| {
            let handle = images.reserve_handle();
            let source = picture.source.clone();
            drawing.push((
                handle.clone(),
                AsyncComputeTaskPool::get().spawn(async move { raster::draw(&source, pixels) }),
            ));
            handle
        });
        node.image = handle.clone();
        node.flip_x = picture.is_mirrored;
        if picture.is_changed() {
            node.color = picture.tint;
        }
    }
}

fn hang_pictures(
    mut cache: ResMut<PictureCache>,
    mut images: ResMut<Assets<Image>>,
    mut notices: MessageWriter<Notice>,
    mut awake: MessageWriter<StayAwake>,
) {
    let PictureCache { drawing, complaints, .. } = &mut *cache;
    drawing.retain_mut(|(handle, task)| {
        awake.write_default();
        let Some((image, complaint)) = check_ready(task) else { return true };
        image.and_then(|image| images.insert(&*handle, image).ok());
        notices.write_batch(complaint.filter(|complaint| complaints.insert(complaint.clone())).map(Notice::bad));
        false
    });
}
