"""The most input that one run takes. Anything larger is refused before a model is called."""

MAX_SOURCE_CHARS = 5_000_000
MAX_DRAFT_CHARS = 50_000
MAX_INSTRUCTIONS = 50
# For a file as it is stored, and for what a DOCX or a PDF's stream unpacks to.
MAX_FILE_BYTES = 100_000_000
