"""Seeded drawings of a known island, as people draw, colour, scan and photograph them."""

import io

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

WIDTH, HEIGHT = 1000, 750
GREEN, SEA_BLUE, PENCIL = (110, 180, 80), (130, 185, 235), (95, 95, 100)


def loop(random, x, y, radius):
    """A wobbly closed curve."""
    turns = np.linspace(0, 2 * np.pi, 240) + random.uniform(0, 6.3)
    waves = (
        random.uniform(0, 0.36) / k * np.sin(k * turns + random.uniform(0, 6.3))
        for k in range(2, 10)
    )
    reach = radius * (1 + sum(waves))
    return list(zip(x + 1.2 * reach * np.cos(turns), y + reach * np.sin(turns), strict=True))


def shape(loops, holes=()):
    image = Image.new("L", (WIDTH, HEIGHT))
    for points in [*loops, *holes]:
        ImageDraw.Draw(image).polygon(points, 0 if points in holes else 255)
    return image


def noise(random, width, height):
    """From 0 to 1, with this many random values across and down."""
    values = Image.fromarray(random.integers(256, size=(height, width), dtype=np.uint8))
    return np.asarray(values.resize((WIDTH, HEIGHT), Image.Resampling.BICUBIC))[..., None] / 255


def doodle(kind, seed):
    """Pixels, and the true land in them. `kind` is words, each of which adds one thing."""
    random, words = np.random.default_rng([seed, *kind.encode()]), kind.split()
    if "several" in words:
        places = (300, 300, 115), (680, 450, 110), (660, 190, 45), (280, 580, 35)
    else:
        places = [(random.uniform(470, 530), random.uniform(360, 390), random.uniform(160, 205))]
    if "cropped" in words:
        places = [(random.uniform(470, 530), 150, 215)]
    coasts = [loop(random, *place) for place in places]
    lakes = [loop(random, *places[0][:2], 48)] if "lake" in words else []
    land = shape(coasts, lakes)
    page = _drawn(random, words, coasts, lakes, land, _paper(random, words))
    if "clear" in words:
        return np.asarray(page), np.asarray(land) > 127
    page, land = _placed(random, words, page.convert("RGB"), land)
    return _photographed(random, words, page), np.asarray(land) > 127


def _paper(random, words):
    colour = (35, 50, 42) if "chalk" in words else (*random.integers(236, 250, 2) // 4 + 182, 232)
    page = Image.new("RGBA", (WIDTH, HEIGHT), (0, 0, 0, 0) if "clear" in words else colour)
    pen, spacing = ImageDraw.Draw(page), int(random.integers(17, 38))
    printed = [(165, 190, 225), (180, 180, 180), (150, 165, 190)][random.integers(3)]
    for place in range(spacing, WIDTH, spacing):
        if "ruled" in words or "squared" in words:
            pen.line([(0, place), (WIDTH, place)], printed)
        if "squared" in words:
            pen.line([(place, 0), (place, HEIGHT)], printed)
        for y in range(spacing, HEIGHT, spacing) if "dotted" in words else ():
            pen.ellipse([place - 1, y - 1, place + 1, y + 1], printed)
    for column, row in np.ndindex(24, 16) if "hexes" in words else ():
        pen.regular_polygon((45 * column, 52 * row + 26 * (column % 2), 30), 6, outline=printed)
    if "ruled" in words:
        pen.line([(110, 0), (110, HEIGHT)], (225, 130, 130), 2)
    return page


def _crayon(random, page, colour, where):
    strokes = Image.new("L", page.size)
    for x, y in random.uniform((-60, -40), page.size, (3500, 2)):
        end = x + random.uniform(40, 90), y + random.uniform(20, 50)
        ImageDraw.Draw(strokes).line([(x, y), end], int(random.uniform(110, 255)), 5)
    page.paste(colour, mask=ImageChops.multiply(strokes, where))


def _drawn(random, words, coasts, lakes, land, page):
    pen = ImageDraw.Draw(page)
    ink, width = PENCIL, int(random.integers(2, 5))
    for word, tool in {
        "faint": ((195, 195, 195), 2),
        "marker": ((20, 20, 25), int(random.integers(8, 26))),
        "biro": ((40, 60, 170), 2),
        "chalk": ((225, 225, 220), 4),
    }.items():
        ink, width = tool if word in words else (ink, width)
    if "blue-sea" in words:
        page.paste(SEA_BLUE, mask=ImageChops.invert(land))
    if "crayon-sea" in words:
        _crayon(random, page, (90, 150, 225), ImageChops.invert(land))
    for word, colour in {"green": GREEN, "black": (15, 15, 15), "navy": (20, 50, 160)}.items():
        if word in words:
            page.paste(colour, mask=land)
    for word, colour in {"crayon": GREEN, "shaded": PENCIL}.items():
        if word in words:
            _crayon(random, page, colour, land)
    x, y = np.mean(coasts[0], axis=0)
    for radius in (85, 45) if "contours" in words else ():
        pen.line(
            [(x + (a - x) * radius / 180, y + (b - y) * radius / 180) for a, b in coasts[0]], ink, 2
        )
    for points in [] if "unlined" in words else [*coasts, *lakes]:
        for part in (points[:100], points[102:-2]) if "gaps" in words else (points,):
            pen.line(part, ink, width, joint="curve")
    if "labelled" in words:
        font = ImageFont.load_default(30)
        pen.text((70, 60), "Dragon Island", ink, font)
        pen.text((x - 60, y + 20), "Old Wood", ink, font)
        for left in x - 70, x - 20, x + 30:
            pen.line([(left, y - 20), (left + 20, y - 60), (left + 40, y - 20)], ink, 2)
        for left, top in (820, 650), (90, 620), (850, 110):
            pen.line([(left + 6 * i, top + 6 * np.sin(i)) for i in range(12)], ink, 2)
    if "framed" in words:
        inset = random.uniform(15, 45)
        box = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]) * (np.array(page.size) - 2 * inset)
        corners = np.concatenate([np.linspace(*box[i : i + 2], 6)[:-1] for i in range(4)]) + inset
        points = list(map(tuple, corners + random.uniform(-4, 4, corners.shape)))
        pen.line([*points, points[0]], ink, width)
    return page


