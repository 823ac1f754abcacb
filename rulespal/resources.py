"""Where the bundled rulebooks and the page templates are, in a wheel or in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

RULEBOOKS = _ROOT / "rulebooks"
TEMPLATES = _ROOT / "templates"
