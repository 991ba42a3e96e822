fn main() {
    // The Unicode and HTML tables of our dependencies hold over 20,000 pointers. In a position-independent program the
    // loader rewrites them all at every start, which takes longer than most requests do.
    let target = std::env::var("TARGET").unwrap_or_default();
    let is_static = std::env::var("CARGO_CFG_TARGET_FEATURE")
        .is_ok_and(|features| features.contains("crt-static"));
    if target.ends_with("linux-gnu") && !is_static {
        println!("cargo::rustc-link-arg-bins=-no-pie");
        // With the unwinder linked in, the loader has one library fewer to map.
        println!("cargo::rustc-link-lib=static:-bundle=gcc_eh");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
