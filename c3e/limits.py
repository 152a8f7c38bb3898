"""The most input that one run takes. Anything larger is refused before a model is called."""

MAX_SOURCE_CHARS = 5_000_000
MAX_DRAFT_CHARS = 50_000
MAX_INSTRUCTIONS = 50
TOO_MANY_INSTRUCTIONS = f"over the limit of {MAX_INSTRUCTIONS} instructions; give fewer"
MAX_INSTRUCTION_CHARS = 2000
MAX_FILE_BYTES = 100_000_000
# All the XML in a DOCX, or one stream in a PDF.
MAX_UNPACKED_BYTES = 50_000_000
