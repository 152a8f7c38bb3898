"""From a file to the text that offsets count in. Each reader imports its library when used."""

from c3e.documents.load import load_document, read_document

__all__ = ["load_document", "read_document"]
