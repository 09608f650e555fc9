//! Compiles scripts, and runs them with no way out and within limits.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use mlua::chunk::{ChunkMode, Compiler};
use mlua::{Error, Function, Lua, LuaOptions, StdLib, Table, Value, Variadic, VmState};
use tiller_render::shader::SourceFile;

pub const TIME_LIMIT: Duration = Duration::from_secs(1);
const MEMORY_LIMIT: usize = 128 << 20;
const MAX_PRINTED_LINES: usize = 100;
const MAX_MESSAGE_CHARS: usize = 2000;
/// What Luau calls the script in its messages. It would cut a long path short.
const CHUNK: &str = "script";

pub struct Script {
    pub file: String,
    bytecode: Vec<u8>,
}

impl Script {
    /// Compiles `file`, and runs its top level to see that it returns a function.
    pub fn compile(file: SourceFile) -> mlua::Result<Self> {
        let script =
            Self { file: file.name.to_owned(), bytecode: Compiler::new().compile(file.text)? };
        Sandbox::new()?.start(&script, TIME_LIMIT)?;
        Ok(script)
    }

    /// An error of a run, as `file:line: message`.
    pub fn describe(&self, error: &Error) -> String {
        match line_and_message(error) {
            (Some(line), message) => format!("{}:{line}: {message}", self.file),
            (None, message) => format!("{}: {message}", self.file),
        }
    }
}

pub fn line_and_message(error: &Error) -> (Option<usize>, String) {
    fn split_line(text: &str) -> Option<(usize, &str)> {
        let (line, rest) =
            text.trim_start_matches(CHUNK).trim_start_matches(':').split_once(':')?;
        Some((line.parse().ok()?, rest.trim_start()))
    }
    let traced_line = |trace: &str| {
        trace.lines().find_map(|frame| split_line(frame.trim())).map(|(line, _)| line)
    };
    match error {
        Error::CallbackError { traceback, cause } => {
            (traced_line(traceback), line_and_message(cause).1)
        }
        Error::MemoryError(_) => {
            (None, format!("the script used more than {} MiB of memory", MEMORY_LIMIT >> 20))
        }
        Error::SyntaxError { message, .. } | Error::RuntimeError(message) => {
            let (message, trace) =
                message.split_once("\nstack traceback:").unwrap_or((message, ""));
            let (line, message) = split_line(message)
                .map_or((traced_line(trace), message), |(line, rest)| (Some(line), rest));
            (line, shortened(message))
        }
        other => (None, other.to_string()),
    }
}

fn shortened(text: &str) -> String {
    text.chars().take(MAX_MESSAGE_CHARS).collect()
}

/// A Luau machine without files, clocks or modules.
pub struct Sandbox {
    pub lua: Lua,
    printed: Arc<Mutex<Vec<String>>>,
}

impl Sandbox {
    pub fn new() -> mlua::Result<Self> {
        let libraries = StdLib::TABLE
            | StdLib::STRING
            | StdLib::UTF8
            | StdLib::BIT
            | StdLib::MATH
            | StdLib::VECTOR;
        let lua = Lua::new_with(libraries | StdLib::BUFFER | StdLib::COROUTINE, LuaOptions::new())?;
        let (globals, printed) = (lua.globals(), Arc::<Mutex<Vec<String>>>::default());
        for name in ["require", "loadstring", "collectgarbage"] {
            globals.raw_remove(name)?;
        }
        let lines = Arc::clone(&printed);
        globals.raw_set("print", lua.create_function(move |_, values| print(&lines, &values))?)?;
        globals.get::<Table>("math")?.get::<Function>("randomseed")?.call::<()>(0)?;
        lua.sandbox(true)?;
        lua.set_memory_limit(MEMORY_LIMIT)?;
        Ok(Self { lua, printed })
    }

    /// Starts the clock, runs the script's top level, and gives the function that it returns.
    pub fn start(&self, script: &Script, limit: Duration) -> mlua::Result<Function> {
        let deadline = Instant::now() + limit;
        self.lua.set_interrupt(move |_| match Instant::now() < deadline {
            true => Ok(VmState::Continue),
            false => Err(Error::runtime(format!("the script ran for more than {limit:?}"))),
        });
        let chunk = self
            .lua
            .load(&script.bytecode)
            .set_mode(ChunkMode::Binary)
            .set_name(format!("={CHUNK}"));
        match chunk.call(())? {
            Value::Function(function) => Ok(function),
            _ => Err(Error::runtime(
                "the script must end with `return function(input, context) ... end`",
            )),
        }
    }

    /// What the script has printed.
    pub fn printed(&self) -> Vec<String> {
        std::mem::take(&mut self.printed.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

fn print(lines: &Mutex<Vec<String>>, values: &Variadic<Value>) -> mlua::Result<()> {
    // Converting may call back into the script, so it happens before the lock is taken.
    let words =
        values.iter().take(MAX_MESSAGE_CHARS).map(|value| Ok(shortened(&value.to_string()?)));
    let line = shortened(&words.collect::<mlua::Result<Vec<_>>>()?.join("\t"));
    let mut lines = lines.lock().unwrap_or_else(PoisonError::into_inner);
    match lines.len() {
        ..MAX_PRINTED_LINES => lines.push(line),
        MAX_PRINTED_LINES => {
            lines.push(format!("(lines after the first {MAX_PRINTED_LINES} are left out)"))
        }
        _ => {}
    }
    Ok(())
}
