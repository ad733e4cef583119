//! Finds the installed C library.

use std::{env, process::Command};

const ADVICE: &str = "the C library was not found. Run `python -m pytensor install-c PREFIX`, and then add \
    PREFIX/lib/pkgconfig to PKG_CONFIG_PATH, or set PYTENSOR_LIB_DIR to PREFIX/lib";

fn ask_pkg_config() -> Option<String> {
    let output = Command::new("pkg-config").args(["--variable=libdir", "pytensor"]).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

fn main() {
    println!("cargo:rerun-if-env-changed=PYTENSOR_LIB_DIR");
    println!("cargo:rerun-if-env-changed=PKG_CONFIG_PATH");
    println!("cargo:rustc-link-lib=pytensor");
    let Some(folder) = env::var("PYTENSOR_LIB_DIR").ok().or_else(ask_pkg_config) else {
        // Only linking needs it, so the crate can still be packaged, checked and documented.
        return println!("cargo:warning={ADVICE}");
    };
    println!("cargo:rustc-link-search=native={folder}");
    if env::var_os("CARGO_CFG_UNIX").is_some() {
        // Cargo applies this to the crate's own tests and examples only.
        println!("cargo:rustc-link-arg=-Wl,-rpath,{folder}");
    }
}
