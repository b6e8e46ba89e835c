//! Baekjoon 2615 and the cờ caro exercise, where their well-known solutions go wrong.

use crate::common::pipe;

/// A run: its stone, the row and column of the first from 1, the step, and the length.
type Run = (char, [i32; 2], [i32; 2], i32);

const ACROSS: [i32; 2] = [0, 1];
const DOWN: [i32; 2] = [1, 0];
const DOWN_RIGHT: [i32; 2] = [1, 1];
const UP_RIGHT: [i32; 2] = [-1, 1];

fn grid([rows, cols]: [i32; 2], empty: char, runs: &[Run]) -> String {
    let cell = |row, col| {
        let covers = |(_, [r, c], [down, right], length): &&Run| {
            (0..*length).any(|n| [r + n * down, c + n * right] == [row, col])
        };
        runs.iter().find(covers).map_or(empty, |run| run.0).to_string()
    };
    (1..=rows).map(|row| (1..=cols).map(|col| cell(row, col)).collect::<Vec<_>>().join(" ") + "\n").collect()
}

#[track_caller]
fn answer(format: &str, input: &str) -> String {
    let run = pipe(&format!("judge --format {format}"), input).ok();
    assert_eq!(run.err, "");
    run.out
}

fn baekjoon(runs: &[Run]) -> String {
    answer("baekjoon", &grid([19, 19], '0', runs))
}

fn xo([rows, cols]: [i32; 2], runs: &[Run]) -> String {
    answer("xo", &format!("{rows} {cols}\n{}", grid([rows, cols], '.', runs)))
}

/// Runs of five in each corner, along each edge and in the middle: first stone and step.
fn placements([rows, cols]: [i32; 2]) -> impl Iterator<Item = ([i32; 2], [i32; 2])> {
    let firsts = [1, 2, 5, rows - 4, rows]
        .into_iter()
        .flat_map(move |row| [1, 2, cols - 4, cols].map(|col| [row, col]));
    let fits = move |([row, col], [down, right]): &([i32; 2], [i32; 2])| {
        (1..=rows).contains(&(row + 4 * down)) && col + 4 * right <= cols
    };
    firsts.flat_map(|first| [ACROSS, DOWN, DOWN_RIGHT, UP_RIGHT].map(|step| (first, step))).filter(fits)
}

#[test]
fn baekjoon_names_the_leftmost_stone_of_a_run_at_any_edge_or_corner() {
    for ((first, step), stone) in placements([19, 19]).zip(['1', '2'].into_iter().cycle()) {
        assert_eq!(baekjoon(&[(stone, first, step, 5)]), format!("{stone}\n{} {}\n", first[0], first[1]));
    }
}

#[test]
fn baekjoon_counts_neither_six_nor_four() {
    for step in [ACROSS, DOWN, DOWN_RIGHT, UP_RIGHT] {
        assert_eq!(baekjoon(&[('1', [8, 1], step, 6), ('2', [8, 12], step, 4)]), "0\n");
    }
    assert_eq!(baekjoon(&[('2', [3, 3], ACROSS, 6), ('2', [7, 2], UP_RIGHT, 5)]), "2\n7 2\n");
    assert_eq!(baekjoon(&[]), "0\n");
}

#[test]
fn nothing_wraps_from_the_end_of_a_row() {
    assert_eq!(baekjoon(&[('1', [4, 17], ACROSS, 3), ('1', [5, 1], ACROSS, 2)]), "0\n");
    assert_eq!(baekjoon(&[('1', [4, 19], ACROSS, 1), ('1', [5, 1], ACROSS, 5)]), "1\n5 1\n");
    assert_eq!(
        xo([9, 7], &[('x', [1, 5], DOWN_RIGHT, 3), ('x', [5, 1], DOWN_RIGHT, 2)]),
        "Tran dau chua ket thuc\n"
    );
}

#[test]
fn poj_gives_the_number_of_boards_first() {
    let boards = [grid([19, 19], '0', &[('2', [19, 1], UP_RIGHT, 5)]), grid([19, 19], '0', &[])].concat();
    assert_eq!(answer("baekjoon", &format!("2\n{boards}")), "2\n19 1\n0\n");
    pipe("judge --format baekjoon", format!("3\n{boards}")).fails(":1: this line promises 3 boards");
}

#[test]
fn xo_finds_a_run_at_any_edge_of_a_board_that_is_not_square() {
    for size in [[6, 50], [50, 6]] {
        for (first, step) in placements(size) {
            assert_eq!(xo(size, &[('o', first, step, 5)]), "O thang\n");
        }
    }
}

#[test]
fn xo_lets_six_win_and_x_win_when_both_have_five() {
    assert_eq!(xo([50, 50], &[('x', [45, 45], DOWN_RIGHT, 6)]), "X thang\n");
    assert_eq!(answer("xo", "2 5\nooooo\nxxxxx\n"), "X thang\n");
}

#[test]
fn xo_tells_a_draw_from_an_unfinished_game() {
    for input in ["2 3\nxox\noxo\n", "1 1\nx", "2\n2\nX O\nO X"] {
        assert_eq!(answer("xo", input), "Hoa\n", "{input}");
    }
    for input in ["2 3\nxox\nox.\n", "2 3\nxox\nox0\n", "1 1\n0", "1 5\n11111", "2 2\n0 0\n0 0\n", "1 3\n#?a"]
    {
        assert_eq!(answer("xo", input), "Tran dau chua ket thuc\n", "{input}");
    }
}

#[test]
fn xo_takes_white_space_anywhere_or_nowhere() {
    for input in ["2 5 xxxxx.....", "2\n5\nx x\nxxx..\n\n. ..", "2 5xxxxx#####", "2 5\r\nXXXXX\r\n00000\r\n"]
    {
        assert_eq!(answer("xo", input), "X thang\n", "{input}");
    }
}
