"""Where the local judge's files come from: its publisher at one revision, or a copy in a folder."""

import hashlib
import os
from functools import cache
from pathlib import Path

from deskwork.errors import HarnessError

REPOSITORY = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
REVISION = "6f5cf0a2b59cabb106aca4c287eed12e357e90eb"
FOLDER_VARIABLE = "DESKWORK_LOCAL_JUDGE"
TOKENIZER, WEIGHTS = "tokenizer.json", "model.safetensors"
_SHA256 = {
    TOKENIZER: "05402ffae6dd382a8491b1d29bfc139bec5d332662e86a026f433ce54c25c202",
    WEIGHTS: "06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707",
}


def fetch() -> None:
    """Have both files on disk, downloading them if need be. Raises HarnessError, in one line, if they cannot be had."""
    for name in _SHA256:
        path_of(name)


def path_of(name: str) -> Path:
    """The path of one of the model's files. A download shows its progress, and is kept in the hub's usual cache."""
    folder = os.environ.get(FOLDER_VARIABLE)
    return _copied(Path(folder).expanduser() / name) if folder else _downloaded(name)


@cache
def _copied(path: Path) -> Path:
    """Another model would give other scores under the same name, so the copy must be exact."""
    try:
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise HarnessError(f"{FOLDER_VARIABLE} names a folder without a readable {path.name}: {path.parent}") from error
    if digest != _SHA256[path.name]:
        raise HarnessError(f"{path} is not the {path.name} of {REPOSITORY} at revision {REVISION}")
    return path


@cache
def _downloaded(name: str) -> Path:
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(REPOSITORY, name, revision=REVISION))
    except Exception as error:
        raise HarnessError(
            f"the local judge {REPOSITORY} could not be downloaded ({type(error).__name__}): "
            f"put its {TOKENIZER} and {WEIGHTS} in a folder, and name that in {FOLDER_VARIABLE}"
        ) from error
