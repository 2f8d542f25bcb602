"""Canonical RDF/XML: the same graph and prefixes always give the same text."""

import re
from collections.abc import Iterator, Mapping

from odrgen.base.codes.rdf_codes import RdfCode
from odrgen.base.diagnostics import Diagnostic, OdrgenError
from odrgen.base.memory import Memo
from odrgen.rdf.graph import Graph
from odrgen.rdf.namespaces import RDF
from odrgen.rdf.parsing.unchecked import REPORT_LIMIT
from odrgen.rdf.quads import iris_in
from odrgen.rdf.serialiser.node_outlines import NodeOutline, OutlineValue, outline
from odrgen.rdf.serialiser.spelling import usual_case
from odrgen.rdf.serialiser.xml_names import SYNTAX_TERMS, XmlNames
from odrgen.rdf.terms import Term, iri_value, is_blank, is_iri, is_literal, literal_parts

_INDENT = "  "
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# A parser would turn a carriage return into a line feed, and the others are invisible.
_BY_NUMBER = {code: f"&#x{code:X};" for code in (0x0D, *range(0x7F, 0xA0), 0x2028, 0x2029, 0xFEFF)}
_TEXT_ESCAPES = _BY_NUMBER | str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_ATTRIBUTE_ESCAPES = _TEXT_ESCAPES | str.maketrans({'"': "&quot;", "\t": "&#x9;", "\n": "&#xA;"})
_OTHER_SYNTAX = "or write Turtle or JSON-LD instead."


def to_rdfxml(graph: Graph, prefixes: Mapping[str, str], *, header: str = "") -> str:
    """Return a graph as canonical RDF/XML, with `header` as its first comment.

    Raises OdrgenError for a property that has no XML name, and for a character that XML does not allow.
    The `subject` of each diagnostic is the term to look for in the source.
    """
    names = XmlNames(prefixes)
    elements = _Elements(names)
    if faults := sorted(set(_faults(graph, elements.tags)), key=lambda fault: fault.message):
        raise OdrgenError(*faults[:REPORT_LIMIT])
    blocks = [elements.node(node, _INDENT) for node in outline({None: graph}, literals_in_lists=False).get(None, ())]
    declarations = "".join(
        f"\n{_INDENT * 2}" + _attribute(f"xmlns:{name}" if name else "xmlns", namespace).lstrip()
        for name, namespace in names.declarations(iris_in({None: graph})).items()
    )
    opening = f'<?xml version="1.0" encoding="utf-8"?>\n{_comment(header)}<rdf:RDF{declarations}>\n'
    return "\n".join([opening, *blocks, "</rdf:RDF>\n"])


def _faults(graph: Graph, tags: Mapping[Term, str | None]) -> Iterator[Diagnostic]:
    """Yield what RDF/XML cannot express. Properties are named in sorted order, which fixes any new prefixes."""
    for predicate in sorted({predicate for _, predicate, _ in graph}):
        if tags[predicate] is None:
            reason = (
                "its name is part of that syntax" if predicate in SYNTAX_TERMS else "it does not end in an XML name"
            )
            remedy = f"Give the property an IRI that ends in a name such as `size` or `p1`, {_OTHER_SYNTAX}"
            message = f"RDF/XML cannot have the property {predicate}: {reason}"
            yield Diagnostic(RdfCode.NOT_IN_XML, message, None, remedy, subject=predicate)
    for subject, predicate, value in graph:
        text = literal_parts(value).text + value if is_literal(value) else value
        if character := _NOT_IN_XML.search(subject + text):
            owner = "a blank node" if is_blank(subject) else subject
            message = f"the {predicate} of {owner} holds U+{ord(character[0]):04X}, which XML does not allow"
            remedy = f"Remove that character, {_OTHER_SYNTAX}"
            yield Diagnostic(RdfCode.NOT_IN_XML, message, None, remedy, subject=subject)


class _Elements:
    """Writes node elements and property elements, each as whole lines."""

    def __init__(self, names: XmlNames) -> None:
        self.tags = Memo(names.qualified)

    def node(self, node: NodeOutline, indent: str) -> str:
        """Return a node's element, which is named for its first type if that has an XML name."""
        tag, statements = "rdf:Description", node.statements
        if statements and statements[0][0] == RDF.type:
            kind = statements[0][1]
            if isinstance(kind, str) and is_iri(kind) and (name := self.tags[kind]):
                tag, statements = name, statements[1:]
        content = "".join(self._property(predicate, value, indent + _INDENT) for predicate, value in statements)
        return _element(tag, _reference("rdf:about", node.name) if node.name else "", content, indent)

    def _property(self, predicate: Term, value: OutlineValue, indent: str) -> str:
        tag, inner = str(self.tags[predicate]), indent + _INDENT
        if isinstance(value, NodeOutline):
            return _element(tag, "", self.node(value, inner), indent)
        if isinstance(value, list):
            members = (member if isinstance(member, NodeOutline) else NodeOutline(member, []) for member in value)
            content = "".join(self.node(member, inner) for member in members)
            return _element(tag, ' rdf:parseType="Collection"', content, indent)
        if not is_literal(value):
            return _element(tag, _reference("rdf:resource", value), "", indent)
        text, datatype, language = literal_parts(value)
        attribute = _reference("rdf:datatype", datatype) if datatype else ""
        if language:
            attribute = _attribute("xml:lang", usual_case(language))
        return f"{indent}<{tag}{attribute}>{text.translate(_TEXT_ESCAPES)}</{tag}>\n"


def _element(tag: str, attributes: str, content: str, indent: str) -> str:
    return f"{indent}<{tag}{attributes}" + (f">\n{content}{indent}</{tag}>\n" if content else "/>\n")


def _reference(attribute: str, node: Term) -> str:
    """Return the attribute that holds an IRI, or `rdf:nodeID` for a blank node."""
    return _attribute("rdf:nodeID", node[2:]) if is_blank(node) else _attribute(attribute, iri_value(node))


def _attribute(name: str, value: str) -> str:
    return f' {name}="{value.translate(_ATTRIBUTE_ESCAPES)}"'


def _comment(text: str) -> str:
    """Return the text as an XML comment, which cannot hold two hyphens in a row."""
    lines = re.sub("-(?=-)", "- ", _NOT_IN_XML.sub(" ", text)).strip().splitlines()
    return "".join(f"{line.strip()}\n" for line in ["<!--", *lines, "-->"]) if lines else ""
