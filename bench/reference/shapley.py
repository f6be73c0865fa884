"""Writes test/fixtures/references/shapley.json: games as tables, with shap's exact values and SciPy's statistics."""

import json
import pathlib

import numpy as np
import scipy.stats
import shap
from sklearn.metrics import roc_auc_score

random = np.random.default_rng(0)


def game(players):
    table = random.normal(size=(2**players, 2)).round(3)
    model = lambda rows: table[rows.astype(int) @ (1 << np.arange(players))]
    values = shap.ExactExplainer(model, np.zeros((1, players)))(np.ones((1, players))).values[0]
    return {"table": table.tolist(), "values": values.T.tolist()}


a, b = random.integers(0, 8, 30), random.normal(size=30).round(2)
reference = {
    "games": [game(players) for players in (2, 3, 6)],
    "studentT": {degrees: scipy.stats.t.ppf(0.975, degrees) for degrees in (1, 2, 3, 4, 5, 6, 10, 29, 500)},
    "a": a.tolist(),
    "b": b.tolist(),
    "rankCorrelation": scipy.stats.spearmanr(a, b).statistic,
    "quantile": np.quantile(b, 0.9),
    "areaUnderCurve": roc_auc_score(b > 0, a),
}
(pathlib.Path(__file__).parents[2] / "test/fixtures/references/shapley.json").write_text(json.dumps(reference) + "\n")
