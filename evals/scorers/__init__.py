"""Factuality scorers that share no model, sentence splitter or retrieval with C3E's loop."""
