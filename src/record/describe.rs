//! A verdict and a finding, in a player's words.

use super::{Finding, Record, Termination, findings::first_out_of_turn};
use crate::{
    board::Colour,
    rules::{By, Line, Move, OpeningRule, Outcome, Proved, ProvedBy, Verdict, split_setup},
};

impl Record<'_> {
    /// The verdict as a sentence, such as `Black won at move 9 with five in a row, h8 to l8`. Of an unfinished
    /// record it also tells what is [foregone](Self::foregone), and how its file says that it ended.
    pub fn describe(&self) -> String {
        let Verdict { outcome, by, ply, line } = self.verdict();
        let when = ply.map_or(String::new(), |ply| format!(" at move {ply}"));
        let last_move = ply.and_then(|ply| self.moves().get(ply as usize - 1));
        match (by, line, last_move) {
            _ if outcome == Outcome::Both => "Black and White each have a winning run".into(),
            (Some(By::Five), Some(line), _) => {
                format!("{}{when} with {}", outcome.in_words(), describe_line(line))
            }
            (Some(By::Full), ..) => format!("the board is full{when}: a draw"),
            (Some(by), _, Some(&last)) => {
                let fault = self.describe_fault(by, last);
                format!("{}{when}, as {}'s {last} is {fault}", outcome.in_words(), last.colour().title())
            }
            (Some(_), ..) => outcome.in_words().into(),
            (None, ..) => {
                let board = self
                    .foregone()
                    .map_or(outcome.in_words().into(), |proved| self.describe_foregone(&proved));
                board + self.termination().map_or("", describe_termination)
            }
        }
    }

    fn describe_foregone(&self, proved: &Proved) -> String {
        let [mover, other] = [self.to_move(), self.to_move().other()].map(Colour::title);
        match (proved.by, &proved.line[..], self.foregone_foul()) {
            (_, [block], Some(foul)) => {
                let foul = self.describe_fault(foul, Move::play(Colour::Black, *block));
                format!("White wins by a forced foul, as Black must block at {block}, which is {foul}")
            }
            (ProvedBy::FiveNext, [five], _) => format!("{mover} is to move, and wins with five at {five}"),
            (ProvedBy::Dead, ..) => "the board is dead, as neither side can make five any more".into(),
            (_, [block, five], _) => {
                format!("{other} wins, as {mover} is to move and cannot stop five at both {block} and {five}")
            }
            _ => format!("{other} wins, as {mover} is to move and cannot stop five"),
        }
    }

    fn describe_fault(&self, by: By, last: Move) -> &'static str {
        match by {
            By::Illegal if self.size().contains(last.target()) => "on a point that is taken",
            By::Illegal => "off the board",
            By::Overline => "a forbidden overline",
            By::DoubleFour => "a forbidden double four",
            _ => "a forbidden double three",
        }
    }

    /// Each of its findings, with a sentence that says where it is and what is wrong.
    pub fn explain_findings(&self) -> Vec<(Finding, String)> {
        self.findings().map(|finding| (finding, self.explain(finding))).collect()
    }

    /// The number, from 1, of the first move that one of its findings is about; `None` for a position.
    pub fn faulty_ply(&self) -> Option<usize> {
        let (setup, played) = split_setup(self.raw.moves);
        let ply_of = |finding| match finding {
            Finding::OutOfTurn => first_out_of_turn(setup, played).map(|index| index + 1),
            Finding::OpeningRule => self.opening_breach().map(|(_, index)| index + 1),
            _ => self.verdict().ply.map(|ply| ply as usize),
        };
        self.findings().filter_map(ply_of).min()
    }

    fn opening_breach(&self) -> Option<(OpeningRule, usize)> {
        let rule = self.judgement.opening_rule?;
        Some((rule, rule.first_breach(self.size(), self.raw.moves)?))
    }

    fn explain(&self, finding: Finding) -> String {
        let (setup, played) = split_setup(self.raw.moves);
        match finding {
            Finding::ResultMismatch => {
                let claim = self.recorded().map_or("", Outcome::in_words);
                format!("the record says that {claim}, but {}", self.describe())
            }
            Finding::PlayedOn => match played.len() - self.verdict().ply.unwrap_or(0) as usize {
                1 => format!("{}, but one more move follows", self.describe()),
                more => format!("{}, but {more} more moves follow", self.describe()),
            },
            Finding::IllegalMove | Finding::BothFive => self.describe(),
            Finding::OutOfTurn => {
                let index = first_out_of_turn(setup, played).unwrap_or(0);
                let stone = played[index];
                let mover = stone.colour().title();
                let due = stone.colour().other().title();
                format!("move {}, {stone}, is {mover}'s, but it was {due}'s turn", index + 1)
            }
            Finding::OpeningRule => {
                let Some((rule, index)) = self.opening_breach() else { return String::new() };
                format!(
                    "move {} is {}, but under {rule} it must be {}",
                    index + 1,
                    played[index],
                    rule.demand(index)
                )
            }
            Finding::ImpossibleCount => {
                let black = self.raw.stones.count(Colour::Black);
                let white = self.raw.stones.count(Colour::White);
                format!(
                    "the stones are {black} black to {white} white, but Black must have as many as White or one more"
                )
            }
        }
    }
}

fn describe_termination(termination: Termination) -> &'static str {
    match termination {
        Termination::Foul => "; the file says that it ended by a foul",
        Termination::Illegal => "; the file says that it ended by an illegal move",
        Termination::Resign => "; the file says that it was resigned",
        Termination::Time => "; the file says that it was lost on time",
        Termination::Crash => "; the file says that a program crashed",
        Termination::Adjudication => "; the file says that it was adjudicated",
        Termination::Five | Termination::Full | Termination::Other => "",
    }
}

fn describe_line(line: Line) -> String {
    let last = line.first.step(line.direction, i32::from(line.length) - 1);
    let length = if line.length == 5 { "five".into() } else { line.length.to_string() };
    format!("{length} in a row, {} to {last}", line.first)
}

impl Outcome {
    /// The outcome as a clause, such as `Black won`.
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Black => "Black won",
            Self::White => "White won",
            Self::Draw => "it was a draw",
            Self::Unfinished => "nothing on the board ends the game",
            Self::Both => "both have won",
        }
    }
}
