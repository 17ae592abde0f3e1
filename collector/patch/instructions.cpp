#include "collector/patch/instructions.h"

#include <Zydis/Zydis.h>

#include <algorithm>

namespace pca {
namespace {

using Kind = Instruction::Kind;

Kind kindOf(const ZydisDecodedInstruction& decoded) {
    switch (decoded.mnemonic) {
        case ZYDIS_MNEMONIC_SYSCALL: return decoded.length == 2 ? Kind::syscall : Kind::anchored;
        case ZYDIS_MNEMONIC_NOP:
        case ZYDIS_MNEMONIC_INT3: return Kind::padding;
        case ZYDIS_MNEMONIC_RET: return Kind::returns;
        case ZYDIS_MNEMONIC_JMP: return Kind::jumps;
        case ZYDIS_MNEMONIC_CALL:
        case ZYDIS_MNEMONIC_ENDBR64:
        case ZYDIS_MNEMONIC_HLT:
        case ZYDIS_MNEMONIC_INT:
        case ZYDIS_MNEMONIC_UD2: return Kind::anchored;
        default: break;
    }
    const bool zeros = decoded.mnemonic == ZYDIS_MNEMONIC_ADD && decoded.opcode == 0 &&
                       decoded.raw.modrm.mod == 0 && decoded.raw.modrm.reg == 0 &&
                       decoded.raw.modrm.rm == 0;
    if (zeros || (decoded.attributes & ZYDIS_ATTRIB_IS_PRIVILEGED) != 0 ||
        decoded.meta.category == ZYDIS_CATEGORY_IO ||
        decoded.meta.category == ZYDIS_CATEGORY_IOSTRINGOP) {
        return Kind::unlikely;
    }
    return decoded.raw.imm[0].is_relative != 0 ? Kind::anchored : Kind::movable;
}

bool addressesFromRip(const ZydisDecodedInstruction& decoded) {
    return (decoded.attributes & ZYDIS_ATTRIB_HAS_MODRM) != 0 && decoded.raw.modrm.mod == 0 &&
           decoded.raw.modrm.rm == 5;
}

}  // namespace

Code Code::within(agent::Range part) const {
    const std::uint64_t start = std::clamp(part.start, address, range().end);
    const std::uint64_t end = std::clamp(part.end, start, range().end);
    return {start, bytes.subspan(start - address, end - start)};
}

std::vector<Instruction> decode(const Code& code) {
    ZydisDecoder decoder;
    ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
    std::vector<Instruction> instructions;
    instructions.reserve(code.bytes.size() / 3);
    for (std::size_t offset = 0; offset < code.bytes.size(); offset += instructions.back().length) {
        Instruction& instruction = instructions.emplace_back();
        instruction.address = code.address + offset;
        ZydisDecodedInstruction decoded;
        if (!ZYAN_SUCCESS(ZydisDecoderDecodeInstruction(&decoder, nullptr, &code.bytes[offset],
                                                        code.bytes.size() - offset, &decoded))) {
            continue;
        }
        instruction.length = decoded.length;
        instruction.kind = kindOf(decoded);
        if (addressesFromRip(decoded)) instruction.ripOffset = decoded.raw.disp.offset;
        if (decoded.raw.imm[0].is_relative != 0) {
            instruction.target = instruction.end() + decoded.raw.imm[0].value.s;
        }
    }
    return instructions;
}

}  // namespace pca
