"""The columns of a data dictionary, its entries, and how a row becomes an entry."""

from dataclasses import dataclass, field

from odrgen.base.codes.text_codes import TableCode
from odrgen.base.diagnostics import Location, Problems, failure
from odrgen.ontology.inputs.dictionary.cardinality import RowCardinality, cardinality_of
from odrgen.ontology.inputs.value_types import ValueType, parse_type
from odrgen.ontology.model.data_paths import PathStep, parse_path
from odrgen.text.tables.columns import TableLayout
from odrgen.text.tables.rows import Row

LAYOUT = TableLayout(
    noun="data dictionary",
    columns={
        "path": "path jsonpath datapath fieldpath propertypath leafpath jsonpointer pointer field fieldname property "
        "propertyname attribute attributename element elementname dataelement column columnname variable "
        "variablename key name id",
        "type": "datatype type valuetype fieldtype jsontype",
        "cardinality": "cardinality multiplicity occurs occurrence occurrences card",
        "required": "required mandatory isrequired requiredoptional mandatoryoptional obligation",
        "optional": "optional isoptional",
        "min": "mincount minoccurs",
        "max": "maxcount maxoccurs",
        "label": "label preflabel title displayname businessname term name",
        "comment": "comment comments description desc notes note remarks",
        "definition": "definition businessdefinition meaning description",
        "allowed values": "allowedvalues allowed enum enumvalues enumeration permittedvalues permissiblevalues "
        "validvalues possiblevalues acceptedvalues values options choices",
        "source": "source sources reference references citation authority sourceurl",
    },
    keys=("path",),
    shorthand="type",
)


@dataclass(frozen=True, slots=True, kw_only=True)
class DictionaryEntry:
    """One path of a data dictionary. A text that the dictionary does not give is the empty string."""

    path: str = field(compare=False)
    steps: tuple[PathStep, ...]
    location: Location
    type: ValueType | None = None
    """For `string[]` this is the type of the items, and `many` is true."""
    min_count: int | None = None
    """None if the row gives no minimum."""
    max_count: int | None = None
    """None if the row gives no maximum, or it is unbounded."""
    many: bool = False
    """Whether the path holds an array: its cardinality admits several values, its type says so, or it ends in `[]`."""
    label: str = ""
    comment: str = ""
    definition: str = ""
    allowed_values: tuple[str, ...] = ()
    source: str = ""
    extra: tuple[tuple[str, str], ...] = ()
    """The filled cells of unrecognised columns, as (header, text)."""


def entries_of(row: Row) -> list[DictionaryEntry]:
    """Return a list of the row's one entry. Raises one error that reports every wrong cell."""
    problems = Problems()
    with problems.gathering():
        steps = _path_steps(row)
    with problems.gathering():
        value_type = parse_type(row.stated("type"), row.location)
    with problems.gathering():
        counts = cardinality_of(row)
    with problems.gathering():
        allowed = row.values("allowed values")
    problems.stop_on_errors()
    is_array = value_type is not None and value_type.json_type == "array"
    if (is_array or (steps and steps[-1].arrays)) and not counts.many:
        # Beside an array, 1 and 0..1 count the array and not its items.
        counts = RowCardinality(counts.least, 0 if counts.most == 0 else None, True)
    entry = DictionaryEntry(
        path=row.text("path"),
        steps=steps,
        location=row.location,
        type=value_type and (value_type.items or value_type),
        min_count=counts.least,
        max_count=counts.most,
        many=counts.many,
        label=row.text("label"),
        comment=row.text("comment"),
        definition=row.text("definition"),
        allowed_values=allowed,
        source=row.stated("source"),
        extra=row.extra,
    )
    return [entry]


def _path_steps(row: Row) -> tuple[PathStep, ...]:
    text = row.text("path")
    if not text:
        raise failure(TableCode.PATH, "this entry has no path", row.location, "Give it one, or remove the row.")
    try:
        return parse_path(text)
    except ValueError as error:
        message = f"cannot read the path {text[:120]!r}: {error}"
        raise failure(TableCode.PATH, message, row.location, "Paths look like a.b[].c.") from None
