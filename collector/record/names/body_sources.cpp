#include "collector/record/names/body_sources.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <string_view>

namespace pca {
namespace {

constexpr std::size_t largestDwarfCache = 24 << 20;

bool holds(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

bool isGenerated(const RoutineName& routine, bool artificial) {
    constexpr auto wrappers = std::to_array<std::string_view>(
        {"_GLOBAL__", "__static_initialization_and_destruction", "__cxx_global_", "__tcf_",
         "__tls_init", "_sub_I_", "_sub_D_", "asan.module_", "__clang_call_terminate",
         "TLS wrapper function for ", "TLS init function for ", "non-virtual thunk to ",
         "virtual thunk to ", "covariant return thunk to "});
    const std::string_view name = routine.name;
    if (std::ranges::any_of(wrappers, [&](auto start) { return name.starts_with(start); }))
        return true;
    if (routine.language == Language::fortran)
        return name == "main" || holds(name, "__copy_") || holds(name, "__final_");

    // Compilers also call artificial what they make of lambdas, parallel regions and coroutines.
    return artificial && routine.language == Language::cpp && !holds(name, "operator()") &&
           !holds(name, "omp_") && !holds(routine.signature, "Frame*");
}

}  // namespace

BodySources::BodySources(const ElfFile& image, const ElfFile& describing)
    : image_(image), describing_(describing) {
    open();
}

void BodySources::open() {
    dwarf_.reset();
    modules_.clear();
    described_.clear();
    dwarf_ = std::make_unique<DwarfFrames>(describing_, LineTable::Rows::all);
    emptyFootprint_ = dwarf_->footprint();
}

std::vector<std::size_t> BodySources::readingOrder(std::span<const BodyExtent> bodies) const {
    std::vector<const void*> units;
    for (const BodyExtent& body : bodies)
        units.push_back(dwarf_->unitIdentity(FileAddress{body.front().start}));
    std::vector<std::size_t> order(bodies.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t body) { return units[body]; });
    return order;
}

std::uint32_t BodySources::moduleOf(const std::string* path) {
    if (path == nullptr) return noIndex;
    const auto [known, isNew] = modules_.try_emplace(path);
    if (isNew) known->second = tables_.addModule({*path, {}});
    return known->second;
}

Position BodySources::positionOf(const std::string* path, std::uint32_t line,
                                 std::uint32_t column) {
    return path == nullptr || line == 0 ? Position{} : Position{moduleOf(path), line, column};
}

// What DWARF leaves out is taken from the symbol at `entry` and from the first row.
Instance BodySources::instanceOf(const SourceRoutine* routine, FileAddress entry,
                                 const std::vector<PlacedRow>& rows) {
    if (const auto known = described_.find(routine); known != described_.end())
        return known->second;
    const bool named = routine != nullptr && !routine->name.name.empty();
    const bool declared = routine != nullptr && routine->path != nullptr;
    if (!named && !symbols_)
        symbols_.emplace(image_, describing_.section(".symtab") ? describing_ : image_);
    RoutineName name = named ? routine->name : symbols_->find(entry).value_or(RoutineName{});
    if (declared) {
        name.module = moduleOf(routine->path);
    } else if (!rows.empty()) {
        name.module = rows.front().position.module;
        if (routine == nullptr) name.line = rows.front().position.line;
    }

    Instance instance;
    instance.routine = tables_.addRoutine(name);
    if (name.module != noIndex && name.line != 0) instance.opening = {name.module, name.line};
    instance.generated = isGenerated(name, named && routine->artificial);
    instance.lambda = named && routine->lambda;
    if (named && declared) described_.emplace(routine, instance);
    return instance;
}

BodySource BodySources::read(const BodyExtent& body) {
    const FileAddress entry{body.front().start};
    if (dwarf_->unitIdentity(entry) != unit_) {
        dwarf_->forgetUnits();
        if (dwarf_->footprint() > emptyFootprint_ + largestDwarfCache) open();
        unit_ = dwarf_->unitIdentity(entry);
    }

    SourceBody found = dwarf_->bodyAt(entry);
    BodySource source;
    for (const agent::Range& part : body) {
        if (found.lines == nullptr) break;
        for (const LineRow& row : found.lines->within({part.start, part.end})) {
            source.rows.push_back({row.address,
                                   positionOf(found.header->path(row.file), row.line, row.column),
                                   row.statement});
        }
    }
    if (found.instances.empty()) found.instances.emplace_back();
    for (SourceInstance& described : found.instances) {
        Instance& instance =
            source.instances.emplace_back(instanceOf(described.routine, entry, source.rows));
        instance.caller = described.caller;
        instance.call = positionOf(described.callPath, described.callLine);
        instance.entry = described.entry;
        instance.ranges = std::move(described.ranges);
    }
    source.dialect = {
        routines()[source.instances.front().routine].language, holds(found.producer, "clang"),
        found.producer.starts_with("GNU C") && found.instances.front().routine->returnsValue};
    return source;
}

}  // namespace pca
