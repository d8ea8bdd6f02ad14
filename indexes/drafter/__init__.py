"""The offline drafter, a phrase-based translator, and the lexicon induced by the same word alignment."""
