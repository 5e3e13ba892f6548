//! Compiling a file as whatever it turns out to be.

use super::{
    campaign,
    compiler::{Compiler, File},
    expectations,
    names::{name, prose},
    report::Report,
};
use crate::{
    format,
    rules::{Name, Setup},
    scenario::{Content, Error, Library, Scenario, Sources, read::Written},
};
use std::sync::Arc;

pub(in crate::scenario) fn compile<'a>(sources: &'a Sources, report: &'a Report<'a>) -> Result<Content, Error> {
    let files: Option<Vec<_>> = sources.documents().map(|document| File::of(document)).collect();
    report.verdict(files.and_then(|files| content(sources, &files, report)))
}

fn content<'a>(sources: &Sources, files: &[File<'a>], report: &'a Report<'a>) -> Option<Content> {
    let main = files.last()?;
    let compiler = Compiler::new(files, sources.ai, report);
    let shared = main.written.shared();
    let title = shared.name.as_deref().map_or_else(|| sources.origin().stem().into(), name);
    let about = shared.about.as_deref().map(prose).unwrap_or_default();
    match main.written {
        Written::Campaign(written) => {
            campaign::compile(compiler, written, title, about, sources).map(Content::Campaign)
        }
        Written::Scenario(written) if main.document.has_teams() => {
            scenario(compiler, written, title, about, sources).map(Content::Scenario)
        }
        Written::Scenario(written) => {
            compiler.backdrop(written.backdrop.as_ref());
            if main.document.root.get("expect").is_some() {
                report.error(&written.expect, "`expect` needs `teams`");
            }
            Some(Content::Library(compiler.finish(about)))
        }
    }
}

fn scenario<'a>(
    mut compiler: Compiler<'a>,
    written: &'a format::Scenario,
    name: Name,
    about: Name,
    sources: &Sources,
) -> Option<Scenario> {
    let report = compiler.report;
    let backdrop = compiler.backdrop(written.backdrop.as_ref());
    let (teams, fighters) = compiler.teams(&written.teams)?;
    let Library { about, definitions, rules, ai: _ } = compiler.finish(about);
    let setup = Arc::new(Setup { teams, rules, definitions, fighters });
    Some(Scenario {
        name,
        about,
        expect: expectations::compile(&written.expect, &setup, &sources.main, report),
        setup,
        sources: sources.clone(),
        backdrop,
        hints: written.hints.iter().map(|hint| prose(hint)).collect(),
    })
}
