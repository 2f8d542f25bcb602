"""Matches the `paths` of declarations to places, and refuses those that match nothing or are claimed twice."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from odrgen.base.codes.input_codes import TermCode
from odrgen.base.diagnostics import Problems, did_you_mean
from odrgen.ontology.inputs.declarations import Declared
from odrgen.ontology.model.place_paths import matching_places, path_of
from odrgen.ontology.model.places import Place, Places
from odrgen.ontology.term_sourcing.context import Context


def take_over(
    declarations: Iterable[Declared[Any]], places: Places, fits: Callable[[Place], bool], what: str, context: Context
) -> dict[Place, Declared[Any]]:
    """Return the declaration that takes each place: a live one before a retired one, a full path before a wildcard."""
    claims: dict[Place, list[tuple[tuple[bool, bool], Declared[Any], int]]] = defaultdict(list)
    for declared in declarations:
        retired = context.in_force.is_retired(declared)
        # The schema is free to move on from a retired record.
        problems = Problems() if retired else context.problems
        for index, path in enumerate(declared.body.paths):
            for place in _matches(declared, index, places, fits, what, problems):
                claims[place].append(((retired, "*" in path), declared, index))
    taken = {}
    for place, claimed in claims.items():
        best, taken[place], _ = min(claimed, key=lambda claim: claim[0])
        for rank, other, index in claimed:
            if rank == best and not rank[0] and other is not taken[place]:
                message = f"{path_of(place)} is taken by {other.name} and by {taken[place].name}"
                remedy = f"Remove it here or at {taken[place].location}."
                context.problems.error(TermCode.PATH_TAKEN, message, other.locate(["paths", index]), remedy)
    return taken


def _matches(
    declared: Declared[Any], index: int, places: Places, fits: Callable[[Place], bool], what: str, problems: Problems
) -> list[Place]:
    path, location = declared.body.paths[index], declared.locate(["paths", index])
    try:
        matched = matching_places(places, path)
    except ValueError as error:
        remedy = "Write keys with dots between them and [] after an array, as in a.b[].c."
        problems.error(TermCode.PATH_INVALID, f"{path!r}: {error}", location, remedy)
        return []
    if not (fitting := list(filter(fits, matched))):
        hint = (
            ""
            if matched
            else did_you_mean(path, (path_of(place) for place in places if fits(place) and not place.profiles))
        )
        remedy = f"{hint}Name a path of the schema or the dictionary, or remove this one."
        problems.error(TermCode.PATH_UNMATCHED, f"{path!r} matches no {what}", location, remedy)
    return fitting
