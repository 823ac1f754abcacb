"""Bullets, list numbers and rule numbers at the start of a line."""

import re

BULLETS = "•◦▪▫■□●○◆◇♦►▶▸➢➤→✓✔★☆❖‣∙·"
BULLET = re.compile(rf"[{BULLETS}] ?|[-–—*+] (?=\S)")
COUNTER = re.compile(
    r"(\(?(?:\d{1,2}|[a-zа-я]|[A-Z]|[ivx]{2,4}|[IVX]{2,4})\)|"
    r"(?:\d{1,2}|[a-z]|[A-H]|[ivx]{1,4}|[IVX]{1,4})\.) (?=\S)"
)
# 1.2, 4.3.1, 702.19b and A.1, but not the quantity in "1.5 times".
RULE_NUMBER = re.compile(r"((?:\d{1,3}|[A-Z]\d{0,2})(?:\.\d{1,3})+[a-z]{0,2})\.? (?![a-zа-я])")
# Any of them standing alone, as in the margin of a printed page.
ALONE = re.compile(
    rf"[{BULLETS}*–-]|\(?(?:\d{{1,3}}|[A-Za-z]|[IVX]{{1,5}}|[ivx]{{1,5}})(?:\.\d{{1,3}})*[a-z]?[.)]?"
)


def starts_marked(text: str) -> bool:
    return bool(BULLET.match(text) or COUNTER.match(text) or RULE_NUMBER.match(text))
