//! Links a static Linux binary at a fixed address.
//!
//! Otherwise it relocates itself at each start, and the pages that this touches cost more than a
//! small input takes to solve.

fn main() {
    println!("cargo::rerun-if-env-changed=TWINCHECK_STATIC");
    let target = |key: &str| std::env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    let is_static = target("FEATURE").split(',').any(|feature| feature == "crt-static")
        || std::env::var_os("TWINCHECK_STATIC").is_some();
    if is_static && target("OS") == "linux" && target("ENV") == "gnu" {
        println!("cargo::rustc-link-arg-bins=-static");
        println!("cargo::rustc-link-arg-bins=-Wl,-no-pie");
    }
}
