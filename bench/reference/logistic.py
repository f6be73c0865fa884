"""Prints scikit-learn's fit of the examples in src/learn/logistic.test.ts, which holds these numbers."""

from sklearn.linear_model import LogisticRegression

rows = range(60)
features = [[n % 2, (n % 5) / 2, (n * 7 % 11) - 5] for n in rows]
labels = [(n % 2) + (n % 5) + (n * 3 % 7) > 5 for n in rows]
weights = [1 + n % 3 for n in rows]
penalty = 2

model = LogisticRegression(C=1 / penalty, tol=1e-12, max_iter=10_000).fit(features, labels, weights)
print(model.intercept_[0], *model.coef_[0])
