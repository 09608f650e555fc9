//! The subcommands. Each has a file with its `Args` and their `run`, and a line in the table here.
//! Those that are one method's call are rows in `method/table.rs` instead.

mod batch;
mod call;
mod completions;
mod describe;
mod dispatch;
mod example;
mod import;
mod logs;
mod mcp;
mod method;
mod new_operator;
mod record;
mod render;
mod set_output;
mod sheet;
mod shrink;
mod start;
mod stop;
mod test;

use crate::context::Context;

macro_rules! commands {
    ($($(#[$help:meta])* $name:ident($args:ty),)*) => {
        #[derive(clap::Subcommand)]
        #[command(defer = true)]
        pub enum Command {
            $($(#[$help])* $name($args),)*
        }

        impl Command {
            pub fn run(self, context: &Context) -> anyhow::Result<()> {
                match self {
                    $(Self::$name(args) => args.run(context),)*
                }
            }
        }
    };
}

commands! {
    /// Starts a headless editor in the background
    Start(start::Args),
    /// Ends the editor; unsaved edits stay in its journal
    Stop(stop::Args),
    #[command(flatten)]
    Method(method::Invocation),
    /// Wires an operator to its graph's output, which for the root is what the project shows and exports
    SetOutput(set_output::Args),
    /// Reads the editor's log
    Logs(logs::Args),
    /// Makes a labelled contact sheet, across time or across the values of one input
    Sheet(sheet::Args),
    /// Runs edits and reads from a file, all or nothing, as one undo step
    Batch(batch::Args),
    /// Makes a project from a built-in example, or lists the examples
    Example(example::Args),
    /// Exports a project as video, GIF or PNG frames
    Render(render::Args),
    /// Starts a WGSL or Luau operator in the open project, from a working example
    NewOperator(new_operator::Args),
    /// Runs cue files as tests
    Test(test::Args),
    /// Records what happens in the editor as a cue
    Record(record::Args),
    /// Cuts a failing cue down to the steps that still fail the same way
    Shrink(shrink::Args),
    /// Makes a Tiller project from a TiXL project, or reports how much of it works
    Import(import::Args),
    /// Runs an edit by its action name, such as AddOp
    Dispatch(dispatch::Args),
    /// Calls any method
    Call(call::Args),
    /// Lists the methods, or describes one
    Describe(describe::Args),
    /// Serves the Model Context Protocol on standard input and output
    Mcp(mcp::Args),
    /// Prints a completion script for a shell
    Completions(completions::Args),
}
