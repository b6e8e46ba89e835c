//! Imports go in one direction: between the modules of `lib.rs`, and between the files of each folder.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

/// A module or an item, as its names from `src` on.
type Names = Vec<String>;

/// The code of each module, without comments, which may link to anything, and without unit tests.
fn modules() -> BTreeMap<Names, String> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut modules = BTreeMap::new();
    for file in walkdir::WalkDir::new(&source).into_iter().map(|entry| entry.unwrap().into_path()) {
        if file.extension().is_none_or(|extension| extension != "rs") || file.ends_with("tests.rs") {
            continue;
        }
        let path = file.strip_prefix(&source).unwrap().with_extension("");
        let mut names: Names = path.iter().map(|name| name.to_string_lossy().into()).collect();
        names.pop_if(|name| ["mod", "lib", "main"].contains(&name.as_str()));
        let text = fs::read_to_string(&file).unwrap();
        let lines = text.lines().take_while(|&line| line != "mod tests {");
        let code: Vec<&str> = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
        modules.insert(names, code.join("\n"));
    }
    modules
}

/// Takes a tree such as `a::{b, c::d}` off the start of `code`, and gives each of its paths after `start`.
fn take_paths(code: &mut &str, mut start: Names) -> Vec<Names> {
    if let Some(inside) = code.strip_prefix('{') {
        *code = inside;
        let mut paths = Vec::new();
        loop {
            *code = code.trim_start();
            paths.extend(take_paths(code, start.clone()).into_iter().filter(|path| *path != start));
            let (before, after) = code.split_at(code.find([',', '}']).unwrap() + 1);
            *code = after;
            if before.ends_with('}') {
                return paths;
            }
        }
    }
    let (name, rest) = code.split_at(code.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap());
    match name {
        "crate" => start.truncate(if start[0] == "bin" { 2 } else { 0 }),
        "super" => drop(start.pop()),
        "" => {}
        _ => start.push(name.into()),
    }
    *code = rest.strip_prefix("::").unwrap_or(rest);
    if rest.starts_with("::") { take_paths(code, start) } else { vec![start] }
}

/// The paths that start just after `before` or with `first`.
fn paths_in(module: &Names, code: &str, before: &str, first: &str) -> Vec<Names> {
    let starts = code.match_indices(&format!("{before}{first}")).map(|(at, _)| at).collect::<Vec<_>>();
    let whole = starts.into_iter().filter(|&at| !code[..at].ends_with("::"));
    let paths = whole.flat_map(|at| take_paths(&mut &code[at + before.len()..], module.clone()));
    paths.map(|path| path.into_iter().filter(|name| name != "self").collect()).collect()
}

/// For each file or folder, those beside it that it imports from. What a `mod.rs` defines itself belongs to all its
/// folder, and what it only passes on counts for the file that defines it.
fn imports() -> BTreeMap<Names, BTreeSet<Names>> {
    let modules = modules();
    let mut passed_on = BTreeMap::new();
    for (module, code) in &modules {
        for path in paths_in(module, code, "use ", "") {
            if path.starts_with(module)
                && path.get(..=module.len()).is_some_and(|child| modules.contains_key(child))
            {
                passed_on.insert([module, &path[path.len() - 1..]].concat(), path);
            }
        }
    }
    let mut imports = BTreeMap::<Names, BTreeSet<Names>>::new();
    for (module, code) in modules.iter().filter(|(module, _)| !module.is_empty()) {
        for path in ["crate::", "super::"].into_iter().flat_map(|first| paths_in(module, code, "", first)) {
            let shared = module.iter().zip(&path).take_while(|(a, b)| a == b).count();
            let Some((own, other)) = module.get(..=shared).zip(path.get(..=shared)) else { continue };
            let other = passed_on.get(other).map_or(other, |origin| &origin[..=shared]);
            if other != own && modules.contains_key(other) {
                imports.entry(own.into()).or_default().insert(other.into());
            }
        }
    }
    assert!(imports.len() > 200, "{}", imports.len());
    imports
}

#[test]
fn each_module_imports_only_from_those_declared_before_it() {
    let (modules, imports) = (modules(), imports());
    let place = |name: &str| modules[&Names::new()].find(&format!("mod {name};")).unwrap();
    for (module, others) in imports.iter().filter(|(module, _)| module.len() == 1) {
        for other in others {
            assert!(place(&other[0]) < place(&module[0]), "{module:?} imports {other:?}");
        }
    }
    // Reading a file needs no solver, and finding a game no statistics.
    assert!(place("formats") < place("tactics") && place("search") < place("stats"));
}

#[test]
fn the_files_of_a_folder_import_in_no_circle() {
    let mut imports = imports();
    // Only a circle is left once all that import nothing, or that nothing imports, have been taken away.
    loop {
        let before = imports.clone();
        imports.retain(|module, others| {
            others.iter().any(|other| before.contains_key(other))
                && before.values().any(|others| others.contains(module))
        });
        if imports.len() == before.len() {
            break;
        }
    }
    let circles: Vec<String> = imports.keys().map(|module| module.join("/")).collect();
    assert!(circles.is_empty(), "{circles:?}");
}
