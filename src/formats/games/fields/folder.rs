//! Columns that live in the names of folders, such as `rule=renju/`, as Hive, Spark and DuckDB write them.

use percent_encoding::percent_decode_str;

use super::Field;
use crate::{
    board::{Colour, Size},
    formats::games::spellings::{result_of, rule_of, whole_number},
};

const NULL: &str = "__HIVE_DEFAULT_PARTITION__";

pub(super) struct FolderColumn {
    pub name: String,
    pub value: String,
    /// `None` for a tag.
    pub field: Option<Field>,
}

/// The columns in the path of a file, from the innermost folder on.
pub(super) fn columns_in(path: &str) -> Vec<FolderColumn> {
    let folders = path.rsplit(['/', '\\']).skip(1);
    let pairs = folders.filter_map(|folder| folder.split_once('='));
    let column = |(name, value): (&str, &str)| {
        let [name, value] =
            [name, value].map(|text| percent_decode_str(text).decode_utf8_lossy().into_owned());
        let field = Field::named(&name).filter(|&field| fits(field, &value));
        FolderColumn { name, value, field }
    };
    pairs
        .filter(|&(name, value)| !name.is_empty() && !matches!(value, "" | "NULL" | NULL))
        .map(column)
        .collect()
}

/// Folders have such names for other reasons too, and `size=large` must not make its games unreadable.
fn fits(field: Field, value: &str) -> bool {
    match field {
        Field::Size | Field::Rows | Field::Cols => whole_number(value).parse::<Size>().is_ok(),
        Field::Rule => rule_of(value).is_ok(),
        Field::Result => result_of(value).is_ok(),
        Field::ToMove => value.parse::<Colour>().is_ok(),
        Field::BlackStones | Field::WhiteStones | Field::Moves | Field::Board => false,
        _ => true,
    }
}
