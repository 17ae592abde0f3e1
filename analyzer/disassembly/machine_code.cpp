#include "analyzer/disassembly/machine_code.h"

#include <Zydis/Zydis.h>
#include <fmt/core.h>

#include <array>

#include "common/base/error.h"
#include "common/image/plt_stubs.h"
#include "common/image/symbol_names.h"

namespace pca {
namespace {

std::span<const std::uint8_t> bytesIn(const ElfFile& file, const AddressRange& range) {
    for (const Elf64_Phdr& segment : file.segments()) {
        if (segment.p_type == PT_LOAD && range.start >= segment.p_vaddr &&
            range.end - segment.p_vaddr <= segment.p_filesz)
            return file.bytes(segment.p_offset + range.start - segment.p_vaddr,
                              range.end - range.start);
    }
    return {};
}

ZydisFormatter makeFormatter() {
    ZydisFormatter formatter;
    ZydisFormatterInit(&formatter, ZYDIS_FORMATTER_STYLE_INTEL);
    ZydisFormatterSetProperty(&formatter, ZYDIS_FORMATTER_PROP_HEX_UPPERCASE, ZYAN_FALSE);
    for (const auto padding : {ZYDIS_FORMATTER_PROP_ADDR_PADDING_ABSOLUTE,
                               ZYDIS_FORMATTER_PROP_DISP_PADDING, ZYDIS_FORMATTER_PROP_IMM_PADDING})
        ZydisFormatterSetProperty(&formatter, padding, ZYDIS_PADDING_DISABLED);
    return formatter;
}

}  // namespace

MachineCode::MachineCode(std::shared_ptr<const ElfFile> file, std::string path)
    : file_(std::move(file)),
      path_(std::move(path)),
      sources_(findNameSources(*file_, true)),
      symbols_(*file_, sources_.describing(*file_)),
      symbolizer_(file_, sources_) {
    for (const GotSlot& slot : findGotSlots(*file_)) {
        if (!slot.symbol.empty()) slots_.emplace(slot.address, slot.symbol);
    }
    const ElfFile& named = sources_.describing(*file_);
    const std::optional<Elf64_Shdr> table = named.section(".symtab");
    if (!table || table->sh_link >= named.sections().size()) return;
    for (const Elf64_Sym& symbol : named.table<Elf64_Sym>(*table)) {
        if (ELF64_ST_TYPE(symbol.st_info) != STT_OBJECT) continue;
        variables_.add({symbol.st_value, symbol.st_value + symbol.st_size},
                       named.text(named.sections()[table->sh_link], symbol.st_name));
    }
    variables_.sort();
}

std::vector<CodeBody> MachineCode::bodiesHolding(const std::set<FileAddress>& addresses) {
    const std::vector<FunctionSymbol> symbols =
        findFunctionSymbols(*file_, sources_.describing(*file_));
    const auto holdsOne = [&](const FunctionSymbol& symbol) {
        const auto first = addresses.lower_bound(FileAddress{symbol.range.start});
        return first != addresses.end() && symbol.range.holds(number(*first));
    };
    std::set<std::string_view> wanted;
    for (const FunctionSymbol& symbol : symbols) {
        if (holdsOne(symbol)) wanted.insert(symbol.name);
    }
    std::vector<CodeBody> bodies;
    std::uint64_t done = 0;  // aliases cover the same code
    for (const FunctionSymbol& symbol : symbols) {
        const bool isAside = symbol.parent() && wanted.contains(*symbol.parent());
        if (symbol.range.start < done || !(holdsOne(symbol) || isAside)) continue;
        done = symbol.range.end;
        addFrames(bodies.emplace_back(decode(symbol)));
    }
    return bodies;
}

std::string MachineCode::nameOfTarget(std::uint64_t target, const AddressRange& body,
                                      bool isMemory) const {
    if (const auto slot = slots_.find(target); isMemory && slot != slots_.end())
        return decodeSymbol(slot->second, Language::unknown).name;
    if (const std::string_view* variable = variables_.find(target))
        return decodeSymbol(*variable, Language::unknown).name;
    if (body.holds(target) && target != body.start) return "";
    return symbols_.find(FileAddress{target}).value_or(RoutineName()).name;
}

CodeBody MachineCode::decode(const FunctionSymbol& symbol) const {
    static const ZydisFormatter formatter = makeFormatter();
    ZydisDecoder decoder;
    ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
    const RoutineName name = symbols_.find(FileAddress{symbol.range.start}).value_or(RoutineName());
    CodeBody body{name.name + name.signature + (symbol.parent() ? " (cold part)" : ""),
                  {name, path_, "", 0},
                  {}};

    const std::span<const std::uint8_t> bytes = bytesIn(*file_, symbol.range);
    for (std::size_t offset = 0; offset < bytes.size();) {
        const std::uint64_t address = symbol.range.start + offset;
        ZydisDecodedInstruction decoded;
        std::array<ZydisDecodedOperand, ZYDIS_MAX_OPERAND_COUNT> operands{};
        if (!ZYAN_SUCCESS(ZydisDecoderDecodeFull(&decoder, &bytes[offset], bytes.size() - offset,
                                                 &decoded, operands.data()))) {
            body.instructions.push_back(
                {{address, address + 1}, fmt::format(".byte {:#04x}", bytes[offset++]), {}});
            continue;
        }
        std::array<char, 256> buffer{};
        ZydisFormatterFormatInstruction(&formatter, &decoded, operands.data(),
                                        decoded.operand_count_visible, buffer.data(), buffer.size(),
                                        address, nullptr);
        std::string text = buffer.data();
        for (const ZydisDecodedOperand& operand :
             std::span(operands).first(decoded.operand_count_visible)) {
            ZyanU64 target = 0;
            if (operand.type == ZYDIS_OPERAND_TYPE_MEMORY &&
                operand.mem.segment == ZYDIS_REGISTER_FS)
                continue;
            if (!ZYAN_SUCCESS(ZydisCalcAbsoluteAddress(&decoded, &operand, address, &target)))
                continue;
            const std::string named =
                nameOfTarget(target, symbol.range, operand.type == ZYDIS_OPERAND_TYPE_MEMORY);
            if (!named.empty()) text += " <" + named + ">";
        }
        offset += decoded.length;
        body.instructions.push_back({{address, address + decoded.length}, std::move(text), {}});
    }
    return body;
}

void MachineCode::addFrames(CodeBody& body) {
    std::vector<FileAddress> addresses;
    for (const ShownInstruction& each : body.instructions)
        addresses.push_back(FileAddress{each.range.start});
    const std::optional<Names> names = symbolizer_.resolve(addresses);
    if (!names) throw Error(file_->path() + " was overwritten while it was being read");
    const auto pathOf = [&](std::uint32_t module, const std::string& otherwise) {
        return module == noIndex ? otherwise : names->modules[module].path;
    };
    std::size_t entry = 0;
    for (std::size_t i = 0; i < names->address.size(); ++i) {
        ShownInstruction& instruction =
            body.instructions[std::ranges::lower_bound(addresses, names->address[i]) -
                              addresses.begin()];
        for (const std::size_t end = entry + names->depth[i]; entry < end; ++entry) {
            const RoutineName& routine = names->routines[names->routine[entry]];
            instruction.frames.push_back({routine, pathOf(routine.module, path_),
                                          pathOf(names->module[entry], ""), names->line[entry]});
        }
    }
}

}  // namespace pca
