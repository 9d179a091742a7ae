"""Naive Bayes: a scenario counted from labelled samples, and new cases judged by it."""
