"""Builds a `Schema` from a JSON Schema file. It uses queues, not recursion, so nesting cannot overflow the stack."""

from collections import deque
from collections.abc import Collection, Mapping
from typing import Any, Literal, NamedTuple, TypeAlias

from odrgen.base.codes.input_codes import SchemaCode
from odrgen.base.diagnostics import Diagnostic, Location, OdrgenError, Problems
from odrgen.ontology.inputs.schema.definition_names import Name, named
from odrgen.ontology.inputs.schema.drafts import DEFINITION_TABLES, DEFINITIONS, REFERENCES, SchemaDraft, is_openapi
from odrgen.ontology.inputs.schema.keyword_site import KeywordSite
from odrgen.ontology.inputs.schema.keywords import fill
from odrgen.ontology.inputs.schema.ref_resolver import Resolver, dynamic_name
from odrgen.ontology.inputs.schema.ref_routes import Anchors, dynamic_targets, looping
from odrgen.ontology.inputs.schema.schema_documents import (
    SchemaDocument,
    Target,
    entries_at,
    open_document,
    resource_at,
)
from odrgen.ontology.inputs.schema.schema_files import SchemaFiles
from odrgen.ontology.inputs.schema.schema_findings import Findings
from odrgen.ontology.model.freezing import fill_in, frozen
from odrgen.ontology.model.subschemas import Pointer, Schema, SchemaNode, Unchecked, pointer_text
from odrgen.project.project_file import InputFile
from odrgen.text.located import Data

_Key: TypeAlias = tuple[str, Pointer, int, SchemaDraft]
"""A file's name, a place in it, the identity of what is written there, and the draft around it."""

_DEFINITION_POINTERS = tuple((keyword,) for keyword in DEFINITIONS)


class SchemaOptions(NamedTuple):
    """What the project file says of how to read its schema."""

    urls: Mapping[str, InputFile] = frozen({})
    formats: Literal["assert", "annotate"] = "assert"
    fragment: str = ""
    """The JSON Pointer or anchor of the subschema that documents are held to, if that is not the whole file."""
    named_at: Location | None = None


class _Built(NamedTuple):
    node: SchemaNode
    unchecked: Collection[Unchecked]
    raw: Any
    """Held so that no other value can take its identity."""


class _PendingReference(NamedTuple):
    site: KeywordSite
    keyword: str


class SchemaReader:
    """Builds a schema, and then variants of it that share its nodes.

    A subschema with no reference or definition in it is built once for each file name, pointer and raw object, and
    its warnings are given once. Raw values must not change after they have been built.
    """

    def __init__(self, problems: Problems, options: SchemaOptions | None = None) -> None:
        self._problems = problems
        self._options = options or SchemaOptions()
        self._built: dict[_Key, _Built] = {}
        self._files = SchemaFiles(self._options.urls)

    def build(self, data: Data, name: str, annotations: Collection[str] = ()) -> Schema | None:
        """Return the schema in `data`, or None if it has errors. Raises OdrgenError if the fragment leads nowhere.

        `name` is the file's name, as in `SchemaFile`. `annotations` are further keys to accept without a warning.
        """
        main = open_document(data, name, SchemaDraft.UNSTATED)
        schema = _Build(main, Findings(self._problems, annotations), self._built, self._files, self._options).run()
        if schema and schema.is_openapi and not schema.definitions and not schema.root.constrains():
            message = "this OpenAPI document names no schemas, and those written in its operations are not read"
            remedy = "Name a file that holds a schema as `schema` in the project file."
            if pointer := _first_body_schema(data.value):
                remedy = f'End `schema` with the JSON Pointer of one, such as "#{pointer_text(pointer)}".'
            self._problems.warn(SchemaCode.NO_DEFINITIONS, message, data.locate(()), remedy)
        return schema


def _first_body_schema(api: Any) -> Pointer | None:
    """Return where an OpenAPI document gives the schema of a request or response, if it does so in its own file."""
    waiting: deque[tuple[Pointer, Any]] = deque([((), api)])
    while waiting:
        pointer, value = waiting.popleft()
        if isinstance(value, dict):
            if pointer[-1:] == ("schema",) and "headers" not in pointer and "parameters" not in pointer:
                return pointer
            waiting.extend(((*pointer, key), inner) for key, inner in value.items())
    return None


