"""Tells the web address of a local record from that of another repository's."""

import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from odrgen.base.diagnostics import OdrgenError
from odrgen.base.git import Repository
from odrgen.records.edits.revision import name_of
from odrgen.records.reading.identity import id_in_name, stands_for_folder, words_after_id
from odrgen.records.reading.record import Record
from odrgen.text.markup import stem_of

_IN_REPOSITORY = re.compile(
    r"//[^/]+/(?:[^/]+/)+?(?P<name>[^/]+)/(?:-/)?(?:blob|tree|src|raw|pulls?|pull-requests|merge_requests|issues)/"
)
_REMOTE_NAME = re.compile(r"([^/:\s]+?)(?:\.git)?/? \(fetch\)")


def is_address_of(record: Record, address: str) -> bool:
    """Return whether a web address is known to be about a local record, and not one with its number elsewhere.

    A file's name shows that, unless the address names a repository. Then the checkout's remotes, if any, must agree.
    """
    *_, parent, last = "", *unquote(re.split(r"[#?\s]", address)[0]).rstrip("/.,;").split("/")
    page = parent if stands_for_folder(stem_of(last)) else last
    words = "" if record.in_log else words_after_id(name_of(record))
    repository = _IN_REPOSITORY.search(address)
    if repository and (own_names := _repository_names(record.location.path.parent)):
        is_of_a_record = stem_of(last) != last and id_in_name(page)
        return repository["name"].lower() in own_names and (not is_of_a_record or words_after_id(page) == words)
    return bool(words) and words_after_id(page) == words


def _repository_names(folder: Path) -> set[str]:
    """Return the names, without their owners, of a checkout's remotes. A fork has its original's name."""
    with suppress(OdrgenError):
        remotes = Repository.containing(folder).run("remote", "--verbose").decode(errors="replace")
        return set(_REMOTE_NAME.findall(remotes.lower()))
    return set()
