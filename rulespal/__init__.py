"""RulesPal: a rules assistant and referee for tabletop games."""
