//! Rebuilds when a file is added to `assets/`, which `include_dir!` cannot notice by itself.

fn main() {
    println!("cargo::rerun-if-changed=assets");
}
