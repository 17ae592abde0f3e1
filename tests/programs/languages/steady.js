// A short load for Duktape that takes the same path on every run. Sorting would not: its pivots
// are random.
function fibonacci(n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

var records = [];
for (var i = 0; i < 200; ++i) {
    records.push({key: i / 7, text: ("item " + i).replace(/\d/g, "<$&>").toUpperCase()});
    try {
        if (i % 50 === 0) null.missing();
    } catch (error) {
        records.push(encodeURIComponent(error.message).split("%").reverse().join());
    }
}
print(fibonacci(15), JSON.parse(JSON.stringify(records)).length, new Date(0).toISOString());
