//! The signature of each function.

use super::MarkPropagation::{Deep, Manual, Shallow};
use super::Parameter::{self, Any, AnyList, AnySet, BoolList, Nullable, Number, String, StringList};
use super::{Function, Implementation, MarkPropagation, collection, conversion, format, number, path, pattern, string};
use crate::eval::types::Type;
use crate::eval::unknown::Availability;
use crate::eval::value::Value;

type InferType = fn(&[Value]) -> Type;

const BOOL: InferType = |_| Type::Bool;
const NUMBER: InferType = |_| Type::Number;
const STRING: InferType = |_| Type::String;
const STRINGS: InferType = |_| Type::list(Type::String);
const UNKNOWN: InferType = |_| Type::Unknown;
const LIST: InferType = |arguments| Type::list(arguments[0].ty().element_type());
const SET: InferType = |arguments| {
    let elements: Vec<Type> = arguments.iter().map(|argument| argument.ty().element_type()).collect();
    Type::set(Type::find_common(&elements))
};
const ELEMENT: InferType = |arguments| match arguments[0].ty() {
    Type::List(element) | Type::Set(element) | Type::Map(element) => (**element).clone(),
    _ => Type::Unknown,
};
/// The type of all arguments, if that is one list or map type.
const SAME_COLLECTION: InferType = |arguments| match Type::find_common(arguments.iter().map(Value::ty)) {
    ty @ (Type::List(_) | Type::Map(_)) if ty.is_exact() => ty,
    _ => Type::Unknown,
};
const SAME_LIST: InferType = |arguments| match arguments[0].ty() {
    Type::List(element) | Type::Set(element) => Type::List(element.clone()),
    _ => Type::Unknown,
};
const KEYS: InferType = |arguments| match arguments[0].ty() {
    Type::Map(_) => Type::list(Type::String),
    _ => Type::Unknown,
};
const VALUES: InferType = |arguments| match arguments[0].ty() {
    Type::Map(element) => Type::List(element.clone()),
    _ => Type::Unknown,
};

fn define(
    parameters: &'static [Parameter],
    variadic: Option<Parameter>,
    marks: MarkPropagation,
    infer_type: InferType,
    implementation: Implementation,
) -> Function {
    Function { parameters, variadic, marks, infer_type, implementation }
}

