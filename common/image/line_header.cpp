#include "common/image/line_header.h"

#include <dwarf.h>

#include <filesystem>
#include <utility>

namespace pca {
namespace {

struct FormValue {
    std::uint64_t number = 0;
    std::string_view text;
};

std::string_view textAt(std::string_view section, std::uint64_t offset) {
    ByteCursor cursor(section);
    cursor.take(offset);
    return cursor.text();
}

FormValue readForm(ByteCursor& cursor, std::uint64_t form, const LineSections& sections,
                   std::size_t offsetSize) {
    switch (form) {
        case DW_FORM_string: return {0, cursor.text()};
        case DW_FORM_line_strp: return {0, textAt(sections.lineStrings, cursor.fixed(offsetSize))};
        case DW_FORM_strp: return {0, textAt(sections.strings, cursor.fixed(offsetSize))};
        case DW_FORM_block: return {0, cursor.take(cursor.unsignedLeb())};
        case DW_FORM_udata: return {cursor.unsignedLeb(), {}};
        case DW_FORM_data1: return {cursor.fixed(1), {}};
        case DW_FORM_data2: return {cursor.fixed(2), {}};
        case DW_FORM_data4: return {cursor.fixed(4), {}};
        case DW_FORM_data8: return {cursor.fixed(8), {}};
        case DW_FORM_data16: return {cursor.fixed(16), {}};
        default: throw Error("a table of source files has an unknown form");
    }
}

}  // namespace

LineHeader::LineHeader(const LineSections& sections, std::uint64_t offset,
                       std::string_view compilationDirectory, std::string_view unitName)
    : compilationDirectory_(compilationDirectory),
      dotIsTop_(compilationDirectory.starts_with("./") && unitName.starts_with("./")) {
    ByteCursor section(sections.lines);
    section.take(offset);
    std::size_t offsetSize = 4;
    std::uint64_t length = section.fixed(offsetSize);
    if (length == 0xffffffff) {
        offsetSize = 8;
        length = section.fixed(offsetSize);
    }
    ByteCursor unit(section.take(length));
    const std::uint64_t version = unit.fixed(2);
    if (version < 2 || version > 5) throw Error("a line program has an unknown version");
    if (version >= 5) unit.take(2);  // sizes of an address and a segment

    ByteCursor header(unit.take(unit.fixed(offsetSize)));
    program_.code = unit.rest();
    program_.instructionLength = header.byte();
    if (version >= 4) header.take(1);  // operations in an instruction
    program_.statementsByDefault = header.byte() != 0;
    program_.lineBase = static_cast<std::int8_t>(header.byte());
    program_.lineRange = header.byte();
    if (program_.lineRange == 0) throw Error("a line program has no range of lines");
    program_.operandCounts = header.take(header.byte() - 1);

    if (version < 5) {
        readTablesBeforeVersion5(header);
        return;
    }
    directories_ = readTable(header, sections, offsetSize);
    files_ = readTable(header, sections, offsetSize);
    // Directory 0 repeats the compilation's, and a relative one must not be joined to itself.
    if (!directories_.empty() &&
        (!compilationDirectory_.starts_with('/') || directories_[0].name.starts_with('/'))) {
        compilationDirectory_ = std::exchange(directories_[0].name, {});
    }
}

// Both tables count from 1.
void LineHeader::readTablesBeforeVersion5(ByteCursor& header) {
    directories_.emplace_back();
    for (auto name = header.text(); !name.empty(); name = header.text()) {
        directories_.push_back({name, 0, {}});
    }
    files_.emplace_back();
    for (auto name = header.text(); !name.empty(); name = header.text()) {
        files_.push_back({name, header.unsignedLeb(), {}});
        header.unsignedLeb();  // time
        header.unsignedLeb();  // size
    }
}

std::vector<LineHeader::Entry> LineHeader::readTable(ByteCursor& header,
                                                     const LineSections& sections,
                                                     std::size_t offsetSize) {
    std::vector<std::pair<std::uint64_t, std::uint64_t>> fields(header.byte());
    for (auto& [content, form] : fields) {
        content = header.unsignedLeb();
        form = header.unsignedLeb();
    }
    const std::uint64_t count = header.unsignedLeb();
    if (count > header.rest().size()) throw Error("a table of source files is cut short");
    std::vector<Entry> entries(count);
    for (Entry& entry : entries) {
        for (const auto& [content, form] : fields) {
            const FormValue value = readForm(header, form, sections, offsetSize);
            if (content == DW_LNCT_path) entry.name = value.text;
            if (content == DW_LNCT_directory_index) entry.directory = value.number;
        }
    }
    return entries;
}

const std::string* LineHeader::path(std::uint64_t file) {
    if (file >= files_.size() || files_[file].name.empty()) return nullptr;
    Entry& entry = files_[file];
    if (!entry.path) {
        std::filesystem::path path = entry.name;
        // "<built-in>" and the like are in no directory.
        if (!entry.name.starts_with('<')) {
            if (entry.directory < directories_.size())
                path = directories_[entry.directory].name / path;
            if (!dotIsTop_ || !path.native().starts_with("./")) path = compilationDirectory_ / path;
        }
        entry.path = path.lexically_normal().string();
    }
    return &*entry.path;
}

}  // namespace pca
