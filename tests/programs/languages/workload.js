// A mixed load for Duktape: recursion, strings, regular expressions, sorting and JSON.
function fibonacci(n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

var records = [];
for (var i = 0; i < 100000; ++i) {
    records.push({key: (i * 7919) % 10007, text: ("item " + i).replace(/\d/g, "<$&>")});
}
records.sort(function (left, right) { return left.key - right.key; });
print(fibonacci(33), JSON.parse(JSON.stringify(records)).length);
