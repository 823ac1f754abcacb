"""All that RulesPal offers to other programs, as a line for each thing.

promises.txt has the lines that must stay true. `python -m tests.promises` adds the new ones.
"""

import dataclasses
import inspect
import re
import tempfile
from pathlib import Path

from rulespal import conformance, plugin
from rulespal.cli import cli
from rulespal.library import Library
from rulespal.settings import Settings
from rulespal.web import create_app, openapi

FILE = Path(__file__).with_suffix(".txt")
DOCS = Path(__file__).parent.parent / "docs"
# The pages that people bookmark, share or print. The site's other addresses are its own affair.
PAGES = {"/", "/owner", "/<slug>/"} | {
    f"/<slug>/{page}"
    for page in ("card", "chat", "join", "page/<anchor>", "reply/<reply_id>", "rulebook")
}
MAY_CHANGE = {"Face", "Row"}  # a ruling's picture


def offered(app):
    return {*commands(), *variables(), *pages(app), *api(app), *python()}


def commands():
    for command in cli, *cli.commands.values():
        name = "rulespal" if command is cli else f"rulespal {command.name}"
        yield f"command {name}"
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        yield from (f"command {name} {n}:{each.name}" for n, each in enumerate(arguments, 1))
        for option in (each for each in command.params if each not in arguments):
            yield from (f"command {name} {flag}" for flag in option.opts)


def variables():
    return (f"setting RULESPAL_{field.name.upper()}" for field in dataclasses.fields(Settings))


def pages(app):
    rules = (rule.rule for rule in app.url_map.iter_rules() if "GET" in rule.methods)
    return (f"page {rule}" for rule in rules if rule in PAGES)


def api(app):
    document = openapi.document(app)
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            route = f"route {method.upper()} {path}"
            yield from (f"{route} {code}" for code in operation["responses"] if code.isdigit())
            yield from (
                f"{route} ?{p['name']}" for p in operation["parameters"] if not p["required"]
            )
    for name, schema in document["components"]["schemas"].items():
        yield from (f"field {name} = {value}" for value in schema.get("enum", ()))
        for field, kind in schema.get("properties", {}).items() if name not in MAY_CHANGE else ():
            yield f"field {name}.{field}"
            yield from (f"field {name}.{field} = {value}" for value in kind.get("enum", ()))


def python():
    page = (DOCS / "plugins.md").read_text("utf-8")
    documented = set(re.findall(r"\b[A-Za-z]\w*", " ".join(re.findall("`[^`]+`", page))))
    for module in plugin, conformance:
        for name in module.__all__:
            value = getattr(module, name)
            yield from with_parameters(f"python {module.__name__}.{name}", value)
            for member in documented & members(value):
                line = f"python {module.__name__}.{name}.{member}"
                yield from with_parameters(line, getattr(value, member, None))


def members(value):
    return {*vars(value), *inspect.get_annotations(value)} if inspect.isclass(value) else set()


def with_parameters(line, value):
    yield line
    if inspect.isfunction(value) or hasattr(value, "__struct_fields__"):
        for position, each in enumerate(inspect.signature(value).parameters.values()):
            if each.name != "self":
                place = "" if each.kind == each.KEYWORD_ONLY else f"{position}:"
                yield f"{line}({place}{each.name})"


def promised():
    return set(FILE.read_text("utf-8").splitlines())


if __name__ == "__main__":
    FILE.touch()
    with tempfile.TemporaryDirectory() as folder:
        library = Library(Settings(data=Path(folder), cache=Path(folder)))
        lines = promised() | offered(create_app(library))
        library.database.close()
    FILE.write_text("".join(f"{line}\n" for line in sorted(lines)), "utf-8")
