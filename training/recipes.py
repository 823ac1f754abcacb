"""Which signs each ranker uses, what its confidence rests on, and how often it may be wrong."""

from training.validation import Recipe

SHAPE = (
    "length",
    "fragment",
    "opens",
    "leans_back",
    "permits",
    "limits",
    "example",
    "early",
    "figure",
)
KEYWORDS = "keywords", "word_pairs", "heading_terms"
THESAURUS = "synonyms", "sentence_synonyms", "passage_synonyms"
COVER = "sentence_terms", "passage_terms"
VECTORS = "passage", "sentence", "last_sentence"
TOKENS = "passage_tokens", "sentence_tokens", "telling_tokens", "own_tokens"
NOTES = (
    "nearest_note",
    "near_notes",
    "last_notes",
    "note_tokens",
    "note_both_ways",
    "all_note_tokens",
    "telling_note_tokens",
)
WORDING = *KEYWORDS, *THESAURUS, "new_terms", "passage_length"
NOTED_WORDING = *WORDING, *COVER, "note_terms", "silence"
STANDING = "chance", "lead", "unknown_words", "question_length"


def _standard(*names: str) -> tuple[str, ...]:
    return tuple(f"{name}_standard" for name in names)


RECIPES = (
    Recipe(
        "default_model",
        noted=False,
        signs=(*SHAPE, *WORDING, *VECTORS, *TOKENS, "bank", "adapter"),
        grounds=(*STANDING, "passage_tokens", "agreement", "quote_length", "book_size"),
        wrong=0.055,
    ),
    Recipe(
        "default_model",
        noted=True,
        signs=(*NOTED_WORDING, *VECTORS, *TOKENS, *NOTES),
        grounds=(*STANDING, "near_notes", "nearest_note", "all_note_tokens", "silences"),
        wrong=0.05,
    ),
    Recipe(
        "other_model",
        noted=False,
        signs=(*SHAPE, *WORDING, *COVER, *_standard(*VECTORS, *TOKENS)),
        grounds=(*STANDING, *COVER),
        wrong=0.04,
    ),
    Recipe(
        "other_model",
        noted=True,
        signs=(*NOTED_WORDING, *_standard(*VECTORS, *TOKENS, *NOTES)),
        grounds=(*STANDING, "note_terms", "silences"),
        wrong=0.03,
    ),
    Recipe(
        "keywords",
        noted=False,
        signs=(*SHAPE, *WORDING, *COVER),
        grounds=(*STANDING, *COVER, "keywords", "heading_terms", "book_size"),
        wrong=0.05,
    ),
    Recipe(
        "keywords",
        noted=True,
        signs=NOTED_WORDING,
        grounds=(*STANDING, "keywords", "note_terms", "silences"),
        wrong=0.05,
    ),
)

IDEAS = {
    "the thesaurus's signs": THESAURUS,
    "the question bank": ("bank",),
    "the adapter": ("adapter",),
    "token-level match": TOKENS,
    "keywords": KEYWORDS,
    "the sentence's shape": SHAPE,
}
