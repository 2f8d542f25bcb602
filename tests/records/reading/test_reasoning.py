import pytest

MADR = """# Hand over work

## Decision Drivers

* Low **latency**
* {driver 2}

### Non-goals

* Speed

## Considered Options

* Queue - a broker in between
* Poll
* {title of option 3}

## Decision Outcome

Chosen option: "Queue", because polling is loud.

### Consequences

* Good, because it is quiet
* Neutral, because it is usual
* Bad, because it needs
  a broker

## Pros and Cons of the Options

### Poll

Pros:

- Simple

Cons:

- Loud

### A queue

* Good, because it is quiet
* Bad, because it is one more part

#### Consequences

* Bad, because it costs
"""


def test_the_reasoning_of_a_whole_record(read):
    (record,), _ = read({"1-a.md": MADR})
    assert record.reasoning() == (
        ("Low latency",),
        (
            ("Queue - a broker in between", 14, ("it is quiet",), ("it is one more part", "it costs"), "chosen"),
            ("Poll", 15, ("Simple",), ("Loud",), "rejected"),
        ),
        ("it is quiet",),
        ("it needs a broker",),
    )


def test_pros_and_cons_under_headings_of_the_options_own_level(read):
    text = "# A\n## Options\n### Poll\n### Pros:\nSimple\n### Cons:\nLoud\n### Push\n### Pros:\nQuiet"
    (record,), _ = read({"1-a.md": text})
    assert [(o.name, o.pros, o.cons) for o in record.options] == [
        ("Poll", ("Simple",), ("Loud",)),
        ("Push", ("Quiet",), ()),
    ]


def verdicts(record):
    return [{"chosen": "+", "rejected": "-", None: ""}[option.verdict] + option.name for option in record.options]


@pytest.mark.parametrize(
    ("decision", "expected"),
    [
        ("Chosen option: **C#**.", ["-C", "+C#", "-Plain Go"]),
        ("Chosen option: C, because Go is new to us.", ["+C", "-C#", "-Plain Go"]),
        ("Choosen option: C#", ["-C", "+C#", "-Plain Go"]),
        ("Chosen Option `(2)`. The faults of (1) are above.", ["-C", "+C#", "-Plain Go"]),
        ("Selected option 2) as option 1) is unsafe.", ["-C", "+C#", "-Plain Go"]),
        ("Chosen option (1) and (2)", ["C", "C#", "Plain Go"]),
        ("Chosen option: 1 as well as option 2", ["C", "C#", "Plain Go"]),
        ("Chosen option: 3", ["-C", "-C#", "+Plain Go"]),
        ("We propose to follow option *2*.", ["-C", "+C#", "-Plain Go"]),
        ("Option 2 was chosen.", ["-C", "+C#", "-Plain Go"]),
        ("We will use plain Go rather than C.", ["C", "-C#", "+Plain Go"]),
        ('Chosen option: "C" and "Plain Go"', ["+C", "-C#", "Plain Go"]),
        ("Chosen option: 1 and 2", ["C", "C#", "Plain Go"]),
        ("Chosen option: anything but not C", ["C", "C#", "Plain Go"]),
        ('Chosen option: "2. Rust"', ["C", "C#", "Plain Go"]),
        ("We will use Rust with C bindings.", ["C", "C#", "Plain Go"]),
    ],
)
def test_an_option_is_chosen_only_where_the_record_says_which(read, decision, expected):
    (record,), _ = read({"1-a.md": f"# A\n## Options\n1. C\n2. C#\n3. Plain Go\n## Decision\n{decision}"})
    assert verdicts(record) == expected


@pytest.mark.parametrize(
    ("options", "choice", "chosen"),
    [
        (["Alter the existing object and return it", "Create a new object"], "Alter the old object", [0]),
        (['"Cites" and "Cited by"', '"References" and "Cited by"'], '"References" and "Cited by"', [1]),
        (["Poll", "Push", "Find a balance between 1 and 2. Poll at night"], "3. Find a balance between 1 and 2", [2]),
        (["Keep the cache in memory for a day", "Ask each time"], "Keep no cache in memory", []),
        (["Move the data to Postgres 12 at night", "Stay"], "Move to Postgres 15", []),
        (["Store files on local disk", "Store files on shared tape"], "Store files elsewhere", []),
    ],
)
def test_a_choice_in_other_words_counts_only_where_one_option_fits(read, options, choice, chosen):
    listed = "".join(f"- {option}\n" for option in options)
    (record,), _ = read({"1-a.md": f'# A\n## Options\n{listed}## Decision\nChosen option: "{choice}", because.'})
    assert [index for index, option in enumerate(record.options) if option.is_chosen] == chosen


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("## Options\n- Queue (chosen)\n- Poll - not chosen because it is loud", ["+Queue", "-Poll"]),
        ("## Rejected ideas\n### Poll\nLoud.\n### Summary\nNo.", ["-Poll"]),
        ("## Alternatives\n**Poll.** Loud.\n\n**Pros:** few\n\n**Push.** Fragile.", ["Poll", "Push"]),
        ("## Options\n### Option A: Poll\n### Costs\n### Option B: Push", ["Option A: Poll", "Option B: Push"]),
        ("## Alternatives\n| Option | Cost |\n|-|-|\n| Poll | low |", ["Poll"]),
        ("## Options\nWe looked at these, i.e. the free ones:\n\n1) Poll[^1]\n2) Push", ["Poll", "Push"]),
        ("## Alternatives\n1. Undo ADR 109. " + "This is slow, " * 20, ["Undo ADR 109"]),
        ("## Options\n- Add `a: b` " + "x" * 120, ["Add a: b " + "x" * 120]),
        ("**Options considered:**\n\n- Poll\n- Push", ["Poll", "Push"]),
        ("## Options\n- Storage options\n  - Disk\n  - Tape", ["Disk", "Tape"]),
        ("## Options\n### Store\n#### Disk\n- Pro: fast\n### Send\n#### Poll\n- Con: loud", ["Disk", "Poll"]),
        ('## Decision\nChosen option: "Queue", because.', ["+Queue"]),
        ('## Decision\nChosen option: "{title of option 1}", because.', []),
        ("## Alternatives\nPolling has these problems:\n\n- It is loud\n- It is slow", []),
        ("## Alternatives\n| Criterion | Poll |\n|-|-|\n| Cost | low |", []),
        ("## Alternatives\n- None considered.", []),
        ("## Design\n### Options\n- `--quiet`\n- `--loud`", []),
        ("## Options\n- Poll\n- Push\n## Pros and Cons of the Options\n### Ask often\n- Pro: easy", ["Poll", "Push"]),
    ],
)
def test_options_are_read_only_where_they_are_set_out_as_such(read, text, expected):
    (record,), _ = read({"1-a.md": f"# A\n\n{text}"})
    assert verdicts(record) == expected


