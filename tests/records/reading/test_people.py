import pytest


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("---\ndeciders: platform team, data team\n---", ["platform team", "data team"]),
        ("---\ndecision-makers:\n  - '@ada'\n  - name: Grace Hopper\n    role: lead\n---", ["@ada", "Grace Hopper"]),
        ("---\ndeciders: { Ada Lovelace, Grace }\n---", ["Ada Lovelace", "Grace"]),
        ("---\ndeciders: {list everyone involved in the decision}\n---", []),
        ("* Deciders: [list everyone involved in the decision] <!-- optional -->", []),
        ("* **Deciders:** Ada, Grace, and Edsger&#x20;", ["Ada", "Grace", "Edsger"]),
        ("Decided by: Ada (chair, voting) and [Grace](https://example.org/g).", ["Ada", "Grace"]),
        ("Deciders: Research and Development team", ["Research and Development team"]),
        ("Deciders: Lovelace, Ada; Hopper, Grace", ["Lovelace, Ada", "Hopper, Grace"]),
        ("Deciders: Guy Steele, Jr. <g@example.org>,\n  Ada <a at example.org>", ["Guy Steele, Jr.", "Ada"]),
        ("Approvers: @ada @grace, Ada", ["@ada", "@grace"]),
        ("| Deciders | Ada - a@example.org<br>Grace |\n|-|-|", ["Ada", "Grace"]),
        ("## Deciders\n\n- Ada\n- Grace: she chairs it\n\nThanks to all.", ["Ada"]),
        ("## Deciders\n\nIt was settled at the weekly meeting of the whole team.", []),
        ("Decided by: Ada - approved in review; ratified today, Grace - chair; Ken", ["Ada", "Grace", "Ken"]),
        ("Decided by: Owner accepted the advice as given", []),
        ("Deciders: TBD", []),
        ("Deciders: N/A", []),
        ("Owner: Ada\nReviewers: Grace", []),
    ],
)
def test_deciders(read, text, names):
    (record,), _ = read({"1-a.md": text})
    assert list(record.names_of("decider")) == names


def test_each_role_is_kept_apart(read):
    (record,), _ = read({"1-a.md": "# A\n\nAuthor(s): Ada\nDeciders: Ada\nConsulted: Grace\nInformed: ops"})
    assert record.people == (("Ada", "author"), ("Ada", "decider"), ("Grace", "consulted"), ("ops", "informed"))
