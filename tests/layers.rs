//! Each part of the window imports only from those that `src/window/mod.rs` lists above it.

use std::path::{Path, PathBuf};

fn files_in(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_in(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

/// The words of a file's `use` statements that import from this crate.
fn imported_words(text: &str) -> Vec<&str> {
    let statements = text.split("\nuse ").skip(1).filter_map(|rest| rest.split(';').next());
    let own = statements.filter(|statement| statement.starts_with("crate::") || statement.starts_with("super::"));
    own.flat_map(|statement| statement.split(|letter: char| !letter.is_alphanumeric() && letter != '_')).collect()
}

#[test]
fn the_windows_imports_run_one_way() {
    let root = std::fs::read_to_string("src/window/mod.rs").unwrap();
    let layers: Vec<_> = root.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')).collect();
    assert_eq!(layers[..3], ["shared", "current_battle", "drawing"]);
    for (place, layer) in layers.iter().enumerate() {
        for file in files_in(&Path::new("src/window").join(layer)) {
            let text = std::fs::read_to_string(&file).unwrap();
            let words = imported_words(&text);
            for later in &layers[place + 1..] {
                assert!(!words.contains(later), "{} imports `{later}`", file.display());
            }
        }
    }
}
