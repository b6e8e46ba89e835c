//! The library's modules import in one direction: each only from those that `lib.rs` declares before it.

use std::{fs, path::Path};

/// The first name of each path that follows `crate::`, also within braces.
fn modules_named(code: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for rest in code.split("crate::").skip(1) {
        let mut depth = 0;
        let mut starts_path = true;
        for (at, character) in rest.char_indices() {
            match character {
                '{' => depth += 1,
                '}' => depth -= 1,
                ',' => starts_path = depth == 1,
                _ if starts_path && character.is_alphabetic() => {
                    names.extend(rest[at..].split(|c: char| !c.is_alphanumeric() && c != '_').next());
                    starts_path = false;
                }
                _ => {}
            }
            if depth == 0 {
                break;
            }
        }
    }
    names
}

#[test]
fn each_module_imports_only_from_those_declared_before_it() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = fs::read_to_string(source.join("lib.rs")).unwrap();
    let layers: Vec<&str> = root
        .lines()
        .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'))
        .collect();
    let mut imports = 0;
    for (level, layer) in layers.iter().enumerate() {
        let entries =
            [source.join(layer), source.join(layer).with_extension("rs")].map(walkdir::WalkDir::new);
        for file in entries.into_iter().flatten().flatten().filter(|entry| entry.file_type().is_file()) {
            let text = fs::read_to_string(file.path()).unwrap();
            // A comment may link to anything.
            let code: String = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
            for name in modules_named(&code) {
                assert!(layers[..=level].contains(&name), "{} imports {name}", file.path().display());
                imports += 1;
            }
        }
    }
    assert!(imports > 300, "{imports}");
}
