"""Convert between the screen's pixels and the coordinates in which a model points."""

import io

from deskwork.box.guest import Size

GRID = Size(1000, 1000)
"""Gemini points on this grid, laid over the picture whatever its size."""


class Scale:
    """Between the screen and a frame of another size that covers it. A coordinate stands for its cell's middle."""

    def __init__(self, screen: Size, size: Size) -> None:
        self.screen, self.size = screen, size

    @classmethod
    def of_picture(cls, screen: Size, width: int | None) -> "Scale":
        """For screenshots that are scaled down to this width. They are never scaled up."""
        width = min(width or screen.width, screen.width)
        return cls(screen, Size(width, round(width * screen.height / screen.width)))

    def to_screen(self, value: int, axis: int) -> int:
        return (2 * value + 1) * self.screen[axis] // (2 * self.size[axis])

    def to_frame(self, value: int, axis: int) -> int:
        return (2 * value + 1) * self.size[axis] // (2 * self.screen[axis])

    def describe(self) -> str:
        width, height = self.size
        return "a grid of 0 to 999 each way" if self.size == GRID else f"{width} by {height} pixels"

    def shrink(self, picture: bytes) -> bytes:
        """A PNG picture, made to fit the frame."""
        from PIL import Image

        with Image.open(io.BytesIO(picture)) as image:
            if image.width <= self.size[0] and image.height <= self.size[1]:
                return picture
            ratio = min(self.size[0] / image.width, self.size[1] / image.height)
            whole = image.size == self.screen
            size = self.size if whole else (max(1, round(image.width * ratio)), max(1, round(image.height * ratio)))
            image.resize(size, Image.Resampling.LANCZOS).save(smaller := io.BytesIO(), "PNG", compress_level=3)
        return smaller.getvalue()
