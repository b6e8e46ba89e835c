//! Speaking HTTP with one client, for as long as it keeps up.

use std::{convert::Infallible, time::Duration};

use hyper::{Request, Response, body::Incoming, server::conn::http1, service::service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio_io_timeout::TimeoutWriter;

use super::reply::Body;

/// A client that neither sends nor takes anything for this long is cut off.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// The limit is on the socket, since hyper does not look at a response's body while it waits to write.
pub async fn serve<Reply: Future<Output = Response<Body>>>(
    stream: impl AsyncRead + AsyncWrite,
    answer: impl Fn(Request<Incoming>) -> Reply,
) -> hyper::Result<()> {
    let mut stream = TimeoutWriter::new(stream);
    stream.set_timeout(Some(PATIENCE));
    let service = service_fn(move |request| {
        let reply = answer(request);
        async { Ok::<_, Infallible>(reply.await) }
    });
    http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(PATIENCE)
        .serve_connection(TokioIo::new(Box::pin(stream)), service)
        .await
}

#[cfg(test)]
mod tests {
    use tokio::{
        io::{AsyncWriteExt, duplex},
        runtime::Builder,
        time::{Instant, timeout},
    };

    use super::{super::reply, *};

    /// The clock is a simulated one, which jumps ahead whenever all tasks wait.
    #[test]
    fn a_client_that_takes_nothing_is_cut_off_after_a_minute() {
        Builder::new_current_thread().enable_time().start_paused(true).build().unwrap().block_on(async {
            let (mut client, stream) = duplex(1000);
            client.write_all(b"GET / HTTP/1.1\r\n\r\n").await.unwrap();
            let start = Instant::now();
            let served = serve(stream, |_| async { reply::whole("text/plain", vec![0; 1 << 20]) });
            let error = timeout(10 * PATIENCE, served).await.unwrap().unwrap_err();
            assert_eq!((start.elapsed().as_secs(), error.is_timeout()), (60, false), "{error}");
        });
    }
}
