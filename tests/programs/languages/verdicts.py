"""Runs one module of CPython's own tests, and prints each test's verdict and nothing else."""
import os
import sys
import unittest

from test import support

verdicts = os.fdopen(os.dup(1), "w")
os.dup2(2, 1)
support.use_resources = []
suite = unittest.defaultTestLoader.loadTestsFromName(sys.argv[1])


def cases(node):
    if isinstance(node, unittest.TestSuite):
        return [case for child in node for case in cases(child)]
    return [node]


outcome = {case.id(): "ok" for case in cases(suite)}
result = unittest.TextTestRunner().run(suite)
for word, listed in (("skipped", result.skipped), ("failed", result.failures + result.errors)):
    outcome.update((case.id(), word) for case, _ in listed)
for name in sorted(outcome):
    print(name, outcome[name], file=verdicts, flush=True)
