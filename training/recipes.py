"""Which signs each ranker uses, what its confidence rests on, and how often it may be wrong."""

from rulespal.lookup.learned import Footing
from training.validation import Recipe

SHAPE = "length", "fragment", "opens", "permits", "limits", "example", "early", "figure"
KEYWORDS = "keywords", "word_pairs", "heading_terms"
THESAURUS = "synonyms", "sentence_synonyms", "passage_synonyms"
COVER = "sentence_terms", "passage_terms"
VECTORS = "passage", "sentence", "last_sentence"
TOKENS = "passage_tokens", "sentence_tokens", "telling_tokens", "own_tokens"
NOTES = (
    "nearest_note",
    "near_notes",
    "note_tokens",
    "note_both_ways",
    "all_note_tokens",
    "telling_note_tokens",
    "note_terms",
    "silence",
)
WORDING = *SHAPE, *KEYWORDS, *THESAURUS
STANDING = "chance", "lead", "unknown_words", "question_length"

RECIPES: dict[Footing, Recipe] = {
    "plain": Recipe(
        signs=(*WORDING, *VECTORS, *TOKENS, "bank", "adapter"),
        grounds=(*STANDING, "sentence", "sentence_tokens", "own_tokens", "passage_terms", "bank"),
        wrong=0.05,
    ),
    "noted": Recipe(
        signs=(*KEYWORDS, *THESAURUS, *COVER, *VECTORS, *TOKENS, *NOTES, "length", "opens"),
        grounds=(*STANDING, "near_notes", "all_note_tokens", "silences"),
        wrong=0.03,
    ),
    "other_model": Recipe(
        signs=(*WORDING, *COVER, "note_terms", *(f"{name}_rank" for name in VECTORS + TOKENS)),
        grounds=(*STANDING, *COVER, "note_terms"),
        wrong=0.03,
    ),
    "keywords": Recipe(
        signs=(*WORDING, *COVER, "note_terms", "silence"),
        grounds=(*STANDING, *COVER, "keywords", "note_terms", "silences"),
        wrong=0.04,
    ),
}

IDEAS = {
    "the thesaurus's signs": THESAURUS,
    "the question bank": ("bank",),
    "the adapter": ("adapter",),
    "token-level match": TOKENS,
    "keywords": KEYWORDS,
    "the sentence's shape": SHAPE,
}
