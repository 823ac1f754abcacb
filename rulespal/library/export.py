"""A rulebook as JSON, for the API, and as Markdown, for reading."""

from collections.abc import Iterator
from typing import Any

from rulespal.rulebook import Block, Passage, Rulebook


def as_json(rulebook: Rulebook) -> dict[str, Any]:
    return {
        "title": rulebook.title,
        "documents": [
            {"id": document.id, "title": document.title, "kind": document.kind}
            for document in rulebook.documents
        ],
        "sections": [
            {
                "id": section.id,
                "title": section.title,
                "level": section.level,
                "text": section.text,
                "page": section.page,
                "document": document.id,
            }
            for document in rulebook.documents
            for section in document.sections
        ],
    }


def as_markdown(rulebook: Rulebook) -> str:
    return "\n\n".join(_paragraphs(rulebook)) + "\n"


def _paragraphs(rulebook: Rulebook) -> Iterator[str]:
    for position, document in enumerate(rulebook.documents):
        yield f"# {document.title if position else rulebook.title}"
        if document.about:
            yield document.about
        for section in document.sections:
            yield f"{'#' * min(section.level + 1, 6)} {section.title}"
            for passage in section.passages:
                if passage.title and not passage.text.startswith(passage.title):
                    yield f"**{passage.title}**"
                yield _passage(passage)


def _passage(passage: Passage) -> str:
    text = f"{passage.number} " if passage.number else ""
    for position, block in enumerate(passage.blocks):
        if position:
            before = passage.blocks[position - 1]
            tight = (block.cells and before.cells) or block.kind == before.kind == "item"
            text += "\n" if tight else "\n\n"
        text += _block(block)
    return text


def _block(block: Block) -> str:
    if block.cells:
        row = "| " + " | ".join(cell.replace("|", r"\|") for cell in block.cells) + " |"
        return row + ("\n|" + " --- |" * len(block.cells) if block.kind == "header" else "")
    if block.kind == "item":
        return f"{'    ' * block.depth}{block.marker or '-'} {block.text}"
    return f"> {block.text}" if block.kind == "reading" else block.text
