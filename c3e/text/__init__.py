"""Pure text handling: sentences, words and figures."""
