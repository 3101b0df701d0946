"""Telling what a file is from its content, and reading it."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.parsers.expat import errors as xml_errors

from pydantic import ValidationError

from tracker.errors import InputError
from tracker.importers.findings import Finding, Imported, as_name, without_file_number
from tracker.importers.gca import read_gca
from tracker.importers.gcs import HOW_TO_CONVERT, IMPORT_THE_ORIGINAL, IS_A_TEMPLATE, read_gcs
from tracker.importers.gcs_rows import Node
from tracker.importers.stat_blocks.blocks import as_imported
from tracker.importers.stat_blocks.files import stat_blocks_in
from tracker.model.base import explain
from tracker.storage import documents, library
from tracker.storage.library_entries import Entry

SUFFIXES = (".gcs", ".eqp", ".body", ".gca5", ".gca4", library.SUFFIX)
DAMAGED_PART = "Part of the file cannot be read"
MAX_BYTES = 30_000_000
_MAX_XML_TAGS = 1_000_000
# XML opens with "<" and JSON does not, whatever bytes that are not printable ASCII come first.
_XML_START = re.compile(rb"[^!-~]*<")
_ENCODING_FAULTS = (xml_errors.XML_ERROR_INCORRECT_ENCODING, xml_errors.XML_ERROR_INVALID_TOKEN)


def files_in(paths: Iterable[Path]) -> Iterator[Path]:
    """The files given, and those with a known ending in the folders given."""
    for path in paths:
        if path.is_dir():
            found = (one for one in path.rglob("*") if one.suffix.lower() in SUFFIXES)
            yield from sorted(one for one in found if one.is_file() and one.name[0] != ".")
        else:
            yield path


def read_file(path: Path) -> Imported:
    if path.suffix.lower() == ".gca4":
        raise InputError("It is from Character Assistant 4. Open it in version 5 and save it")
    if blocks := stat_blocks_in(path):
        return as_imported(blocks)
    data = documents.read_bytes(path, MAX_BYTES)
    try:
        if _XML_START.match(data):
            imported = _read_xml(data.lstrip(), without_file_number(path.stem))
        elif "format" in (document := documents.parse_object(data)):
            return _read_library(document)
        else:
            imported = read_gcs(Node(document), without_file_number(path.stem))
    except ValidationError as error:
        raise InputError(f"It holds a value that cannot be used: {explain(error)}") from None
    return imported._replace(entries=[_with_origin(entry, path) for entry in imported.entries])


def _with_origin(entry: Entry, path: Path) -> Entry:
    if not entry.creature:
        return entry
    sheet = entry.creature.but(source=entry.creature.source or as_name(path.stem))
    return entry.holding(sheet.but(as_read=sheet.but(portrait="")))


def _read_library(document: dict[str, Any]) -> Imported:
    entries, fault = library.exported_entries(document)
    findings = [Finding("read", entry.name) for entry in entries]
    if fault and not entries:
        raise InputError(fault)
    if fault:
        findings.append(Finding("skipped", f"{DAMAGED_PART}: {fault}"))
    return Imported(entries, findings)


def _read_xml(data: bytes, file_name: str) -> Imported:
    # Entities can be declared only in a DOCTYPE, which no character file has. In UTF-16 there
    # are zero bytes between its letters.
    if b"<!DOCTYPE" in data.replace(b"\0", b""):
        raise InputError("It declares a document type or XML entities, which are never expanded")
    if data.count(b"<") > _MAX_XML_TAGS:
        raise InputError(f"It holds more than {_MAX_XML_TAGS:,} XML tags")
    try:
        root = ElementTree.fromstring(data)
    except ElementTree.ParseError as error:
        raise InputError(f"It is not valid XML: {_why_not_xml(data, error)}") from None
    except (LookupError, ValueError) as error:
        raise InputError(f"Its encoding cannot be read ({error}). Save it as UTF-8") from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    if root.tag == "root" and any(one.tag in ("character", "npc") for one in root):
        raise InputError(f"It is an export for Fantasy Grounds. {IMPORT_THE_ORIGINAL}")
    if root.tag == "character" and root.get("version") is None and root.find("profile") is None:
        raise InputError(
            f"It is a character exported for another program, such as Roll20. {IMPORT_THE_ORIGINAL}"
        )
    if root.tag == "template":
        raise InputError(IS_A_TEMPLATE)
    if root.tag == "character":
        raise InputError(f"It is an XML sheet, from GCS 4.19 or earlier. {HOW_TO_CONVERT}")
    if root.tag != "gca5":
        raise InputError("It is XML, but not a Character Assistant 5 character")
    return read_gca(root, file_name)


def _why_not_xml(data: bytes, error: ElementTree.ParseError) -> str:
    if b"<<<<<<<" in data:
        return "it holds merge-conflict markers"
    if xml_errors.messages[error.code] in _ENCODING_FAULTS:
        return (
            f"{error}. It may not be in the encoding that its first line names. Save it as UTF-8, "
            'with encoding="utf-8" in that line'
        )
    return str(error)
