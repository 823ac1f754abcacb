"""The cache of what the model made of each text, keyed by a digest of the model and the text."""

import json
from collections.abc import Collection, Mapping

from rulespal.store.database import Database


class VectorStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def vectors(self, game: str) -> dict[str, bytes]:
        rows = self._database.db.execute(
            "SELECT digest, vector FROM vectors WHERE game = ?", [game]
        )
        return dict(rows)

    def tokens(self, game: str, digests: Collection[str]) -> dict[str, bytes]:
        rows = self._database.db.execute(
            "SELECT digest, tokens FROM vectors"
            " WHERE game = ? AND digest IN (SELECT value FROM json_each(?))",
            [game, json.dumps(list(digests))],
        )
        return dict(rows)

    def add(self, game: str, made: Mapping[str, tuple[bytes, bytes]]) -> None:
        """Keep each digest's vector and tokens, unless the game has been removed meanwhile."""
        with self._database.transaction() as db:
            for digest, (vector, tokens) in made.items():
                db.execute(
                    "INSERT OR IGNORE INTO vectors (game, digest, vector, tokens)"
                    " SELECT slug, ?, ?, ? FROM games WHERE slug = ?",
                    [digest, vector, tokens, game],
                )

    def remove(self, game: str, digests: Collection[str]) -> None:
        with self._database.transaction() as db:
            db.execute(
                "DELETE FROM vectors WHERE game = ? AND digest IN (SELECT value FROM json_each(?))",
                [game, json.dumps(list(digests))],
            )
