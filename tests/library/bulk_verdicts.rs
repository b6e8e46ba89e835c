//! Rows and outcomes that are written in bulk, against those of records that the plain judge has agreed with.

use std::io::Cursor;

use fastrand::Rng;
use fivescan::{
    Kernel, Outcome, Record, Rule, Scan,
    rows::{RowWriter, Style},
};

use crate::{
    cases::{Case, agreed_in, generated_games, generated_positions, packed, scan},
    geometry::size,
    positions::random_position,
};

/// Crowded boards with several fives, boards as games end, games, and sizes that take turns.
fn databases() -> Vec<Vec<Case>> {
    let mut random = Rng::with_seed(1);
    let mut crowded = |count, text| (0..count).map(|_| random_position(size(text), &mut random)).collect();
    let mut all: Vec<Vec<Case>> =
        [(301, "15"), (1100, "5"), (203, "7x9"), (60, "20"), (30, "6x32"), (30, "63x7"), (5, "63")]
            .map(|(count, text)| crowded(count, text))
            .into();
    all.push((0..60).map(|number| all[number % 4][number].clone()).collect());
    let anonymous = |case| Case { rule: None, ..case };
    all.push(generated_positions(4200, "9", Rule::Freestyle).into_iter().map(anonymous).collect());
    all.push(generated_games(100, "15", Rule::Renju));
    all
}

fn row_by_row(scan: &Scan, style: Style) -> (Vec<u8>, u64) {
    let mut writer = RowWriter::new::<Record>(Vec::new(), style).unwrap();
    let mut flawed = 0;
    scan.for_each(|record| {
        writer.write(&record).unwrap();
        flawed += u64::from(record.has_findings());
    })
    .unwrap();
    (writer.finish().unwrap(), flawed)
}

fn in_bulk(scan: &Scan, style: Style) -> (Vec<u8>, u64) {
    let mut writer = RowWriter::new::<Record>(Vec::new(), style).unwrap();
    let flawed = scan.write_rows(&mut writer).unwrap();
    (writer.finish().unwrap(), flawed)
}

#[test]
fn rows_and_outcomes_in_bulk_are_those_of_each_record_on_every_kernel() {
    const CODES: [Outcome; 5] =
        [Outcome::Unfinished, Outcome::Black, Outcome::White, Outcome::Draw, Outcome::Both];
    for cases in databases() {
        let file = packed(&cases);
        for &rule in Rule::ALL {
            let outcomes: Vec<_> = agreed_in(&file, &cases, Some(rule)).iter().map(|it| it.outcome).collect();
            let styles = [Style::Csv, Style::Json];
            let expected = styles.map(|style| row_by_row(&scan(&file).rule(rule), style));
            for kernel in Kernel::available() {
                let scan = scan(&file).rule(rule).kernel(kernel);
                let case = format!("{kernel}, {rule}, {}", cases[0].size);
                assert!(styles.map(|style| in_bulk(&scan, style)) == expected, "{case}");

                let mut array = Cursor::new(Vec::new());
                assert_eq!(scan.write_outcomes(&mut array).unwrap(), cases.len() as u64);
                let (header, codes) = array.get_ref().split_at(array.get_ref().len() - cases.len());
                assert!(String::from_utf8_lossy(header).contains(&format!("({},)", cases.len())));
                assert!(codes.iter().map(|&code| &CODES[usize::from(code)]).eq(&outcomes), "{case}");
            }
        }
    }
}