class _Build:
    def __init__(
        self,
        main: SchemaDocument,
        findings: Findings,
        built: dict[_Key, _Built],
        files: SchemaFiles,
        options: SchemaOptions,
    ) -> None:
        self.asserts_formats = options.formats == "assert"
        self._options = options
        self.findings = findings
        self._main = main
        self._built = built
        self._files = files
        self._nodes: dict[tuple[SchemaDocument, Pointer], SchemaNode] = {}
        self._fresh: list[tuple[_Key, KeywordSite]] = []
        self._waiting: deque[KeywordSite] = deque()
        self._parents: dict[SchemaNode, SchemaNode] = {}
        self._apart: dict[SchemaNode, Name] = {}
        self._defining: list[SchemaNode] = []
        self._references: list[_PendingReference] = []
        self._referrers: list[SchemaNode] = []
        self._reused: set[SchemaNode] = set()
        self._dynamic: dict[SchemaNode, tuple[_PendingReference, str]] = {}

    def run(self) -> Schema | None:
        main = self._main
        resolver = Resolver(main, self._files) if self._options.fragment else None
        root = self._chosen_root(resolver) if resolver else self._node(main, (), main.data.value, main.draft)
        self._fill()
        if resolver or self._references:
            self._link(resolver or Resolver(main, self._files), root)
        if self.findings.failed:
            return None
        self._remember()
        apart = {node: parts for node, parts in self._apart.items() if node is not root and not self._is_inside(node)}
        entries = {entry for entries in self.findings.unchecked.values() for entry in entries}
        unchecked = sorted(entries, key=lambda entry: (entry.file, entry.pointer, entry.reason))
        strict_integers = main.draft is SchemaDraft.V4
        return Schema(root, frozen(named(apart)), tuple(unchecked), strict_integers, is_openapi(main.data.value))

    def child(self, site: KeywordSite, keys: Pointer, raw: Any) -> SchemaNode:
        node = self._node(site.document, site.node.pointer + keys, raw, site.draft)
        self._parents[node] = site.node
        return node

    def define(self, site: KeywordSite, keys: Pointer, raw: Any) -> None:
        self._defining.append(site.node)
        self._stand_apart(Target(site.document, site.node.pointer + keys, raw), site.draft)

    def refer(self, site: KeywordSite, keyword: str) -> None:
        self._references.append(_PendingReference(site, keyword))

    def _chosen_root(self, resolver: Resolver) -> SchemaNode:
        """Return a root that only refers to the chosen subschema, so that no term's name depends on the choice."""
        main, target = self._main, resolver.chosen(self._options.fragment, self._options.named_at)
        if not target.pointer:
            return self._node(*target, main.draft)
        root = SchemaNode(main.file, (), ref=self._stand_apart(target, resource_at(main, target.pointer).draft))
        self._referrers.append(root)
        self._read_definitions(main, *DEFINITION_TABLES)
        return root

    def _node(self, document: SchemaDocument, pointer: Pointer, raw: Any, draft: SchemaDraft) -> SchemaNode:
        node = self._nodes.get((document, pointer))
        if node is None:
            key = (document.file.name, pointer, id(raw), draft)
            if built := self._built.get(key):
                node = built.node
                self._reused.add(node)
                if built.unchecked:
                    self.findings.unchecked[node] = list(built.unchecked)
            else:
                node = SchemaNode(document.file, pointer)
                site = KeywordSite(self, document, draft, node, raw)
                self._waiting.append(site)
                self._fresh.append((key, site))
            self._nodes[document, pointer] = node
        return node

    def _stand_apart(self, target: Target, draft: SchemaDraft) -> SchemaNode:
        """Return the node for a subschema, noting it as a definition unless it proves to be written inside another."""
        node = self._node(*target, draft)
        self._apart[node] = target.document.name_parts
        return node

    def _is_inside(self, node: SchemaNode) -> bool:
        if node in self._parents:
            return True
        if node not in self._reused:
            return False
        # The insides of a reused node were not visited, so they have no parents on record.
        waiting = [other for other in self._reused if other.pointer == node.pointer[: len(other.pointer)]]
        while waiting:
            inner = [
                child for child in waiting.pop().written_inside() if child.pointer == node.pointer[: len(child.pointer)]
            ]
            if node in inner:
                return True
            waiting += inner
        return False

    def _fill(self) -> None:
        while self._waiting:
            fill(self._waiting.popleft())

    def _link(self, resolver: Resolver, root: SchemaNode) -> None:
        """Resolve every reference. One that fails is retried after more files are read, which may declare its id.

        Files are searched for the ids that are still unknown when all that paths lead to have been read.
        """
        failed: list[tuple[_PendingReference, tuple[Diagnostic, ...]]] = []
        known = 1
        while self._references:
            batch, self._references = self._references, []
            for reference in batch:
                try:
                    self._follow(reference, resolver)
                except OdrgenError as error:
                    failed.append((reference, error.diagnostics))
            if arrivals := resolver.documents[known:]:
                known += len(arrivals)
                self._references += [reference for reference, _ in failed]
                failed.clear()
                for document in arrivals:
                    self.findings.standard_files.update([document.file] if document.is_standard else [])
                    self._read_definitions(document, *_DEFINITION_POINTERS)
            self._fill()
            if not self._references and not resolver.searches:
                resolver.searches = True
                self._references, failed = [reference for reference, _ in failed], []
        for _, diagnostics in failed:
            self.findings.fail(*diagnostics)
        if self._dynamic:
            self._settle_dynamic(resolver, root)
        self._check_links()

    def _follow(self, reference: _PendingReference, resolver: Resolver) -> None:
        site, keyword = reference
        holder, pointer = site.node, (*site.node.pointer, keyword)
        target = resolver.resolve(site.raw[keyword], site.document, pointer)
        if keyword != "$ref":
            if len(REFERENCES.intersection(site.raw)) > 1:
                holder = SchemaNode(holder.file, pointer)
                fill_in(site.node, all_of=(*site.node.all_of, holder))
                self._parents[holder] = site.node
            if (name := dynamic_name(site.raw[keyword], target)) is not None:
                self._dynamic[holder] = reference, name
        fill_in(holder, ref=self._stand_apart(target, resource_at(target.document, target.pointer).draft))
        self._referrers.append(holder)

    def _read_definitions(self, document: SchemaDocument, *pointers: Pointer) -> None:
        """Build the definitions under some pointers in a file. Its root is built only if something refers to it."""
        for pointer in pointers:
            for name, raw in entries_at(document.data.value, pointer).items():
                if isinstance(raw, dict | bool):
                    self._stand_apart(Target(document, (*pointer, name), raw), document.draft)

    def _settle_dynamic(self, resolver: Resolver, root: SchemaNode) -> None:
        documents = {document.file: document for document in resolver.documents}

        def anchors_at(node: SchemaNode) -> Anchors:
            # A node of another build's file is a reused one, which holds no reference.
            document = documents.get(node.file)
            anchors = resource_at(document, node.pointer).dynamic_anchors if document else {}
            return {name: self._built_at(target) for name, target in anchors.items()}

        sought = {holder: name for holder, (_, name) in self._dynamic.items()}
        resources = [resource for document in resolver.documents for resource in document.resources.values()]
        for holder, reached in dynamic_targets(root, sought, anchors_at).items():
            # A definition that the root never uses could be entered from any resource.
            name = sought[holder]
            rivals = resources[:1] if name in anchors_at(root) else resources
            targets = reached or {self._built_at(r.dynamic_anchors[name]) for r in rivals if name in r.dynamic_anchors}
            if len(targets) > 1 or None in targets:
                (site, keyword), _ = self._dynamic[holder]
                reason = "its target depends on the route to it, and only its nearest target is checked"
                site.give_up(keyword, reason, "Use $ref, or declare the anchor in the root schema.")
            else:
                fill_in(holder, ref=targets.pop())

    def _built_at(self, target: Target) -> SchemaNode | None:
        return self._nodes.get((target.document, target.pointer))

    def _check_links(self) -> None:
        for node in self._with_ancestors(self._referrers):
            fill_in(node, has_refs=True)
        for node in looping(self._referrers):
            problem = "refers back to itself without descending into the data, so no value could ever be judged"
            remedy = "Remove the reference, or move it under 'properties' or 'items'."
            self.findings.error(SchemaCode.REF_LOOP, node, ("$ref",), problem, remedy)

    def _with_ancestors(self, nodes: Collection[SchemaNode]) -> set[SchemaNode]:
        reached: set[SchemaNode] = set()
        for start in nodes:
            node: SchemaNode | None = start
            while node is not None and node not in reached:
                reached.add(node)
                node = self._parents.get(node)
        return reached

    def _remember(self) -> None:
        """Cache the new nodes that hold no reference or definition, for later builds to reuse."""
        unchecked: dict[SchemaNode, list[Unchecked]] = {}
        for noted, entries in self.findings.unchecked.items():
            for node in self._with_ancestors([noted]):
                unchecked.setdefault(node, []).extend(entries)
        defining = self._with_ancestors(self._defining)
        for key, site in self._fresh:
            if not site.node.has_refs and site.node not in defining:
                self._built[key] = _Built(site.node, unchecked.get(site.node, ()), site.raw)
