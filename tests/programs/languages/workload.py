"""A mixed load for CPython: recursion, regular expressions, sorting and extension modules."""
import decimal
import json
import re
import zlib


def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


records = [{"key": i * 7919 % 10007, "text": re.sub(r"\d", r"<\g<0>>", f"item {i}")}
           for i in range(80000)]
records.sort(key=lambda record: record["key"])
text = json.dumps(records).encode()
print(fibonacci(32), len(json.loads(zlib.decompress(zlib.compress(text)))),
      sum(decimal.Decimal(i).sqrt() for i in range(5000)))
