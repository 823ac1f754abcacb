"""Opens photos safely, and makes the JPEGs that the site shows."""

import io
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PIL import Image, ImageOps

from rulespal.errors import BadInputError, TooLargeError
from rulespal.importing.limits import MAX_PIXELS

_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "GIF", "BMP")


def frames(photos: Sequence[bytes]) -> list[tuple[bytes, int]]:
    """Each page's photo and frame. A scanner's TIFF holds several; any other picture, one."""
    pages = []
    for photo in photos:
        with _opened(photo) as picture:
            count = getattr(picture, "n_frames", 1) if picture.format == "TIFF" else 1
        pages += [(photo, frame) for frame in range(count)]
    return pages


def open_photo(content: bytes, frame: int, pixels: int) -> Image.Image:
    """Upright, on white, and no larger than `pixels`."""
    with _opened(content) as picture:
        picture.seek(frame)
        if picture.width * picture.height > MAX_PIXELS:
            raise _too_large()
        scale = math.sqrt(pixels / (picture.width * picture.height))
        picture.thumbnail((math.ceil(picture.width * scale), math.ceil(picture.height * scale)))
        upright = ImageOps.exif_transpose(picture).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright).convert("RGB")


def as_jpeg(picture: Image.Image) -> bytes:
    buffer = io.BytesIO()
    picture.save(buffer, "JPEG", quality=80, optimize=True)
    return buffer.getvalue()


@contextmanager
def _opened(content: bytes) -> Iterator[Image.Image]:
    try:
        with Image.open(io.BytesIO(content), formats=_FORMATS) as picture:
            yield picture
    except Image.DecompressionBombError as error:
        raise _too_large() from error
    except (OSError, SyntaxError, EOFError) as error:
        message = "The picture is truncated or damaged, or is not a JPEG, PNG, WebP or TIFF."
        raise BadInputError("damaged_file", message) from error


def _too_large() -> TooLargeError:
    limit = MAX_PIXELS // 1_000_000
    return TooLargeError("file_too_large", f"The picture is over the limit of {limit} megapixels.")
