//! What is written comes back, and no damage passes for a verdict.

use fastrand::Rng;

use super::{
    RecordFile, RecordFileWriter,
    layout::{Header, VERSION, read},
};
use crate::{
    board::{Colour, Size},
    error::Result,
    kernel::Kernel,
    record::{Batch, Builder, Detail, Draft, Judge, OwnedBatch, RawRecord},
    rules::{Move, Rule},
};

/// Random games, or only their final boards.
fn random_batches(count: usize, size: &str, rule: Rule, are_positions: bool) -> Vec<OwnedBatch> {
    let size: Size = size.parse().unwrap();
    let mut random = Rng::with_seed(1);
    let mut points: Vec<_> = size.points().collect();
    let mut draft = Draft::new();
    let mut builder = Builder::default();
    let mut batches = Vec::new();
    for _ in 0..count {
        draft.start(Some(size));
        draft.flags.set_rule(Some(rule));
        draft.flags.set_game(!are_positions);
        random.shuffle(&mut points);
        let played = points.iter().take(random.usize(1..120));
        draft.moves.extend(played.enumerate().map(|(ply, &point)| Move::play(Colour::after(ply), point)));
        if !are_positions {
            draft.set_text(Detail::BlackPlayer, ["Ann", "Bo"][random.usize(..2)]);
        }
        builder.push_draft(&draft, "", 0);
        if builder.is_full() {
            batches.extend(builder.finish());
        }
    }
    batches.extend(builder.finish());
    batches
}

fn written(batches: &[OwnedBatch]) -> Vec<u8> {
    let mut writer = RecordFileWriter::new(Vec::new()).unwrap();
    batches.iter().for_each(|batch| writer.push_batch(batch).unwrap());
    writer.finish().unwrap()
}

fn open(bytes: &[u8]) -> Result<RecordFile> {
    RecordFile::of_bytes(bytes, "test.five")
}

/// What `job` makes of each chunk, unless anything is damaged.
fn each_chunk<T>(file: &RecordFile, job: impl Fn(&Batch) -> Result<T>) -> Result<Vec<T>> {
    file.damage().cloned().map_or(Ok(()), Err)?;
    (0..file.chunks()).map(|chunk| file.with_batch(chunk, &job)).collect()
}

/// Everything in a record but its origin.
fn content(record: RawRecord) -> String {
    format!("{:?}", (record.flags, record.stones.to_board(), record.moves, &record.texts[..4]))
}

fn contents(batch: &Batch) -> Result<Vec<String>> {
    Ok(batch.records()?.iter().map(content).collect())
}

/// Games and positions, with another size and rule at every record.
fn alternating(each: usize) -> OwnedBatch {
    let kinds = [("15", Rule::Renju, false), ("7x9", Rule::Caro, true), ("9", Rule::Standard, false)];
    let batches = kinds.map(|(size, rule, positions)| random_batches(each, size, rule, positions).remove(0));
    let records = batches.each_ref().map(|batch| batch.lend().records().unwrap());
    let mut builder = Builder::default();
    for number in 0..each {
        records.iter().for_each(|records| builder.push(&records.get(number)));
    }
    builder.finish().unwrap()
}

#[test]
fn records_of_mixed_sizes_come_back_in_order() {
    let mut batches = vec![alternating(50)];
    for (count, size, positions) in
        [(5000, "15", true), (3, "63", false), (9, "1", false), (2100, "6", false)]
    {
        batches.extend(random_batches(count, size, Rule::Freestyle, positions));
    }
    let expected: Vec<_> = batches.iter().flat_map(|batch| contents(&batch.lend()).unwrap()).collect();
    let file = open(&written(&batches)).unwrap();
    assert!(file.chunks() > 2);
    assert!(each_chunk(&file, contents).unwrap().concat() == expected);
    assert_eq!(
        (0..file.chunks()).map(|chunk| file.verify_chunk(chunk).unwrap()).sum::<u64>(),
        expected.len() as u64
    );
}

#[test]
fn a_file_may_hold_no_records() {
    assert_eq!(each_chunk(&open(&written(&[])).unwrap(), contents), Ok(Vec::new()));
}

#[test]
fn a_file_cut_anywhere_says_that_it_is_cut_short() {
    let bytes = written(&[alternating(2)]);
    for length in 0..bytes.len() {
        let error = open(&bytes[..length]).and_then(|file| each_chunk(&file, contents)).unwrap_err();
        assert!(
            error.to_string().starts_with("test.five: this record file is cut short"),
            "{length}: {error}"
        );
    }
}

#[test]
fn a_flipped_bit_gives_an_error_or_changes_nothing_and_verify_always_finds_it() {
    // Positions of one size take the path on which the kernel itself computes the checksum.
    for batches in [vec![alternating(1)], random_batches(9, "15", Rule::Standard, true)] {
        let mut bytes = written(&batches);
        let read = |file: &RecordFile| {
            let count = |kernel| each_chunk(file, |batch| Judge::new(kernel).count(batch));
            (each_chunk(file, contents), Kernel::available().map(count).collect::<Vec<_>>())
        };
        let (rows, totals) = read(&open(&bytes).unwrap());
        for bit in 0..8 * bytes.len() {
            bytes[bit / 8] ^= 1 << (bit % 8);
            if let Ok(file) = open(&bytes) {
                let (found_rows, found_totals) = read(&file);
                assert!(found_rows.is_err() || found_rows == rows, "bit {bit}");
                assert!(found_totals.iter().all(|found| found.is_err() || *found == totals[0]), "bit {bit}");
                assert!(file.damage().is_some() || file.verify_chunk(0).is_err(), "bit {bit}");
            }
            bytes[bit / 8] ^= 1 << (bit % 8);
        }
    }
}

#[test]
fn a_newer_version_asks_for_a_newer_fivescan() {
    let mut bytes = written(&[alternating(1)]);
    let mut header = Header { version: VERSION + 1, ..read(&bytes, 0).unwrap() };
    header.checksum = header.expected_checksum();
    bytes[..size_of::<Header>()].copy_from_slice(bytemuck::bytes_of(&header));
    let error = open(&bytes).err().unwrap().to_string();
    assert!(
        error.ends_with("format version 2; this fivescan reads version 1, so use a newer one"),
        "{error}"
    );
}

#[test]
fn sound_chunks_can_be_read_without_the_index_and_past_a_damaged_one() {
    let batches = random_batches(3 * Batch::MOST, "6", Rule::Freestyle, true);
    let mut bytes = written(&batches);
    let second = open(&bytes).unwrap().index[1].offset as usize;
    bytes[second] = 0;
    bytes.pop();
    let file = open(&bytes).unwrap();
    assert!(file.damage().is_some());
    let saved: Vec<_> = (0..file.chunks()).map(|chunk| file.with_batch(chunk, contents)).collect();
    assert!(saved == [0, 2].map(|number| contents(&batches[number].lend())));
}
