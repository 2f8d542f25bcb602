"""Tells the web address of a local record from that of another repository's."""

import re
from contextlib import suppress
from functools import cached_property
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


class WebAddresses:
    """The web addresses that are known to be about one local record, and not about one with its number elsewhere."""

    def __init__(self, record: Record) -> None:
        self._record = record

    def __contains__(self, address: str) -> bool:
        """Return whether an address is about the record.

        The file's name shows that, unless the address names a repository. Then the remotes, if any, must agree.
        """
        *_, parent, last = "", *unquote(re.split(r"[#?\s]", address)[0]).rstrip("/.,;").split("/")
        page = parent if stands_for_folder(stem_of(last)) else last
        words = "" if self._record.in_log else words_after_id(name_of(self._record))
        repository = _IN_REPOSITORY.search(address)
        if repository and self._repository_names:
            is_of_a_record = stem_of(last) != last and id_in_name(page)
            is_own = repository["name"].lower() in self._repository_names
            return is_own and (not is_of_a_record or words_after_id(page) == words)
        return bool(words) and words_after_id(page) == words

    @cached_property
    def _repository_names(self) -> set[str]:
        """The names, without their owners, of the checkout's remotes. A fork has its original's name."""
        with suppress(OdrgenError):
            remotes = Repository.containing(self._record.location.path.parent).run("remote", "--verbose")
            return set(_REMOTE_NAME.findall(remotes.decode(errors="replace").lower()))
        return set()
