#!/usr/bin/env python3
"""Regenerate the schema index, one NAME.txt.gz for each provider, from `terraform providers schema -json`.

Requires Linux, `terraform` and `micromamba`. Providers run in a network namespace with no route out.

An index merges the schemas of several major versions. Its first line lists the releases, oldest first. Every
later line is a body: a list of members `NAME:FLAGS:FIRST-LAST[:BODY]`, where FIRST-LAST is the range of major
versions that have the member with these flags, and BODY is the 0-based number of its nested body. Equal bodies
are stored once. The last body is the root, whose members are `provider`, `resource` and `data`.

FLAGS starts with the shape: P primitive, L list, S set, M map, O object or D dynamic. Then come any of:
a (can be written as an attribute), b (can be written as a block), r (required), p (elements are primitive)
and 1 (at most one block). A member with neither a nor b is computed only.
"""

import argparse
import gzip
import json
import os
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

# The newest release that conda-forge has of each major version.
RELEASES = {
    "aws": ["2.70.0", "3.74.1", "4.67.0", "5.100.0", "6.46.0"],
    "azurerm": ["1.44.0", "2.99.0", "3.62.1", "4.74.0"],
    "google": ["2.18.1", "3.90.0", "4.84.0", "5.42.0", "6.49.2", "7.33.0"],
    "helm": ["1.3.2", "2.17.0", "3.1.2"],
    "kubernetes": ["1.13.3", "2.38.0", "3.1.0"],
    "archive": ["2.8.0"],
    "cloudinit": ["2.4.0"],
    "external": ["2.4.0"],
    "http": ["3.6.0"],
    "local": ["2.9.0"],
    "null": ["3.3.0"],
    "random": ["3.9.0"],
    "template": ["2.2.0"],
    "time": ["0.14.0"],
    "tls": ["4.3.0"],
}
SHAPES = {"list": "L", "set": "S", "map": "M", "object": "O", "single": "O", "group": "O", "tuple": "D"}

Json = Any


@dataclass
class Member:
    """An attribute or block type, merged over major versions."""

    flags_by_major: dict[int, str] = field(default_factory=dict)
    children: dict[str, "Member"] = field(default_factory=dict)

    def add_child(self, name: str, major: int, flags: str) -> "Member":
        child = self.children.setdefault(name, Member())
        child.flags_by_major[major] = flags
        return child


def add_typed_attribute(parent: Member, name: str, major: int, cty_type: Json, is_writable: bool, suffix: str) -> None:
    """Add an attribute of `cty_type`. Terraform also accepts a list or set of objects as repeated blocks."""
    if isinstance(cty_type, str):
        shape, element = "D" if cty_type == "dynamic" else "P", None
    else:
        shape, element = SHAPES[cty_type[0]], cty_type if cty_type[0] == "object" else cty_type[1]
    fields = element[1] if isinstance(element, list) and element[0] == "object" else None
    syntax = "" if not is_writable else "ab" if fields is not None and shape in "LS" else "a"
    primitive_flag = "p" if element in ("string", "number", "bool") else ""
    member = parent.add_child(name, major, shape + syntax + suffix + primitive_flag)
    for field_name, field_type in (fields or {}).items():
        add_typed_attribute(member, field_name, major, field_type, is_writable, "")


def add_block(parent: Member, major: int, block: Json) -> None:
    """Add the attributes and nested block types of `block`, which may also be a nested attribute type."""
    for name, attribute in block.get("attributes", {}).items():
        required_flag = "r" if attribute.get("required") else ""
        is_writable = bool(required_flag or attribute.get("optional"))
        if nested := attribute.get("nested_type"):
            flags = SHAPES[nested["nesting_mode"]] + ("a" if is_writable else "") + required_flag
            add_block(parent.add_child(name, major, flags), major, nested)
        else:
            add_typed_attribute(parent, name, major, attribute["type"], is_writable, required_flag)
    for name, nested in block.get("block_types", {}).items():
        flags = SHAPES[nested["nesting_mode"]] + "b" + ("r" if nested.get("min_items") else "")
        is_single = nested.get("max_items") == 1 or flags.startswith("O")
        add_block(parent.add_child(name, major, flags + ("1" if is_single else "")), major, nested["block"])


