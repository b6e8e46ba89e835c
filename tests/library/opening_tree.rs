//! The opening tree against `next_moves` at each of its positions, and comparisons against a search for each position.

use std::collections::BTreeSet;

use fivescan::{
    Filter, MoveTree, Rule, Scan,
    search::{OpeningNode, Position, TreeSettings},
};

/// Short games on few points, so that they transpose and mirror one another. Some pass, repeat a point, move out of turn
/// or start from set-up stones.
fn games(seed: u64, size: &str, count: usize) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(seed);
    let point = |random: &mut fastrand::Rng| format!("{}{}", random.char('b'..='d'), random.u8(2..=4));
    let mut text = String::new();
    for _ in 0..count {
        let word = |_| match random.u8(..40) {
            0 => "--".into(),
            1 => format!("b:{}", point(&mut random)),
            _ => point(&mut random),
        };
        let moves = (0..seed % 3 + 4).map(word).collect::<Vec<_>>().join(" ");
        let setup = if random.u8(..12) == 0 { point(&mut random) } else { String::new() };
        let moves = if random.u8(..20) == 0 { "" } else { &moves };
        let result = ["1-0", "0-1", "1/2-1/2", ""][random.usize(..4)];
        let [black, white] = [["Ann", "Bo"], ["Bo", "Ann"], ["Bo", "Cy"]][random.usize(..3)];
        let game = serde_json::json!({
            "size": size, "black_stones": setup, "moves": moves, "result": result, "black": black, "white": white
        });
        text += &format!("{game}\n");
    }
    text.into()
}

fn nodes(node: &OpeningNode) -> Vec<&OpeningNode> {
    [node].into_iter().chain(node.moves.iter().flat_map(nodes)).collect()
}

#[test]
fn every_node_agrees_with_the_next_moves_at_its_position() {
    let mut pointers = 0;
    for seed in 0..8 {
        let text = games(seed, ["5", "5x6"][seed as usize % 2], 300);
        let filter = if seed % 3 == 0 { Filter::new().player("ann") } else { Filter::new() };
        let scan = Scan::from_bytes("games.jsonl", &text).rule(Rule::Standard).filter(filter).threads(1);
        let (root, min_games) = (["", "", "c3", "b2 c3"][seed as usize % 4], seed / 2 + 1);
        let tree = scan
            .opening_tree(&TreeSettings::new(root.parse().unwrap(), 3).unwrap().min_games(min_games))
            .unwrap();
        let explore = |position: &str| scan.next_moves(&position.parse().unwrap()).unwrap();
        let all = nodes(&tree.root);
        for node in &all {
            let next = explore(&node.position);
            assert_eq!(
                (node.results, node.player_results),
                (next.results, next.player_results),
                "{seed} {}",
                node.position
            );
            let depth = node.position.split_whitespace().count() - root.split_whitespace().count();
            let is_common = |point| explore(&format!("{} {point}", node.position)).games >= min_games;
            let wanted = next.moves.iter().filter(|next| {
                depth < 3 && node.continued_at.is_none() && next.played.point().is_some_and(is_common)
            });
            let found: Vec<_> =
                node.moves.iter().map(|next| (next.played.unwrap(), next.by_this_move)).collect();
            assert_eq!(
                BTreeSet::from_iter(found),
                wanted.map(|next| (next.played, next.games)).collect(),
                "{seed}"
            );
            if let Some(line) = &node.continued_at {
                let target = all.iter().find(|other| other.position == *line).unwrap();
                assert_eq!((target.results, &target.continued_at), (node.results, &None));
                pointers += 1;
            }
        }
        let continued = all.iter().filter(|node| node.continued_at.is_none());
        let boards: BTreeSet<String> =
            continued.map(|node| standard_form(&node.position, tree.size.cols())).collect();
        assert_eq!(boards.len(), tree.positions, "{seed}");
        let stones = root.split_whitespace().count();
        assert_eq!(MoveTree::of(&tree.to_record().record()).unwrap().nodes.len(), all.len() + stones);
    }
    assert!(pointers > 20);
}

