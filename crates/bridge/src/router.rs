//! From a method's name to its handler.

use std::rc::Rc;
use std::task::Poll;

use indexmap::IndexMap;
use tiller_protocol::{Error, Method, MethodInfo, RawJson, Request};

use crate::host::guard;
use crate::{Answer, Host, Log, builtin};

type Outcome<H, T> = Result<Answer<H, T>, Error>;
type Handler<H> = Rc<dyn Fn(&Router<H>, &mut H, &Request<'_>) -> Outcome<H, RawJson>>;

/// A program's methods. Clones share them, so a handler can keep one and run further requests.
pub struct Router<H> {
    routes: Rc<IndexMap<&'static str, (MethodInfo, Handler<H>)>>,
    log: Log,
}

impl<H> Clone for Router<H> {
    fn clone(&self) -> Self {
        Self { routes: Rc::clone(&self.routes), log: self.log.clone() }
    }
}

impl<H: Host> Router<H> {
    /// A router that already answers `ping`, `getVersion`, `getLogTail`, `describe` and `pumpFrames`. A later handler
    /// for the same method replaces the earlier one.
    pub fn new(product: &'static str, version: &str, log: &Log) -> Self {
        builtin::add(Self { routes: Rc::default(), log: log.clone() }, product, version)
    }

    /// Handles `M` with a function that answers at once.
    #[must_use]
    pub fn on<M: Method>(
        self,
        handler: impl Fn(&mut H, M) -> Result<M::Reply, Error> + 'static,
    ) -> Self {
        self.on_raw(move |_, host, params| RawJson::of(&handler(host, params)?).map(Answer::Now))
    }

    /// Handles `M` with a function that may answer later.
    #[must_use]
    pub fn on_task<M: Method<Reply: 'static>>(
        self,
        handler: impl Fn(&mut H, M) -> Outcome<H, M::Reply> + 'static,
    ) -> Self {
        self.on_raw(move |_, host, params| {
            handler(host, params)?.and_then(|reply| RawJson::of(&reply))
        })
    }

    /// Handles `M` with a function that gets the router and serialises its own result, which must have the shape of
    /// `M::Reply`. That suits requests that carry others, and large results that borrow from the host.
    #[must_use]
    pub fn on_raw<M: Method>(
        mut self,
        handler: impl Fn(&Self, &mut H, M) -> Outcome<H, RawJson> + 'static,
    ) -> Self {
        let handler: Handler<H> =
            Rc::new(move |router, host, request| handler(router, host, request.params()?));
        Rc::make_mut(&mut self.routes).insert(M::NAME, (MethodInfo::of::<M>(), handler));
        self
    }

    /// Lets `explain` replace the error of an `M` that fails at once, even while its parameters are read.
    #[must_use]
    pub fn on_error<M: Method>(
        mut self,
        explain: impl Fn(&H, &Request<'_>, Error) -> Error + 'static,
    ) -> Self {
        if let Some((_, handler)) = Rc::make_mut(&mut self.routes).get_mut(M::NAME) {
            let inner = handler.clone();
            *handler = Rc::new(move |router, host, request| {
                inner(router, host, request).map_err(|error| explain(host, request, error))
            });
        }
        self
    }

    /// The methods, in the order in which they were added.
    pub fn methods(&self) -> impl Iterator<Item = &MethodInfo> {
        self.routes.values().map(|(info, _)| info)
    }

    /// The method of this name, or `UNKNOWN_METHOD` with the nearest one.
    pub fn method(&self, name: &str) -> Result<&MethodInfo, Error> {
        self.route(name).map(|(info, _)| info)
    }

    /// Runs a request. A panic in its handler, or later in its task, becomes `INTERNAL_ERROR`.
    pub fn call(&self, host: &mut H, request: &Request<'_>) -> Outcome<H, RawJson> {
        let (_, handler) = self.route(request.method()?)?;
        Ok(match guard(host, |host| handler(self, host, request))? {
            Answer::Later(mut task) => Answer::later(move |host| {
                guard(host, |host| Ok(task(host))).unwrap_or_else(|error| Poll::Ready(Err(error)))
            }),
            now => now,
        })
    }

    /// The log that `getLogTail` reads.
    pub fn log(&self) -> &Log {
        &self.log
    }

    fn route(&self, name: &str) -> Result<&(MethodInfo, Handler<H>), Error> {
        self.routes
            .get(name)
            .ok_or_else(|| Error::unknown_method(name, self.routes.keys().copied()))
    }
}
