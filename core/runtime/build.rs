//! Cargo cannot see which files `include_dir!` reads.

fn main() {
    println!("cargo::rerun-if-changed=rt");
    println!("cargo::rerun-if-changed=cpu");
    println!("cargo::rerun-if-changed=clients");
}
