use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Data, DeriveInput, Error, LitStr, Result};

#[derive(Default)]
struct Options {
    name: Option<String>,
    by_name: bool,
}

fn options(attributes: &[Attribute]) -> Result<Options> {
    let mut options = Options::default();
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("choice")) {
        attribute.parse_nested_meta(|meta| {
            if meta.path.is_ident("name") {
                options.name = Some(meta.value()?.parse::<LitStr>()?.value());
            } else if meta.path.is_ident("by_name") {
                options.by_name = true;
            } else {
                return Err(meta.error("expected `name` or `by_name`"));
            }
            Ok(())
        })?;
    }
    Ok(options)
}

pub fn expand(item: &DeriveInput) -> Result<TokenStream> {
    let Data::Enum(data) = &item.data else {
        return Err(Error::new_spanned(&item.ident, "a choice is an enum without fields"));
    };
    let ident = &item.ident;
    let by_name = options(&item.attrs)?.by_name;
    let members = data
        .variants
        .iter()
        .map(|variant| {
            let member = &variant.ident;
            let name = options(&variant.attrs)?.name.unwrap_or_else(|| member.to_string());
            Ok(quote!((#name, Self::#member as i32, Self::#member)))
        })
        .collect::<Result<Vec<_>>>()?;
    Ok(quote! {
        impl ::tiller_eval::Choice for #ident {
            const MEMBERS: &'static [(&'static str, i32, Self)] = &[#(#members),*];
            const BY_NAME: bool = #by_name;
        }
    })
}
