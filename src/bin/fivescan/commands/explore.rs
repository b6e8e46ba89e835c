use std::path::PathBuf;

use fivescan::{
    Format, Scan, Size,
    search::{Position, TreeSettings},
};

use crate::{
    Status,
    args::style_for,
    book::Book,
    console::Console,
    destination::{CodePage, Destination},
    failure::{Result, fail},
    inputs::Inputs,
    render::{
        self,
        numbers::{counted, filter_line},
    },
    sink::Sink,
};

/// Show what was played next from a position, or the whole tree below it, and how it scored
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fivescan explore games.five --position 'h8 i9 j8'
  fivescan explore games.five --player 'Ann Lee'
  fivescan explore games.five --depth 10 --min-games 100 -o tree.lib
  fivescan explore club.sgf --against masters.five")]
#[command(mut_arg("position", |flag| flag.help("The stones, such as 'h8 i9 j8', reached in any order and under any symmetry [default: the empty board]")))]
#[command(mut_arg("book", |flag| flag.requires("depth").help("Also write the tree's lines to this file, for a match manager")))]
#[command(mut_arg("balanced", |flag| flag.requires("book")))]
#[command(group = clap::ArgGroup::new("tree").multiple(true))]
pub struct Args {
    /// Give the whole tree, to this many moves below the position [default with --against: 10]
    #[arg(long, value_name = "N", group = "tree")]
    depth: Option<usize>,
    /// Keep only the positions that so many games reach
    #[arg(long, value_name = "N", default_value_t = 1, requires = "tree")]
    min_games: u64,
    /// Compare the games with these, to which no filter applies; repeat for several
    #[arg(long, value_name = "OTHER", group = "tree", conflicts_with = "book")]
    against: Vec<PathBuf>,
    /// What to print; sgf and lib are for a tree [default: as the extension of -o says, else text]
    #[arg(long)]
    format: Option<Style>,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    code_page: CodePage,
    #[command(flatten)]
    book: Book,
    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Style {
    Text,
    Json,
    Sgf,
    Lib,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        let scan = self.inputs.scan(console)?;
        self.output.iter().try_for_each(|path| scan.check_output(path))?;
        let position = scan.current_filter().sought_position().unwrap_or_default();
        let style = style_for(self.format, self.output.as_deref(), console)?;
        let games = match (self.depth, style) {
            (Some(depth), _) if self.against.is_empty() => {
                self.tree(&scan, &self.settings(position, depth)?, style, console)?
            }
            (_, Style::Sgf | Style::Lib) => {
                fail!("only a tree is written as sgf or lib; give --depth, without --against")
            }
            (None, _) if self.against.is_empty() => self.next_moves(&scan, &position, style, console)?,
            (depth, _) => {
                let settings = self.settings(position, depth.unwrap_or(TreeSettings::USUAL_DEPTH))?;
                self.compare(&scan, &settings, style, console)?
            }
        };
        Ok(Status::flagged_if(games == 0))
    }

    fn settings(&self, position: Position, depth: usize) -> Result<TreeSettings> {
        Ok(TreeSettings::new(position, depth)?.min_games(self.min_games))
    }

    /// Each of these three returns how many games reach the position.
    fn next_moves(&self, scan: &Scan, position: &Position, style: Style, console: &Console) -> Result<u64> {
        let sink = Sink::open(self.output.as_deref(), scan)?;
        let next = scan.next_moves(position)?;
        note_other_sizes(next.on_other_sizes, next.size, console);
        if style == Style::Json {
            sink.finish_json(&next, console)?;
        } else {
            let text = render::next_moves::text(
                &next,
                position,
                &self.inputs.filters.values("player"),
                sink.has_colour(),
            );
            sink.finish(filter_line(next.filter.as_deref().unwrap_or_default()) + &text, console)?;
        }
        Ok(next.games)
    }

    fn tree(&self, scan: &Scan, settings: &TreeSettings, style: Style, console: &Console) -> Result<u64> {
        let path = self.output.as_deref();
        let book = self.book.open(scan, console)?;
        let grow = || {
            let tree = scan.opening_tree(settings)?;
            note_other_sizes(tree.on_other_sizes, tree.size, console);
            Result::<_>::Ok(tree)
        };
        let tree = if let Style::Sgf | Style::Lib = style {
            let format = if style == Style::Sgf { Format::Sgf } else { Format::Lib };
            let mut file =
                self.code_page.apply(Destination::in_format(format, path, scan, console)?, &self.inputs)?;
            let tree = grow()?;
            file.write(&tree.to_record().record())?;
            file.finish(self.book.skip_bad)?;
            tree
        } else {
            let sink = Sink::open(path, scan)?;
            let tree = grow()?;
            match style {
                Style::Json => sink.finish_json(&tree, console)?,
                _ => sink.finish(render::opening_tree::text(&tree), console)?,
            }
            tree
        };
        if let Some(book) = book {
            self.book.write(book, &tree.book(self.book.margin()), console)?;
        }
        Ok(tree.root.games)
    }

    fn compare(&self, scan: &Scan, settings: &TreeSettings, style: Style, console: &Console) -> Result<u64> {
        let other = self.inputs.scan_of(&self.against, console)?;
        self.output.iter().try_for_each(|path| other.check_output(path))?;
        let sink = Sink::open(self.output.as_deref(), scan)?;
        let comparison = scan.compare(&other, settings)?;
        note_other_sizes(comparison.on_other_sizes, comparison.size, console);
        match style {
            Style::Json => sink.finish_json(&comparison, console)?,
            _ => sink.finish(render::opening_tree::comparison(&comparison), console)?,
        }
        Ok(comparison.games)
    }
}

fn note_other_sizes(records: u64, size: Size, console: &Console) {
    if records > 0 {
        console.note(&format!(
            "left out {} on boards other than {size}; --size chooses",
            counted(records, "record")
        ));
    }
}
