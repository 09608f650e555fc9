//! `tixlctl start`.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::json;
use tiller_client::{Error, Launch};

use crate::context::Context;
use crate::state;

#[derive(clap::Args)]
#[command(
    after_help = "The editor is TIXL_EXE, or else the tiller beside this program. --port 0 picks a free port."
)]
pub struct Args {
    /// The project to open: a name, a folder or a .t3 file
    project: Option<OsString>,
    /// The folder that holds the projects
    #[arg(long, value_name = "DIR")]
    projects: Option<PathBuf>,
    /// The size of the output picture
    #[arg(long, value_name = "WxH")]
    window: Option<String>,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        let port = context.port;
        match context.connect() {
            Err(Error::NotRunning { .. }) => self.launch(context),
            Err(error) => Err(error.into()),
            Ok(mut session) => {
                ensure!(
                    self.project.is_none() && self.projects.is_none() && self.window.is_none(),
                    "an editor is already running on port {port}; stop it first, or choose another --port"
                );
                let result = json!({"started": false, "port": port, "processId": session.version()?.process_id});
                context
                    .report(&result, |_| Ok(format!("an editor is already running on port {port}")))
            }
        }
    }

    fn launch(self, context: &Context) -> Result<()> {
        let mut launch = Launch::new().port(context.port).journal(true);
        launch = self.project.into_iter().fold(launch, Launch::project);
        launch = self.projects.into_iter().fold(launch, Launch::projects);
        launch =
            self.window.into_iter().fold(launch, |launch, size| launch.arg("--window").arg(size));
        // The port, which names the log, may not be known until the editor has started.
        let first_log = tempfile::TempPath::try_from_path(state::path(&format!(
            "starting-{}.log",
            std::process::id()
        ))?)?;
        let (process_id, port) = launch.start_detached(&first_log)?;
        let log = state::path(&format!("editor-{port}.log"))?;
        first_log.persist(&log)?;
        let result = json!({"started": true, "port": port, "processId": process_id, "log": log.to_string_lossy()});
        context.report(&result, |_| {
            Ok(format!("listening on 127.0.0.1:{port} (process {process_id})"))
        })
    }
}
