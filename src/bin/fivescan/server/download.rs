//! Files that go out.

use std::{
    cell::OnceCell,
    fs::File,
    io::{self, Read, Seek},
    ops::ControlFlow,
    sync::Arc,
};

use bytes::Bytes;
use fivescan::{Event, Format, Writer, Written};
use http_body_util::{
    Either,
    channel::{Channel, Sender},
};
use hyper::{
    Response,
    header::{self, HeaderValue},
};
use tokio::{runtime::Handle, sync::Semaphore};

use super::{
    job::{Job, Selection, turn},
    openings::Tree,
    reply::{self, Answer, Body, Refusal},
};
use crate::book::USUAL_MARGIN;

/// The header that names what the format has no place for.
const LEFT_OUT: &str = "fivescan-left-out";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    Sgf,
    Csv,
    Five,
    Lib,
    Offset,
}

#[derive(clap::Args)]
struct Download {
    #[arg(long)]
    format: Kind,
    #[arg(long, requires = "depth")]
    book: bool,
    #[arg(long, requires = "book")]
    balanced: bool,
    #[command(flatten)]
    tree: Tree,
}

/// The file is written whole before it is sent, so that the status and the headers can say what it lacks.
pub async fn give(job: Job, downloads: &Arc<Semaphore>, scans: &Arc<Semaphore>) -> Answer {
    let query: Download = job.query()?;
    let (format, content_type, disposition) = match query.format {
        Kind::Sgf => (Format::Sgf, "application/x-go-sgf", "attachment; filename=games.sgf"),
        Kind::Csv => (Format::Csv, "text/csv; charset=utf-8", "attachment; filename=games.csv"),
        Kind::Five => (Format::Five, "application/octet-stream", "attachment; filename=games.five"),
        Kind::Lib => (Format::Lib, "application/octet-stream", "attachment; filename=games.lib"),
        Kind::Offset => (Format::Offset, "text/plain; charset=utf-8", "attachment; filename=book.txt"),
    };
    let turn = turn(downloads).await?;
    job.run(scans, move |job| {
        let mut file = tempfile::tempfile().map_err(Refusal::internal)?;
        let writer = Writer::new(&file, format)?.without_folders();
        let written = match query.tree.depth {
            Some(_) => write_tree(job, &query, writer)?,
            None => write_records(job, &query.tree.games.selection, writer)?,
        };
        let length = file.stream_position().map_err(Refusal::internal)?;
        let (mut sender, body) = Channel::new(4);
        tokio::task::spawn_blocking(move || {
            let _turn = turn;
            if let Err(error) = send(file, &mut sender) {
                sender.abort(error);
            }
        });
        let mut response = reply::of_type(content_type, Either::Right(body));
        response.headers_mut().insert(header::CONTENT_LENGTH, length.into());
        name_losses(&mut response, &written)?;
        reply::to_save(response, disposition)
    })
    .await
}

pub fn name_losses(response: &mut Response<Body>, written: &Written) -> Result<(), Refusal> {
    if !written.losses.is_empty() {
        let losses: Vec<String> = written.losses.iter().map(ToString::to_string).collect();
        let losses = HeaderValue::try_from(losses.join("; ")).map_err(Refusal::internal)?;
        response.headers_mut().insert(LEFT_OUT, losses);
    }
    Ok(())
}

fn write_tree(job: &Job, query: &Download, mut writer: Writer) -> Result<Written, Refusal> {
    let tree = query.tree.grow(job)?;
    let margin = query.balanced.then_some(USUAL_MARGIN / 100.0);
    let records = if query.book { tree.book(margin) } else { vec![tree.to_record()] };
    if records.is_empty() {
        let kind = if query.balanced { "line with enough games to show that it is balanced" } else { "line" };
        return Err(Refusal::bad(format!("this tree has no {kind}")));
    }
    records.iter().try_for_each(|record| writer.write(&record.record()))?;
    Ok(writer.finish()?)
}

/// Fails at the first record that is damaged or that the format refuses, as the others would pass for the whole.
fn write_records(job: &Job, selection: &Selection, mut writer: Writer) -> Result<Written, Refusal> {
    let first_error = OnceCell::new();
    let scan = selection.scan(job)?.on_event(|event| match event {
        Event::Error(error) => {
            first_error.get_or_init(|| error.clone());
            ControlFlow::Break(())
        }
        _ if job.is_given_up() => ControlFlow::Break(()),
        _ => ControlFlow::Continue(()),
    });
    scan.write(&mut writer).map_err(|error| first_error.get().cloned().unwrap_or(error))?;
    Ok(writer.finish()?)
}

/// Blocks until the client has taken it all, or has been cut off.
fn send(mut file: File, sender: &mut Sender<Bytes, io::Error>) -> io::Result<()> {
    const PIECE: usize = 1 << 18;
    file.rewind()?;
    loop {
        let mut piece = Vec::with_capacity(PIECE);
        if (&file).take(PIECE as u64).read_to_end(&mut piece)? == 0 {
            return Ok(());
        }
        Handle::current().block_on(sender.send_data(piece.into())).map_err(io::Error::other)?;
    }
}
