// Work for Duktape that uses much of it: the compiler, objects, strings, patterns, JSON, sorting, and
// calls through native routines, which make deep machine stacks. The benchmark defines `rounds`.
// Prints the milliseconds that they took.

var seed = 1;
function random(limit) {
    seed = seed * 48271 % 2147483647;
    return seed % limit;
}

function makeOrders(count) {
    var orders = [];
    for (var i = 0; i < count; i++) {
        orders.push({id: i, item: 'part-' + random(200).toString(36), price: random(9000) / 100});
    }
    return orders;
}

function summarise(orders) {
    var totals = {};
    orders.sort(function (a, b) { return a.price - b.price; }).forEach(function (order) {
        totals[order.item] = (totals[order.item] || 0) + order.price;
    });
    return Object.keys(totals).map(function (item) {
        return item.toUpperCase() + '=' + totals[item].toFixed(2);
    }).join(';');
}

function countPrimes(limit) {
    var composite = new Uint8Array(limit);
    var count = 0;
    for (var n = 2; n < limit; n++) {
        if (composite[n]) continue;
        count++;
        for (var multiple = n * n; multiple < limit; multiple += n) composite[multiple] = 1;
    }
    return count;
}

function nested(depth, work) {
    return depth === 0 ? work() : [depth - 1].map(function (next) { return nested(next, work); })[0];
}

var start = performance.now();
for (var round = 0; round < rounds; round++) {
    var text = summarise(JSON.parse(JSON.stringify(makeOrders(300))));
    text.replace(/([A-Z]+)-(\w+)=(\d+)/g, function (all, kind, code) { return code + kind; });
    nested(random(250), function () { return countPrimes(10000); });
    for (var i = 0; i < 20; i++) eval('(function (x) { return x * ' + random(100) + ' + 1; })')(i);
}
print(performance.now() - start);
