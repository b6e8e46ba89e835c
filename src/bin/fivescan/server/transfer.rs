//! Files that come in, and files that go out.

use std::{
    io::{self, BufWriter, Seek, Write},
    sync::Arc,
    time::Duration,
};

use bytes::Bytes;
use fivescan::{Format, Writer};
use http_body_util::{
    BodyExt, Either,
    channel::{Channel, Sender},
};
use hyper::{
    StatusCode,
    body::{Body, Incoming},
};
use tokio::{runtime::Handle, sync::Semaphore, time::timeout};

use super::{
    job::{Job, turn},
    query::Selection,
    reply::{self, Answer, Refusal},
};

const LARGEST_UPLOAD: u64 = 1 << 30;
const LONGEST_NAME: usize = 255;
/// A client that neither sends nor takes anything for this long loses its turn.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
struct Upload {
    /// Only a label, whose extension helps to tell the format.
    #[arg(long)]
    name: String,
}

/// The file is taken whole before it is read, so that half a file never passes for all of it.
pub async fn upload(job: Job, mut body: Incoming, turns: &Arc<Semaphore>) -> Answer {
    let Upload { name } = job.query()?;
    if name.is_empty() || name.len() > LONGEST_NAME {
        return Err(Refusal::bad(format!("name: it must have 1 to {LONGEST_NAME} bytes")));
    }
    let mut file = tempfile::tempfile().map_err(Refusal::internal)?;
    let mut length = 0;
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
        file.write_all(&bytes).map_err(Refusal::internal)?;
    }
    file.rewind().map_err(Refusal::internal)?;
    job.run(turns, move |job| reply::json(&job.shelf.read_upload(&name, file))).await
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    Sgf,
    Csv,
    Five,
}

#[derive(clap::Args)]
struct Download {
    #[arg(long)]
    format: Kind,
    #[command(flatten)]
    selection: Selection,
}

/// The file is sent as it is written. If that fails, the connection is cut, so that the browser keeps none of it.
pub async fn download(job: Job, turns: &Arc<Semaphore>) -> Answer {
    let query: Download = job.query()?;
    let (format, content_type, disposition) = match query.format {
        Kind::Sgf => (Format::Sgf, "application/x-go-sgf", "attachment; filename=games.sgf"),
        Kind::Csv => (Format::Csv, "text/csv; charset=utf-8", "attachment; filename=games.csv"),
        Kind::Five => (Format::Five, "application/octet-stream", "attachment; filename=games.five"),
    };
    let turn = turn(turns).await?;
    let (sender, body) = Channel::new(4);
    let mut stream = Stream { sender, runtime: Handle::current() };
    tokio::task::spawn_blocking(move || {
        let _turn = turn;
        if write(&job, &query.selection, format, &mut stream).is_err() {
            stream.sender.abort(io::ErrorKind::Other.into());
        }
    });
    reply::to_save(reply::of_type(content_type, Either::Right(body)), disposition)
}

fn write(job: &Job, selection: &Selection, format: Format, stream: &mut Stream) -> Result<(), Refusal> {
    let mut writer = Writer::new(BufWriter::with_capacity(Stream::PIECE, stream), format)?;
    selection.scan(job)?.write(&mut writer)?;
    writer.finish()?;
    Ok(())
}

/// A response's body, for a thread that may block.
struct Stream {
    sender: Sender<Bytes, io::Error>,
    runtime: Handle,
}

impl Stream {
    const PIECE: usize = 1 << 18;
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let piece = &bytes[..bytes.len().min(Self::PIECE)];
        let send = self.sender.send_data(Bytes::copy_from_slice(piece));
        self.runtime
            .block_on(async { timeout(PATIENCE, send).await })?
            .map_err(|_| io::ErrorKind::BrokenPipe)?;
        Ok(piece.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
