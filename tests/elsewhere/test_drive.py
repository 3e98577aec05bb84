"""Fetching from Google Drive, against a stand-in on loopback. No other name resolves."""

import json
import sys
from types import SimpleNamespace

import pytest
from support.drive import EXPORT_LIMIT, EXPORTS, ROBOT, USER, File, error, google, service_account

from deskwork.errors import BadInput, HarnessError
from deskwork.runs.external import drive as module
from deskwork.runs.external.drive import Drive

DOC = "https://docs.google.com/document/d/1a_B-c/edit?usp=sharing"
LARGE = b"PK" + bytes(EXPORT_LIMIT)


@pytest.fixture
def world(tmp_path, monkeypatch):
    with google(tmp_path) as origins:
        world = origins.patch(monkeypatch).respond
        world.origins, world.waits = origins, []
        monkeypatch.setattr(module, "time", SimpleNamespace(sleep=world.waits.append))  # No other thread's sleep.

        def fetch(url=DOC, credentials=None):
            (tmp_path / "key.json").write_text(json.dumps(service_account() if credentials is None else credentials))
            return Drive(tmp_path / "key.json").fetch(url)

        world.fetch, world.files["1a_B-c"] = fetch, File("document")
        yield world


@pytest.mark.parametrize(
    ("url", "file", "name"),
    [
        (DOC, File("document"), "My work.docx"),
        (" docs.google.com/spreadsheets/u/1/d/1a_B-c/edit#gid=0\n", File("spreadsheet", name="a/b"), "a-b.xlsx"),
        ("https://docs.google.com/a/firm.com/presentation/d/1a_B-c", File("presentation"), "My work.pptx"),
        (DOC, File("document", in_shared_drive=True), "My work.docx"),
        (f"{DOC}&resourcekey=0-xY", File("document", resource_key="0-xY"), "My work.docx"),
        ("https://drive.google.com/open?id=1a_B-c", File("document", LARGE), "My work.docx"),
        (
            "https://drive.google.com/file/d/1a_B-c/view",
            File(EXPORTS["spreadsheet"], name="sums.xlsx", in_shared_drive=True),
            "sums.xlsx",
        ),
    ],
)
def test_a_file_comes_in_the_format_of_its_kind(world, url, file, name):
    world.files["1a_B-c"] = file
    assert world.fetch(url) == (name, file.content)


def test_an_oauth_file_and_a_shortcut(world):
    world.files["short"] = File("shortcut", more={"shortcutDetails": {"targetId": "1a_B-c"}})
    assert world.fetch("https://drive.google.com/file/d/short", USER) == ("My work.docx", b"PK content")


@pytest.mark.parametrize(
    ("file", "fault", "cause"),
    [
        (File("document", shared=False), None, f"not shared with the grader, or does not exist: share it with {ROBOT}"),
        (File("document", resource_key="0-xY"), None, "not shared with the grader"),
        (File("document"), error(403, "appNotAuthorizedToFile"), "not shared with the grader: share it"),
        (File("document"), error(403, "insufficientFilePermissions"), "not shared with the grader: share it"),
        (File("document"), error(403, "accessNotConfigured"), "the Drive API is not enabled"),
        (File("document"), error(403, "insufficientPermissions"), "lack the scope"),
        (File("document", can_download=False), None, "has turned off downloading"),
        (File("folder"), None, "is not a document, a spreadsheet or a presentation"),
        (File("document", LARGE, link_signs_in=True), None, "over Google's export limit of 10 MB"),
        (File("document", LARGE, link_host="elsewhere.test"), None, "over Google's export limit of 10 MB"),
    ],
)
def test_a_refusal_names_its_cause(world, file, fault, cause):
    world.files["1a_B-c"], world.faults = file, [fault] if fault else []
    with pytest.raises(BadInput, match=cause):
        world.fetch()
    assert world.waits == []
    assert "elsewhere.test" not in {request.host for request in world.origins.requests}


def test_it_backs_off_while_google_is_busy(world):
    world.faults = [error(429, "rateLimitExceeded"), error(403, "userRateLimitExceeded"), error(503, "backendError")]
    world.faults.append(error(429, "rateLimitExceeded", **{"retry-after": "20"}))
    assert world.fetch()[1] == b"PK content"
    assert [int(wait) for wait in world.waits] == [1, 2, 4, 20]


@pytest.mark.parametrize(
    ("faults", "cause"),
    [
        ([error(429, "rateLimitExceeded")] * 6, "still answers 429 after 6 tries"),
        ([error(403, "dailyLimitExceeded")], "403 dailyLimit"),
    ],
)
def test_a_limit_that_lasts_is_no_fault_of_the_work(world, faults, cause):
    world.faults = list(faults)
    with pytest.raises(HarnessError, match=cause):
        world.fetch()


def test_no_connection(world):
    world.origins.stop()
    with pytest.raises(HarnessError, match="could not be reached"):
        world.fetch()


@pytest.mark.parametrize(
    ("credentials", "cause"),
    [
        (USER | {"refresh_token": "revoked"}, "does not accept the credentials .*invalid_grant"),
        ({"installed": {"client_id": "id"}}, "names an OAuth client"),
        ({"type": "external_account"}, "neither a service account's key nor an OAuth file"),
        ([], "neither a service account's key nor an OAuth file"),
        ({"type": "service_account"}, "cannot be used as credentials"),
        ({"type": "service_account", "client_email": "a", "token_uri": "b", "private_key": "c"}, "cannot be used"),
    ],
)
def test_bad_credentials(world, credentials, cause):
    with pytest.raises(BadInput, match=cause):
        world.fetch(DOC, credentials)


def test_credentials_come_only_from_the_named_file_and_need_the_extra(world, tmp_path, monkeypatch):
    world.fetch()
    monkeypatch.setenv("GOOGLE_APPLICATION_CREDENTIALS", str(tmp_path / "key.json"))
    with pytest.raises(BadInput, match="needs --credentials"):
        Drive(None).fetch(DOC)
    monkeypatch.setitem(sys.modules, "google.oauth2", None)
    with pytest.raises(BadInput, match="EXTRAS=drive"):
        world.fetch()


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("https://firm.sharepoint.com/:w:/r/work.docx", "download the file"),
        ("https://docs.google.com.elsewhere.test/document/d/1a_B-c", "is not in Google Drive"),
        ("https://docs.google.com/document/d/e/2PACX/pub", "names no file"),
        ("https://drive.google.com/drive/folders/1a_B-c", "names no file"),
        ("https://drive.google.com/open?id=../about", "names no file"),
    ],
)
def test_other_addresses_are_not_asked_for(world, url, cause):
    with pytest.raises(BadInput, match=cause):
        world.fetch(url)
    assert world.origins.requests == []
