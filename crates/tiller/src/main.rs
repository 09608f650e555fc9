//! The Tiller editor.

mod args;

use std::io::Write;
use std::process::ExitCode;
use std::thread;

use anyhow::{Context, Result, anyhow};
use clap::Parser;
use glam::UVec2;
use tiller_engine::{Editor, Log, Options, built_in_operators};
use tiller_ui::{Display, Ui, WindowLink};
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::SubscriberExt;

use args::Args;

const DEFAULT_SIZE: UVec2 = UVec2::new(1280, 720);
const DEFAULT_WINDOW: UVec2 = UVec2::new(1440, 880);
/// As much as a main thread has, so that the engine can do the same with a window as without.
const ENGINE_STACK: usize = 8 << 20;

fn main() -> ExitCode {
    match run(&Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("tiller: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(args: &Args) -> Result<()> {
    if args.headless {
        return serve(args, None);
    }
    match Display::connect(args.window.unwrap_or(DEFAULT_WINDOW).into()) {
        Ok((display, window)) => thread::scope(|scope| {
            // Some systems serve windows only on the main thread, so it is the engine that moves.
            let engine = thread::Builder::new().name("engine".into()).stack_size(ENGINE_STACK);
            let engine = engine.spawn_scoped(scope, || serve(args, Some(window)))?;
            let shown = display.run();
            engine.join().map_err(|_| anyhow!("the engine panicked"))??;
            Ok(shown?)
        }),
        Err(error) if args.debug_server.is_some() => {
            _ = writeln!(std::io::stderr(), "tiller: running headless: {error}");
            serve(args, None)
        }
        Err(error) => Err(anyhow!("{error}\nTo run without one, give --debug-server PORT.")),
    }
}

fn serve(args: &Args, window: Option<WindowLink>) -> Result<()> {
    let mut editor = start(args, window.is_none())?;
    editor.engine.set_frontend(Ui::new(window));
    Ok(editor.run()?)
}

/// An editor with its project open and its socket bound, ready to run on this thread.
fn start(args: &Args, is_headless: bool) -> Result<Editor> {
    let log = install_log()?;
    tracing::info!("Tiller {} started.", env!("CARGO_PKG_VERSION"));
    let projects = args.projects.clone().or_else(tiller_protocol::default_projects);
    let options = Options {
        library: built_in_operators(),
        projects: projects.context("there is no documents folder; give --projects")?,
        output_size: args.window.filter(|_| is_headless).unwrap_or(DEFAULT_SIZE),
        journal: !args.no_journal,
        real_time: !is_headless,
    };
    let mut editor = Editor::new(options, &log)?;
    let listen =
        |port| editor.listen(port).with_context(|| format!("cannot listen on 127.0.0.1:{port}"));
    let address = args.debug_server.map(listen).transpose()?;
    editor
        .engine
        .open_at_start(args.project.as_deref(), !args.no_reopen)
        .map_err(|error| anyhow!(error.detail))?;
    watch_process(args, &editor)?;
    if let Some(address) = address {
        // Whoever started the editor may not be listening.
        _ = writeln!(std::io::stdout(), "listening on {address}");
    }
    Ok(editor)
}

/// The windowing libraries' remarks about the display are not the user's business, and would break log budgets.
fn install_log() -> Result<Log> {
    let log = Log::default();
    let quiet = ["winit", "calloop"].map(|library| (library, Level::ERROR));
    let filter = Targets::new().with_default(Level::DEBUG).with_targets(quiet);
    tracing::subscriber::set_global_default(
        tracing_subscriber::registry().with(log.clone()).with(filter),
    )?;
    Ok(log)
}

/// Ends the editor in good order on a signal or, if asked, with its input; and says so if it has nothing to draw with.
fn watch_process(args: &Args, editor: &Editor) -> Result<()> {
    let remote = editor.engine.remote();
    if args.exit_with_stdin {
        let remote = remote.clone();
        thread::spawn(move || {
            _ = std::io::copy(&mut std::io::stdin(), &mut std::io::sink());
            remote.quit();
        });
    }
    ctrlc::set_handler(
        move || if remote.is_quitting() { std::process::exit(130) } else { remote.quit() },
    )?;
    let gpu = editor.engine.gpu().clone();
    thread::spawn(move || match gpu.get() {
        Ok(gpu) => tracing::info!("Drawing with {gpu:?}."),
        Err(error) => {
            tracing::error!("{error}");
            _ = writeln!(std::io::stderr(), "tiller: {error}");
        }
    });
    Ok(())
}
