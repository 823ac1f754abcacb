"""A game's title and slug: checking the owner's, and finding them from a file."""

import re

from rulespal.errors import BadInputError, ConflictError
from rulespal.importing.letters import clean, squash, title_case
from rulespal.importing.names import slugify

MAX_TITLE_LETTERS = 120
MAX_SLUG_LETTERS = 64
# The first part of a path that is the site's own, or that is kept for it.
RESERVED_SLUGS = frozenset(
    {"about", "api", "games", "healthz", "help", "join", "owner", "search", "share", "shared"}
    | {"sign-in", "sign-out", "static", "table", "tables"}
)

_SLUG = re.compile(r"[a-z0-9]+(?:[-_][a-z0-9]+)*")
_NOISE = re.compile(
    r"rules?|rulebook|manual|instructions?|readme|index|document|untitled|scan|img|dsc|pxl|photo"
    r"|page|pasted|en|eng|english|web|final|lowres|compressed|v\d+|\d{4,}|\(\d+\)",
    re.IGNORECASE,
)


def checked_slug(slug: str) -> str:
    if not _SLUG.fullmatch(slug) or len(slug) > MAX_SLUG_LETTERS:
        raise BadInputError(
            "bad_slug",
            f"A slug is up to {MAX_SLUG_LETTERS} lower-case letters, digits and single hyphens, "
            "such as 'ticket-to-ride'.",
        )
    if slug in RESERVED_SLUGS:
        raise ConflictError("slug_taken", f"The slug {slug!r} is taken by the site's own pages.")
    return slug


def checked_title(title: str) -> str:
    title = clean(title)
    if not 0 < len(title) <= MAX_TITLE_LETTERS:
        raise BadInputError("bad_title", f"A title is 1 to {MAX_TITLE_LETTERS} characters.")
    return title


def file_label(name: str) -> str:
    """A file's name without its folders, fit to show."""
    return clean(re.split(r"[/\\]", name)[-1])[-MAX_TITLE_LETTERS:] or "rules"


def title_of_file(name: str) -> str:
    """The game that a file's name speaks of; empty for a name such as rules.pdf."""
    stem = re.sub(r"\.\w{1,8}$", "", file_label(name))
    words = [word for word in re.split(r"[-_.\s]+", stem) if word and not _NOISE.fullmatch(word)]
    title = " ".join(words)
    if not re.search(r"[^\W\d]", title):
        return ""
    return title_case(title) if title.islower() else title


def better_title(named: str, heading: str) -> str:
    """The book's own heading where it spells out the same name, or where there is no name."""
    heading = re.sub(r"\W+(?:game )?(?:rules|rulebook|instructions)$", "", heading, flags=re.I)
    same = squash(heading) == squash(named)
    return (heading if not named or (same and not heading.isupper()) else named) or "Untitled game"


def slug_for(title: str, digest: str) -> str:
    slug = slugify(title) or f"game-{digest[:6]}"
    return f"{slug}-game" if slug in RESERVED_SLUGS else slug