def add_provider(root: Member, major: int, schema: Json) -> None:
    add_block(root.add_child("provider", major, "Ob"), major, schema["provider"]["block"])
    for keyword, key in (("resource", "resource_schemas"), ("data", "data_source_schemas")):
        types = root.add_child(keyword, major, "Ob")
        for type_name, type_schema in schema.get(key, {}).items():
            add_block(types.add_child(type_name, major, "Ob"), major, type_schema["block"])


def iterate_ranges(flags_by_major: dict[int, str]) -> Iterator[tuple[str, int, int]]:
    """Yield (flags, first, last) for each run of consecutive major versions with equal flags."""
    for first, flags in sorted(flags_by_major.items()):
        if flags_by_major.get(first - 1) == flags:
            continue
        last = first
        while flags_by_major.get(last + 1) == flags:
            last += 1
        yield flags, first, last


def intern_body(member: Member, body_numbers: dict[str, int]) -> int:
    """Add the body of `member` and its nested bodies to `body_numbers`, and return its number."""
    entries = []
    for name, child in sorted(member.children.items()):
        body = f":{intern_body(child, body_numbers)}" if child.children else ""
        entries += [
            f"{name}:{flags}:{first}-{last}{body}" for flags, first, last in iterate_ranges(child.flags_by_major)
        ]
    return body_numbers.setdefault(" ".join(entries), len(body_numbers))


def dump_schema(name: str, release: str) -> bytes:
    """Install one provider release in a temporary directory and return its schema as JSON."""
    with tempfile.TemporaryDirectory() as scratch:
        prefix, plugins = Path(scratch, "prefix"), Path(scratch, "plugins")
        install = ["micromamba", "create", "--yes", "--quiet", "--no-deps", "--prefix", str(prefix)]
        channel = ["--override-channels", "--channel", "conda-forge"]
        subprocess.run([*install, *channel, f"terraform-provider-{name}={release}"], check=True)
        link = plugins / f"registry.terraform.io/hashicorp/{name}/{release}/linux_amd64/terraform-provider-{name}"
        link.parent.mkdir(parents=True)
        link.symlink_to(next(path for path in prefix.rglob(f"terraform-provider-{name}*") if os.access(path, os.X_OK)))
        Path(scratch, "main.tf").write_text(f'provider "{name}" {{}}\n')
        terraform = ["unshare", "--map-root-user", "--net", "terraform", f"-chdir={scratch}"]
        subprocess.run([*terraform, "init", f"-plugin-dir={plugins}"], check=True, stdout=subprocess.DEVNULL)
        return subprocess.check_output([*terraform, "providers", "schema", "-json"])


def build_index(name: str, cache_directory: Path) -> str:
    root = Member()
    for release in RELEASES[name]:
        cached = cache_directory / f"{name}-{release}.json"
        if not cached.exists():
            cached.write_bytes(dump_schema(name, release))
        (schema,) = json.loads(cached.read_bytes())["provider_schemas"].values()
        add_provider(root, int(release.split(".")[0]), schema)
    body_numbers: dict[str, int] = {}
    intern_body(root, body_numbers)
    return "\n".join([" ".join(RELEASES[name]), *body_numbers]) + "\n"


def main() -> None:
    output_directory = Path(__file__).resolve().parent
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME", help="providers to regenerate (default: all)")
    default_cache = output_directory.parents[2] / "target/schemas"
    parser.add_argument("--cache", type=Path, default=default_cache, help="directory for the raw JSON schemas")
    options = parser.parse_args()
    if unknown_names := sorted(set(options.names) - set(RELEASES)):
        parser.error(f"unknown providers {unknown_names}; expected any of {sorted(RELEASES)}")
    options.cache.mkdir(parents=True, exist_ok=True)
    for name in options.names or RELEASES:
        index = build_index(name, options.cache)
        (output_directory / f"{name}.txt.gz").write_bytes(gzip.compress(index.encode(), mtime=0))


if __name__ == "__main__":
    main()
