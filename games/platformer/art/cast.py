"""The fox, and all that it meets. Each faces right, and gets its outline afterwards."""
from canvas import INK, Canvas

PALETTE = {
    "k": INK, "w": 0xFFFFFF, "c": 0xFFF1D6, "p": 0xFF9E9E,
    "l": 0xFFB05A, "o": 0xF58230, "d": 0xC8562A, "b": 0x6B3A34,
    "s": 0x3FD0C0, "S": 0x238E96, "g": 0x7CC94E, "G": 0x3C8A48,
    "r": 0xF0445A, "R": 0xB02A4E, "y": 0xFFE066, "Y": 0xF0A830,
    "v": 0xB088F0, "V": 0x7858C0, "u": 0x50387E, "i": 0xCFEFFF,
    "t": 0xD8A468, "T": 0xA06C48, "n": 0xB4B8CC, "N": 0x80849F, "m": 0x585A78,
}


def drawn(text, **recoloured):
    return Canvas.drawn(text, PALETTE | {letter: PALETTE[other] for letter, other in recoloured.items()})


HEAD = """
    .b.......b...
    .bb.....bb...
    .oco...oco...
    .occlllocoo..
    .ollllloooo..
    ooooooooooo..
    ooooo1ooo1o..
    ooooo2ooo2oo.
    coooccccccccb
    .ccpcccccccc.
    ..ccccccccc..
"""
BODY = """
    sssssss
    SSsssS.
    doocco.
    doocco.
    .docc..
"""
TAIL = """
    cc......
    cccc....
    cccoo...
    .coollo.
    .ooooooo
    ..dooood
    ...dddd.
"""


