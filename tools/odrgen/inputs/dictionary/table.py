"""Dictionary entries from the rows of a table."""

from odrgen.diagnostics import Problems, failure
from odrgen.diagnostics.codes.tables import TableCode
from odrgen.inputs.dictionary.cardinality import Cardinality, cardinality_of
from odrgen.inputs.dictionary.model import DictionaryEntry
from odrgen.inputs.tables.columns import Layout
from odrgen.inputs.tables.rows import Row
from odrgen.inputs.tables.value_types import parse_type
from odrgen.model.paths import Step, parse_path

LAYOUT = Layout(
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


def entries_of(row: Row) -> list[DictionaryEntry]:
    """The row's one entry. Raises with every cell that is wrong."""
    problems = Problems()
    with problems.gathering():
        steps = _steps(row)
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
        counts = Cardinality(counts.least, 0 if counts.most == 0 else None, True)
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


def _steps(row: Row) -> tuple[Step, ...]:
    text = row.text("path")
    if not text:
        raise failure(TableCode.PATH, "this entry has no path", row.location, "Give it one, or remove the row.")
    try:
        return parse_path(text)
    except ValueError as error:
        message = f"cannot read the path {text[:120]!r}: {error}"
        raise failure(TableCode.PATH, message, row.location, "Paths look like a.b[].c.") from None
