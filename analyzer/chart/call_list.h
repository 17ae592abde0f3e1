// The list of single system calls or I/O calls, in the order in which they began. It can have many
// millions of rows, so unlike a Chart it makes each when it is asked for.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "analyzer/chart/chart.h"

namespace pca {

struct SingleCall;

// For one thread at a time.
class CallList {
public:
    // Of the request it heeds runs, query, filters, includes, excludes, charge and up. Without a
    // query it lists every call that the newest run with calls has. Reads all their frames, which
    // is as long as a chart takes. The model must outlive it. Throws as makeChart does.
    CallList(const Model& model, const Request& request);
    CallList(CallList&&) noexcept;
    ~CallList();

    // Has the request, heading and columns, and no rows.
    const Chart& chart() const;
    // By column, a cell that no other is wider than.
    const std::vector<std::string>& widestCells() const;
    std::size_t size() const;

    // Its keys are its line, thread, service and, if it has one, file. It has no amounts. A row
    // near the last one takes a microsecond, and another some milliseconds. Throws Error.
    Row rowAt(std::size_t index);

    // The same as numbers, valid until the next call; and what their indexes stand for.
    const SingleCall& callAt(std::size_t index);
    const Key& lineOf(const SingleCall& call);
    const Key& routineOf(const SingleCall& call);
    const Key& threadOf(const SingleCall& call);
    const std::string& pathOf(std::uint32_t file) const;  // raw

private:
    class Contents;
    std::unique_ptr<Contents> contents_;
};

// The `pca list` command that prints it, quoted for a shell.
std::string listCommandLineOf(const Request& request, const std::vector<std::string>& paths);

}  // namespace pca
