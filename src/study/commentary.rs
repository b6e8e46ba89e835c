//! What the solver has found, as comments and variations that an SGF editor shows.

use super::reviewed::{self, PARAGRAPH_BREAK, checksum};
use crate::{
    board::{Colour, Point, Size},
    files::without_folders,
    formats::write_sgf_node as write_node,
    game::Game,
    record::{Entry, OwnedEntries, OwnedRecord, Record},
    rules::Move,
    tactics::{Proof, Puzzle, Review, Solution},
};

const PASS_COMMENT: &str = "Any other move";
const REPEAT_COMMENT: &str = "This position is proved earlier in the tree";

impl Record<'_> {
    /// A copy with a comment on the losing move and on each missed win, and the better moves as variations.
    /// They replace those of an earlier review, which the tag `REVIEW` tells from what people wrote.
    pub fn with_review(&self, review: &Review) -> OwnedRecord {
        let size = self.size();
        let mut additions = Additions::default();
        for miss in &review.missed {
            additions.comments.push((miss.ply, miss.to_string()));
            additions.branches.push((miss.ply - 1, line_branch(miss.colour, &miss.win, "The win", size)));
        }
        if let Some(losing) = &review.losing_move {
            additions.comments.push((losing.ply, losing.to_string()));
            if let Some(point) = losing.defence.point() {
                additions
                    .branches
                    .push((losing.ply - 1, branch(losing.colour, &[point], "The defence", size)));
            }
            if let Some(win) = &losing.win {
                additions
                    .branches
                    .push((losing.ply, line_branch(losing.colour.other(), win, "The win", size)));
            }
        }
        let unreviewed = reviewed::without_review(*self);
        let present = reviewed::checksums_in(unreviewed.record());
        let mut added = Vec::new();
        let mut is_new = |ply: usize, text: &[u8]| {
            let checksum = checksum(ply, text);
            let is_new = !present.contains(&checksum);
            added.extend(is_new.then_some(checksum));
            is_new
        };
        additions.comments.retain(|(ply, text)| is_new(*ply, text.as_bytes()));
        additions.branches.retain(|(ply, text)| is_new(*ply, text));
        let mut copy = additions.put_into(unreviewed.record());
        if !added.is_empty() {
            copy.add_tag(reviewed::TAG, &added.join(" "));
        }
        copy
    }

    /// A record of the puzzle, which comes from this one. Its tags are `difficulty`, `solution` and `source_game`.
    /// The solution is also a variation, beside a main line without moves, so the record still reads as a position.
    pub fn with_puzzle(&self, puzzle: &Puzzle) -> OwnedRecord {
        let means = if puzzle.is_by_fours { "fours" } else { "threats" };
        let task = format!("{} to move and win by {means}", puzzle.position.to_move().title());
        let mut tree = Vec::new();
        write_tree(&puzzle.proof, self.size(), &mut tree);
        let additions = Additions { comments: vec![(0, task)], branches: vec![(0, tree)] };
        let mut record = additions.put_into(self.with_game(&puzzle.position));
        let line: Vec<String> = puzzle.solution.line().into_iter().flatten().map(Point::to_string).collect();
        record.add_tag("difficulty", &puzzle.difficulty().to_string());
        record.add_tag("solution", &line.join(" "));
        if self.raw.has_source() {
            record.add_tag(
                "source_game",
                &format!("{} #{}, after move {}", without_folders(self.source()), self.index(), puzzle.ply),
            );
        }
        record
    }

    /// A record that starts from the board of `game` and has `proof` as its tree, with this record's players, event,
    /// date and source.
    pub fn with_proof(&self, game: &Game, proof: &Proof) -> OwnedRecord {
        let size = game.size();
        let start = game.position_at(usize::MAX);
        let mut stones = start.stones;
        let mut additions = Additions::default();
        for (ply, step) in (1..).zip(std::iter::successors(Some(proof), |step| step.next.first())) {
            stones.push(step.played);
            additions.comments.extend(comment_on(step).map(|comment| (ply, comment.into())));
            let mut others = Vec::new();
            step.next.iter().skip(1).for_each(|other| write_tree(other, size, &mut others));
            additions.branches.extend((!others.is_empty()).then_some((ply, others)));
        }
        let main_line = Game::from_stones(size, game.rule(), stones, start.first);
        additions.put_into(self.with_game(&main_line))
    }
}

