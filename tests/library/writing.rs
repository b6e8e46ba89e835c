//! `Writer`.

use fivescan::{Colour, ErrorKind, Format, Game, Generator, Loss, Outcome, Record, Rule, Scan, Size, Writer};

use crate::cases::{generated_file, scan, written};

#[test]
fn records_one_by_one_read_back_as_a_whole_scan_does_in_every_format() {
    let games = generated_file(Generator::new(5000).rule(Rule::Renju));
    let few_games = generated_file(Generator::new(100).rule(Rule::Renju));
    let one_game = generated_file(Generator::new(1).rule(Rule::Renju));
    let contents = |format: Format, bytes: &[u8]| {
        let mut contents = Vec::new();
        let scan = Scan::from_bytes("written", bytes)
            .with("from", format.name())
            .unwrap()
            .with("set", "rule=renju")
            .unwrap();
        scan.for_each(|record| contents.push((record.game(), format!("{}", serde_json::json!(record)))))
            .unwrap();
        contents
    };
    for &format in Format::WRITABLE {
        let source = scan(match format {
            Format::Psq | Format::Lib => &one_game,
            Format::Five | Format::Parquet | Format::Npy | Format::Sgf => &games,
            _ => &few_games,
        });
        let mut bytes = Vec::new();
        let mut writer = Writer::new(&mut bytes, format).unwrap();
        source.try_for_each(|record| writer.write(&record)).unwrap();
        let records = writer.finish().unwrap().records;

        let read_back = contents(format, &bytes);
        assert!(read_back == contents(format, &written(&source, format)), "{format}");
        // These make several samples of a game, leave out its foul, or enlarge its board.
        if matches!(format, Format::Bin | Format::Binpack | Format::Npz | Format::Samples | Format::Baekjoon)
        {
            continue;
        }
        let mut boards = Vec::new();
        source.for_each(|record| boards.push(record.board())).unwrap();
        assert!(
            records == boards.len() as u64 && read_back.iter().map(|(game, _)| game.board()).eq(&boards),
            "{format}"
        );
    }
}

#[test]
fn a_programs_own_games_are_numbered_by_their_place_in_the_record_file() {
    let game = Game::parse("h8 i9", Size::STANDARD, Rule::Caro).unwrap();
    let mut bytes = Vec::new();
    let mut writer = Writer::new(&mut bytes, Format::Five).unwrap();
    writer.write(&Record::new(&game).with_source("club.sgf", 7)).unwrap();
    writer.write(&Record::new(&game).with_player(Colour::White, "Bo").with_recorded(Outcome::Draw)).unwrap();
    writer.finish().unwrap();
    let mut found = Vec::new();
    let describe = |record: Record| {
        assert_eq!(record.game(), game);
        found.push(format!(
            "{} {} {:?} {:?}",
            record.source(),
            record.index(),
            record.player(Colour::White),
            record.recorded()
        ));
    };
    scan(&bytes).for_each(describe).unwrap();
    assert_eq!(found, ["club.sgf 7 None None", "cases.five 1 Some(\"Bo\") Some(Draw)"]);
}

#[test]
fn a_writer_goes_on_after_a_record_that_it_refuses_and_names_what_it_left_out() {
    let game = Game::parse("h8 i9", Size::STANDARD, Rule::Renju).unwrap();
    let position = game.position_at(2);
    let long_name = "n".repeat(2000);
    let mut text = Vec::new();
    let mut writer = Writer::new(&mut text, Format::Moves).unwrap();
    assert_eq!(writer.write(&Record::new(&position)).unwrap_err().kind(), ErrorKind::Refused);
    assert_eq!(
        writer.write(&Record::new(&game).with_event(&long_name)).unwrap_err().kind(),
        ErrorKind::Limit
    );
    writer.write(&Record::new(&game).with_player(Colour::Black, "Ann")).unwrap();
    let written = writer.finish().unwrap();
    assert_eq!((written.records, written.losses), (1, vec![Loss::Rule, Loss::Players]));
    assert_eq!(text, b"h8i9\n");
}

#[test]
fn a_file_appears_only_when_its_writer_finishes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.sgf");
    std::fs::write(&path, "old").unwrap();
    let mut writer = Writer::create(&path, Format::Sgf).unwrap();
    Generator::new(3).write(&mut writer, |_| {}).unwrap();
    drop(writer);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    assert_eq!(Writer::create(&path, Format::Rif).unwrap_err().kind(), ErrorKind::Unsupported);
}
