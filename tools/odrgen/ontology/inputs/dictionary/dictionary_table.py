"""The columns of a data dictionary, its entries, and how a row becomes an entry."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeVar

from odrgen.base.codes.text_codes import TableCode
from odrgen.base.diagnostics import Diagnostic, Location, OdrgenError, failure
from odrgen.ontology.inputs.dictionary.cardinality import RowCardinality, cardinality_of, is_conditional, yes_or_no
from odrgen.ontology.inputs.dictionary.cell_idioms import in_own_columns, without_missing
from odrgen.ontology.inputs.dictionary.choices import Choices, choices_of
from odrgen.ontology.inputs.dictionary.redcap import in_plain_terms, is_redcap
from odrgen.ontology.inputs.dictionary.row_constraints import RowConstraint, constraints_of
from odrgen.ontology.inputs.value_types import ValueType, parse_type
from odrgen.ontology.model.constraints import Count
from odrgen.ontology.model.data_paths import PathStep, parse_path
from odrgen.text.tables.columns import TableLayout
from odrgen.text.tables.rows import Row

_Read = TypeVar("_Read")

_CONDITIONAL = "is the condition under which alone it is required"
_LENIENT_COLUMNS = {
    "table": "table tablename entity entityname cdmtablename",
    "minimum": "minimum min minvalue minimumvalue mininclusive lowerbound textvalidationmin",
    "maximum": "maximum max maxvalue maximumvalue maxinclusive upperbound textvalidationmax",
    "exclusive minimum": "exclusiveminimum minexclusive",
    "exclusive maximum": "exclusivemaximum maxexclusive",
    "multiple of": "multipleof",
    "min length": "minlength minimumlength minlen",
    "max length": "maxlength maximumlength maxlen charactermaximumlength",
    "pattern": "pattern regex regexp regularexpression",
    "format": "format",
    "required field": "requiredfield",
    "nullable": "nullable isnullable allownull allownulls",
    "validation": "textvalidationtypeorshowslidernumber",
    "condition": "branchinglogic branchinglogicshowfieldonlyif",
}
LAYOUT = TableLayout(
    noun="data dictionary",
    columns={
        "path": "path jsonpath datapath fieldpath propertypath leafpath jsonpointer pointer field fieldname property "
        "propertyname attribute attributename element elementname dataelement column columnname variable "
        "variablename key name id variablefieldname cdmfieldname",
        "type": "datatype type valuetype fieldtype jsontype cdmdatatype",
        "cardinality": "cardinality multiplicity occurs occurrence occurrences card",
        "required": "required mandatory isrequired requiredoptional mandatoryoptional obligation",
        "optional": "optional isoptional",
        "min count": "mincount minoccurs",
        "max count": "maxcount maxoccurs",
        "label": "label preflabel title displayname businessname term name fieldlabel",
        "comment": "comment comments description desc notes note remarks fieldnote",
        "definition": "definition businessdefinition meaning description",
        "allowed values": "allowedvalues allowed enum enumvalues enumeration permittedvalues permissiblevalues "
        "validvalues possiblevalues acceptedvalues values options choices choicescalculationsorsliderlabels "
        "selectchoicesorcalculations",
        "source": "source sources reference references citation authority sourceurl",
        **_LENIENT_COLUMNS,
    },
    keys=("path",),
    shorthand="type",
    signs={"length": "max length", "size": "max length", "min": "minimum", "max": "maximum", "column": "path"}
    | {"notnull": "required", "null": "nullable"},
    lenient=tuple(_LENIENT_COLUMNS),
    verbatim=("pattern",),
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
    item_count: Count | None = None
    """Limits on the length of an array that, unlike `min_count`, do not say whether it is required."""
    label: str = ""
    comment: str = ""
    definition: str = ""
    choices: Choices = field(default_factory=Choices)
    constraints: tuple[RowConstraint, ...] = ()
    table: str = ""
    table_header: str = field(default="", compare=False)
    """The header of the column of tables, if the row's sheet has one."""
    source: str = ""
    extra: tuple[tuple[str, str], ...] = ()
    """The filled cells of unrecognised columns, as (header, text)."""


def entries_of(row: Row) -> list[DictionaryEntry]:
    """Return a list of the row's one entry. Raises one error that reports every wrong cell."""
    row = without_missing(row)
    always_coded = is_redcap(row)
    row = in_plain_terms(row) if always_coded else in_own_columns(row)
    faults: list[Diagnostic] = []
    steps = _attempt(faults, _path_steps, row)
    value_type = _attempt(faults, _value_type, row)
    counts = _attempt(faults, cardinality_of, row)
    choices = _attempt(faults, partial(choices_of, always_coded=always_coded), row)
    if faults or steps is None or counts is None or choices is None:
        raise OdrgenError(*faults)
    is_array = value_type is not None and value_type.json_type == "array"
    value_type = value_type and (value_type.items or value_type)
    constraints = list(constraints_of(row, value_type))
    is_nullable, is_required = (yes_or_no(row.stated(column)) for column in ("nullable", "required field"))
    for column, answer in (("nullable", is_nullable), ("required field", is_required)):
        if answer is None and (text := row.stated(column)):
            header = row.head.header(column)
            constraints.append(RowConstraint(column, header, text, None, "is neither yes nor no", "Write yes or no."))
    if counts.least is None and (is_required or is_nullable is False):
        counts = counts._replace(least=1)
    if (is_nullable or choices.admits_null) and value_type and not is_array:
        value_type = replace(value_type, nullable=True)
    elif is_nullable and choices and not (value_type or counts.many):
        choices = replace(choices, admits_null=True)
    if counts.least and (condition := row.stated("condition")):
        counts = counts._replace(least=0)
        constraints.append(RowConstraint("required", "", condition, None, _CONDITIONAL, "Require it in a schema."))
    elif is_conditional(row):
        constraints.append(RowConstraint("required", "", "conditional", None, "does not say when", None))
    if (is_array or (steps and steps[-1].arrays)) and not counts.many:
        # Beside an array, 1 and 0..1 count the array and not its items.
        counts = RowCardinality(counts.least, 0 if counts.most == 0 else None, True)
    entry = DictionaryEntry(
        path=row.text("path"),
        steps=steps,
        location=row.location,
        type=value_type,
        min_count=counts.least,
        max_count=counts.most,
        many=counts.many,
        label=row.text("label"),
        comment=row.text("comment"),
        definition=row.text("definition"),
        choices=choices,
        constraints=tuple(constraints),
        table=row.stated("table"),
        table_header=row.head.header("table"),
        source=row.stated("source"),
        extra=row.extra + row.as_text("condition"),
    )
    return [entry]


def _attempt(faults: list[Diagnostic], read: Callable[[Row], _Read], row: Row) -> _Read | None:
    """Return what a function reads from a row, or add its errors to `faults` and return None."""
    try:
        return read(row)
    except OdrgenError as error:
        faults += error.diagnostics
        return None


def _value_type(row: Row) -> ValueType | None:
    return parse_type(row.stated("type"), row.location, row.head.section)


def _path_steps(row: Row) -> tuple[PathStep, ...]:
    text = row.text("path")
    if not text and row.stated("table"):
        return ()
    if not text:
        raise failure(TableCode.PATH, "this entry has no path", row.location, "Give it one, or remove the row.")
    try:
        return parse_path(text)
    except ValueError as error:
        message = f"cannot read the path {text[:120]!r}: {error}"
        raise failure(
            TableCode.PATH, message, row.location, 'Paths look like a.b[].c. Write any other key as ["key"].'
        ) from None
