//! How games are won.

use std::collections::BTreeMap;

use fivescan::{
    By, Colour, Game, Makes, Outcome, Record, Rule, Scan, Size, WonBy,
    stats::{RatingSettings, Settings, Tally},
};

use crate::cases::{Case, generated_games, packed, scan};

fn way(moves: &str, rule: Rule, recorded: Option<Outcome>) -> (Option<WonBy>, Option<By>) {
    let game = Game::parse(moves, Size::STANDARD, rule).unwrap();
    let record = Record::new(&game).with_recorded(recorded);
    (record.won_by(), record.foul())
}

#[test]
fn a_game_is_won_in_the_same_way_whether_it_is_played_out_or_resigned() {
    for (expected, threat, rest) in [
        (WonBy::OpenFour, "h8 a1 i8 a3 j8 a5 k8", "l8 g8"),
        (WonBy::FourThree, "h8 g8 i8 a1 j8 a3 k9 a15 k10 o1 k8", "l8 k11 k12 k7"),
        (WonBy::DoubleFour, "h8 g8 i8 k12 j8 a3 k9 a15 k10 o1 k11 o3 k8", "l8 k7"),
    ] {
        let rest: Vec<&str> = rest.split(' ').collect();
        for played in 0..=rest.len() {
            let moves = format!("{threat} {}", rest[..played].join(" "));
            assert_eq!(way(&moves, Rule::Standard, Some(Outcome::Black)), (Some(expected), None), "{moves}");
        }
    }
}

#[test]
fn a_foul_is_forced_whether_it_is_played_left_out_or_avoided() {
    let four = "h8 d14 h9 e13 i10 f12 j10 a1 c15 g11";
    for (end, recorded) in [("", Some(Outcome::White)), ("h10", None), ("a2 h10", None)] {
        let moves = format!("{four} {end}");
        assert_eq!(
            way(&moves, Rule::Renju, recorded),
            (Some(WonBy::ForcedFoul), Some(By::DoubleThree)),
            "{end}"
        );
    }
    assert_eq!(way(&format!("{four} a2 h10"), Rule::Standard, None), (Some(WonBy::Four), None));
    assert_eq!(
        way("h8 a1 h9 a3 i10 a5 j10 a7 h10", Rule::Renju, None),
        (Some(WonBy::Foul), Some(By::DoubleThree))
    );
}

#[test]
fn a_win_that_the_board_does_not_explain_is_other_and_only_a_win_has_a_way() {
    assert_eq!(way("h8 i9", Rule::Renju, Some(Outcome::White)).0, Some(WonBy::Other));
    assert_eq!(way("h8 i9 h8", Rule::Renju, None).0, Some(WonBy::Other));
    // Black could have made five, and so did not lose to White's open four.
    assert_eq!(way("h8 b2 i8 b3 j8 b4 k8 b5", Rule::Renju, Some(Outcome::White)).0, Some(WonBy::Other));
    assert_eq!(way("h8 i9", Rule::Renju, Some(Outcome::Draw)).0, None);
    assert_eq!(way("h8 a1 i8 a3 j8 a5 k8 l8 g8", Rule::Renju, Some(Outcome::White)).0, None);
}

#[test]
fn a_record_without_a_rule_has_a_way_only_if_every_rule_agrees() {
    let mut ways = Vec::new();
    let games = b"h8 a1 i8 a3 j8 a5 k8 l8 g8\nh8 m8 i8 a3 j8 a5 k8 l8 g8\n";
    Scan::from_bytes("a.moves", games).for_each(|record| ways.extend(record.won_by())).unwrap();
    assert_eq!(ways, [WonBy::OpenFour, WonBy::Unknown]);
}

/// For a game of alternating moves that ends with a five.
fn plain_way(case: &Case, rule: Rule) -> WonBy {
    let moves = case.played();
    let winner = moves[moves.len() - 1].colour();
    let made = |back: usize| {
        let ply = moves.len() - back;
        case.plain_at(ply).makes(moves[ply].point().unwrap(), winner, rule)
    };
    let mut last_chance = case.plain_at(moves.len() - 2);
    if let [block] = last_chance.winning_points(winner, rule)[..]
        && rule.restricts(winner.other())
        && last_chance.winning_points(winner.other(), rule).is_empty()
        && last_chance.foul(block).is_some()
    {
        return WonBy::ForcedFoul;
    }
    match (made(3), made(5)) {
        (Makes::FourThree, _) | (Makes::OpenFour, Makes::FourThree) => WonBy::FourThree,
        (Makes::OpenFour, _) => WonBy::OpenFour,
        (Makes::DoubleFour, _) => WonBy::DoubleFour,
        _ => WonBy::Four,
    }
}

#[test]
fn statistics_and_filters_agree_with_a_plain_recount_also_after_a_merge() {
    for &rule in Rule::ALL {
        let mut cases = generated_games(400, "15", rule);
        cases.retain(|case| case.ruling(rule).by == Some(By::Five));
        let (mut in_all, mut won, mut lost) =
            <(BTreeMap<_, u64>, BTreeMap<_, u64>, BTreeMap<_, u64>)>::default();
        for case in &cases {
            let (way, mut players) = (plain_way(case, rule), case.players.clone().unwrap());
            players.rotate_left((case.played().last().unwrap().colour() == Colour::White).into());
            *in_all.entry(way).or_default() += 1;
            *won.entry(way).or_default() += u64::from(players[0] == "bot-c");
            *lost.entry(way).or_default() += u64::from(players[1] == "bot-c");
        }
        assert!(in_all.len() >= 3, "{rule}: {in_all:?}");
        let save =
            |half: &[Case]| scan(&packed(half)).tally(&Settings::default().how_won()).unwrap().to_json();
        let tally = Tally::read(cases.chunks(200).map(save).collect::<String>().as_bytes()).unwrap();
        let statistics = tally.statistics(1, &RatingSettings::default()).unwrap();
        let player = statistics.players.iter().find(|player| player.name == "bot-c").unwrap();
        let file = packed(&cases);
        for &way in WonBy::ALL {
            let count = |counts: &BTreeMap<WonBy, u64>| counts.get(&way).copied().unwrap_or(0);
            let so = || scan(&file).with("won-by", way.name()).unwrap();
            assert_eq!(
                [count(statistics.won_by.as_ref().unwrap()), so().summary().unwrap().records()],
                [count(&in_all); 2]
            );
            for (result, counted, expected) in
                [("win", &player.won_by, &won), ("loss", &player.lost_by, &lost)]
            {
                let own = so().with("player", "bot-c").unwrap().with("player-result", result).unwrap();
                let counts = [
                    count(counted),
                    own.summary().unwrap().records(),
                    own.statistics().unwrap().overview.records,
                ];
                assert_eq!(counts, [count(expected); 3], "{rule} {way} {result}");
            }
        }
    }
}
