"""Extended FRANK: instructions for its summaries, and how they are scored."""
