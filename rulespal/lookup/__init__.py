"""From a question to the passages that answer it, with how sure that is."""

from rulespal.lookup.finding import Finding
from rulespal.lookup.service import Lookup

__all__ = ["Finding", "Lookup"]
