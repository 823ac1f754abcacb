"""Forms for any game, made from its situation types."""
