//! What any writer is given reads back the same, or the writer names what it left out.

use std::collections::BTreeMap;

use fastrand::Rng;
use fivescan::{Colour, ErrorKind, Format, Loss, OwnedRecord, Record, Scan, Termination, Writer};
use serde_json::{Value, json};

/// Texts that some format gives a meaning to.
const TEXTS: [&str; 16] = [
    "Ann",
    "a]b\\c",
    "=1+1",
    "3, Lee",
    "two\nlines",
    "opening move",
    "12ms",
    "黑: 白",
    "5",
    "a\u{a0}b",
    "\u{1b}[31m",
    "B+R",
    "(;B[aa])",
    "time forfeit",
    "Soosyrv-8",
    "a;\"b\"",
];
const NAMES: [&str; 16] =
    ["RO", "LB", "TE", "RE", "RU", "C", "V", "PL", "B", "AB", "MS", "TAG", "round", "a:b%3A", "moves", "XY"];

/// Some of the time, a value.
fn maybe(random: &mut Rng, value: impl FnOnce(&mut Rng) -> Value) -> Value {
    if random.u8(..3) == 0 { value(random) } else { Value::Null }
}

fn one_of(random: &mut Rng, texts: &[&str]) -> Value {
    texts[random.usize(..texts.len())].into()
}

fn named_texts(random: &mut Rng) -> Value {
    (0..random.usize(1..3)).map(|_| (NAMES[random.usize(..NAMES.len())], one_of(random, &TEXTS))).collect()
}

fn annotation(random: &mut Rng, ply: usize, points: &[String]) -> Value {
    let candidate = |random: &mut Rng, point: &String| json!({ "move": point, "score": maybe(random, |random| random.i16(..).into()), "weight": maybe(random, |random| random.u16(1..).into()) });
    let count = if ply > 0 { random.usize(..6).saturating_sub(2) } else { 0 };
    json!({
        "ply": ply,
        "comment": maybe(random, |random| one_of(random, &TEXTS)),
        "marks": if random.u8(..3) == 0 { named_texts(random) } else { json!({}) },
        "milliseconds": maybe(random, |random| random.u32(..4).into()),
        "evaluation": maybe(random, |random| random.i32(-40_000..40_000).into()),
        "candidates": points.iter().skip(ply.saturating_sub(1)).take(count).map(|point| candidate(random, point)).collect::<Value>(),
    })
}

fn random_record(random: &mut Rng) -> OwnedRecord {
    let size = [15, 15, 9, 19][random.usize(..4)];
    let mut points: Vec<String> = (0..size * size)
        .map(|cell| format!("{}{}", char::from(b'a' + (cell % size) as u8), cell / size + 1))
        .collect();
    random.shuffle(&mut points);
    let is_position = random.u8(..6) == 0;
    let plies = if is_position { 0 } else { random.usize(1..8) };
    let annotated: Vec<usize> = (0..=plies + 1).filter(|_| random.u8(..4) == 0).collect();
    let mut fields = json!({
        "size": size,
        "rule": maybe(random, |random| one_of(random, &["renju", "standard", "caro"])),
        "result": one_of(random, &["black", "white", "draw", "*"]),
        "black_player": maybe(random, |random| one_of(random, &TEXTS)),
        "event": maybe(random, |random| one_of(random, &TEXTS)),
        "date": maybe(random, |random| one_of(random, &["2024-01-31", "31 Jan 2024", "01/02/2024", "soon"])),
        "termination": maybe(random, |random| json!(Termination::ALL[random.usize(..Termination::ALL.len())])),
        "book_plies": maybe(random, |random| random.usize(..=plies).into()),
        "sample": maybe(random, |_| true.into()),
        "tags": maybe(random, named_texts),
        "annotations": annotated.iter().map(|&ply| annotation(random, ply, &points)).collect::<Value>(),
    });
    if is_position {
        fields["black"] = json!(points[10..12]);
        fields["white"] = json!(points[12..14]);
        fields["to_move"] = maybe(random, |random| one_of(random, &["black", "white"]));
    } else {
        fields["moves"] = json!(points[..plies]);
        // Some formats hold a sample only with the move that was played there.
        if fields["sample"] == true && !annotated.contains(&(plies + 1)) && random.u8(..8) > 0 {
            let next = json!({ "ply": plies + 1, "candidates": [{ "move": points[plies] }] });
            fields["annotations"].as_array_mut().unwrap().push(next);
        }
    }
    Scan::from_bytes("a.jsonl", fields.to_string().as_bytes()).threads(1).nth(0).unwrap().unwrap()
}

