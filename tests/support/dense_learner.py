"""ASC's learner with its matrices written out: the oracle for the matrix-free one."""

import numpy as np


class DenseLearner:
    def __init__(self, k, generator):
        self.w1, self.w2 = generator.uniform(-0.1, 0.1, (2, k, k + 1))
        self.rate = 0.7

    def predict(self, x):
        hidden = np.tanh(0.5 * self.w1 @ np.append(x, 1))
        return hidden, 1 / (1 + np.exp(-np.clip(self.w2 @ np.append(hidden, 1), -50, 50)))

    def score(self, x, z):
        p = np.clip(self.predict(x)[1], 1e-6, 1 - 1e-6)
        return -(z * np.log2(p) + (1 - z) * np.log2(1 - p)).sum()

    def train(self, x, z):
        hidden, p = self.predict(x)
        d = z - p
        safe = np.clip(d, -0.9999999, 0.9999999)
        error = np.where(d == safe, np.log((1 + safe) / (1 - safe)), 17 * np.sign(d))
        p = np.clip(p, 0.01, 0.99)
        delta2 = error * p * (1 - p)
        delta1 = (self.w2[:, :-1].T @ delta2) * 0.5 * (1 - np.clip(hidden, -0.98, 0.98) ** 2)
        self.w2 += self.rate * np.outer(delta2, np.append(hidden, 1))
        self.w1 += self.rate * np.outer(delta1, np.append(x, 1))
        self.rate *= 0.99999
