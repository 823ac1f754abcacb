"""What an import may cost. docs/importing.md states each of these."""

MEGABYTE = 1024 * 1024

MAX_FILE_BYTES = 100 * MEGABYTE
MAX_UPLOAD_BYTES = 1024 * MEGABYTE  # all the files of one request
MAX_PAGES = 2_000
MAX_LETTERS = 10_000_000
MAX_UNPACKED_BYTES = 300 * MEGABYTE
MAX_PIXELS = 120_000_000
MAX_READER_BYTES = 2048 * MEGABYTE
MAX_STEP_SECONDS = 120  # for one page, or for all of a file that has no pages
