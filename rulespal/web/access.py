"""Who is asking: the owner, a guest who knows the passphrase, or anyone."""

import hashlib
import hmac
import secrets
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from flask import Response, g, request
from itsdangerous import BadSignature, TimestampSigner
from werkzeug.exceptions import TooManyRequests

from rulespal.library.token import owner_token
from rulespal.store.site import site_secret
from rulespal.web import limits
from rulespal.web.context import library

REMEMBERED_FOR = timedelta(days=30)
UNGUESSABLE_LETTERS = 32  # the length of a token that RulesPal makes


@dataclass(frozen=True)
class Badge:
    """A signed cookie for a browser that has given a secret. A new secret voids every badge."""

    cookie: str
    path: str
    secret: Callable[[], str]

    def give(self, response: Response) -> None:
        response.set_cookie(
            self.cookie,
            self._signer().sign(secrets.token_urlsafe(16)).decode(),
            max_age=REMEMBERED_FOR,
            path=self.path,
            secure=request.is_secure,
            httponly=True,
            samesite="Lax",
        )

    def take_back(self, response: Response) -> None:
        response.delete_cookie(self.cookie, self.path)

    def form_key(self) -> str | None:
        """A value for this browser's forms that no other site can know, if it has the badge."""
        signer = self._signer()
        try:
            visit = signer.unsign(
                request.cookies.get(self.cookie, ""), int(REMEMBERED_FOR.total_seconds())
            )
        except BadSignature:
            return None
        return hmac.new(signer.derive_key(), b"form " + visit, "sha256").hexdigest()

    def is_worn(self) -> bool:
        return self.cookie in request.cookies and self.form_key() is not None

    def _signer(self) -> TimestampSigner:
        """The library's own secret is in the key, or forged cookies would be unlimited guesses."""
        key = site_secret(library().database.db) + _digest(self.secret())
        return TimestampSigner(key, salt=self.cookie, digest_method=hashlib.sha256)


OWNER = Badge("rulespal-owner", "/owner", lambda: owner_token(library().settings))
GUEST = Badge("rulespal-guest", "/", lambda: _as_spoken(library().settings.passphrase))


def same(given: str, secret: str) -> bool:
    """In a time that tells nothing of the secret, not even its length."""
    return hmac.compare_digest(_digest(given), _digest(secret))


def is_token(given: str) -> bool:
    """An address that has used up its guesses is refused whether this one is right or wrong.

    The owner may share that address with the guesser, so a token too long to guess still works.
    """
    token = OWNER.secret()
    right = same(given, token)
    if not (right and len(token) >= UNGUESSABLE_LETTERS):
        limits.spend(limits.allowances().tokens, "wrong tokens", cost=not right)
    return right


def is_passphrase(given: str) -> bool:
    right = same(_as_spoken(given), GUEST.secret())
    limits.spend(limits.allowances().passphrases, "wrong passphrases", cost=not right)
    return right


def bearer() -> str:
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    sent = given.encode("latin-1", "replace").decode(errors="replace")  # WSGI's bytes, as UTF-8
    return sent.strip() if scheme.lower() == "bearer" else ""


def bears_token() -> bool:
    """However often this is asked of one request, it counts as one guess."""
    if "bears_token" not in g:
        given = bearer()
        g.bears_token = bool(given) and not _is_a_guests(given) and is_token(given)
    return bool(g.bears_token)


def is_owner() -> bool:
    """For what anyone may ask for, where a token that can't be checked makes a mere visitor."""
    with suppress(TooManyRequests):
        return OWNER.is_worn() or bears_token()
    return False


def is_welcome() -> bool:
    if not library().settings.passphrase or GUEST.is_worn() or is_owner():
        return True
    return bool(bearer()) and is_passphrase(bearer())


def _is_a_guests(given: str) -> bool:
    """The passphrase is sent as the token is, and must not use up the guesses at that."""
    return bool(GUEST.secret()) and same(_as_spoken(given), GUEST.secret())


def _as_spoken(passphrase: str) -> str:
    """Phones add capitals and spaces of their own."""
    return " ".join(unicodedata.normalize("NFKC", passphrase).casefold().split())


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode(errors="replace")).digest()
