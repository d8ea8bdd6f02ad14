"""Choose evidence under a token budget and compose it into requests."""
