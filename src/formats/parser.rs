//! The part of reading that runs on any thread.

use std::sync::Arc;

use crate::{error::Result, record::Draft};

/// Fills a draft from one unparsed record. An error's line counts from the record's first, which is 0.
pub(crate) type Parser = Arc<dyn Fn(&[u8], &mut Draft) -> Result<()> + Send + Sync>;
