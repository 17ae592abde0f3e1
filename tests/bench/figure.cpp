#include "tests/bench/figure.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace pca::bench {
namespace {

constexpr const char* rowFormat = "{:<44} {:>9}  {:<10} {:>9} {:>6}  {:<18} {}";

std::string row(const auto&... cells) {
    std::string text = fmt::format(rowFormat, cells...);
    return text.erase(text.find_last_not_of(' ') + 1) + "\n";
}

std::string quantity(double value, const std::string& unit) {
    return fmt::format("{:.{}f} {}", value, std::abs(value) < 10 ? 2 : 0, unit);
}

std::optional<double> limitOf(const Figure& figure) {
    const auto peer = std::ranges::find(figure.peers, figure.sharePeer, &Peer::name);
    return peer != figure.peers.end() ? figure.share * peer->value : figure.limit;
}

std::string targetOf(const Figure& figure) {
    if (figure.limit) return fmt::format("{} {}", *figure.limit, figure.unit);
    if (figure.sharePeer.empty()) return "";
    return fmt::format("{} of {}", figure.share, figure.sharePeer);
}

std::string verdictOf(const Figure& figure) {
    if (!limitOf(figure)) return figure.sharePeer.empty() ? "" : "no peer";
    return missesTarget(figure) ? "MISSED" : "met";
}

}  // namespace

bool missesTarget(const Figure& figure) {
    return figure.value > limitOf(figure).value_or(figure.value);
}

std::string tableHeading() {
    return row("Figure", "PCA", "Peer", "", "Ratio", "At most", "");
}

std::string tableRows(const Figure& figure) {
    const std::string own = quantity(figure.value, figure.unit);
    if (figure.peers.empty()) {
        return row(figure.what, own, "", "", "", targetOf(figure), verdictOf(figure));
    }
    std::string rows;
    for (const Peer& peer : figure.peers) {
        const std::string theirs = quantity(peer.value, figure.unit);
        // A cost within the noise can come out below zero, and then has no ratio.
        const std::string ratio = peer.value > 0 && figure.value > 0
                                      ? fmt::format("{:.3f}", figure.value / peer.value)
                                      : "";
        rows += rows.empty() ? row(figure.what, own, peer.name, theirs, ratio, targetOf(figure),
                                   verdictOf(figure))
                             : row("", "", peer.name, theirs, ratio, "", "");
    }
    return rows;
}

}  // namespace pca::bench
