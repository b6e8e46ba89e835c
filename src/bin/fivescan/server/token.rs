//! Keeping the other users of this computer out. Any of them can connect to the port, but only the one who started
//! the server has seen its address.

use constant_time_eq::constant_time_eq;
use hyper::{
    Request, StatusCode,
    header::{self, HeaderValue},
};

use super::reply::Refusal;
use crate::failure::{Failure, Result};

pub const PARAMETER: &str = "token";

pub struct Token {
    secret: String,
    port: u16,
}

impl Token {
    pub fn new(port: u16) -> Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|error| Failure::new(format!("cannot make a token: {error}")))?;
        Ok(Self { secret: format!("{:032x}", u128::from_le_bytes(bytes)), port })
    }

    /// The address that opens the page.
    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/?{PARAMETER}={}", self.port, self.secret)
    }

    /// A browser keeps one set of cookies for all the ports of a host, so each server needs its own name.
    fn cookie(&self) -> String {
        format!("fivescan-{}={}", self.port, self.secret)
    }

    /// The `Set-Cookie` for a request that has the token in its address. The path keeps the cookie out of most
    /// requests to servers on other ports.
    pub fn cookie_for<Body>(&self, request: &Request<Body>) -> Option<HeaderValue> {
        let cookie = || format!("{}; Path=/api; HttpOnly; SameSite=Strict", self.cookie());
        self.is_in_address(request).then(cookie)?.try_into().ok()
    }

    fn is_in_address<Body>(&self, request: &Request<Body>) -> bool {
        form_urlencoded::parse(request.uri().query().unwrap_or_default().as_bytes())
            .any(|(name, value)| name == PARAMETER && self.is(value.as_bytes()))
    }

    fn is(&self, given: &[u8]) -> bool {
        constant_time_eq(given, self.secret.as_bytes())
    }

    pub fn check<Body>(&self, request: &Request<Body>) -> Result<(), Refusal> {
        // As bytes, since the cookies of other programs come along, and need not be ASCII.
        let values = |name| request.headers().get_all(name).into_iter().map(HeaderValue::as_bytes);
        let is_bearer = values(header::AUTHORIZATION)
            .filter_map(|value| value.split_at_checked("Bearer ".len()))
            .any(|(scheme, given)| scheme.eq_ignore_ascii_case(b"Bearer ") && self.is(given.trim_ascii()));
        let own_cookie = self.cookie();
        let has_cookie = values(header::COOKIE)
            .flat_map(|cookies| cookies.split(|&byte| byte == b';'))
            .any(|cookie| constant_time_eq(cookie.trim_ascii(), own_cookie.as_bytes()));
        if is_bearer || has_cookie || self.is_in_address(request) {
            return Ok(());
        }
        let cause = "the token is missing or wrong; open the whole address that `fivescan serve` printed";
        Err(Refusal::new(StatusCode::FORBIDDEN, cause))
    }
}
