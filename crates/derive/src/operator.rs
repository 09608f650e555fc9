use heck::ToUpperCamelCase;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::parse::ParseStream;
use syn::{
    Attribute, Data, DeriveInput, Error, Expr, ExprLit, ExprRange, Field, Ident, Lit, LitStr,
    Result, Token,
};

use crate::docs::help;

pub fn expand(item: &DeriveInput) -> Result<TokenStream> {
    let Data::Struct(data) = &item.data else {
        return Err(Error::new_spanned(
            &item.ident,
            "an operator is a struct whose fields are its inputs",
        ));
    };
    let ident = &item.ident;
    let description = help(&item.attrs, ident)?;
    let fields: Vec<&Ident> = data.fields.iter().filter_map(|field| field.ident.as_ref()).collect();
    let indices = 0..fields.len();
    let inputs = data.fields.iter().map(input).collect::<Result<Vec<_>>>()?;
    let outputs = named(&item.attrs, "output").map(output).collect::<Result<Vec<_>>>()?;
    let output_count = outputs.len();
    let Options { name, statefulness, time_clip } = options(item, &fields)?;

    Ok(quote! {
        impl ::tiller_eval::Operator for #ident {
            const NAME: &'static str = #name;

            fn declare() -> ::tiller_eval::Declaration {
                const {
                    let types = <<Self as ::tiller_eval::Eval>::Output as ::tiller_eval::Outputs>::TYPES;
                    assert!(types.len() == #output_count, "give one #[output(Name, \"Help.\")] for each output");
                }
                ::tiller_eval::Declaration {
                    description: #description,
                    inputs: vec![#(#inputs),*],
                    outputs: &[#(#outputs),*],
                    statefulness: #statefulness,
                    time_clip: #time_clip,
                }
            }

            fn gather(_inputs: &::tiller_eval::Inputs) -> ::tiller_eval::Result<Self> {
                Ok(Self { #(#fields: _inputs.get(#indices)?),* })
            }
        }
    })
}

fn named<'a>(attributes: &'a [Attribute], name: &'a str) -> impl Iterator<Item = &'a Attribute> {
    attributes.iter().filter(move |attribute| attribute.path().is_ident(name))
}

struct Options {
    name: String,
    statefulness: TokenStream,
    time_clip: bool,
}

fn options(item: &DeriveInput, fields: &[&Ident]) -> Result<Options> {
    let statefulness = quote!(::tiller_eval::Statefulness::Never);
    let mut options = Options { name: item.ident.to_string(), statefulness, time_clip: false };
    for attribute in named(&item.attrs, "op") {
        attribute.parse_nested_meta(|meta| {
            if meta.path.is_ident("name") {
                options.name = meta.value()?.parse::<LitStr>()?.value();
            } else if meta.path.is_ident("time_clip") {
                options.time_clip = true;
            } else if meta.path.is_ident("stateful") {
                options.statefulness = quote!(::tiller_eval::Statefulness::Always);
            } else if meta.path.is_ident("stateful_if") {
                let mut indices = Vec::new();
                meta.parse_nested_meta(|field| {
                    let index = fields.iter().position(|ident| field.path.is_ident(*ident));
                    indices.push(index.ok_or_else(|| field.error("no such input"))?);
                    Ok(())
                })?;
                options.statefulness =
                    quote!(::tiller_eval::Statefulness::WhenSet(&[#(#indices),*]));
            } else {
                return Err(meta.error("expected `name`, `stateful`, `stateful_if` or `time_clip`"));
            }
            Ok(())
        })?;
    }
    Ok(options)
}

fn output(attribute: &Attribute) -> Result<TokenStream> {
    attribute.parse_args_with(|tokens: ParseStream| {
        let name = tokens.parse::<Ident>()?.to_string();
        tokens.parse::<Token![,]>()?;
        let help: LitStr = tokens.parse()?;
        Ok(quote!((#name, #help)))
    })
}

fn input(field: &Field) -> Result<TokenStream> {
    let ident =
        field.ident.as_ref().ok_or_else(|| Error::new_spanned(field, "an input needs a name"))?;
    let ty = &field.ty;
    let help = help(&field.attrs, ident)?;
    let mut name = ident.to_string().to_upper_camel_case();
    let mut settings = Vec::new();
    for attribute in named(&field.attrs, "input") {
        attribute.parse_nested_meta(|meta| {
            let key = meta.path.require_ident()?.to_string();
            match key.as_str() {
                "name" => name = meta.value()?.parse::<LitStr>()?.value(),
                "default" => {
                    let value: Expr = meta.value()?.parse()?;
                    let is_text = matches!(value, Expr::Lit(ExprLit { lit: Lit::Str(_), .. }));
                    let conversion = is_text.then(|| quote!(.into()));
                    settings.push(quote!(.default::<#ty>(#value #conversion)));
                }
                "range" => {
                    let range: ExprRange = meta.value()?.parse()?;
                    let (Some(min), Some(max)) = (&range.start, &range.end) else {
                        return Err(meta.error("a range needs both ends"));
                    };
                    settings.push(quote!(.range(f64::from(#min), f64::from(#max))));
                }
                "unit" => {
                    let unit: LitStr = meta.value()?.parse()?;
                    settings.push(quote!(.unit(#unit)));
                }
                "color" | "file" | "multiline" | "trigger" => {
                    let usage = format_ident!("{}", key.to_upper_camel_case());
                    settings.push(quote!(.usage(::tiller_eval::Usage::#usage)));
                }
                _ => {
                    return Err(meta.error(
                        "expected name, default, range, unit, color, file, multiline or trigger",
                    ));
                }
            }
            Ok(())
        })?;
    }
    Ok(quote!(::tiller_eval::InputDeclaration::new::<#ty>(#name, #help) #(#settings)*))
}
