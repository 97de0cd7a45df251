"""Pictures, video and speech. Integer arithmetic only: libraries round sines differently."""

import numpy as np

from asc_data.collectors.workloads.generators.dice import Dice, Integers

WIDTH, HEIGHT = 352, 288
SAMPLE_RATE = 16_000
VOWEL_FORMANTS = (
    (270, 2290, 3010),
    (390, 1990, 2550),
    (530, 1840, 2480),
    (660, 1720, 2410),
    (730, 1090, 2440),
    (570, 840, 2410),
    (300, 870, 2240),
    (490, 1350, 1690),
)
"""In hertz, typical of men's vowels in American English."""


def _clouds(dice: Dice, side: int, cell: int) -> Integers:
    """Random levels, `cell` pixels apart, joined by straight slopes."""
    knots = side // cell + 2
    plane = dice.array(256, knots * knots).reshape(knots, knots)
    knot, offset = np.divmod(np.arange(side), cell)
    for _ in range(2):
        plane = (plane[:, knot] * (cell - offset) + plane[:, knot + 1] * offset).T // cell
    return plane


def _scene(dice: Dice, side: int) -> Integers:
    """Three planes: a soft background, with flat and textured boxes in front."""
    detail = _clouds(dice, side, dice.choice((2, 3, 6, 12)))
    planes = np.stack([(3 * _clouds(dice, side, side // 5 + 1) + detail) // 4 for _ in range(3)])
    for _ in range(dice.between(4, 24)):
        top, left, height, width = dice.array(side, 4)
        box = np.s_[top : top + height // 3, left : left + width // 3]
        texture = detail[box] // dice.choice((2, 8, 256))
        for plane in planes:
            plane[box] = dice.between(0, 128) + texture
    return planes


def picture(dice: Dice, size: int) -> bytes:
    """A square PPM image."""
    pixels = _scene(dice, size).transpose(1, 2, 0).astype(np.uint8)
    return f"P6\n{size} {size}\n255\n".encode() + pixels.tobytes()


def video(dice: Dice, size: int) -> bytes:
    """YUV4MPEG at 352×288: shots that pan at their own speed, with grain and a moving object."""
    frames: list[bytes] = []
    while len(frames) < size:
        scene = _scene(dice, 512)
        pan, motion, grain = dice.array(7, 2), dice.array(12, 2), dice.choice((1, 2, 4, 9))
        for time in range(dice.between(3, 12)):
            top, left = pan * time
            frame = scene[:, top : top + HEIGHT, left : left + WIDTH].copy()
            top, left = motion * time
            frame[:, top : top + 96, left : left + 96] = scene[:, -96:, -96:]
            luma = frame[0] + dice.array(grain, WIDTH * HEIGHT).reshape(HEIGHT, WIDTH)
            chroma = 96 + frame[1:, ::2, ::2] // 4
            samples = np.concatenate([luma.ravel(), chroma.ravel()]).clip(0, 255)
            frames.append(b"FRAME\n" + samples.astype(np.uint8).tobytes())
    return f"YUV4MPEG2 W{WIDTH} H{HEIGHT} F25:1 Ip A1:1 C420\n".encode() + b"".join(frames[:size])


def _tone(hertz: Integers, time: Integers) -> Integers:
    """Two parabolas stand in for a sine, between -1024 and 1024."""
    phase = hertz * time * 2048 // SAMPLE_RATE % 2048 - 1024
    return np.asarray(phase * (1024 - np.abs(phase)) // 256)


def _vowel(dice: Dice) -> Integers:
    """Glottal pulses, each of which rings three formants that glide from one vowel to another."""
    length, period = dice.between(1400, 3600), dice.between(110, 150)
    time = np.arange(length)
    since_pulse = time % period
    glides = zip(dice.choice(VOWEL_FORMANTS), dice.choice(VOWEL_FORMANTS), strict=True)
    ringing = np.zeros(length, np.int64)
    for loudness, (start, end) in zip((6, 3, 1), glides, strict=True):
        ringing += loudness * _tone(start + (end - start) * time // length, since_pulse)
    envelope = np.minimum(np.minimum(time, length - time), 400)
    return np.asarray(ringing * (period - since_pulse) ** 2 // period**2 * envelope // 400)


def speech(dice: Dice, size: int) -> bytes:
    """Babble in phrases with pauses between: raw 16-bit samples at 16 kHz."""
    sounds = [dice.array(16, SAMPLE_RATE // 4) - 8]
    for _ in range(size):
        hiss = np.diff(dice.array(dice.choice((30, 300, 1500)), dice.between(200, 1600)))
        sounds += [hiss, _vowel(dice)]
        if not dice.between(0, 6):
            sounds.append(dice.array(16, SAMPLE_RATE) - 8)
    return np.concatenate(sounds).astype("<i2").tobytes()
