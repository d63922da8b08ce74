//! Numeric functions. Each has the name of the Terraform function that it implements.

use crate::eval::convert::convert;
use crate::eval::number::Number;
use crate::eval::types::Type;
use crate::eval::value::Value;
use crate::eval::{Failure, MAX_RANGE_LENGTH, Outcome, invalid};
use crate::syntax::Node;
use std::net::Ipv4Addr;

fn require_numbers(arguments: &[Value]) -> Outcome<Vec<Number>> {
    arguments.iter().map(Value::require_number).collect()
}

pub(super) fn abs(arguments: &[Value], _: Node<'_>) -> Outcome {
    Ok(arguments[0].require_number()?.abs().into())
}

pub(super) fn ceil(arguments: &[Value], _: Node<'_>) -> Outcome {
    Ok(arguments[0].require_number()?.ceil()?.into())
}

pub(super) fn floor(arguments: &[Value], _: Node<'_>) -> Outcome {
    Ok(arguments[0].require_number()?.floor()?.into())
}

pub(super) fn max(arguments: &[Value], _: Node<'_>) -> Outcome {
    Ok(require_numbers(arguments)?.into_iter().fold(arguments[0].require_number()?, Number::max).into())
}

pub(super) fn min(arguments: &[Value], _: Node<'_>) -> Outcome {
    Ok(require_numbers(arguments)?.into_iter().fold(arguments[0].require_number()?, Number::min).into())
}

pub(super) fn signum(arguments: &[Value], _: Node<'_>) -> Outcome {
    Ok(Number::from(arguments[0].require_integer()?.signum()).into())
}

pub(super) fn sum(arguments: &[Value], node: Node<'_>) -> Outcome {
    let elements = arguments[0].require_sequence()?;
    if elements.is_empty() {
        return invalid("the list is empty");
    }
    let add = |total: Number, element| total.add(convert(element, &Type::Number, node)?.require_number()?);
    Ok(elements.iter().try_fold(Number::ZERO, add)?.into())
}

pub(super) fn range(arguments: &[Value], _: Node<'_>) -> Outcome {
    let unit_step = |start: Number, end: Number| Number::from(if end < start { -1 } else { 1 });
    let (start, end, step) = match require_numbers(arguments)?[..] {
        [end] => (Number::ZERO, end, unit_step(Number::ZERO, end)),
        [start, end] => (start, end, unit_step(start, end)),
        [start, end, step] => (start, end, step),
        _ => return invalid("`range` takes at most three arguments"),
    };
    let is_before = |left: Number, right: Number| if step < Number::ZERO { left > right } else { left < right };
    if is_before(end, start) {
        return invalid("the step leads away from the limit");
    }
    let (mut elements, mut current) = (Vec::new(), start);
    while is_before(current, end) {
        if elements.len() == MAX_RANGE_LENGTH {
            return invalid(format!("the range has more than {MAX_RANGE_LENGTH} elements"));
        }
        elements.push(current.into());
        current = current.add(step)?;
    }
    Value::list(elements, &Type::Number)
}

pub(super) fn cidrsubnet(arguments: &[Value], _: Node<'_>) -> Outcome {
    let (prefix, added_bits, index) =
        (arguments[0].require_str()?, arguments[1].require_integer()?, arguments[2].require_integer()?);
    let compute_subnet = || {
        let (address, length) = prefix.split_once('/').filter(|(_, length)| !length.starts_with('+'))?;
        let (address, length) = (u64::from(address.parse::<Ipv4Addr>().ok()?.to_bits()), length.parse::<u32>().ok()?);
        let (added_bits, index) = (u32::try_from(added_bits).ok()?, u64::try_from(index).ok()?);
        let host_bits = 32_u32.checked_sub(length)?.checked_sub(added_bits).filter(|_| index >> added_bits == 0)?;
        let subnet = ((address >> (32 - length) << added_bits) | index) << host_bits;
        Some(format!("{}/{}", Ipv4Addr::from_bits(subnet as u32), length + added_bits))
    };
    compute_subnet()
        .map(|subnet| Value::from(&*subnet))
        .ok_or(Failure::Unknown("only valid IPv4 subnets are evaluated"))
}
