//! The proofs of unfinished games, against the plain judge.

use std::collections::BTreeSet;

use fastrand::Rng;
use fivescan::{Adjudication, Colour, Game, Outcome, ProvedBy, Record, Rule, Scan, Size, Solver};

use crate::{
    cases::{generated_games, with_colours},
    exhaustive::Exhaustive,
    geometry::{DIRECTIONS, step},
    lost_positions::defending,
    reference::Plain,
    threats::{nearly_full, plain_of},
};

/// Whether no five points in a row would win, if one side got the empty ones among them.
fn is_dead(game: &Game) -> bool {
    let size = game.size();
    let could_win = |start, direction, colour: Colour| {
        let points: Option<Vec<_>> = (0..5).map(|steps| step(size, start, direction, steps)).collect();
        let Some(points) = points
            .filter(|points| points.iter().all(|&point| game.board().get(point) != Some(colour.other())))
        else {
            return false;
        };
        let mut board = Plain::of(game.board());
        points.iter().for_each(|&point| board.set(point, Some(colour)));
        points.iter().any(|&point| board.win_through(point, game.rule()).is_some())
    };
    !size.points().any(|start| {
        DIRECTIONS.into_iter().any(|way| Colour::ALL.iter().any(|&colour| could_win(start, way, colour)))
    })
}

fn has_vcf_after_every_move(defence: &mut Exhaustive) -> bool {
    let defender = defence.attacker.other();
    defence
        .legal_moves(defender)
        .into_iter()
        .all(|reply| defence.with(reply, defender, Exhaustive::shortest).is_some())
}

/// Checks the proof, and that no simpler one applies.
fn checked(game: &Game, budget: u64) -> Option<ProvedBy> {
    let (mover, mut attack, mut defence) = (game.to_move(), plain_of(game), defending(game));
    let threats = attack.winning_points(mover.other());
    let foregone = if !attack.winning_points(mover).is_empty() {
        Some((mover.into(), ProvedBy::FiveNext))
    } else if defence.replies().is_some_and(|blocks| blocks.is_empty()) {
        Some((
            mover.other().into(),
            if threats.len() == 1 { ProvedBy::ForcedFoul } else { ProvedBy::Unstoppable },
        ))
    } else {
        is_dead(game).then_some((Outcome::Draw, ProvedBy::Dead))
    };
    assert_eq!(Record::new(game).foregone().map(|proved| (proved.result, proved.by)), foregone, "{game:?}");
    let Adjudication::Proved(proved) = Solver::new().budget(budget).adjudicate(game).unwrap() else {
        assert_eq!(foregone, None);
        return None;
    };
    let mut played = game.clone();
    assert!(proved.line.iter().all(|&point| played.play(point).is_ok()), "{game:?}");
    match (proved.by, proved.result == mover.into()) {
        _ if foregone.is_some() => assert_eq!(Some((proved.result, proved.by)), foregone),
        (ProvedBy::Vcf, true) => attack.prove(proved.line.len().div_ceil(2) as u32, &proved.line),
        (ProvedBy::Vcf, false) => assert!(has_vcf_after_every_move(&mut defence), "{game:?}"),
        (ProvedBy::Vct, true) => {
            assert_eq!(attack.shortest(), None, "{game:?}");
            attack.check_forced_win(&mut Solver::new());
        }
        (ProvedBy::Vct, false) => {
            assert!(!has_vcf_after_every_move(&mut defence), "{game:?}");
            defence.check_lost(&mut Solver::new());
        }
        _ => panic!("{proved:?} in {game:?}"),
    }
    Some(proved.by)
}

#[test]
fn every_kind_of_proof_is_borne_out_by_the_plain_judge_under_every_rule() {
    let mut random = Rng::with_seed(9);
    let forced_foul =
        Game::parse("h8 d14 h9 e13 i10 f12 j10 a1 c15 g11", Size::STANDARD, Rule::Renju).unwrap();
    let mut kinds = BTreeSet::from_iter(checked(&forced_foul, 10_000));
    for &rule in Rule::ALL {
        for case in generated_games(25, "9", rule).into_iter().chain(generated_games(10, "6", rule)) {
            let game = Game::parse(&with_colours(case.played()), case.size, rule).unwrap();
            let plies = game.moves().len();
            kinds
                .extend((plies.saturating_sub(8)..plies).filter_map(|ply| checked(&game.until(ply), 10_000)));
        }
        kinds.extend((0..20).filter_map(|_| checked(&nearly_full(&mut random, rule).game(), 10_000)));
    }
    assert_eq!(Vec::from_iter(kinds), ProvedBy::ALL);
}

#[test]
#[ignore = "needs ../shared"]
fn the_proofs_of_real_games_are_borne_out_by_the_plain_judge() {
    let names = ["gomocup-2020-renju", "gomocup-2021-renju", "match/ab.sgf"];
    let corpus =
        Scan::new(names.map(|name| format!("{}/../shared/corpus/{name}", env!("CARGO_MANIFEST_DIR"))));
    let check = |kinds: &mut Vec<ProvedBy>, record: Record| kinds.extend(checked(&record.game(), 10_000));
    let kinds = corpus
        .with("outcome", "unfinished")
        .unwrap()
        .fold(Vec::new, check, |all, part| all.extend(part))
        .unwrap();
    assert_eq!(kinds.iter().filter(|&&kind| kind == ProvedBy::ForcedFoul).count(), 70 + 141);
    assert!(kinds.contains(&ProvedBy::Vcf) && kinds.contains(&ProvedBy::Vct), "{kinds:?}");
}
