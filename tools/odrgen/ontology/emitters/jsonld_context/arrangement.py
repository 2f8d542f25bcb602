"""Arranges the meanings of keys as one context: at the top where they can be, and else in property-scoped contexts.

A scoped context holds only the keys whose meaning varies, since the others are inherited. Recursion also relies on
inheritance: a key with one meaning throughout a cycle of scopes is defined on entering the cycle, and stays in force.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from odrgen.base.memory import Memo
from odrgen.ontology.emitters.jsonld_context.scopes import TOO_INTRICATE, KeyMeaning, KeyScope, KeyScopes
from odrgen.ontology.model.ontology import Ontology
from odrgen.ontology.model.place_paths import path_of
from odrgen.ontology.model.places import Place
from odrgen.rdf.terms import iri_value

# A context cannot refer to another part of itself, so a definition is written out at each use, and that can multiply.
_DEPTHS = (32, 12, 8, 6, 4, 3, 2, 1, 0)
_MOST_TERMS, _MOST_TERMS_A_SLOT = 5000, 5


class _TermDefinitions(NamedTuple):
    """The term definitions of one context, and how many there are with those of the contexts inside it."""

    definitions: dict[str, Any]
    total: int


class _Cycle(NamedTuple):
    members: frozenset[KeyScope]
    steady: Mapping[str, KeyScope]
    """Each varying key that has one meaning throughout, with a scope that has it."""


def context_text(ontology: Ontology, notice: str) -> str:
    """Return the context document. Processors read only its `@context`, so the other entries are for people."""
    scopes = KeyScopes(ontology)
    arrangement = _Arrangement(scopes.all)
    most = _MOST_TERMS + _MOST_TERMS_A_SLOT * sum(not place.profiles for place in ontology.bindings.slots)
    terms = next(terms for depth in _DEPTHS if (terms := arrangement.top(depth)).total <= most or not depth)
    for place in arrangement.cut:
        scopes.gaps[place].add(TOO_INTRICATE)
    gaps = sorted((path_of(place), "; ".join(sorted(reasons))) for place, reasons in scopes.gaps.items())
    document = {"comment": notice, "notExpressed": dict(gaps), "@context": {"@version": 1.1, **terms.definitions}}
    return json.dumps(document, indent=2, ensure_ascii=False) + "\n"


class _Arrangement:
    def __init__(self, scopes: list[KeyScope]) -> None:
        self._scopes = scopes
        self._having: dict[str, list[KeyScope]] = defaultdict(list)
        for scope in scopes:
            for key in scope.meanings:
                self._having[key].append(scope)
        varying = self._varying_keys()
        self._varying = {scope: [key for key in scope.meanings if key in varying] for scope in scopes}
        self._flat = {key: self._defining_scope(key) for key in self._having if key not in varying}
        self._inner: dict[KeyScope, set[KeyScope]] = defaultdict(set)
        self._outer: dict[KeyScope, set[KeyScope]] = defaultdict(set)
        for scope, keys in self._varying.items():
            for inner in filter(None, (scope.meanings[key].inner for key in keys)):
                self._inner[scope].add(inner)
                self._outer[inner].add(scope)
        self._cycles: dict[KeyScope, _Cycle] = {}
        self._contexts = Memo[tuple[KeyScope, bool, int], _TermDefinitions](lambda arguments: self._context(*arguments))
        self.cut: set[Place] = set()
        """The slots that the last context left out somewhere, for lack of depth."""

    def top(self, depth: int) -> _TermDefinitions:
        """Return the whole context, with scoped contexts nested up to a depth."""
        self._contexts.clear()
        self.cut.clear()
        flat = self._terms(self._flat, frozenset(), depth)
        # Processors skip a key that is not defined, unless it looks like an IRI.
        kept = {key: definition for key, definition in flat.definitions.items() if definition or ":" in key}
        root = self._contexts[self._scopes[0], True, depth] if self._scopes else _TermDefinitions({}, 0)
        return _TermDefinitions(dict(sorted((kept | root.definitions).items())), flat.total + root.total)

    def _varying_keys(self) -> set[str]:
        """Return the keys that one definition cannot serve: by their property, their type or the context under them."""
        meanings = {key: {scope.meanings[key] for scope in having} for key, having in self._having.items()}
        pending = [key for key, all_meanings in meanings.items() if len({m[:2] for m in all_meanings}) > 1]
        keys_above: dict[KeyScope | None, list[str]] = defaultdict(list)
        for key, all_meanings in meanings.items():
            for meaning in all_meanings:
                keys_above[meaning.inner].append(key)
        varying, with_context = set(pending), set()
        led_to_one: set[str] = set()
        for key in pending:
            for scope in self._having[key]:
                for above in () if scope in with_context else keys_above[scope]:
                    if above in led_to_one and above not in varying:
                        varying.add(above)
                        pending.append(above)
                    led_to_one.add(above)
                with_context.add(scope)
        return varying

    def _defining_scope(self, key: str) -> KeyScope:
        """Return the scope whose definition of a flat key serves all: the one that needs a context under it, if any."""
        having = self._having[key]
        return next((s for s in having if (inner := s.meanings[key].inner) and self._varying[inner]), having[0])

    def _context(self, scope: KeyScope, is_entry: bool, depth: int) -> _TermDefinitions:
        cycle = self._cycle(scope)
        scope_of = {key: scope for key in self._varying[scope] if key not in cycle.steady}
        return self._terms({**scope_of, **cycle.steady} if is_entry else scope_of, cycle.members, depth)

    def _terms(self, scope_of: Mapping[str, KeyScope], cycle: frozenset[KeyScope], depth: int) -> _TermDefinitions:
        """Define each key as it is in its scope. The steady keys of `cycle` are in force."""
        definitions: dict[str, Any] = {}
        count = len(scope_of)
        for key in sorted(scope_of):
            predicate, datatype, inner = scope_of[key].meanings[key]
            is_entry = inner not in cycle
            if inner and not depth and self._has_terms(inner, is_entry):
                self.cut.update(scope_of[key].places[key])
                predicate = None
            if predicate is None:
                if key and not key.startswith("@"):
                    definitions[key] = None
                continue
            definition: dict[str, Any] = {"@id": iri_value(predicate)}
            if datatype:
                definition["@type"] = iri_value(datatype)
            if inner and self._has_terms(inner, is_entry):
                definition["@context"], inner_count = self._contexts[inner, is_entry, depth - 1]
                count += inner_count
            definitions[key] = definition if len(definition) > 1 else definition["@id"]
        return _TermDefinitions(definitions, count)

    def _has_terms(self, scope: KeyScope, is_entry: bool) -> bool:
        return any(is_entry or key not in self._cycle(scope).steady for key in self._varying[scope])

    def _cycle(self, scope: KeyScope) -> _Cycle:
        """Return the scopes that a scope both leads to and is led to from, by varying keys."""
        if scope not in self._cycles:
            below = _reached(self._inner, scope)
            members = frozenset(below & _reached(self._outer, scope) if scope in below else ())
            scope_of: dict[str, dict[KeyMeaning, KeyScope]] = defaultdict(dict)
            for member in filter(members.__contains__, self._scopes if members else ()):
                for key in self._varying[member]:
                    scope_of[key].setdefault(member.meanings[key], member)
            steady = {
                key: next(iter(by_meaning.values())) for key, by_meaning in scope_of.items() if len(by_meaning) == 1
            }
            self._cycles.update(dict.fromkeys((scope, *members), _Cycle(members, steady)))
        return self._cycles[scope]


def _reached(links: Mapping[KeyScope, Iterable[KeyScope]], start: KeyScope) -> set[KeyScope]:
    reached: set[KeyScope] = set()
    pending = [start]
    for scope in pending:
        following = set(links.get(scope, ())) - reached
        reached |= following
        pending += following
    return reached
