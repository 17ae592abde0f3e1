// The header of one unit's line program (DWARF 2 to 5), with its table of source files.
//
// libdw is not used for lines. It cannot give the files without decoding and sorting every row,
// which takes longer than a whole collection may add, and its sorting mixes the rows of code that
// the linker dropped among those of live code.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/image/byte_cursor.h"

namespace pca {

struct LineSections {
    std::string_view lines;        // .debug_line
    std::string_view lineStrings;  // .debug_line_str
    std::string_view strings;      // .debug_str
};

struct LineProgram {
    std::uint8_t instructionLength = 1;
    bool statementsByDefault = true;
    std::int8_t lineBase = 0;
    std::uint8_t lineRange = 1;
    std::string_view operandCounts;  // of the standard opcodes, from 1
    std::string_view code;
};

// Holds views of the sections.
class LineHeader {
public:
    // Throws Error if it is malformed.
    LineHeader(const LineSections& sections, std::uint64_t offset,
               std::string_view compilationDirectory, std::string_view unitName);

    const LineProgram& program() const { return program_; }

    // Lexically normal, and absolute unless the compiler was told to record relative paths.
    // Null if there is no such file.
    const std::string* path(std::uint64_t file);

    std::size_t footprint() const { return files_.capacity() * sizeof(Entry); }

private:
    struct Entry {
        std::string_view name;
        std::uint64_t directory = 0;
        std::optional<std::string> path;  // made when first asked for
    };

    void readTablesBeforeVersion5(ByteCursor& header);
    static std::vector<Entry> readTable(ByteCursor& header, const LineSections& sections,
                                        std::size_t offsetSize);

    std::string_view compilationDirectory_;
    // -ffile-prefix-map=TOP=. has made absolute paths look relative, as it has the directory.
    bool dotIsTop_;
    LineProgram program_;
    std::vector<Entry> directories_;
    std::vector<Entry> files_;
};

}  // namespace pca
