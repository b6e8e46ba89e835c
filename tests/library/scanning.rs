//! `Scan`: its inputs, its ways to visit records, and its errors.

use std::{
    cell::RefCell,
    collections::HashSet,
    io::{Cursor, Write},
    ops::ControlFlow,
    rc::Rc,
    sync::{Condvar, Mutex},
    time::Duration,
};

use fivescan::{Error, ErrorKind, Event, Filter, Format, Generator, Hint, Outcome, Scan, rows};

use crate::cases::{generated_file, scan, written};

fn rows_of(scan: &Scan) -> Vec<String> {
    let mut rows = Vec::new();
    scan.for_each(|record| rows.push(serde_json::to_string(&record).unwrap())).unwrap();
    rows
}

fn zipped(name: &str, content: &[u8]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(content).unwrap();
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_path_a_reader_and_bytes_give_the_same_records() {
    let games = generated_file(Generator::new(50));
    let folder = tempfile::tempdir().unwrap();
    let sgf = written(&scan(&games), Format::Sgf);
    let parquet = written(&scan(&games), Format::Parquet);
    for (name, bytes) in
        [("a.zip", zipped("a.sgf", &sgf)), ("a.sgf", sgf), ("a.parquet", parquet), ("a.five", games)]
    {
        let path = folder.path().join(name);
        std::fs::write(&path, &bytes).unwrap();
        let expected = rows_of(&Scan::new([&path]));
        assert_eq!(expected.len(), 50);
        // The bytes are not aligned for any column.
        let shifted = [&[0], &bytes[..]].concat();
        assert_eq!(rows_of(&Scan::from_bytes(path.to_string_lossy(), &shifted[1..])), expected);
        assert_eq!(rows_of(&Scan::from_reader(path.to_string_lossy(), &bytes[..])), expected);
    }
}

#[test]
fn a_reader_is_scanned_once_and_never_passes_for_empty() {
    let scan = Scan::from_reader("a.moves", &b"h8 i9\n"[..]);
    assert_eq!(scan.summary().unwrap().records(), 1);
    assert!(scan.summary().unwrap_err().to_string().contains("scanned already"));
}

#[test]
fn a_scan_may_be_used_where_a_shorter_lived_one_is_expected() {
    fn shorten<'short>(scan: Scan<'static>) -> Scan<'short> {
        scan
    }
    assert_eq!(shorten(Scan::from_bytes("a", b"h8\n")).summary().unwrap().records(), 1);
}

#[test]
fn a_fold_sees_every_record_in_order_on_any_number_of_threads() {
    let games = generated_file(Generator::new(9000));
    let filter = Filter::new().outcome(Outcome::White);
    let mut expected = Vec::new();
    scan(&games)
        .for_each(|record| {
            expected.extend((record.verdict().outcome == Outcome::White).then(|| record.index()))
        })
        .unwrap();
    for threads in [1, 2, 7] {
        let scan = scan(&games).threads(threads).filter(filter.clone());
        let found =
            scan.fold(Vec::new, |part, record| part.push(record.index()), |whole, part| whole.extend(part));
        assert_eq!(found.unwrap(), expected);
        assert_eq!(scan.summary().unwrap().records(), expected.len() as u64);
        assert_eq!(scan.nth(3000).unwrap().unwrap().record().index(), expected[3000]);
    }
}

/// Each thread waits for the other, so this can only end well if both are given records.
#[test]
fn a_fold_of_a_few_records_uses_every_thread() {
    let threads = Mutex::new(HashSet::new());
    let has_come = Condvar::new();
    let meet = |(): &mut (), _: fivescan::Record| {
        let mut threads = threads.lock().unwrap();
        threads.insert(std::thread::current().id());
        has_come.notify_all();
        let waited =
            has_come.wait_timeout_while(threads, Duration::from_secs(60), |threads| threads.len() < 2);
        assert!(!waited.unwrap().1.timed_out());
    };
    Scan::from_bytes("a.moves", b"h8\nh9\nh10\nh11\n").threads(2).fold(|| (), meet, |(), ()| ()).unwrap();
}

