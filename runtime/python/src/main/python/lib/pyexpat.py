"""The interface of Expat, over a parser of our own."""

from __future__ import annotations

import _codecs
import sys

from _expat import ParserCreate as ParserCreate
from _expat import XMLParserType as XMLParserType

# The release whose interface this module has.
EXPAT_VERSION, version_info = "expat_2.5.0", (2, 5, 0)
native_encoding = "UTF-8"
features = [("XML_DTD", 0), ("XML_NS", 0)]
XML_PARAM_ENTITY_PARSING_NEVER, XML_PARAM_ENTITY_PARSING_UNLESS_STANDALONE, XML_PARAM_ENTITY_PARSING_ALWAYS = range(3)
# A document may name any encoding, so this links them.
_lookup = _codecs.lookup

# Programs compare these texts. They are in the order of their codes, from 1.
_ERRORS = {
    "NO_MEMORY": "out of memory",
    "SYNTAX": "syntax error",
    "NO_ELEMENTS": "no element found",
    "INVALID_TOKEN": "not well-formed (invalid token)",
    "UNCLOSED_TOKEN": "unclosed token",
    "PARTIAL_CHAR": "partial character",
    "TAG_MISMATCH": "mismatched tag",
    "DUPLICATE_ATTRIBUTE": "duplicate attribute",
    "JUNK_AFTER_DOC_ELEMENT": "junk after document element",
    "PARAM_ENTITY_REF": "illegal parameter entity reference",
    "UNDEFINED_ENTITY": "undefined entity",
    "RECURSIVE_ENTITY_REF": "recursive entity reference",
    "ASYNC_ENTITY": "asynchronous entity",
    "BAD_CHAR_REF": "reference to invalid character number",
    "BINARY_ENTITY_REF": "reference to binary entity",
    "ATTRIBUTE_EXTERNAL_ENTITY_REF": "reference to external entity in attribute",
    "MISPLACED_XML_PI": "XML or text declaration not at start of entity",
    "UNKNOWN_ENCODING": "unknown encoding",
    "INCORRECT_ENCODING": "encoding specified in XML declaration is incorrect",
    "UNCLOSED_CDATA_SECTION": "unclosed CDATA section",
    "EXTERNAL_ENTITY_HANDLING": "error in processing external entity reference",
    "NOT_STANDALONE": "document is not standalone",
    "UNEXPECTED_STATE": "unexpected parser state - please send a bug report",
    "ENTITY_DECLARED_IN_PE": "entity declared in parameter entity",
    "FEATURE_REQUIRES_XML_DTD": "requested feature requires XML_DTD support in Expat",
    "CANT_CHANGE_FEATURE_ONCE_PARSING": "cannot change setting once parsing has begun",
    "UNBOUND_PREFIX": "unbound prefix",
    "UNDECLARING_PREFIX": "must not undeclare prefix",
    "INCOMPLETE_PE": "incomplete markup in parameter entity",
    "XML_DECL": "XML declaration not well-formed",
    "TEXT_DECL": "text declaration not well-formed",
    "PUBLICID": "illegal character(s) in public id",
    "SUSPENDED": "parser suspended",
    "NOT_SUSPENDED": "parser not suspended",
    "ABORTED": "parsing aborted",
    "FINISHED": "parsing finished",
    "SUSPEND_PE": "cannot suspend in external parameter entity",
    "RESERVED_PREFIX_XML": "reserved prefix (xml) must not be undeclared or bound to another namespace name",
    "RESERVED_PREFIX_XMLNS": "reserved prefix (xmlns) must not be declared or undeclared",
    "RESERVED_NAMESPACE_URI": "prefix must not be bound to one of the reserved namespace names",
    "INVALID_ARGUMENT": "invalid argument",
    "NO_BUFFER": "a successful prior call to function XML_GetBuffer is required",
    "AMPLIFICATION_LIMIT_BREACH": "limit on input amplification factor (from DTD and entities) breached",
}

errors = sys.modules["pyexpat.errors"] = type(sys)("pyexpat.errors")
errors.messages = dict(enumerate(_ERRORS.values(), 1))
errors.codes = {text: code for code, text in errors.messages.items()}
vars(errors).update({f"XML_ERROR_{name}": text for name, text in _ERRORS.items()})

model = sys.modules["pyexpat.model"] = type(sys)("pyexpat.model")
vars(model).update({f"XML_CTYPE_{name}": i for i, name in enumerate("EMPTY ANY MIXED NAME CHOICE SEQ".split(), 1)})
vars(model).update({f"XML_CQUANT_{name}": i for i, name in enumerate("NONE OPT REP PLUS".split())})


class ExpatError(Exception):
    __module__ = "xml.parsers.expat"


error = ExpatError


def ErrorString(code: int, /) -> str | None:
    return errors.messages.get(code)


def _error(code: int, line: int, column: int) -> ExpatError:
    made = ExpatError(f"{ErrorString(code)}: line {line}, column {column}")
    made.code, made.lineno, made.offset = code, line, column
    return made