def _placed(random, words, page, land):
    """The sheet as it lies under a camera."""
    desks = {
        "wood": (90, 55, 30) + 70 * noise(random, 8, 150) + 25 * noise(random, 300, 300),
        "granite": (70, 70, 72) + 130 * noise(random, 200, 150),
        "black-desk": np.full((HEIGHT, WIDTH, 3), 30),
        "white-desk": np.full((HEIGHT, WIDTH, 3), 212),
    }
    desk = next((desks[word] for word in words if word in desks), None)
    if desk is None and "tilted" not in words:
        return page, land
    outward = np.array([(-1, -1), (-1, 1), (1, 1), (1, -1)])
    zoom = 0.84 if desk is None else random.uniform(1.02, 1.4)
    corners = outward * (WIDTH / 2, HEIGHT / 2) * zoom + random.uniform(-22, 22, (4, 2))
    turn = random.uniform(-0.1, 0.1) * zoom**3
    corners = corners @ [[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]]
    quad = tuple((corners + np.array(page.size) / 2).flat)
    page, land = (
        each.transform(page.size, Image.Transform.QUAD, quad, Image.Resampling.BILINEAR)
        for each in (page.convert("RGBA"), land)
    )
    ground = Image.fromarray((desks["white-desk"] if desk is None else desk).astype(np.uint8))
    ground.paste(page, mask=page)
    return ground, land


def _photographed(random, words, page):
    values = np.asarray(page.filter(ImageFilter.GaussianBlur(14 * ("airbrushed" in words))), float)
    if "lamp" in words:
        values *= (0.55 + 0.45 * noise(random, 3, 2)) * (1, 0.95, 0.85)
    for word, softness in ("shadow", random.uniform(8, 30)), ("hard-shadow", 2):
        if word in words:
            hand = shape([loop(random, random.uniform(100, 900), HEIGHT, 330)])
            shade = np.asarray(hand.filter(ImageFilter.GaussianBlur(softness))) / 255
            values *= 1 - random.uniform(0.25, 0.5) * shade[..., None]
    if "digital" in words:
        return values.astype(np.uint8)
    values += random.normal(0, random.uniform(1, 4), (HEIGHT, WIDTH, 1))
    image = Image.fromarray(values.clip(0, 255).astype(np.uint8))
    file = io.BytesIO()
    image.convert("L" if "grey" in words else "RGB").save(file, "JPEG", quality=80)
    return np.atleast_3d(np.asarray(Image.open(file)))
