"""Playwright's storage-state file: the cookies and storage with which a browser starts signed in."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, Any, Literal, Self
from urllib.parse import unquote

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator
from pydantic.alias_generators import to_camel

from deskwork.errors import BadInput
from deskwork.masking import LONG
from deskwork.web.redaction import is_secret_name

# What pages and scripts hold anyway. To mask a setting such as "undefined" or "Europe/London" would spoil them.
_CONSTANT = re.compile(r"true|false|null|none|undefined|-?\d{1,3}", re.IGNORECASE)
_WORDS = re.compile(r"(?:https?://)?(?:[^\W\d_][a-zß-ÿ]{0,19}+(?:[ /._,-]++|$))+")
_PIECE = 2000


class _Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)


class _Cookie(_Part):
    name: str
    value: str
    domain: Annotated[str, Field(min_length=1)]
    path: str = "/"
    expires: float = -1
    http_only: bool = False
    secure: bool = False
    same_site: Literal["Strict", "Lax", "None"] | None = None
    partition_key: str | None = None
    cross_site: bool = Field(True, alias="_crHasCrossSiteAncestor")


class _Item(_Part):
    name: str
    value: str


class _Record(_Part):
    key: Any = None
    value: Any = None

    @model_validator(mode="before")
    @classmethod
    def _is_plain(cls, given: Any) -> Any:
        if isinstance(given, dict) and given.keys() & {"keyEncoded", "valueEncoded"}:
            raise ValueError("only plain JSON can be restored to IndexedDB, so save the state without indexed_db")
        return given


class _Keyed(_Part):
    name: str
    key_path: str | None = None
    key_path_array: list[str] | None = None


class _Index(_Keyed):
    multi_entry: bool = False
    unique: bool = False


class _Store(_Keyed):
    auto_increment: bool = False
    records: list[_Record] = []
    indexes: list[_Index] = []


class _Database(_Part):
    name: str
    version: int
    stores: list[_Store] = []


class _Origin(_Part):
    origin: Annotated[str, Field(pattern=r"^https?://[^/\s]+/?$")]
    local_storage: list[_Item] = []
    databases: list[_Database] = Field([], alias="indexedDB")


class BrowserState(_Part):
    cookies: list[_Cookie] = []
    origins: list[_Origin] = []

    @classmethod
    def parse(cls, content: bytes, name: str) -> Self:
        """Raises BadInput, which repeats none of the file's values."""
        try:
            state = cls.model_validate_json(content)
        except ValidationError as error:
            first = error.errors()[0]
            cause = f"{'.'.join(map(str, first['loc']))}: {first['msg']}".removeprefix(": ")
            raise BadInput(f"{name} is not a storage-state file of Playwright's: {cause}") from None
        if not (state.cookies or state.origins):
            raise BadInput(f"{name} holds no cookies and no storage: sign in before you save the state")
        return state

    def secrets(self) -> Iterator[str]:
        """Its values, also those within JSON, but for plain words under a name that suggests no secret."""
        for cookie in self.cookies:
            for value in {cookie.value, unquote(cookie.value).strip('"')}:
                yield from _secrets(value, cookie.http_only or is_secret_name(cookie.name))
        for origin in self.origins:
            yield from _secrets([{item.name: item.value} for item in origin.local_storage], False)
            stores = [store for database in origin.databases for store in database.stores]
            yield from _secrets([{str(each.key): each.value} for store in stores for each in store.records], False)


def _secrets(value: Any, surely: bool) -> Iterator[str]:
    if isinstance(value, str) and value.startswith(("{", "[", '"')):
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    if isinstance(value, dict):
        for name, each in value.items():
            yield from _secrets(each, is_secret_name(name))
    elif isinstance(value, list):
        for each in value:
            yield from _secrets(each, surely)
    elif isinstance(value, str) and not _CONSTANT.fullmatch(value) and (surely or _is_opaque(value)):
        yield from (value[at : at + _PIECE] for at in range(0, len(value), _PIECE))


def _is_opaque(value: str) -> bool:
    return len(value) >= LONG and not _WORDS.fullmatch(value)
