#!/usr/bin/env python3
"""Draws assets/art.png and assets/street.png. Run it after a change here."""
import math
import pathlib
import random
import struct
import zlib

COLORS = {
    'k': 0x1B1221, 'w': 0xFFF4E0, 's': 0xC5CEDD, 'S': 0x7F8BA6, 'y': 0xFFD667, 'Y': 0xD9962E, 'o': 0xF08A3C,
    'O': 0xBF5A28, 'r': 0xE8505B, 'R': 0xA02C45, 'b': 0x66B8F2, 'B': 0x3A6FC4, 'g': 0x8BD466, 'G': 0x3F8F57,
    'n': 0xB07A48, 'N': 0x70462F, 'p': 0x8F68C9, 'P': 0x553C8C, 'c': 0xEBD3A6, 'C': 0xC2A273,
}

# In the order of the example's wares, and then the coin. One with six columns is mirrored.
ICONS = [
    '....nn ....NN ...sss ....sw ...swr ..swrr .swrrr .srrrr .srrrr .sRrrr ..sRRR ...sss',
    '.........wss ........wssS .......wssS. ......wssS.. .....wssS... .y..wssS.... .YywssS..... ..YysS...... '
    '..nYy....... .nN.Yy...... yN.......... Yy..........',
    '.sssss sBbbby sBbbby sBbbby syyyyy sYYYYy sBbbby sBbbby .sBbby ..sBby ...sBy ....ss',
    '....SS ...S.. ...SSS ..SSSS ..Syyy ..Syyw ..Syww ..SYyw ..SYyy ..SYYY ..SSSS .SSSSS',
    '......N.gg.. .....NgGG... ..rrrNrrr... .rwrrrrrrr.. rwrrrrrrrrR. rrrrrrrrrrR. rrrrrrrrrrR. rrrrrrrrrRR. '
    '.rrrrrrrrR.. .RrrrrrrRR.. ..RRR.RRR... ............',
    '.......yyy.. ......yY.Yy. ......y...y. ......yY.Yy. .....yyyyY.. ....yY...... ...yY....... ..yY........ '
    '.yYy........ yY.Yy....... .Yy......... ............',
    'CCCCCCCCCCC. Ccccccccccc. .ccGGccccbc. .cGGGcccbbc. .ccGcNccbbc. .ccccNcccbc. .cccccNcccc. .cbcccrcrcc. '
    '.cbbcccrccc. .cbbccrcrcc. .ccccccccccC .CCCCCCCCCCC',
    '....bw ...bbw ....Bb ...yyy ..yY.. .yY... .y.... .y.... .yY... ..yY.. ...YYY ......',
    '..cccccc.... ..CCCCCC.... ...nnnnN.... ...nnyyN.... ...nnnnN.... ...nnyyN.... ...nnnnN.... ...nnnnnnn.. '
    '..nnnnnnnnn. ..nnnnnnnnnN ..NNNNNNNNNN ..NN..NNNNN.',
    '.PPPPPPPPPP. PppppppppppP PppppyyppppP PpppyppypppP PppypwwpyppP PpppyppypppP PppppyyppppP PppppppppppP '
    'PPPPPPPPPPPP Pwwwwwwrwww. PccccccrcccP .PPPPPPrPPP.',
    '...yyy ..yyww .yyYYY yyYyyy yyYyyY yyYyyY yyYyyY yyYyyY yyYyyy .YyYYY ..YYyy ...YYY',
]

MERCHANT = '''
...k........... ..kOk.......... ..kOok......... ..kOcok........ ..kOccok..PPPPP ..kOcccoPPppppp ..kOccoPppppppp
..kOooPpppppppp ...kOPppppyyyyy ...kPpppPPPPPPP ..kPpppPOOOoooo ..PpppPOooooooo ..PppPOoooooooo .PpppPooOOOoooo
.PppPOooooooooo .PppPoookkwoooo .PppPoookkkoooo .PppOooookkoooo .PpOwwooooooooo .PpwwwwwooooooO .PpPwwwwwwooooO
..PpPwwwwwwwokk ..PpPPcwwwwwwkk ...PppPccwkwwwk ...PpppPPcckkkw ..PPppppPPPcccc .PppPPppppPPPPP PpppppPPppppPyy
PpppppppPPppPyr PpppppppppPpPYy
'''


