//! Keeping other sites out. A page from anywhere can send requests to this computer, and a name of anyone's can be
//! made to point at it. The token does not stop a page on another port, whose requests carry our cookie.

use hyper::{Request, StatusCode, header};

use super::reply::Refusal;

pub fn check<Body>(request: &Request<Body>, port: u16) -> Result<(), Refusal> {
    let header = |name: &str| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    let is_own = |host: &str| {
        let (name, its_port) = host.rsplit_once(':').unwrap_or((host, "80"));
        (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && its_port == port.to_string()
    };
    let refuse = |cause| Err(Refusal::new(StatusCode::FORBIDDEN, cause));
    let target = request.uri().authority().map(|authority| authority.as_str());
    if !header(header::HOST.as_str()).is_some_and(is_own) || !target.is_none_or(is_own) {
        return refuse("this server answers only to 127.0.0.1 and localhost, at its own port");
    }
    let origin = header(header::ORIGIN.as_str());
    let has_foreign_origin = origin.is_some_and(|origin| !origin.strip_prefix("http://").is_some_and(is_own));
    // An image or a link sends no origin. A link to the page itself does no harm.
    let is_from_elsewhere = matches!(header("sec-fetch-site"), Some("cross-site" | "same-site"));
    if has_foreign_origin || (is_from_elsewhere && request.uri().path() != "/") {
        return refuse("this server answers only its own page");
    }
    Ok(())
}
