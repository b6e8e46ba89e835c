//! The server behind `fivescan serve`. `docs/serve.md` has its routes and limits.
//!
//! One thread speaks HTTP. Every question is answered on a thread of its own, so a slow one holds up no other.

mod assets;
mod connection;
mod download;
mod game;
mod guard;
mod job;
mod openings;
mod origin;
mod positions;
mod query;
mod records;
mod reply;
mod shelf;
mod token;
mod upload;

use std::{sync::Arc, thread::JoinHandle, time::Duration};

use hyper::{Method, Request, StatusCode, body::Incoming, header};
use tokio::sync::Semaphore;

use self::{
    job::Job,
    reply::{Answer, Refusal},
};
pub use self::{shelf::Shelf, token::Token};
use crate::failure::Result;

/// More than these at once wait their turn, which bounds the memory.
const MOST_SCANS: usize = 8;
const MOST_SEARCHES: usize = 4;

struct Server {
    shelf: Arc<Shelf>,
    port: u16,
    token: Token,
    scans: Arc<Semaphore>,
    searches: Arc<Semaphore>,
    /// For what takes no time.
    lookups: Arc<Semaphore>,
    uploads: Arc<Semaphore>,
    downloads: Arc<Semaphore>,
}

/// Serves on a thread of its own, which ends only if it fails.
pub fn start(
    listener: std::net::TcpListener,
    token: Token,
    shelf: Arc<Shelf>,
) -> Result<JoinHandle<Result<()>>> {
    listener.set_nonblocking(true)?;
    let turns = |most| Arc::new(Semaphore::new(most));
    let server = Arc::new(Server {
        shelf,
        port: listener.local_addr()?.port(),
        token,
        scans: turns(MOST_SCANS),
        searches: turns(MOST_SEARCHES),
        lookups: turns(MOST_SCANS),
        uploads: turns(1),
        downloads: turns(2),
    });
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    Ok(std::thread::Builder::new().spawn(move || runtime.block_on(accept(listener, server)))?)
}

async fn accept(listener: std::net::TcpListener, server: Arc<Server>) -> Result<()> {
    let listener = tokio::net::TcpListener::from_std(listener)?;
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            // Most likely there are too many open files, which passes.
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        stream.set_nodelay(true).ok();
        let server = server.clone();
        tokio::spawn(connection::serve(stream, move |request| {
            let server = server.clone();
            async move { reply::finish(server.answer(request).await) }
        }));
    }
}

impl Server {
    async fn answer(&self, request: Request<Incoming>) -> Answer {
        guard::check(&request, self.port)?;
        let path = request.uri().path();
        if path.starts_with("/api/") {
            self.token.check(&request)?;
        }
        let job = Job::new(self.shelf.clone(), request.uri().query());
        match (request.method(), path) {
            (&Method::POST, "/api/files") => {
                return upload::take(job, request.into_body(), &self.uploads).await;
            }
            (&Method::DELETE, "/api/files") => return upload::remove(&job),
            (&Method::POST, "/api/rule") => return records::choose_rule(&job),
            (&Method::POST, "/api/game.sgf") => {
                return game::save(job, request.into_body(), &self.lookups).await;
            }
            (&Method::GET | &Method::HEAD, _) => {}
            _ => return Err(Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "this route has no such method")),
        }
        match path {
            "/api/files" => reply::json(&self.shelf.contents()),
            "/api/games" => job.run(&self.scans, records::games).await,
            "/api/game" => job.run(&self.lookups, game::whole).await,
            "/api/players" => job.run(&self.scans, records::players).await,
            "/api/explore" => job.run(&self.scans, openings::explore).await,
            "/api/tree" => job.run(&self.scans, openings::tree).await,
            "/api/stats" => job.run(&self.scans, records::statistics).await,
            "/api/review" => job.run(&self.searches, game::review).await,
            "/api/puzzles" => job.run(&self.searches, records::puzzles).await,
            "/api/download" => download::give(job, &self.downloads, &self.scans).await,
            "/api/position" => job.run(&self.lookups, positions::position).await,
            "/api/board.svg" => job.run(&self.lookups, positions::picture).await,
            "/api/try" => job.run(&self.lookups, positions::try_four).await,
            "/api/move" => job.run(&self.searches, positions::judge_move).await,
            "/api/solve" => job.run(&self.searches, positions::solve).await,
            "/api/proof" => job.run(&self.searches, positions::prove).await,
            "/api/adjudicate" => job.run(&self.searches, positions::adjudicate).await,
            "/api/reply" => job.run(&self.searches, positions::reply).await,
            _ => {
                let mut response = assets::find(path)?;
                let cookie = self.token.cookie_for(&request);
                response.headers_mut().extend(cookie.map(|cookie| (header::SET_COOKIE, cookie)));
                Ok(response)
            }
        }
    }
}
