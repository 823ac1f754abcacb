"""What belongs to the site as a whole."""

from sqlite_utils import Database


def site_secret(db: Database) -> bytes:
    """Random bytes, made with the library, that sign browsers' cookies."""
    secret: bytes = db.execute("SELECT secret FROM site").fetchone()[0]
    return secret
