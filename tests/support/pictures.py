"""Flat pictures that differ in one trait, and the things that people do to a picture on its way into a file."""

import io
import random

from PIL import Image, ImageDraw, ImageFont

from deskwork.checks.pictures.match import Bitmap, same

COLOURS = ["#1f4e79", "#2e75b6", "#c0392b", "#d35400", "#1e8449", "#6c3483", "#117a65", "#b7950b"]
WORDS = ["Harlow", "Marlow", "Quince", "Alder & Co", "Alden & Co", "Northgate"]


def encode(image, kind="PNG", **options):
    out = io.BytesIO()
    image.save(out, kind, **options)
    return out.getvalue()


def opened(content):
    return Image.open(io.BytesIO(content))


def _drawn(size, ground, draw):
    image = Image.new("RGBA", (size[0] * 2, size[1] * 2), ground)
    draw(ImageDraw.Draw(image))
    return encode(image.resize(size, Image.Resampling.LANCZOS))


def logo(colour=0, motif=0, word=0):
    def draw(pen):
        pen.ellipse((30, 30, 230, 230), COLOURS[colour])
        pen.regular_polygon((130, 130, 66), 3 + motif, fill="white")
        pen.text((260, 130), WORDS[word], COLOURS[colour], ImageFont.load_default(84), "lm")

    return _drawn((380, 130), (0, 0, 0, 0), draw)


def cover(colour=0, motif=0, word=0):
    def draw(pen):
        pen.polygon([(0, 900), (0, 700), (220, 560), (400, 720), (600, 600), (600, 900)], "#222831")
        pen.regular_polygon((380, 400, 110), 3 + motif, fill="#f4d35e")
        pen.ellipse((70, 330, 150, 410), "white")
        pen.text((300, 140), WORDS[word], "white", ImageFont.load_default(90), "mm")

    return _drawn((300, 450), COLOURS[colour], draw)


def portrait(colour=0, motif=0, word=0):
    def draw(pen):
        pen.ellipse((60, 420, 460, 820), COLOURS[colour])
        pen.ellipse((130, 70, 390, 300 + 60 * motif), "#3b2a1a")
        pen.ellipse((150, 130, 370, 420), "#e0ac8b")
        for x in (215, 305):
            pen.ellipse((x - 10, 245, x + 10, 265), "black")
            if word:
                pen.ellipse((x - 38, 217, x + 38, 293), outline="black", width=7)
        pen.arc((215, 300, 305, 370), 20, 160, "#8b3a3a", 7)

    return _drawn((260, 320), "#dfe6ee", draw)


def signature(colour=0, motif=0, word=0):
    chance = random.Random(10 * motif + word)
    points = [(40 + 26 * step + chance.randint(-30, 30), chance.randint(40, 200)) for step in range(24)]
    ink = ["#10204a", "#b02020"][colour]
    return _drawn((360, 120), (0, 0, 0, 0), lambda pen: pen.line(points, ink, 6, "curve"))


def flat(content, ground="white"):
    image = opened(content).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", image.size, ground), image).convert("RGB")


def scaled(image, factor, how=Image.Resampling.LANCZOS):
    return image.resize((round(image.width * factor), round(image.height * factor)), how)


def screenshot(content, left, top, right, bottom, page="white"):
    image = scaled(flat(content, page), 0.8, Image.Resampling.BILINEAR)
    shot = Image.new("RGB", (image.width + left + right, image.height + top + bottom), page)
    shot.paste(image, (left, top))
    return encode(shot)


def part(content, left, top, right, bottom):
    image = flat(content)
    return image.crop((left * image.width, top * image.height, right * image.width, bottom * image.height))


COPIES = {
    "halved": lambda content: encode(scaled(opened(content), 0.5)),
    "thumbnail": lambda content: encode(scaled(flat(content), 0.3)),
    "enlarged": lambda content: encode(scaled(opened(content), 2.3, Image.Resampling.BICUBIC)),
    "jpeg": lambda content: encode(flat(content), "JPEG", quality=50),
    "small jpeg": lambda content: encode(scaled(flat(content), 0.5), "JPEG", quality=70),
    "gif": lambda content: encode(flat(content), "GIF"),
    "on black": lambda content: encode(flat(content, "black")),
    "stretched": lambda content: encode(flat(content).resize((300, 240))),
    "screenshot": lambda content: screenshot(content, 6, 4, 9, 7),
    "screenshot on a tinted page": lambda content: screenshot(content, 12, 3, 2, 8, "#f3ead8"),
    "screenshot that cuts an edge": lambda content: screenshot(content, -2, 5, 8, -1),
}


def matches(picture, *references):
    """Which of the drawn pictures a half-size JPEG of one is taken for."""
    copy = io.BytesIO()
    Image.open(io.BytesIO(picture.png())).reduce(2).save(copy, "JPEG", quality=80)
    return [same(Bitmap.of(copy.getvalue()), Bitmap.of(each.png())) for each in references]
