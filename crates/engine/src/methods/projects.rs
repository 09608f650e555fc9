//! Projects and their files.

use tiller_graph::SymbolId;
use tiller_protocol::{
    CreatedProject, Error, ErrorCode, GetPaths, ImportReport, ListProjects, NewProject,
    OpenProject, OpenedProject, Paths, ProjectList, Revert, Reverted, Save, Saved, UseCount,
};

use crate::projects::{address, failed, is_same, project_info};
use crate::{Engine, Result, Session, session};

pub fn list_projects(engine: &mut Engine, _: ListProjects) -> Result<ProjectList> {
    let mut listings = engine.shelf.list();
    let open = engine.session.as_ref().map(|session| (session.project.listing(), session.info()));
    listings.retain(|listing| open.as_ref().is_none_or(|open| !is_same(&open.0, listing)));
    let mut projects: Vec<_> =
        listings.into_iter().map(project_info).chain(open.map(|open| open.1)).collect();
    projects.sort_by_cached_key(|project| project.name.to_lowercase());
    Ok(ProjectList { projects })
}

pub fn get_paths(engine: &mut Engine, _: GetPaths) -> Result<Paths> {
    let project = engine.session.as_ref().and_then(|session| session.project.folder());
    Ok(Paths {
        projects: engine.shelf.projects.folder().display().to_string(),
        temp: std::env::temp_dir().display().to_string(),
        project: project.map(|folder| folder.display().to_string()),
    })
}

pub fn new_project(engine: &mut Engine, request: NewProject) -> Result<CreatedProject> {
    let name = request.name.trim();
    if name.is_empty() {
        return Err(Error::missing_param("'name' is blank."));
    }
    let listing = engine.shelf.projects.create(name).map_err(failed(ErrorCode::CreateFailed))?;
    let home_symbol_id = listing.symbols.first().map_or_default(|root| root.0);
    let info = project_info(listing);
    Ok(CreatedProject { display_name: info.display_name, home_symbol_id, path: info.path })
}

pub fn open_project(engine: &mut Engine, request: OpenProject) -> Result<OpenedProject> {
    let given = |text: Option<String>| text.filter(|text| !text.trim().is_empty());
    let symbol = given(request.symbol_id).map(|text| {
        SymbolId::parse(&text)
            .ok_or_else(|| Error::invalid_param(format!("'symbolId' is not a GUID: '{text:.80}'.")))
    });
    let symbol = symbol.transpose()?;
    let name = match symbol {
        Some(symbol) => owner_of(engine, symbol)?,
        None => given(request.name)
            .ok_or_else(|| Error::missing_param("'name' or 'symbolId' is required."))?,
    };
    engine.open(&name)?;

    let document = engine.session()?.document();
    let root = symbol.and_then(|id| document.symbol(id)).unwrap_or(document.root_symbol());
    let (root, root_symbol_name) = (root.id(), root.signature.name.clone());
    let pinned_output = request.pin_output.unwrap_or(true);
    engine.start_looking(root, pinned_output)?;
    let Session { project, own, .. } = engine.session()?;
    Ok(OpenedProject {
        root_symbol_id: root.0,
        root_symbol_name,
        pinned_output,
        recovered_edits: project.unsaved_edits(),
        warnings: [&project.warnings[..], own.current().warnings()].concat(),
        import: project.import_report().map(import_report),
    })
}

/// The project that has this graph: the open one first.
fn owner_of(engine: &Engine, symbol: SymbolId) -> Result<String> {
    let open = engine.session.iter().map(|session| session.project.listing());
    let mut listings = open.chain(std::iter::once_with(|| engine.shelf.list()).flatten());
    let owner = listings.find(|listing| listing.symbols.contains(&symbol));
    owner
        .as_ref()
        .map(address)
        .ok_or_else(|| Error::not_found(format!("No project has a graph with the id {symbol}.")))
}

fn import_report(report: &tiller_project::ImportReport) -> ImportReport {
    let counts = |uses: &[(String, usize)]| {
        uses.iter().cloned().map(|(name, count)| UseCount { name, count }).collect()
    };
    ImportReport {
        symbols: report.symbols,
        children: report.children,
        connections: report.connections,
        supported: counts(&report.supported),
        missing: counts(&report.missing),
        missing_inputs: counts(&report.missing_inputs),
        problems: report.problems.clone(),
    }
}

pub fn save(engine: &mut Engine, request: Save) -> Result<Saved> {
    let folder = engine.session()?.project.folder().map(ToOwned::to_owned);
    if folder.is_some() && request.name.is_none() {
        // A file that cannot be read is for `save` to judge: it is never overwritten.
        _ = engine.reread_project();
    }
    let (gpu, waker) = (engine.gpu.clone(), engine.waker());
    let session = engine.session_mut()?;
    let project = &mut session.project;
    match &request.name {
        Some(name) => project.save_as(name.trim(), &session.library),
        None => project.save(&session.library),
    }
    .map_err(failed(ErrorCode::SaveFailed))?;
    let listing = project.listing();
    if project.folder() != folder.as_deref() {
        session.evaluator = session::evaluator(project.assets(), &gpu, waker);
        engine.clock.forget_checkpoints();
        engine.announce_open()?;
    }
    Ok(Saved { saved: true, path: address(&listing), name: listing.name })
}

pub fn revert(engine: &mut Engine, _: Revert) -> Result<Reverted> {
    let session = engine.session_mut()?;
    let dropped_edits =
        session.project.revert(&session.library).map_err(failed(ErrorCode::OpenFailed))?;
    engine.document_replaced();
    Ok(Reverted { dropped_edits })
}
