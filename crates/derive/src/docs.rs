use quote::ToTokens;
use syn::{Attribute, Error, Expr, ExprLit, Lit, Result};

/// The doc comment as one line of help. Users read it, so leaving it out is an error.
pub fn help(attributes: &[Attribute], item: &impl ToTokens) -> Result<String> {
    let lines = attributes.iter().filter(|attribute| attribute.path().is_ident("doc")).filter_map(
        |attribute| match &attribute.meta.require_name_value().ok()?.value {
            Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) => Some(line.value()),
            _ => None,
        },
    );
    let text = lines.collect::<Vec<_>>().join(" ").split_whitespace().collect::<Vec<_>>().join(" ");
    if text.is_empty() {
        return Err(Error::new_spanned(item, "add a doc comment: it is the help that users read"));
    }
    Ok(text)
}