class Image:
    def __init__(self, width, height):
        self.width, self.height = width, height
        self.pixels = [[(0, 0, 0, 0)] * width for _ in range(height)]

    def put(self, x, y, rgb, alpha=1.0):
        if 0 <= x < self.width and 0 <= y < self.height:
            new = (rgb >> 16, rgb >> 8 & 255, rgb & 255, 255)
            self.pixels[y][x] = tuple(round(a + (b - a) * alpha) for a, b in zip(self.pixels[y][x], new))

    def fill(self, left, top, width, height, rgb, alpha=1.0):
        for y in range(top, top + height):
            for x in range(left, left + width):
                self.put(x, y, rgb, alpha)

    def sprite(self, left, top, text, width):
        rows = [row if len(row) == width else row + row[::-1] for row in text.split()]
        cells = [(left + x, top + y, c) for y, row in enumerate(rows) for x, c in enumerate(row) if c != '.']
        for x, y, _ in cells:
            self.fill(x - 1, y, 3, 1, COLORS['k'])
            self.fill(x, y - 1, 1, 3, COLORS['k'])
        for x, y, color in cells:
            self.put(x, y, COLORS[color])

    def frame(self, left, top, rings):
        """A 16-texel skin with cut corners: a colour for each ring, and the last for the middle."""
        for y in range(16):
            for x in range(16):
                across, down = min(x, 15 - x), min(y, 15 - y)
                depth = min(across, down, across + down - 2)
                if depth >= 0:
                    self.put(left + x, top + y, rings[min(depth, len(rings) - 1)])

    def save(self, name):
        def chunk(kind, data):
            return struct.pack('>I', len(data)) + kind + data + struct.pack('>I', zlib.crc32(kind + data))

        rows = b''.join(b'\0' + bytes(part for pixel in row for part in pixel) for row in self.pixels)
        header = struct.pack('>IIBBBBB', self.width, self.height, 8, 6, 0, 0, 0)
        png = b'\x89PNG\r\n\x1a\n' + chunk(b'IHDR', header) + chunk(b'IDAT', zlib.compress(rows, 9)) + chunk(b'IEND', b'')
        (pathlib.Path(__file__).parent / 'assets' / name).write_bytes(png)


def draw_art():
    art = Image(176, 48)
    for index, icon in enumerate(ICONS):
        art.sprite(16 * index + 2, 2, icon, 12)
    art.fill(0, 16, 32, 32, 0x3A2A48)
    art.sprite(1, 18, MERCHANT, 30)
    art.frame(32, 16, [0x120B17, 0xC9954C, 0x6B4429, 0x1B1221, 0x281C31])
    art.frame(48, 16, [0x17101D, 0x57425F, 0x3A2B45])
    art.frame(64, 16, [0x17101D, 0xFFE9A8, 0xF2BC55])
    art.save('art.png')


def draw_street():
    dice = random.Random(4)
    street = Image(320, 180)
    for y in range(180):
        street.fill(0, y, 320, 1, 0x141230)
        street.fill(0, y, 320, 1, 0xB8566B, (y // 6 / 30) ** 2)
    for _ in range(90):
        street.put(dice.randrange(320), dice.randrange(100), 0xFFF4E0, dice.uniform(0.2, 0.9))
    for wall, lowest, highest in ((0x35244A, 60, 100), (0x1E1530, 100, 135)):
        left = -8
        while left < 320:
            width, top = dice.randrange(22, 38), dice.randrange(lowest, highest)
            street.fill(left, top, width, 180, wall)
            for step in range(width // 2 + 2):
                street.fill(left - 2 + step, top - step * 2 // 3, width + 4 - 2 * step, 1, wall)
            for y in range(top + 6, 172, 13):
                for x in range(left + 4, left + width - 5, 8):
                    street.fill(x, y, 3, 5, 0xFFC266, dice.choice((0.06, 0.06, 0.5, 0.85)))
            left += width + dice.randrange(4)
    for x in range(320):
        y = round(1 + 7 * abs(math.sin(x * math.pi / 107)))
        street.put(x, y, 0x0C0916)
        if x % 18 == 7:
            for dy in range(-9, 10):
                for dx in range(-9, 10):
                    street.put(x + dx, y + 3 + dy, 0xFFB347, max(0, 0.3 - math.hypot(dx, dy) / 30))
            street.fill(x - 1, y + 1, 3, 4, dice.choice((0xFFD667, 0xF08A3C, 0xE8505B)))
            street.fill(x, y + 2, 1, 2, 0xFFF4E0)
    street.save('street.png')


draw_art()
draw_street()
