"""The learner's float32 arithmetic, on rows of one matrix whose width is a multiple of the lanes.

Exponential, logarithm and noise are written out so that they vectorise and owe nothing to the
host's math library.
"""

import numpy as np
from numpy import float32 as f32
from numpy import int32, uint32
from numpy.typing import NDArray

from asc_data.collectors.asc.lanes import WIDTH, load, multiply_add, spread, store, total
from asc_data.collectors.jit import routine, step

Rows = NDArray[np.float32]
_GROUP = 4  # rows handled at once


@step
def dot(rows: Rows, left: int, right: int) -> np.float32:
    sums = spread(0)
    for column in range(0, rows.shape[1], WIDTH):
        sums = multiply_add(load(rows, left, column), load(rows, right, column), sums)
    return f32(total(sums))


@routine
def project(rows: Rows, block: int, count: int, vector: int, into: NDArray[np.float32]) -> None:
    """into[i] = rows[block + i] · rows[vector]"""
    grouped = count - count % _GROUP
    for i in range(0, grouped, _GROUP):
        a = b = c = d = spread(0)
        for column in range(0, rows.shape[1], WIDTH):
            values = load(rows, vector, column)
            a = multiply_add(load(rows, block + i, column), values, a)
            b = multiply_add(load(rows, block + i + 1, column), values, b)
            c = multiply_add(load(rows, block + i + 2, column), values, c)
            d = multiply_add(load(rows, block + i + 3, column), values, d)
        into[i], into[i + 1], into[i + 2], into[i + 3] = total(a), total(b), total(c), total(d)
    for i in range(grouped, count):
        into[i] = dot(rows, block + i, vector)


@routine
def combine(
    rows: Rows, block: int, count: int, weights: NDArray[np.float32], sign: int, vector: int
) -> None:
    """rows[vector] += sign · Σ weights[i] · rows[block + i]"""
    grouped = count - count % _GROUP
    for i in range(0, grouped, _GROUP):
        a, b = spread(f32(sign) * weights[i]), spread(f32(sign) * weights[i + 1])
        c, d = spread(f32(sign) * weights[i + 2]), spread(f32(sign) * weights[i + 3])
        for column in range(0, rows.shape[1], WIDTH):
            sums = multiply_add(load(rows, block + i, column), a, load(rows, vector, column))
            sums = multiply_add(load(rows, block + i + 1, column), b, sums)
            sums = multiply_add(load(rows, block + i + 2, column), c, sums)
            store(rows, vector, column, multiply_add(load(rows, block + i + 3, column), d, sums))
    for i in range(grouped, count):
        add_scaled(rows, vector, f32(sign) * weights[i], block + i)


@step
def add_scaled(rows: Rows, target: int, factor: np.float32, source: int) -> None:
    factors = spread(factor)
    for column in range(0, rows.shape[1], WIDTH):
        sums = multiply_add(load(rows, source, column), factors, load(rows, target, column))
        store(rows, target, column, sums)


@step
def clear(rows: Rows, row: int) -> None:
    for column in range(0, rows.shape[1], WIDTH):
        store(rows, row, column, spread(0))


@step
def clip(value: np.float32, low: float, high: float) -> np.float32:
    value = value if value > f32(low) else f32(low)
    return value if value < f32(high) else f32(high)


@step
def exp(value: np.float32) -> np.float32:
    """For |value| < 80, to about 3e-6."""
    scaled = value * f32(1.442695041)
    shifted = scaled + f32(12583039)  # 1.5 × 2²³ + 127: the low bits become a biased exponent
    x = (scaled - (shifted - f32(12583039))) * f32(0.6931471806)
    series = f32(1 / 6) + x * (f32(1 / 24) + x * f32(1 / 120))
    power = int32(f32(shifted).view(int32) << 23).view(f32)
    return f32((f32(1) + x * (f32(1) + x * (f32(0.5) + x * series))) * power)


@step
def log(value: np.float32) -> np.float32:
    """For value ≥ 1, to about 1e-7."""
    bits = f32(value).view(int32)
    exponent = int32(int32(bits - 0x3F3504F3) >> 23)  # leaves a mantissa within √½ and √2
    mantissa = int32(bits - (exponent << 23)).view(f32)
    x = (mantissa - f32(1)) / (mantissa + f32(1))
    series = f32(2) + x * x * (f32(2 / 3) + x * x * (f32(2 / 5) + x * x * f32(2 / 7)))
    return f32(f32(exponent) * f32(0.6931471806) + x * series)


@step
def scramble(value: np.uint32) -> np.uint32:
    """MurmurHash3's finaliser."""
    value = uint32(uint32(value ^ value >> uint32(16)) * uint32(0x85EBCA6B))
    value = uint32(uint32(value ^ value >> uint32(13)) * uint32(0xC2B2AE35))
    return uint32(value ^ value >> uint32(16))


@routine
def fill_noise(rows: Rows, row: int, length: int, deviation: float, seed: np.uint32) -> None:
    """Bell-shaped noise: each value is the sum of four random bytes."""
    clear(rows, row)
    scale = f32(deviation / 147.8)
    for column in range(length):
        bits = scramble(uint32(seed + uint32(column)))
        pairs = uint32((bits & uint32(0xFF00FF)) + (bits >> uint32(8) & uint32(0xFF00FF)))
        four = int32((pairs & uint32(0xFFFF)) + (pairs >> uint32(16)))
        rows[row, column] = (f32(four) - f32(510)) * scale
