//! Statistics, as folds that merge: the tally of the parts is the tally of the whole.
//!
//! A [`Tally`] holds only whole numbers. Every ratio, interval and rating is worked out at the end, in a
//! fixed order, so the figures do not depend on how the input was cut up.

mod counts;
mod figures;
mod heat;
mod openings;
mod pairings;
mod partial;
mod positions;
mod ratings;
mod tally;
#[cfg(test)]
mod tests;

pub(crate) use counts::{Results, Score};
pub(crate) use figures::{Figures, Heatmap, OpeningFigures, Overview, ResultCounts};
pub(crate) use openings::{Opening, RenjuOpening};
pub(crate) use tally::{Key, Settings, Tally, Trust};

fn add_each(sums: &mut [u64], counts: &[u64]) {
    sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum = sum.saturating_add(*count));
}

/// Maps as lists of pairs, as JSON allows only strings as keys.
mod as_pairs {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<M, K: Serialize + Ord, V: Serialize, S: Serializer>(
        map: &M,
        serializer: S,
    ) -> Result<S::Ok, S::Error>
    where
        for<'a> &'a M: IntoIterator<Item = (&'a K, &'a V)>,
    {
        let mut pairs: Vec<_> = map.into_iter().collect();
        pairs.sort_by_key(|&(key, _)| key);
        pairs.serialize(serializer)
    }

    pub fn deserialize<
        'de,
        M: FromIterator<(K, V)>,
        K: Deserialize<'de>,
        V: Deserialize<'de>,
        D: Deserializer<'de>,
    >(
        deserializer: D,
    ) -> Result<M, D::Error> {
        Ok(Vec::<(K, V)>::deserialize(deserializer)?.into_iter().collect())
    }
}
