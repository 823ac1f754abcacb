"""The player's verbs: a message at a table gets a reply."""
