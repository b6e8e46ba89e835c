//! Files that come in, and are removed again.

use std::{
    io::{Seek, Write},
    sync::Arc,
};

use http_body_util::BodyExt;
use hyper::{
    StatusCode,
    body::{Body, Incoming},
};
use tokio::{sync::Semaphore, time::timeout};

use super::{
    connection::PATIENCE,
    job::Job,
    origin::Fingerprint,
    reply::{self, Answer, Refusal},
    shelf::Upload,
};

const LARGEST_UPLOAD: u64 = 1 << 30;
const LONGEST_NAME: usize = 255;

/// The file is taken whole before it is read, so that half a file never passes for all of it.
pub async fn take(job: Job, mut body: Incoming, turns: &Arc<Semaphore>) -> Answer {
    let upload: Upload = job.query()?;
    if upload.name.is_empty() || upload.name.len() > LONGEST_NAME {
        return Err(Refusal::bad(format!("name: it must have 1 to {LONGEST_NAME} bytes")));
    }
    upload.reading.apply(job.scan()?, "").map_err(|failure| Refusal::bad(failure.to_string()))?;
    let mut file = tempfile::tempfile().map_err(Refusal::internal)?;
    let (mut length, mut checksum) = (0, crc32fast::Hasher::new());
    loop {
        if length + body.size_hint().lower() > LARGEST_UPLOAD {
            let cause = "this file is larger than the limit of 1 GiB; name it when starting `fivescan serve`";
            return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, cause));
        }
        let next =
            timeout(PATIENCE, body.frame()).await.map_err(|_| Refusal::bad("the upload has stalled"))?;
        let Some(frame) = next else { break };
        let bytes = frame.map_err(|error| Refusal::bad(error.to_string()))?.into_data().unwrap_or_default();
        length += bytes.len() as u64;
        checksum.update(&bytes);
        file.write_all(&bytes).map_err(Refusal::internal)?;
    }
    file.rewind().map_err(Refusal::internal)?;
    let fingerprint = Fingerprint { length, checksum: checksum.finalize() };
    job.run(turns, move |job| reply::json(&job.shelf.read_upload(&upload, fingerprint, file))).await
}

#[derive(clap::Args)]
struct OneFile {
    #[arg(long)]
    id: u64,
}

pub fn remove(job: &Job) -> Answer {
    let OneFile { id } = job.query()?;
    job.shelf
        .remove(id)
        .ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, format!("there is no file {id}")))?;
    reply::json(&job.shelf.contents())
}
