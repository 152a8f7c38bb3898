"""Each prompt as readable text, with the schema of its reply."""
