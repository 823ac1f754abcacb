"""The owner's settings, read from `RULESPAL_*` environment variables."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import platformdirs

from rulespal.errors import BadInputError


@dataclass(frozen=True)
class Settings:
    """Each field is the variable of the same name; docs/settings.md describes them."""

    data: Path
    cache: Path
    url: str = ""
    model: str = ""
    token: str = field(default="", repr=False)
    llm_url: str = ""
    llm_model: str = ""
    llm_key: str = field(default="", repr=False)

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> Self:
        def text(name: str) -> str:
            return environment.get(f"RULESPAL_{name}", "").strip()

        return cls(
            data=Path(text("DATA") or platformdirs.user_data_dir("rulespal", False)).expanduser(),
            cache=Path(
                text("CACHE") or platformdirs.user_cache_dir("rulespal", False)
            ).expanduser(),
            url=_address(text("URL")),
            model=text("MODEL"),
            token=text("TOKEN"),
            llm_url=text("LLM_URL"),
            llm_model=text("LLM_MODEL"),
            llm_key=text("LLM_KEY"),
        )


def _address(url: str) -> str:
    if url and not re.fullmatch(r"https?://[^\s/?#@]+/?", url):
        raise BadInputError(
            "bad_setting", "RULESPAL_URL must be an address like https://rules.example.org."
        )
    return url.rstrip("/")
