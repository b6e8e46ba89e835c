//! An opening tree as records: one with variations, or a book with a record for each line.

use super::{OpeningNode, OpeningTree};
use crate::{
    board::{Colour, Size},
    formats::{sgf_label, write_sgf_node},
    game::Game,
    record::{Entry, OwnedRecord},
    results::WinsLossesDraws,
    rules::{Move, Rule, side_to_move},
};

impl OpeningTree {
    /// The whole tree as one record, for a [`Writer`](crate::Writer) of SGF or of a RenLib library. Its main line is
    /// the commonest. Each position has its figures as a comment, and its next moves labelled from `A` on.
    pub fn to_record(&self) -> OwnedRecord {
        let main_line: Vec<&OpeningNode> =
            std::iter::successors(Some(&self.root), |node| node.moves.first()).collect();
        let stones: Vec<Move> =
            self.root_stones.iter().copied().chain(main_line.iter().filter_map(|node| node.played)).collect();
        let mut record = OwnedRecord::of_line(self.size, self.rule, &stones);
        let first_to_move = side_to_move(&self.root_stones, None);
        for (ply, node) in (self.root_stones.len()..).zip(main_line) {
            record.entries.push(ply, Entry::Comment(&node.comment(first_to_move)));
            node.labels(self.size).for_each(|label| record.entries.push(ply, Entry::Mark("LB", &label)));
            let mut others = Vec::new();
            node.moves.iter().skip(1).for_each(|other| other.write_branch(self.size, &mut others));
            if !others.is_empty() {
                record.entries.push(ply, Entry::Variations(&String::from_utf8_lossy(&others)));
            }
        }
        record
    }

    /// A record for each line to its end, with all its moves from the book. No position is there twice, and none in
    /// which the game is over. With a `margin`, only those whose [results are balanced](crate::stats::Results::are_balanced).
    pub fn book(&self, margin: Option<f64>) -> Vec<OwnedRecord> {
        // Where the rule is not known, a line must be playable under any.
        let rules = self.rule.map_or(vec![Rule::Freestyle, Rule::Renju], |rule| vec![rule]);
        let mut lines = Vec::new();
        let mut open = vec![(&self.root, self.root_stones.clone())];
        while let Some((node, stones)) = open.pop() {
            let is_over = |&rule: &Rule| Game::from_stones(self.size, rule, stones.clone(), None).is_over();
            let is_end = node.played.is_some() && node.moves.is_empty() && node.continued_at.is_none();
            if is_end
                && margin.is_none_or(|margin| node.results.are_balanced(margin))
                && !rules.iter().any(is_over)
            {
                lines.push(OwnedRecord::of_book_line(self.size, self.rule, &stones));
            }
            open.extend(
                node.moves.iter().rev().map(|next| (next, [&stones[..], next.played.as_slice()].concat())),
            );
        }
        lines
    }
}

impl OpeningNode {
    /// It is ASCII, which every code page has. `scorer` is whose score the root has.
    fn comment(&self, scorer: Colour) -> String {
        let Self { games, results, .. } = self;
        let noun = if *games == 1 { "game" } else { "games" };
        let mut text = format!(
            "{games} {noun}: Black {}, draw {}, White {}",
            results.black, results.draw, results.white
        );
        if let Some(score) = self.score {
            let side = self.played.map_or(scorer, Move::colour).title();
            text += &format!(
                "\n{} scores {score}",
                if self.player_results.is_some() { "The player" } else { side }
            );
        }
        for (colour, own) in Colour::ALL.iter().zip([self.as_black, self.as_white]) {
            if let Some(WinsLossesDraws { wins, losses, draws }) = own {
                text += &format!("\nAs {}: {wins} won, {losses} lost, {draws} drawn", colour.title());
            }
        }
        if self.by_this_move != *games {
            text += &format!("\n{} came by this move", self.by_this_move);
        }
        text.extend(self.continued_at.iter().map(|line| format!("\nContinued at {line}")));
        text
    }

    /// After `Z` come the moves' numbers.
    fn labels(&self, size: Size) -> impl Iterator<Item = String> {
        let names = ('A'..='Z').map(String::from).chain((27..).map(|number: u32| number.to_string()));
        self.moves
            .iter()
            .zip(names)
            .filter_map(move |(next, name)| sgf_label(next.played?.point()?, &name, size))
    }

    fn write_branch(&self, size: Size, out: &mut Vec<u8>) {
        out.push(b'(');
        let mut node = self;
        while let Some(stone) = node.played {
            write_sgf_node(stone, Some(&node.comment(stone.colour())), size, out);
            let labels: String = node.labels(size).map(|label| format!("[{label}]")).collect();
            if !labels.is_empty() {
                out.extend(format!("LB{labels}").as_bytes());
            }
            let [only] = &node.moves[..] else { break };
            node = only;
        }
        node.moves.iter().for_each(|next| next.write_branch(size, out));
        out.push(b')');
    }
}
