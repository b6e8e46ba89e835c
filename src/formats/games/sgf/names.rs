//! What kind of thing each property is. The reader and the writer agree through this file.
//!
//! SGF lets a program add properties. These hold what the standard has no place for:
//!
//! | property | holds |
//! |---|---|
//! | `END` | the termination, unless `RE` or `TE` gives it |
//! | `DATE` | the date as it was written, unless `DT` is the same |
//! | `MS` | the time of a move, unless its comment is that |
//! | `BK` | that a move is from the book, unless its comment says so |
//! | `ATMOVE` | `ply:name:value`: in a merged tree, what one game says about a move that it shares |
//! | `REVIEW` | checksums of the comments and variations that a review added |
//! | `TAG`, `MARK` | `name:value`, where the name could not be that of a property, or would mean another thing |

/// Properties of a whole game, in whichever node they stand.
pub(super) fn is_game_info(name: &str) -> bool {
    matches!(
        name,
        "AN" | "BR"
            | "BT"
            | "CP"
            | "DT"
            | "EV"
            | "GC"
            | "GN"
            | "HA"
            | "KM"
            | "ON"
            | "OT"
            | "PB"
            | "PC"
            | "PW"
            | "RE"
            | "RO"
            | "RU"
            | "SO"
            | "TM"
            | "US"
            | "WR"
            | "WT"
            | "END"
            | "DATE"
            | "TAG"
    )
}

/// Properties of one node, also if that is the root. Any other property of the root is a tag.
pub(super) fn is_of_node(name: &str) -> bool {
    matches!(
        name,
        "AR" | "C"
            | "CR"
            | "DD"
            | "DM"
            | "FG"
            | "GB"
            | "GW"
            | "HO"
            | "LB"
            | "LN"
            | "MA"
            | "N"
            | "PM"
            | "SL"
            | "SQ"
            | "TR"
            | "UC"
            | "V"
            | "VW"
            | "MARK"
    )
}

/// Properties that say which game is played, on which board, and with which stones on it.
#[inline]
pub(super) fn is_of_board(name: &str) -> bool {
    matches!(name, "FF" | "GM" | "CA" | "SZ" | "PL") || is_setup(name)
}

pub(super) fn is_setup(name: &str) -> bool {
    matches!(name, "AB" | "AW" | "AE")
}

/// Whether `name` can stand in a file, and the reader gives it no meaning of its own.
pub(super) fn is_free(name: &str) -> bool {
    let is_taken = is_of_board(name)
        || matches!(
            name,
            "B" | "W"
                | "C"
                | "PB"
                | "PW"
                | "EV"
                | "DT"
                | "RE"
                | "RU"
                | "END"
                | "DATE"
                | "MS"
                | "BK"
                | "TAG"
                | "MARK"
        );
    !is_taken && !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_uppercase())
}

/// The value of a `TAG` or a `MARK`. The first colon ends the name, so one within it is spelled `%3A`.
pub(super) fn composed(name: &str, value: &str) -> String {
    format!("{}:{value}", name.replace('%', "%25").replace(':', "%3A"))
}

/// Undoes [`composed`].
pub(super) fn decomposed(text: &str) -> (String, &str) {
    let (name, value) = text.split_once(':').unwrap_or((text, ""));
    (name.replace("%3A", ":").replace("%25", "%"), value)
}