def fox(bob=0, back=(0, 0), front=(0, 0), tail=0, scarf=0, blinks=False):
    """`back` and `front` move a foot; the rest raise or lower a part."""
    frame = Canvas(24, 24).paste(drawn(TAIL), 1, 12 + bob + tail)
    for (x, y), hip, fur in ((back, 9, "d"), (front, 12, "o")):
        frame.box(hip + x // 2, 19 + bob, 2, 2 - bob + y, PALETTE[fur]).box(hip + x, 21 + y, 3, 2, PALETTE["b"])
    frame.paste(drawn(BODY), 9, 15 + bob).box(6, 15 + bob + scarf, 3, 2, PALETTE["s"])
    return frame.paste(drawn(HEAD, **{"1": "o" if blinks else "k", "2": "k"}), 7, 4 + bob).outlined()


# A clip's frames, and the milliseconds of each.
FOX_CLIPS = {
    "idle": ([fox(scarf=1), fox(tail=-1, scarf=1), fox(1, tail=-2, scarf=1), fox(1, tail=-1, scarf=1)] * 2
             + [fox(scarf=1, blinks=True)], 170),
    "run": ([fox(0, (-3, -1), (3, 0), 0, -1), fox(1, (-1, -2), (0, 0), -1), fox(-1, (2, -2), (-3, -1), 1),
             fox(0, (5, 0), (-5, -1), 0, -1), fox(1, (2, 0), (-3, -2), -1), fox(-1, (-2, -1), (1, -2), 1)], 70),
    "jump": ([fox(-1, (-2, 0), (2, -3), 3, 1)], 100),
    "fall": ([fox(-1, (-2, -2), (2, 0), -3, -2), fox(-1, (-2, -2), (2, 0), -4, -1)], 90),
    "hurt": ([fox(0, (2, -1), (4, -2), -3, -1, blinks=True)], 100),
    "cheer": ([fox(1, tail=-1, blinks=True), fox(-2, (-1, -2), (1, -2), -2, -1, blinks=True)], 180),
}

BERRY = """
    ..gg.gg..
    ...gGg...
    .rrGrGrr.
    rwprrrrrR
    rprrcrrcR
    rrrrrrrRR
    .rcrrcRR.
    ..rrrRR..
    ...RRR...
"""
SNAIL = ("""
    ..vvvv....w.w.
    .viivvV...k.k.
    vivuuuvV..y.y.
    vvuvvvuV..yyy.
    vvuvuvuV.yyyyy
    VvuvvuVV.yypyy
    .VVuuVV.yyyyY.
    ..VVVVyyyyyY..
    yyyYYYYYYYY...
""", """
    ...........w.w
    ...vvvv....k.k
    ..viivvV...y.y
    .vivuuuvV..yyy
    .vvuvvvuV.yyyy
    .vvuvuvuV.yypy
    .VvuvvuVVyyyyY
    ..VVuuVVyyyyY.
    .yyYYYYYYYYY..
""")
HEDGEHOG = """
    ...c..c..c....
    .c.Tc.Tc.T....
    .TbTTbTTbTb...
    c.TbbTbbTbtt..
    TTbTbbTbbtktt.
    .bbbTbbbttkttk
    cTbbbbTbtpttt.
    .bbTbbbbtttt..
    ..bbbbbtttt...
"""
BEE = """
    ...yykkyyyy..
    ..kyykkyyyyy.
    .kkyykkyykyyk
    ckkyykkyykyyk
    .kkYYkkYpyyy.
    ..kYYkkYYYY..
"""
WINGS = ("""
    .ii..ww.
    .iiiwww.
    ..iiwww.
    ...iww..
""", """
    ........
    ........
    iiiwww..
    .iiwwww.
""")
CAP = """
    ....rrrrrr....
    ..rrwwrrrrrr..
    .rrwwwrrrwwrr.
    rrrrwrrrrwwrrR
    rwrrrrrwrrrrRR
    RRRRRRRRRRRRRR
"""
THORNS = """
    ..w....w....w.
    ..i....i....i.
    .wi...wi...wi.
    .inN..inN..inN
    .inN..inN..inN
    iinN.iinN.iinN
    innNNinnNNinnN
"""
HEART = """
    .rrr...rrr.
    rwprr.rrrrR
    rprrrrrrrrR
    rrrrrrrrrrR
    .rrrrrrrRR.
    ..rrrrrRR..
    ...rrrRR...
    ....rRR....
    .....R.....
"""
LANTERN = """
    ......nN......
    .....nnNN.....
    ...nnnnnNNN...
    nnnnnnnnnNNNNN
    .mmmmmmmmmmmm.
    ...n111111N...
    ...n112211N...
    ...n122221N...
    ...n122221N...
    ...n112211N...
    ..nnnnnnNNNN..
    ...mmmmmmmm...
    .....nnNN.....
    .....nnNN.....
    .....nnNN.....
    .....nnNN.....
    .....gnNN.....
    .....gnNN.....
    ....gGnNNN....
    ..ggGnnnNNNN..
    ..nnnnnnNNNN..
"""


def small(canvas):
    return canvas.standing_in(16, 16).outlined()


def hedgehog(step):
    feet = Canvas(14, 10).box(3 + step, 9, 2, 1, PALETTE["p"]).box(9 - step, 9, 2, 1, PALETTE["p"])
    return small(feet.paste(drawn(HEDGEHOG)))


def mushroom(stalk):
    return small(Canvas(14, 6 + stalk).paste(drawn(CAP)).box(5, 6, 4, stalk, PALETTE["c"]).box(8, 6, 1, stalk, PALETTE["t"]))


def things():
    """In the order of things.tsx."""
    return [
        *(small(Canvas(9, 11 + lift).paste(drawn(BERRY))) for lift in (0, 1, 2)),
        small(drawn(THORNS)),
        *(small(drawn(frame)) for frame in SNAIL), hedgehog(0), hedgehog(1),
        *(small(Canvas(13, 12).paste(drawn(wings), 2, 0).paste(drawn(BEE), 0, 4)) for wings in WINGS),
        mushroom(4), mushroom(3),
        small(drawn(HEART)), small(drawn(HEART, r="m", R="m", w="N", p="N")),
    ]


def lantern(is_lit):
    return drawn(LANTERN, **({"1": "Y", "2": "c"} if is_lit else {"1": "u", "2": "k"}))


def gate():
    red, dark, roof = PALETTE["r"], PALETTE["R"], PALETTE["m"]
    picture = Canvas(46, 50)
    for x in (7, 35):
        picture.box(x, 6, 4, 44, red).box(x + 3, 6, 1, 44, dark).box(x - 1, 45, 6, 5, roof)
    picture.box(3, 13, 40, 3, red).box(3, 15, 40, 1, dark).box(2, 5, 42, 3, red).box(2, 7, 42, 1, dark)
    picture.box(1, 2, 44, 3, roof).box(0, 0, 4, 3, roof).box(42, 0, 4, 3, roof).box(4, 2, 38, 1, PALETTE["N"])
    picture.box(21, 8, 4, 5, PALETTE["y"]).box(22, 16, 2, 3, PALETTE["b"])
    return picture.ball(22, 23, 4, [PALETTE[letter] for letter in "cyY"])


def raft():
    picture = Canvas(48, 10).box(1, 1, 46, 7, PALETTE["T"]).box(1, 1, 46, 2, PALETTE["t"]).box(1, 7, 46, 1, PALETTE["b"])
    for x in (6, 23, 40):
        picture.box(x, 1, 2, 8, PALETTE["s"]).box(x, 6, 2, 3, PALETTE["S"])
    return picture.outlined()
