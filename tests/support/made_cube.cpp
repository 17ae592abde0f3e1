#include "tests/support/made_cube.h"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>
#include <random>

namespace pca::test {
namespace {

std::string deflated(const std::string& bytes, int windowBits) {
    z_stream stream{};
    deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, windowBits, 8, Z_DEFAULT_STRATEGY);
    std::string packed(deflateBound(&stream, bytes.size()), '\0');
    stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
    stream.avail_in = bytes.size();
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = packed.size();
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

std::string numberBytes(std::uint64_t number, std::size_t size, const MadeCube::Form& form) {
    std::string bytes(reinterpret_cast<const char*>(&number), size);
    if (form.bigEndian) std::ranges::reverse(bytes);
    return bytes;
}

// The root, and then each node's children together.
std::vector<int> inclusiveOrder(const std::vector<MadeCube::Node>& nodes) {
    std::vector<int> order(nodes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int node) { return nodes[node].parent; });
    return order;
}

std::string compressedData(const std::vector<std::string>& rows, const MadeCube::Form& form) {
    // The streams are in reverse, as the writer may be given rows in any order.
    std::string table;
    std::string streams;
    for (std::size_t i = rows.size(); i-- > 0;) {
        const std::string packed = deflated(rows[i], MAX_WBITS);
        table.insert(0, numberBytes(i * rows[i].size(), 8, form) +
                            numberBytes(streams.size(), 8, form) +
                            numberBytes(packed.size(), 8, form));
        streams += packed;
    }
    return "ZCUBEX.DATA" + numberBytes(rows.size(), 8, form) + table + streams;
}

// Its index and its data.
std::pair<std::string, std::string> filesOf(const MadeCube& cube, const MadeCube::Metric& metric,
                                            const MadeCube::Form& form) {
    std::vector<std::vector<double>> values = metric.own;
    values.resize(cube.nodes.size());
    for (auto& row : values) row.resize(static_cast<std::size_t>(cube.ranks) * cube.threads);
    std::vector<int> order(values.size());
    std::iota(order.begin(), order.end(), 0);
    if (metric.inclusive) {
        order = inclusiveOrder(cube.nodes);
        for (std::size_t node = values.size(); node-- > 1;) {
            std::vector<double>& outer = values[cube.nodes[node].parent];
            std::ranges::transform(outer, values[node], outer.begin(), std::plus());
        }
    }
    std::string positions;
    std::vector<std::string> rows;
    for (std::size_t position = 0; position < order.size(); ++position) {
        const std::vector<double>& row = values[order[position]];
        if (!form.dense && std::ranges::count(row, 0.0) == std::ssize(row)) continue;
        positions += numberBytes(position, 4, form);
        rows.emplace_back();
        for (const double value : row) {
            rows.back() +=
                numberBytes(metric.type.ends_with("INT64") ? static_cast<std::int64_t>(value)
                                                           : std::bit_cast<std::int64_t>(value),
                            8, form);
        }
    }
    const std::string index =
        "CUBEX.INDEX" + numberBytes(1, 4, form) + numberBytes(0, 2, form) +
        (form.dense ? "\3" : "\1" + numberBytes(rows.size(), 4, form) + positions);
    if (form.compressed) return {index, compressedData(rows, form)};
    std::string data = "CUBEX.DATA";
    for (const std::string& row : rows) data += row;
    return {index, data};
}

}  // namespace

std::string tarOf(const TarMembers& members, bool wrongChecksums) {
    std::string tar;
    for (const auto& [name, contents] : members) {
        std::string header(512, '\0');
        const auto put = [&](std::size_t at, const std::string& text) {
            header.replace(at, text.size(), text);
        };
        put(0, name);
        put(100, "0000600");
        put(124, fmt::format("{:011o}", contents.size()));
        put(148, "        0");
        put(257, "ustar");
        put(263, "00");
        put(148, fmt::format("{:06o}", std::accumulate(header.begin(), header.end(),
                                                       wrongChecksums ? 32 : 0)) +
                     '\0');
        tar.append(header).append(contents).append(-contents.size() % 512, '\0');
    }
    return tar.append(1024, '\0');
}

std::string gzipped(const std::string& bytes) {
    return deflated(bytes, MAX_WBITS + 16);
}