@pytest.mark.parametrize(
    "text",
    [
        "### Positive\n- Quiet\n### Neutral\n- Usual\n### Negative\n- Costly\n- None",
        "### Positive consequences\nQuiet\n### Negative consequences\nCostly",
        "**Pros:** Quiet\n**Cons:** Costly\n\n- Usual",
        "- **Pros**\n  - Quiet\n- **Cons**\n  - Costly",
        "- \u2705 Quiet\n- \u274c Costly\n- Good tools exist",
        "### Negative\n- Costly\n\nMitigations:\n\n- Share it\n### Benefits\n- Quiet",
    ],
)
def test_a_consequence_counts_only_with_its_side(read, text):
    (record,), _ = read({"1-a.md": f"# A\n## Consequences\n{text}"})
    assert record.reasoning()[2:] == (("Quiet",), ("Costly",))


@pytest.mark.parametrize("label", ["Cons:", "**Cons:**", "**Cons**"])
def test_a_label_needs_no_blank_line_before_it(read, label):
    text = f"# A\n## Options\n### Poll\nAsk often.\nPros:\n- Simple\n{label}\n- Loud\n  - very\nEffort:\n- Two days"
    (record,), _ = read({"1-a.md": text})
    assert [(o.pros, o.cons) for o in record.options] == [(("Simple",), ("Loud; very",))]


@pytest.mark.parametrize(
    ("entry", "cons"),
    [
        ("**Poll.** Rejected: it is loud.", ("it is loud.",)),
        ("- **Poll:** rejected \u2014 it is loud.", ("it is loud.",)),
        ("- **Poll** (as now) \u2014 rejected: it is loud.", ("it is loud.",)),
        ("- Rejected: Poll", ()),
        ("1. **Poll** (every second). Rejected because it is loud.", ("it is loud.",)),
        ("1. **Poll:** ask often.\n   - **Rejected:** It is loud.", ("It is loud.",)),
        ("### Poll\n\nAsk often. Rejected as too loud.", ("Rejected as too loud.",)),
        ("### Poll\n\nAsk often.\n\n**Why rejected:** it is loud.", ("it is loud.",)),
        ("### Poll\n\nThis option was rejected.", ()),
        ("### Poll\n\nRejected messages are asked for again.", None),
        ("### Poll\n\nIt fails if the request is rejected.", None),
        ("### Poll\n\nRejected in part.", None),
        ("### Poll\n\n- Rejected by some proxies", None),
    ],
)
def test_an_option_is_rejected_where_its_own_text_says_so(read, entry, cons):
    (record,), _ = read({"1-a.md": f"# A\n\n## Alternatives considered\n\n{entry}"})
    assert [(o.verdict, o.cons) for o in record.options] == [(None, ()) if cons is None else ("rejected", cons)]


@pytest.mark.parametrize(
    ("decision", "expected"),
    [
        ('Chosen option(s): "Queue"', ["+Queue", "-Retries on the queue", "-Poll"]),
        ("Chosen option:\n\n**Poll**, because it is simple.", ["-Queue", "-Retries on the queue", "+Poll"]),
        ("We chose the option *Poll*, for now.", ["-Queue", "-Retries on the queue", "+Poll"]),
        ("We go with the queue, with retries on.", ["+Queue", "Retries on the queue", "-Poll"]),
    ],
)
def test_more_ways_to_state_the_choice(read, decision, expected):
    text = f"# A\n## Options\n- Queue\n- Retries on the queue\n- Poll\n## Decision\n{decision}"
    (record,), _ = read({"1-a.md": text})
    assert verdicts(record) == expected


def test_a_subsection_that_lists_numbered_options_is_no_option_itself(read):
    text = "# A\n## Options\n### Transport\n- **Option A**: Poll\n- **Option B**: Push\n### Format\nJSON will do."
    (record,), _ = read({"1-a.md": text})
    assert verdicts(record) == ["Option A: Poll", "Option B: Push"]
