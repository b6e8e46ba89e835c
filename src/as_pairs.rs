//! Maps as sorted lists of pairs, as JSON allows only strings as keys.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub fn serialize<Map, Key, Value, S>(map: &Map, serializer: S) -> Result<S::Ok, S::Error>
where
    for<'a> &'a Map: IntoIterator<Item = (&'a Key, &'a Value)>,
    Key: Serialize + Ord,
    Value: Serialize,
    S: Serializer,
{
    let mut pairs: Vec<_> = map.into_iter().collect();
    pairs.sort_by_key(|&(key, _)| key);
    pairs.serialize(serializer)
}

pub fn deserialize<'de, Map, Key, Value, D>(deserializer: D) -> Result<Map, D::Error>
where
    Map: FromIterator<(Key, Value)>,
    Key: Deserialize<'de>,
    Value: Deserialize<'de>,
    D: Deserializer<'de>,
{
    Ok(Vec::<(Key, Value)>::deserialize(deserializer)?.into_iter().collect())
}
