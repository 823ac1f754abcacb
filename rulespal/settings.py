"""The owner's settings, read from `RULESPAL_*` environment variables."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network, ip_network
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
    hosts: tuple[str, ...] = ()
    proxy: tuple[IPv4Network | IPv6Network, ...] = ()
    passphrase: str = field(default="", repr=False)
    messages_a_minute: int = 300
    model: str = ""
    token: str = field(default="", repr=False)
    llm_url: str = ""
    llm_model: str = ""
    llm_key: str = field(default="", repr=False)
    llm_calls: int = 1000
    llm_seconds: int = 20

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> Self:
        def text(name: str) -> str:
            return environment.get(f"RULESPAL_{name}", "").strip()

        def number(name: str, default: int, least: int = 1) -> int:
            given = text(name) or str(default)
            if not re.fullmatch(r"[0-9]{1,9}", given) or int(given) < least:
                message = f"RULESPAL_{name} must be a whole number, {least} or more."
                raise BadInputError("bad_setting", message)
            return int(given)

        return cls(
            data=Path(text("DATA") or platformdirs.user_data_dir("rulespal", False)).expanduser(),
            cache=Path(
                text("CACHE") or platformdirs.user_cache_dir("rulespal", False)
            ).expanduser(),
            url=_address(text("URL")),
            hosts=_hosts(text("HOSTS")),
            proxy=_networks(text("PROXY")),
            passphrase=text("PASSPHRASE"),
            messages_a_minute=number("MESSAGES_A_MINUTE", cls.messages_a_minute),
            model=text("MODEL"),
            token=text("TOKEN"),
            llm_url=text("LLM_URL"),
            llm_model=text("LLM_MODEL"),
            llm_key=text("LLM_KEY"),
            llm_calls=number("LLM_CALLS", cls.llm_calls, least=0),
            llm_seconds=number("LLM_SECONDS", cls.llm_seconds),
        )


def _address(url: str) -> str:
    if url and not re.fullmatch(r"https?://[^\s/?#@]+/?", url):
        raise BadInputError(
            "bad_setting", "RULESPAL_URL must be an address like https://rules.example.org."
        )
    return url.rstrip("/")


def _hosts(text: str) -> tuple[str, ...]:
    names = tuple(text.replace(",", " ").split())
    if not all(re.fullmatch(r"[\w.-]+", name, re.ASCII) for name in names):
        message = "RULESPAL_HOSTS must be names like rules.example.org, with commas between them."
        raise BadInputError("bad_setting", message)
    return names


def _networks(text: str) -> tuple[IPv4Network | IPv6Network, ...]:
    try:
        return tuple(ip_network(each, strict=False) for each in text.replace(",", " ").split())
    except ValueError as error:
        message = "RULESPAL_PROXY must be addresses or networks, like 127.0.0.1 or 172.18.0.0/16."
        raise BadInputError("bad_setting", message) from error
