"""Ways of writing and changing a summary."""
