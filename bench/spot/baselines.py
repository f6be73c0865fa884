"""SPot's baselines. Reads {training, test} headers from a JSON file, and prints each model's verdicts on the test."""

import json
import sys
from collections import defaultdict

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_curve
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from xgboost import XGBClassifier

Header = dict


def own_word_weights(headers: list[Header], others: list[Header]) -> np.ndarray:
    """Each header's heaviest word, with each company as one document, as in the paper's Algorithm 1."""
    texts = defaultdict(list)
    for header in headers + others:
        texts[header["company"]].append(header["text"])
    vectoriser = TfidfVectorizer(binary=True, norm=None)
    weights = vectoriser.fit_transform(" ".join(own) for own in texts.values())
    rows = [list(texts).index(header["company"]) for header in headers]
    present = vectoriser.transform(header["text"] for header in headers) > 0
    return weights[rows].multiply(present).max(axis=1).toarray().ravel()


def tf_idf(training: list[Header], test: list[Header], labels: list[bool]) -> np.ndarray:
    """The paper does not describe this baseline. Here it is a threshold, chosen for the segments' F1 in training."""
    precision, recall, thresholds = precision_recall_curve(labels, own_word_weights(training, test))
    f1 = 2 * precision * recall / np.maximum(precision + recall, 1e-9)
    return own_word_weights(test, training) >= thresholds[f1[:-1].argmax()]


def main() -> None:
    with open(sys.argv[1]) as file:
        data = json.load(file)
    training, test = data["training"], data["test"]
    labels = [header["isSegment"] for header in training]
    verdicts = {"TF-IDF": tf_idf(training, test, labels)}
    models = {
        "Random forest": RandomForestClassifier(random_state=0),
        "Logistic regression": LogisticRegression(max_iter=1000),
        "Naive Bayes": MultinomialNB(),
        "XGBoost": XGBClassifier(n_jobs=1),
    }
    for name, model in models.items():
        pipeline = make_pipeline(CountVectorizer(), model).fit([header["text"] for header in training], labels)
        verdicts[name] = pipeline.predict([header["text"] for header in test])
    print(json.dumps({name: [bool(verdict) for verdict in own] for name, own in verdicts.items()}))


main()
