"""`emit` of a dictionary of 50,000 rows, beside an earlier odrgen if one is named."""

from pathlib import Path

from emit import ONTOLOGY
from harness import ODRGEN, OUTPUT, Figure, compare, typical_cost

ROWS, FIELDS_A_TABLE, MOST_MEGABYTES = 50_000, 25, 1200

_FIELDS = ("string,1,", "integer,0..1,", "date,0..1,", "varchar(40),0..*,", "string,1,open|closed|lost")


def add_options(parser):
    parser.add_argument("--earlier", type=Path, help="for dictionary: an earlier odrgen, which should be no faster")


def write_dictionary(folder):
    rows = (
        f"table{row // FIELDS_A_TABLE}.field{row % FIELDS_A_TABLE},{_FIELDS[row % len(_FIELDS)]},Meaning {row}.\n"
        for row in range(ROWS)
    )
    (folder / "dictionary.csv").write_text("path,type,cardinality,allowed values,definition\n" + "".join(rows))
    (folder / "odrgen.toml").write_text(f'{ONTOLOGY}[inputs]\ndictionary = "dictionary.csv"\n')


def run(options, scratch):
    write_dictionary(scratch)
    emit = ["emit", "--output", OUTPUT]
    if options.earlier:
        ours, earlier, speed_up = compare([ODRGEN, *emit], [options.earlier.absolute(), *emit], scratch, options.rounds)
        times = f"{ours.seconds:.2f} s of CPU against {earlier.seconds:.2f} s"
        yield Figure(f"{speed_up:.2f}x as fast as the earlier odrgen, {times} (target: 1x)", speed_up >= 1)
    else:
        ours = typical_cost([ODRGEN, *emit], scratch, options.rounds)
    cost = f"peak memory {ours.megabytes:.0f} MB for {ROWS:,} rows, in {ours.seconds:.2f} s of CPU"
    yield Figure(f"{cost} (target: at most {MOST_MEGABYTES} MB)", ours.megabytes <= MOST_MEGABYTES)