std::string MadeCube::anchor() const {
    std::string text =
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<cube version=\"4.4\"><metrics>\n";
    for (const Metric& metric : metrics) {
        text += fmt::format(
            "<metric id=\"{0}\" type=\"{1}\"><disp_name>{2}</disp_name><uniq_name>{2}</uniq_name>"
            "<dtype>{3}</dtype><uom>{4}</uom></metric>\n",
            &metric - metrics.data(), metric.inclusive ? "INCLUSIVE" : "EXCLUSIVE", metric.name,
            metric.type, metric.unit);
    }
    text += "</metrics><program>\n";
    std::map<std::string, int> regions;
    std::string tree;
    std::vector<int> open;
    for (int i = 0; i < std::ssize(nodes); ++i) {
        const Node& node = nodes[i];
        if (regions.try_emplace(node.region, i).second) {
            const bool isMpi = node.region.starts_with("MPI_");
            text += fmt::format(
                "<region id=\"{}\" mod=\"{}\" begin=\"{}\" end=\"-1\"><name>{}</name>"
                "<paradigm>{}</paradigm></region>\n",
                i, isMpi ? "MPI" : "app.c", isMpi ? -1 : openingOf(i), node.region,
                isMpi ? "mpi" : "compiler");
        }
        for (; !open.empty() && open.back() != node.parent; open.pop_back()) tree += "</cnode>";
        // Ids need not follow the document's order.
        tree += fmt::format("<cnode id=\"{}\" line=\"{}\" calleeId=\"{}\">\n", nodes.size() - 1 - i,
                            node.callLine, regions[node.region]);
        open.push_back(i);
    }
    for (; !open.empty(); open.pop_back()) tree += "</cnode>";
    text += tree + "</program><system><systemtreenode Id=\"0\"><name>node</name>\n";
    for (int rank = 0; rank < ranks; ++rank) {
        text += fmt::format(
            "<locationgroup Id=\"{0}\"><name>MPI Rank "
            "{0}</name><rank>{0}</rank><type>process</type>\n",
            rank);
        for (int thread = threads; thread-- > 0;) {
            text += fmt::format(
                "<location Id=\"{0}\"><name>thread {1}</name><rank>{1}</rank></location>\n",
                rank * threads + thread, thread);
        }
        text += "</locationgroup>\n";
    }
    return text + "</systemtreenode></system></cube>\n";
}

TarMembers MadeCube::members(const Form& form) const {
    TarMembers all;
    for (std::size_t id = 0; id < metrics.size(); ++id) {
        auto [index, data] = filesOf(*this, metrics[id], form);
        all.emplace_back(fmt::format("{}.data", id), std::move(data));
        all.emplace_back(fmt::format("{}.index", id), std::move(index));
    }
    all.emplace_back("anchor.xml", form.gzippedAnchor ? gzipped(anchor()) : anchor());
    return all;
}

std::string MadeCube::bytes(const Form& form) const {
    const std::string tar = tarOf(members(form), form.wrongChecksums);
    return form.gzippedTar ? gzipped(tar) : tar;
}

MadeCube randomCube(unsigned seed, int nodes, int ranks, int threads) {
    std::mt19937 random(seed);
    MadeCube cube{
        {{"main"}}, {{"visits", "UINT64", false, "occ"}, {"time", "DOUBLE", true}}, ranks, threads};
    for (std::vector<int> path{0}; std::ssize(cube.nodes) < nodes;) {
        path.resize(path.size() - std::min<std::size_t>(random() % 4, path.size() - 1));
        const int node = static_cast<int>(cube.nodes.size());
        const bool isMpi = random() % 8 == 0;
        cube.nodes.push_back({isMpi ? "MPI_Allreduce" : fmt::format("f{}", node), path.back()});
        if (!isMpi) path.push_back(node);
    }
    for (int node = 0; node < nodes; ++node) {
        auto& visits = cube.metrics[0].own.emplace_back();
        auto& time = cube.metrics[1].own.emplace_back();
        for (int location = 0; location < ranks * threads; ++location) {
            visits.push_back(static_cast<double>(1 + random() % 1000));
            time.push_back(std::uniform_real_distribution(0.001, 1.0)(random));
        }
    }
    return cube;
}

}  // namespace pca::test
