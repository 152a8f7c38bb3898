"""Reading the user's instructions, and deciding whether a summary meets them."""
