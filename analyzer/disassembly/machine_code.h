// The routines of an image's file as instructions in Intel's syntax, each with its place in the
// source.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "common/image/function_symbols.h"
#include "common/image/symbolizer.h"

namespace pca {

// One frame of an instruction, under the names that a datafile has.
struct CodeFrame {
    RoutineName routine;
    std::string home;    // the path of the routine's module, or else of its image
    std::string module;  // of the line; empty without line information
    std::uint32_t line = 0;
};

struct ShownInstruction {
    AddressRange range;
    std::string text;               // "call 0x1139 <tick>"
    std::vector<CodeFrame> frames;  // the innermost first
};

// What one symbol covers.
struct CodeBody {
    std::string name;
    CodeFrame symbol;  // what a run without the image's debug information knows it as
    std::vector<ShownInstruction> instructions;
};

class MachineCode {
public:
    // `path` is the image's in the datafile.
    MachineCode(std::shared_ptr<const ElfFile> file, std::string path);

    // In the order of their addresses, with the parts that the compiler moved aside. An address
    // that no symbol covers has none.
    std::vector<CodeBody> bodiesHolding(const std::set<FileAddress>& addresses);

private:
    CodeBody decode(const FunctionSymbol& symbol) const;
    std::string nameOfTarget(std::uint64_t target, const AddressRange& body, bool isMemory) const;
    void addFrames(CodeBody& body);

    std::shared_ptr<const ElfFile> file_;
    std::string path_;
    NameSources sources_;
    SymbolTable symbols_;
    Symbolizer symbolizer_;
    std::map<std::uint64_t, std::string_view> slots_;  // that the loader fills with a routine
    RangeMap<std::string_view> variables_;
};

}  // namespace pca