/// The least of a position's copies on a board of five rows.
fn standard_form(position: &str, cols: usize) -> String {
    let copy = |symmetry: u8| {
        let stone = |(ply, name): (usize, &str)| {
            let [mut col, mut row] = [name.as_bytes()[0] - b'a', name.as_bytes()[1] - b'1'];
            col = if symmetry & 1 == 0 { col } else { cols as u8 - 1 - col };
            row = if symmetry & 2 == 0 { row } else { 4 - row };
            if symmetry & 4 == 0 { (ply % 2, col, row) } else { (ply % 2, row, col) }
        };
        format!("{:?}", position.split_whitespace().enumerate().map(stone).collect::<BTreeSet<_>>())
    };
    (0..if cols == 5 { 8 } else { 4 }).map(copy).min().unwrap()
}

#[test]
fn a_novelty_is_the_first_position_that_the_other_does_not_reach() {
    let line = |random: &mut fastrand::Rng| {
        let mut points = ["g7", "g8", "g9", "h7", "h8", "h9", "i7", "i8", "i9"];
        random.shuffle(&mut points);
        points[..4].join(" ")
    };
    let mut random = fastrand::Rng::with_seed(1);
    let [own, other] = [40, 60].map(|count| (0..count).map(|_| line(&mut random)).collect::<Vec<_>>());
    let texts = [own.join("\n"), other.join("\n")];
    let [own_scan, other_scan] =
        texts.each_ref().map(|text| Scan::from_bytes("a.moves", text.as_bytes()).threads(1));
    let comparison =
        own_scan.compare(&other_scan, &TreeSettings::new(Position::default(), 1).unwrap()).unwrap();
    let reaching = |game: &str, ply: usize| {
        other_scan.next_moves(&game[..(3 * ply).min(game.len())].parse().unwrap()).unwrap().games
    };
    let first_new = |(index, game): (u64, &String)| {
        (1..=4).find(|&ply| reaching(game, ply) == 0).map(|ply| (index, ply, reaching(game, ply - 1)))
    };
    let wanted: Vec<_> = (0..).zip(&own).filter_map(first_new).collect();
    let found: Vec<_> =
        comparison.novelties.iter().map(|new| (new.game.index, new.ply, new.other_games)).collect();
    assert_eq!(found, wanted);
    assert!((5..40).contains(&found.len()));
}

#[test]
fn a_difference_is_a_wide_gap_beyond_chance() {
    let own = ["h8 h9 1-0\n".repeat(80), "h8 i9 1-0\n".repeat(18), "h8 a1 1-0\n".repeat(2)].concat();
    let other = ["h8 g8 1-0\n".repeat(20), "h8 g7 0-1\n".repeat(80)].concat();
    let [own, other] = [&own, &other].map(|text| Scan::from_bytes("a.moves", text.as_bytes()));
    let comparison = own.compare(&other, &TreeSettings::new("h8".parse().unwrap(), 2).unwrap()).unwrap();
    let found: Vec<_> = (comparison.differences.iter())
        .map(|gap| (gap.played.to_string(), gap.in_share, gap.in_score, gap.own.games, gap.other.games))
        .collect();
    assert_eq!(found, [("i9".into(), true, true, 18, 80), ("h9".into(), true, false, 80, 20)]);
}

/// One in twenty may, which is 5 of these 100 pairs on average.
#[test]
fn two_samples_of_one_source_seldom_differ() {
    let settings = TreeSettings::new(Position::default(), 3).unwrap();
    let differs = |&pair: &u64| {
        // Seeds that are multiples of three give games of one length.
        let texts = [6 * pair, 6 * pair + 3].map(|seed| games(seed, "5", 300));
        let [own, other] =
            texts.each_ref().map(|text| Scan::from_bytes("a.jsonl", text).rule(Rule::Freestyle).threads(1));
        !own.compare(&other, &settings).unwrap().differences.is_empty()
    };
    let differing = (0..100).filter(differs).count();
    assert!(differing <= 10, "{differing}");
}
