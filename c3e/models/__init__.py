"""Chat models and entailment models, behind small interfaces."""
