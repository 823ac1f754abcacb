"""The one reader that all games share: text -> tokens -> mentions -> clauses -> a story."""