/// Each with the ply that it follows.
#[derive(Default)]
struct Additions {
    comments: Vec<(usize, String)>,
    branches: Vec<(usize, Vec<u8>)>,
}

impl Additions {
    /// A node has one comment and one set of branches, so those that the record has are lengthened.
    fn put_into(self, record: Record) -> OwnedRecord {
        let (tags, of_moves): (Vec<_>, Vec<_>) =
            record.raw.entries.iter().partition(|(_, entry)| matches!(entry, Entry::Tag(..)));
        let mut entries = OwnedEntries::default();
        tags.into_iter().for_each(|(ply, tag)| entries.push(ply, tag));
        let mut rest = &of_moves[..];
        let plies = record.moves().len();
        for ply in 0..=plies {
            let (own, later) = rest.split_at(rest.iter().take_while(|(its_ply, _)| *its_ply <= ply).count());
            rest = later;
            self.put_ply(ply, own.iter().map(|&(_, entry)| entry).collect(), &mut entries);
        }
        rest.iter().for_each(|&(ply, entry)| entries.push(ply, entry));
        let mut copy = OwnedRecord::from(record);
        copy.entries = entries;
        copy
    }

    fn put_ply(&self, ply: usize, mut own: Vec<Entry>, entries: &mut OwnedEntries) {
        let mut comments: Vec<&str> =
            self.comments.iter().filter(|(at, _)| *at == ply).map(|(_, text)| &**text).collect();
        if !comments.is_empty() {
            let mut in_first_node = own.iter().take_while(|entry| **entry != Entry::Node);
            if let Some(place) = in_first_node.position(|entry| matches!(entry, Entry::Comment(_)))
                && let Entry::Comment(old) = own.remove(place)
            {
                comments.insert(0, old);
            }
            entries.push(ply, Entry::Comment(&comments.join(PARAGRAPH_BREAK)));
        }
        let branches = self.branches.iter().filter(|(at, _)| *at == ply);
        let mut branches: String = branches.map(|(_, text)| String::from_utf8_lossy(text)).collect();
        if !branches.is_empty()
            && let Some(Entry::Variations(old)) = own.pop_if(|entry| matches!(entry, Entry::Variations(_)))
        {
            branches.insert_str(0, old);
        }
        own.into_iter().for_each(|entry| entries.push(ply, entry));
        if !branches.is_empty() {
            entries.push(ply, Entry::Variations(&branches));
        }
    }
}

fn line_branch(attacker: Colour, win: &Solution, comment: &str, size: Size) -> Vec<u8> {
    branch(attacker, win.line().unwrap_or_default(), comment, size)
}

/// Moves in turn, from `first`, of which the first has a comment.
fn branch(first: Colour, line: &[Point], comment: &str, size: Size) -> Vec<u8> {
    let mut out = vec![b'('];
    let mut comment = Some(comment);
    for (&point, colour) in line.iter().zip([first, first.other()].into_iter().cycle()) {
        write_node(Move::play(colour, point), comment.take(), size, &mut out);
    }
    out.push(b')');
    out
}

fn comment_on(step: &Proof) -> Option<&'static str> {
    step.is_repeat.then_some(REPEAT_COMMENT).or(step.played.point().is_none().then_some(PASS_COMMENT))
}

fn write_tree(mut step: &Proof, size: Size, out: &mut Vec<u8>) {
    out.push(b'(');
    loop {
        write_node(step.played, comment_on(step), size, out);
        let [only] = &step.next[..] else { break };
        step = only;
    }
    step.next.iter().for_each(|next| write_tree(next, size, out));
    out.push(b')');
}
