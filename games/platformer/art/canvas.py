"""Small pictures, and the PNG files that hold them. A colour is 0xRRGGBB, and None is clear."""
import struct

from png_writer import png

INK = 0x2B1F33
BAYER = ((0, 8, 2, 10), (12, 4, 14, 6), (3, 11, 1, 9), (15, 7, 13, 5))


def mix(a, b, share):
    return sum(round((a >> at & 255) * (1 - share) + (b >> at & 255) * share) << at for at in (0, 8, 16))


def dithered(colours, share, x, y):
    """The colour that lies `share` of the way along a ramp, in bands with stippled joins."""
    band, within = divmod(min(max(share, 0), 1) * (len(colours) - 1), 1)
    return colours[int(band) + ((within - 0.5) * 3 + 0.5 > (BAYER[y % 4][x % 4] + 0.5) / 16)]


class Canvas:
    def __init__(self, width, height, wraps=False):
        self.width, self.height, self.wraps = width, height, wraps
        self.pixels = {}

    @classmethod
    def shaded(cls, width, height, colour_at):
        canvas = cls(width, height)
        for y in range(height):
            for x in range(width):
                canvas.dot(x, y, colour_at(x, y))
        return canvas

    @classmethod
    def drawn(cls, text, palette):
        """From rows of letters, one a pixel."""
        rows = text.split()
        return cls.shaded(len(rows[0]), len(rows), lambda x, y: None if rows[y][x] == "." else palette[rows[y][x]])

    @classmethod
    def sheet(cls, frames, columns):
        width, height = frames[0].width, frames[0].height
        canvas = cls(width * columns, height * -(-len(frames) // columns))
        for index, frame in enumerate(frames):
            canvas.paste(frame, index % columns * width, index // columns * height)
        return canvas

    def dot(self, x, y, colour):
        x = x % self.width if self.wraps else x
        if colour is not None and 0 <= x < self.width and 0 <= y < self.height:
            self.pixels[x, y] = colour
        return self

    def box(self, left, top, width, height, colour):
        return self.paste(Canvas.shaded(width, height, lambda x, y: colour), left, top)

    def ball(self, centre_x, centre_y, radius, ramp):
        """Lit from the upper left. The ramp goes from light to dark."""
        for y in range(-radius, radius + 1):
            for x in range(-radius, radius + 1):
                if x * x + y * y <= radius * (radius + 0.8):
                    shade = ((x + radius * 0.4) ** 2 + (y + radius * 0.6) ** 2) ** 0.5 / radius / 1.5
                    self.dot(centre_x + x, centre_y + y, dithered(ramp, shade, centre_x + x, centre_y + y))
        return self

    def paste(self, other, left=0, top=0):
        for (x, y), colour in other.pixels.items():
            self.dot(left + x, top + y, colour)
        return self

    def standing_in(self, width, height):
        """At the bottom centre of a larger picture, with room for an outline."""
        return Canvas(width, height).paste(self, (width - self.width) // 2, height - self.height - 1)

    def outlined(self, colour=INK):
        rim = Canvas(self.width, self.height)
        for x, y in self.pixels:
            rim.dot(x - 1, y, colour).dot(x + 1, y, colour).dot(x, y - 1, colour).dot(x, y + 1, colour)
        return rim.paste(self)

    def save(self, path):
        def rgba(x, y):
            return struct.pack(">I", self.pixels[x, y] << 8 | 255 if (x, y) in self.pixels else 0)

        path.write_bytes(png(self.width, self.height, rgba))
