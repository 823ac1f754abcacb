"""Small rulebooks, and a tiny ONNX model, made in code."""

import json
from dataclasses import replace

import numpy as np

from rulespal.library import Library, Upload
from rulespal.lookup.words import words

ORCHARD = """# Orchard

## Setting Up

Give each player five seeds and one wheelbarrow. Put the remaining seeds in the pouch.

## Starting

The player who most recently climbed a tree is the starting player.

## Planting

Planting a sapling costs two seeds. A sapling must stand beside the river (see Flooding).

## Flooding

Whenever the weather die shows a storm, every meadow on the bank goes under water.

## Crows

A crow eats one apple from each unguarded tree. A scarecrow guards the trees around it.

## Baskets

A basket holds at most seven apples. Surplus apples rot at dusk.

## Victory

After the fourth autumn, the farmer with the most cider is the winner.
"""


def upload(text, name="book.md"):
    return [Upload.of_bytes(name, text.encode())]


def add(library, text=ORCHARD, slug="orchard"):
    library.add(upload(text), slug=slug, title=slug.title())
    return library.rulebook(slug)


def anchor(rulebook, phrase):
    return next(p.passage.anchor for p in rulebook.places() if phrase in p.passage.text)


def started(settings, **changes):
    library = Library(replace(settings, **changes))
    library.lookup.start(wait=True)
    return library


def write_model(folder, text=ORCHARD, width=64):
    """A model that gives each of the text's words a random vector, whatever its context."""
    vocabulary = ["[UNK]", *sorted(set(words(text)))]
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "normalizer": {"type": "Lowercase"},
        "pre_tokenizer": {"type": "Whitespace"},
        "model": {
            "type": "WordLevel",
            "vocab": {word: number for number, word in enumerate(vocabulary)},
            "unk_token": "[UNK]",
        },
    }
    table = np.random.default_rng(0).normal(size=(len(vocabulary), width)).astype("<f4")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    (folder / "model.onnx").write_bytes(_lookup_table_as_onnx(table))
    return folder


def _lookup_table_as_onnx(table):
    """One Gather node, in the field numbers of onnx.proto."""
    float32, int64 = 1, 7

    def value(name, kind):
        return _message((1, name), (2, _message((1, _message((1, kind))))))

    node = _message((1, b"table"), (1, b"input_ids"), (2, b"states"), (4, b"Gather"))
    shape = [(1, size) for size in table.shape]
    tensor = _message(*shape, (2, float32), (8, b"table"), (9, table.tobytes()))
    ends = (11, value(b"input_ids", int64)), (12, value(b"states", float32))
    graph = _message((1, node), (2, b"lookup"), (5, tensor), *ends)
    return _message((1, 8), (8, _message((2, 13))), (7, graph))


def _message(*fields):
    return b"".join(
        _varint(tag << 3) + _varint(value)
        if isinstance(value, int)
        else _varint(tag << 3 | 2) + _varint(len(value)) + value
        for tag, value in fields
    )


def _varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)
