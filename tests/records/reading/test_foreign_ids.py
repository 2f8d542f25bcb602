"""An id that is given as another repository's means no local record, and is no dead link."""

import pytest

from support import run, write_tree

LOCAL = {"0002-cache.md": "# 2. Cache\n", "0003-queue.md": "# 3. Queue\n"}


def links_and_findings(folder, text):
    write_tree(folder, {**LOCAL, "0001-plan.md": text})
    neighbors = run("adr", "neighbors", "1", "--json", "--root", folder).json["neighbors"]
    report = run("adr", "dead-links", "--json", "--root", folder).json
    assert report["defects"] == []
    return sorted(neighbor["id"] for neighbor in neighbors), [signal["message"] for signal in report["signals"]]


@pytest.mark.long
@pytest.mark.parametrize(
    "text",
    [
        "# Plan\n\nRelated: ADR-3; acme/shop ADR-2\n",
        "# Plan\n\nDepends on: ADR-3, upstream's ADR-2 and ADR-77\n",
        "# Plan\n\n## Related\n\n- shop-api ADR-0077 (rates), **ADR-0002**\n- ADR-0003\n",
        "---\nrelated:\n  - acme/shop#ADR-0002\n  - ADR-0003\n---\n# Plan\n",
        "# Plan\n\nRelated: ADR-3, [ADR-2](https://github.com/acme/shop/blob/main/adr/ADR-0002.md)\n",
        "# Plan\n\nRelated: ADR-3, [ADR-77](https://github.com/acme/shop/blob/main/adr/0077-theirs.md)\n",
    ],
)
def test_only_the_local_id_is_a_link(tmp_path, text):
    assert links_and_findings(tmp_path, text) == (["0003"], [])


def test_a_number_that_is_both_theirs_and_ours_stays_a_link(tmp_path):
    assert links_and_findings(tmp_path, "# Plan\n\nRelated: acme/shop ADR-2; ADR-2\n") == (["0002"], [])


@pytest.mark.long
def test_superseding_a_foreign_record_is_kept_with_its_owner(tmp_path):
    message = "0001 supersedes acme/shop ADR-2, which is outside these records"
    assert links_and_findings(tmp_path, "# Plan\n\nSupersedes: acme/shop ADR-2\n") == ([], [message])
    assert run("adr", "list", "--json", "--root", tmp_path).json[0]["supersedes"] == ["acme/shop ADR-2"]
