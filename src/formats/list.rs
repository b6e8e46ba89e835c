//! Every format: its name, and the codec in `games` that reads and writes it.

/// Calls the macro `$take` with the list. Codecs need the names, so one place makes the enum of it, and another the
/// table of codecs.
///
/// A text is tried in this order: from the formats with a sure mark to those that much can pass for.
macro_rules! with_formats {
    ($take:ident) => {
        $take! {
            /// The record file.
            Five = "five" => five::CODEC,
            /// Piskvork and Gomocup.
            Psq = "psq" => psq::CODEC,
            /// The RenjuNet database.
            Rif = "rif" => rif::CODEC,
            /// RenjuOffline's database, as XML.
            Offline = "offline" => offline::CODEC,
            /// The record of China's computer games contest.
            C5 = "c5" => c5::CODEC,
            /// JSON Lines, or one JSON array or object.
            Jsonl = "jsonl" => json::CODEC,
            /// The objects of `jsonl`, written as one array.
            Json = "json" => json::CODEC,
            /// PlayOK's game lists.
            Playok = "playok" => playok::CODEC,
            /// A table with a `moves` column.
            Csv = "csv" => csv::CODEC,
            /// Smart Game Format.
            Sgf = "sgf" => sgf::CODEC,
            /// A game that Yixin-Board has saved.
            Sav = "sav" => sav::CODEC,
            /// A game a line, after its winner, with columns that leave out `i`.
            Renju = "renju" => renju::CODEC,
            /// The samples that c-gomoku-cli writes as CSV.
            Samples = "samples" => selfplay::SAMPLES_CODEC,
            /// One game, with a move on each line.
            OneGame = "one-game" => one_game::CODEC,
            /// A game a line, as `h8i9j10`.
            Moves = "moves" => moves::CODEC,
            /// Gomotur.
            Rec = "rec" => rec::CODEC,
            /// An opening book of Piskvork or c-gomoku-cli, as offsets from the centre.
            Offset = "offset" => books::OFFSET_CODEC,
            /// Boards as rows of cells, as in the two programming exercises.
            Grid = "grid" => grid::CODEC,
            /// An opening book of c-gomoku-cli, as points with row 1 at the top.
            Pos = "pos" => books::POS_CODEC,
            /// The input of Baekjoon 2615, which is a grid.
            Baekjoon = "baekjoon" => grid::BAEKJOON_CODEC,
            /// The input of the cờ caro exercise, which is a grid.
            Xo = "xo" => grid::XO_CODEC,
            /// A NumPy array of boards.
            Npy = "npy" => npy::CODEC,
            /// A Parquet table with the columns that `convert` writes.
            Parquet = "parquet" => parquet::CODEC,
            /// Self-play positions of c-gomoku-cli and Rapfi.
            Bin = "bin" => selfplay::BIN_CODEC,
            /// Self-play games of c-gomoku-cli and Rapfi.
            Binpack = "binpack" => selfplay::BINPACK_CODEC,
            /// Rapfi's training arrays.
            Npz = "npz" => npz::CODEC,
            /// A RenLib library.
            Lib = "lib" => renlib::CODEC,
            /// The binary `.pos` of renju programs.
            BinaryPos = "binary-pos" => binary_pos::CODEC,
        }
    };
}
pub(super) use with_formats;