#[test]
fn a_callers_error_stops_a_scan_and_comes_back_as_it_was() {
    let games = generated_file(Generator::new(9000));
    let mut seen = 0;
    let result = scan(&games).threads(2).try_for_each(|record| -> Result<(), Box<dyn std::error::Error>> {
        seen += 1;
        if record.index() == 5000 { Err("enough".into()) } else { Ok(()) }
    });
    assert_eq!((result.unwrap_err().to_string(), seen), ("enough".into(), 5001));
}

#[test]
fn an_error_tells_its_kind_its_place_and_what_would_help_and_names_no_flag() {
    let error_of = |name: &str, bytes: &[u8]| Scan::from_bytes(name, bytes).summary().unwrap_err();
    let games = generated_file(Generator::new(5));
    let errors: [(Error, _, _, _); 6] = [
        (error_of("a.moves", b"h8\nh8 oops\n"), ErrorKind::Invalid, Some(2), None),
        (error_of("a.moves", b"h8 t19\n"), ErrorKind::Invalid, Some(1), Some(Hint::Size)),
        (error_of("a.sgf", b"(;SZ[64])"), ErrorKind::Limit, Some(1), None),
        (error_of("a.doc", b"Dear Ann,\n"), ErrorKind::Unsupported, None, Some(Hint::Format)),
        (error_of("a.five", &games[..games.len() - 1]), ErrorKind::Damaged, None, Some(Hint::Salvage)),
        (Scan::new(["a.missing"]).summary().unwrap_err(), ErrorKind::Io, None, None),
    ];
    for (error, kind, line, hint) in errors {
        assert_eq!((error.kind(), error.line(), error.hint()), (kind, line, hint), "{error}");
        assert!(error.file().unwrap().starts_with("a.") && !error.to_string().contains("--"), "{error}");
    }
}

#[test]
fn a_listener_need_not_be_send_and_hears_of_errors() {
    let heard = Rc::new(RefCell::new(Vec::new()));
    let scan = Scan::from_bytes("a.moves", b"h8\n?\nh9\n").on_event(|event| {
        match event {
            Event::Error(error) => heard.borrow_mut().push(format!("line {}", error.line().unwrap())),
            Event::Note(note) => heard.borrow_mut().push(note.to_owned()),
            _ => {}
        }
        ControlFlow::Continue(())
    });
    let summary = scan.summary().unwrap();
    assert_eq!((summary.records(), summary.errors()), (2, 1));
    assert_eq!(*heard.borrow(), ["line 2"]);
}

#[test]
fn a_row_is_the_same_through_serde_and_through_the_quick_writers() {
    let check = |record: fivescan::Record| {
        let [json, csv] = [rows::Style::Jsonl, rows::Style::Csv].map(|style| {
            let mut writer = rows::RowWriter::new::<fivescan::Record>(Vec::new(), style).unwrap();
            writer.write(&record).unwrap();
            writer.finish().unwrap()
        });
        assert_eq!(json.trim_ascii_end(), serde_json::to_vec(&record).unwrap());
        let fields: serde_json::Map<_, _> = serde_json::from_slice(&json).unwrap();
        assert_eq!(csv::Reader::from_reader(&csv[..]).records().next().unwrap().unwrap().len(), fields.len());
    };
    Scan::new([concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/fixtures")]).for_each(check).unwrap();
}

#[test]
fn a_review_tells_its_progress_game_by_game() {
    let file = crate::cases::generated_file(fivescan::Generator::new(4).threads(1));
    let shares = std::cell::RefCell::new(Vec::new());
    let scan = Scan::from_bytes("a.five", &file).on_event(|event| {
        if let Event::Progress { share, .. } = event {
            shares.borrow_mut().extend(share);
        }
        ControlFlow::Continue(())
    });
    scan.review(&fivescan::Solver::new().budget(1000), |_, _| Ok::<(), fivescan::Error>(())).unwrap();
    assert_eq!(*shares.borrow(), [0.0, 0.25, 0.5, 0.75, 1.0]);
}