/// All that a record says, by the loss that would name it.
fn content(record: &Record) -> Vec<(Loss, Value)> {
    let annotations = json!(record.annotations());
    let of_moves = |keys: &[&str]| -> Value {
        let all = annotations.as_array().unwrap().iter();
        let said = all
            .flat_map(|annotation| keys.iter().map(move |&key| (&annotation["ply"], key, &annotation[key])));
        said.filter(|(_, _, value)| !value.is_null()).map(|said| json!(said)).collect()
    };
    let mut tags = BTreeMap::<&str, Vec<&str>>::new();
    record.tags().for_each(|(name, value)| tags.entry(name).or_default().push(value));
    let stones = [Colour::Black, Colour::White].map(|colour| record.stones(colour).collect::<Vec<_>>());
    vec![
        (Loss::Edge, json!(stones)),
        (Loss::MoveOrder, json!(format!("{:?}", record.moves()))),
        (Loss::Size, json!(record.size())),
        (Loss::Rule, json!(record.rule())),
        (Loss::Result, json!(record.recorded())),
        (Loss::Players, json!(record.player(Colour::Black))),
        (Loss::EventAndDate, json!(record.event())),
        (Loss::EventAndDate, json!(record.date())),
        (Loss::SideToMove, json!(record.plies().is_none().then(|| record.to_move()))),
        (Loss::Termination, json!(record.termination())),
        (Loss::Tags, json!(tags)),
        (Loss::Comments, of_moves(&["comment", "marks"])),
        (Loss::Times, of_moves(&["milliseconds"])),
        (Loss::Evaluations, of_moves(&["evaluation"])),
        (Loss::Candidates, of_moves(&["candidates"])),
        (Loss::Book, json!(Some(record.book_plies()).filter(|&plies| plies > 0))),
        (Loss::Sample, json!(record.is_sample().then_some(true))),
    ]
}

/// Whether `after` has all of `before`. A format may add what it must have, such as a weight for a move.
fn keeps(after: &Value, before: &Value) -> bool {
    match (after, before) {
        (_, Value::Null) => true,
        (Value::Object(after), Value::Object(before)) => {
            before.iter().all(|(key, value)| after.get(key).is_some_and(|kept| keeps(kept, value)))
        }
        (Value::Array(after), Value::Array(before)) => {
            before.iter().all(|value| after.iter().any(|kept| keeps(kept, value)))
        }
        _ => after == before,
    }
}

/// The comments and marks of a library, where a move's further comment is the next paragraph of its first.
fn with_comments_joined(record: &Record) -> Value {
    let mut said = Vec::new();
    for annotation in json!(record.annotations()).as_array_mut().unwrap() {
        let further = annotation["marks"].as_object_mut().and_then(|marks| marks.remove("C"));
        let mut comments: Vec<&str> =
            [&annotation["comment"]].into_iter().chain(&further).filter_map(Value::as_str).collect();
        comments.dedup();
        if !comments.is_empty() {
            said.push(json!([annotation["ply"], "comment", comments.join("\n\n")]));
        }
        if annotation["marks"].as_object().is_some_and(|marks| !marks.is_empty()) {
            said.push(json!([annotation["ply"], "marks", annotation["marks"]]));
        }
    }
    said.into()
}

/// Whether a change in the part that `loss` stands for is named by one of `named`.
fn is_named(loss: Loss, named: &[Loss], format: Format) -> bool {
    let is_text = matches!(loss, Loss::Players | Loss::EventAndDate | Loss::Tags | Loss::Comments);
    named.contains(&loss)
        || (is_text && named.contains(&Loss::Spelling))
        || (loss == Loss::Comments && named.contains(&Loss::OtherMarks))
        || (loss == Loss::Size && named.contains(&Loss::Edge))
        // There a sample becomes a game that goes on with its move.
        || (loss == Loss::MoveOrder && format == Format::Binpack && named.contains(&Loss::Sample))
}

#[test]
fn every_writer_keeps_each_part_of_a_record_or_names_it() {
    let mut random = Rng::with_seed(11);
    let records: Vec<OwnedRecord> = (0..1500).map(|_| random_record(&mut random)).collect();
    for &format in Format::WRITABLE {
        let mut compared = 0;
        for record in records.iter().map(OwnedRecord::record) {
            let mut bytes = Vec::new();
            let mut writer = Writer::new(&mut bytes, format).unwrap();
            if let Err(error) = writer.write(&record) {
                assert_eq!(error.kind(), ErrorKind::Refused);
                continue;
            }
            let named = writer.finish().unwrap().losses;
            let mut read = Vec::new();
            let size = named.contains(&Loss::Size).then(|| record.size());
            let scan = Scan::from_bytes("b", &bytes).with("from", format.name()).unwrap().threads(1);
            let scan =
                size.into_iter().fold(scan, |scan, size| scan.with("size", &size.to_string()).unwrap());
            scan.for_each(|record| read.push(OwnedRecord::from(record))).unwrap();
            if named.contains(&Loss::WholeGames) {
                let boards =
                    (0..record.moves().len()).map(|ply| (record.game().board_at(ply), record.result()));
                assert!(
                    read.iter()
                        .map(|sample| (sample.record().board(), sample.record().recorded()))
                        .eq(boards)
                );
                continue;
            }
            assert_eq!(read.len(), 1);
            for ((loss, mut before), (_, after)) in
                content(&record).into_iter().zip(content(&read[0].record()))
            {
                // Stones without their order leave the next move as the first.
                if format == Format::Npz
                    && loss == Loss::Candidates
                    && let Some(ply) = before.pointer_mut("/0/0")
                {
                    *ply = 1.into();
                }
                if format == Format::Lib && loss == Loss::Comments {
                    before = with_comments_joined(&record);
                }
                let is_whole = matches!(format, Format::Five | Format::Jsonl | Format::Parquet);
                let is_same = if is_whole { after == before } else { keeps(&after, &before) };
                assert!(
                    is_same || (!is_whole && is_named(loss, &named, format)),
                    "{format} changed {loss} from {before} to {after}, and named {named:?}:\n{}",
                    String::from_utf8_lossy(&bytes)
                );
            }
            compared += 1;
        }
        assert!(compared > 30, "{format}: {compared}");
    }
}