pub(super) fn find_function(name: &str) -> Option<Function> {
    Some(match name {
        "abs" => define(&[Number], None, Deep, NUMBER, number::abs),
        "abspath" => define(&[String, String], None, Deep, STRING, path::abspath),
        "alltrue" => define(&[BoolList], None, Deep, BOOL, collection::alltrue),
        "anytrue" => define(&[BoolList], None, Deep, BOOL, collection::anytrue),
        "basename" => define(&[String], None, Deep, STRING, path::basename),
        "ceil" => define(&[Number], None, Deep, NUMBER, number::ceil),
        "chomp" => define(&[String], None, Deep, STRING, string::chomp),
        "chunklist" => define(&[AnyList, Number], None, Shallow, UNKNOWN, collection::chunklist),
        "cidrsubnet" => define(&[String, Number, Number], None, Deep, STRING, number::cidrsubnet),
        "coalesce" => define(&[Nullable], Some(Nullable), Deep, collection::infer_coalesce, collection::coalesce),
        "coalescelist" => define(&[Nullable], Some(Nullable), Deep, SAME_COLLECTION, collection::coalescelist),
        "compact" => define(&[StringList], None, Deep, STRINGS, collection::compact),
        "concat" => define(&[Any], Some(Any), Shallow, SAME_COLLECTION, collection::concat),
        "contains" => define(&[Any, Nullable], None, Deep, BOOL, collection::contains),
        "dirname" => define(&[String], None, Deep, STRING, path::dirname),
        "distinct" => define(&[AnyList], None, Deep, LIST, collection::distinct),
        "element" => define(&[Any, Number], None, Shallow, ELEMENT, collection::element),
        "endswith" => define(&[String, String], None, Deep, BOOL, string::endswith),
        "flatten" => define(&[Any], None, Shallow, UNKNOWN, collection::flatten),
        "floor" => define(&[Number], None, Deep, NUMBER, number::floor),
        "format" => define(&[String], Some(Nullable), Deep, STRING, format::format),
        "formatlist" => define(&[String], Some(Nullable), Deep, STRINGS, format::formatlist),
        "index" => define(&[Any, Any], None, Deep, NUMBER, collection::index),
        "join" => define(&[String, StringList], Some(StringList), Deep, STRING, string::join),
        "jsondecode" => define(&[String], None, Deep, UNKNOWN, conversion::jsondecode),
        "keys" => define(&[Any], None, Shallow, KEYS, collection::keys),
        "length" => define(&[Any], None, Shallow, NUMBER, collection::length),
        "lookup" => define(&[Any, String], Some(Nullable), Manual, ELEMENT, collection::lookup),
        "lower" => define(&[String], None, Deep, STRING, string::lower),
        "max" => define(&[Number], Some(Number), Deep, NUMBER, number::max),
        "merge" => define(&[], Some(Nullable), Shallow, SAME_COLLECTION, collection::merge),
        "min" => define(&[Number], Some(Number), Deep, NUMBER, number::min),
        "nonsensitive" => define(&[Nullable], None, Manual, UNKNOWN, conversion::nonsensitive),
        "one" => define(&[Any], None, Deep, ELEMENT, collection::one),
        "range" => define(&[Number], Some(Number), Deep, |_| Type::list(Type::Number), number::range),
        "regex" => define(&[String, String], None, Deep, UNKNOWN, pattern::regex),
        "regexall" => define(&[String, String], None, Deep, |_| Type::list(Type::Unknown), pattern::regexall),
        "replace" => define(&[String, String, String], None, Deep, STRING, pattern::replace),
        "reverse" => define(&[Any], None, Shallow, SAME_LIST, collection::reverse),
        "sensitive" => define(&[Nullable], None, Manual, UNKNOWN, conversion::sensitive),
        "setintersection" => define(&[AnySet], Some(AnySet), Deep, SET, collection::setintersection),
        "setproduct" => define(&[Any, Any], Some(Any), Shallow, UNKNOWN, collection::setproduct),
        "setsubtract" => define(&[AnySet, AnySet], None, Deep, SET, collection::setsubtract),
        "setunion" => define(&[AnySet], Some(AnySet), Deep, SET, collection::setunion),
        "signum" => define(&[Number], None, Deep, NUMBER, number::signum),
        "slice" => define(&[Any, Number, Number], None, Shallow, SAME_LIST, collection::slice),
        "sort" => define(&[StringList], None, Deep, STRINGS, string::sort),
        "split" => define(&[String, String], None, Deep, STRINGS, string::split),
        "startswith" => define(&[String, String], None, Deep, BOOL, string::startswith),
        "strcontains" => define(&[String, String], None, Deep, BOOL, string::strcontains),
        "substr" => define(&[String, Number, Number], None, Deep, STRING, string::substr),
        "sum" => define(&[Any], None, Deep, NUMBER, number::sum),
        "tobool" => define(&[Nullable], None, Manual, BOOL, conversion::tobool),
        "tolist" => define(&[Nullable], None, Manual, LIST, conversion::tolist),
        "tomap" => define(&[Nullable], None, Manual, |_| Type::map(Type::Unknown), conversion::tomap),
        "tonumber" => define(&[Nullable], None, Manual, NUMBER, conversion::tonumber),
        "toset" => define(&[Nullable], None, Manual, SET, conversion::toset),
        "tostring" => define(&[Nullable], None, Manual, STRING, conversion::tostring),
        "trim" => define(&[String, String], None, Deep, STRING, string::trim),
        "trimprefix" => define(&[String, String], None, Deep, STRING, string::trimprefix),
        "trimspace" => define(&[String], None, Deep, STRING, string::trimspace),
        "trimsuffix" => define(&[String, String], None, Deep, STRING, string::trimsuffix),
        "upper" => define(&[String], None, Deep, STRING, string::upper),
        "values" => define(&[Any], None, Shallow, VALUES, collection::values),
        "zipmap" => define(&[StringList, Any], None, Shallow, UNKNOWN, collection::zipmap),
        _ => return None,
    })
}

/// Returns the result type of a function that has no implementation, and the availability of its result.
pub(super) fn describe_unevaluated(name: &str) -> (Type, Availability) {
    let ty = match name {
        "bcrypt" | "timestamp" | "uuid" => return (Type::String, Availability::Apply),
        "base64decode" | "base64encode" | "base64gunzip" | "base64gzip" | "base64sha256" | "base64sha512"
        | "cidrhost" | "cidrnetmask" | "file" | "filebase64" | "filebase64sha256" | "filebase64sha512" | "filemd5"
        | "filesha1" | "filesha256" | "filesha512" | "formatdate" | "indent" | "jsonencode" | "md5" | "pathexpand"
        | "plantimestamp" | "rsadecrypt" | "sha1" | "sha256" | "sha512" | "strrev" | "textdecodebase64"
        | "textencodebase64" | "timeadd" | "title" | "urldecode" | "urlencode" | "uuidv5" | "yamlencode" => {
            Type::String
        }
        "log" | "parseint" | "pow" | "timecmp" => Type::Number,
        "cidrcontains" | "fileexists" | "issensitive" => Type::Bool,
        "cidrsubnets" => Type::list(Type::String),
        "fileset" => Type::set(Type::String),
        "transpose" => Type::map(Type::list(Type::String)),
        "csvdecode" | "matchkeys" => Type::list(Type::Unknown),
        "ephemeralasnull" | "list" | "map" | "templatefile" | "templatestring" | "yamldecode" => Type::Unknown,
        _ => return (Type::Unknown, Availability::Undetermined),
    };
    (ty, Availability::Plan)
}
