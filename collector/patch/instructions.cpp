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
        case ZYDIS_MNEMONIC_CALL: return Kind::calls;
        case ZYDIS_MNEMONIC_ENDBR64: return Kind::marker;
        case ZYDIS_MNEMONIC_HLT:
        case ZYDIS_MNEMONIC_UD1:
        case ZYDIS_MNEMONIC_UD2: return Kind::traps;
        case ZYDIS_MNEMONIC_WRGSBASE: return Kind::setsGs;
        case ZYDIS_MNEMONIC_INT: return Kind::anchored;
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
    if (decoded.raw.imm[0].is_relative == 0) return Kind::movable;
    // Not loop, jrcxz or xbegin, whose opcodes lie above these.
    return decoded.meta.category == ZYDIS_CATEGORY_COND_BR && decoded.opcode < 0x90
               ? Kind::branches
               : Kind::anchored;
}

Instruction::Flags flagsOf(const ZydisDecodedInstruction& decoded) {
    constexpr ZydisAccessedFlagsMask changed = ZYDIS_CPUFLAG_OF | ZYDIS_CPUFLAG_SF |
                                               ZYDIS_CPUFLAG_ZF | ZYDIS_CPUFLAG_AF |
                                               ZYDIS_CPUFLAG_PF;
    const ZydisAccessedFlags& flags = *decoded.cpu_flags;
    if ((flags.tested & changed) != 0) return Instruction::Flags::read;
    // A shift or a repeat by zero leaves them as they were, and the kernel puts them back.
    const bool mayDoNothing = decoded.mnemonic == ZYDIS_MNEMONIC_SYSCALL ||
                              (decoded.meta.category == ZYDIS_CATEGORY_SHIFT &&
                               decoded.opcode != 0xd1 && decoded.raw.imm[0].value.u == 0) ||
                              decoded.meta.category == ZYDIS_CATEGORY_STRINGOP;
    const bool all =
        ((flags.modified | flags.set_0 | flags.set_1 | flags.undefined) & changed) == changed;
    return all && !mayDoNothing ? Instruction::Flags::overwritten : Instruction::Flags::untouched;
}

void readOperands(const ZydisDecodedInstruction& decoded, Instruction& instruction) {
    const auto& raw = decoded.raw;
    if (raw.imm[0].is_relative != 0) {
        instruction.target = instruction.end() + raw.imm[0].value.s;
        instruction.condition = decoded.opcode & 0x0f;
    } else if (raw.imm[0].size >= 32) {
        instruction.constant = raw.imm[0].value.u;
    }
    if ((decoded.attributes & ZYDIS_ATTRIB_HAS_MODRM) == 0) return;
    instruction.modrmOffset = raw.modrm.offset;
    instruction.accessesMemory = raw.modrm.mod != 3 && decoded.mnemonic != ZYDIS_MNEMONIC_LEA &&
                                 decoded.mnemonic != ZYDIS_MNEMONIC_NOP;
    if (raw.modrm.mod == 0 && raw.modrm.rm == 5) {
        instruction.ripOffset = raw.disp.offset;
        instruction.reference = instruction.end() + raw.disp.value;
    } else if (raw.modrm.mod == 0 && raw.disp.size == 32) {
        instruction.reference = raw.disp.value;
    } else {
        // Beside a register, this may be where a table begins.
        if (raw.disp.size == 32 && instruction.constant == 0) instruction.constant = raw.disp.value;
        return;
    }
    instruction.accessesReference = instruction.accessesMemory;
}

}  // namespace

Code Code::within(agent::Range part) const {
    const std::uint64_t start = std::clamp(part.start, address, range().end);
    const std::uint64_t end = std::clamp(part.end, start, range().end);
    return {start, bytes.subspan(start - address, end - start)};
}

Code segmentAt(const ElfFile& file, std::uint64_t address) {
    for (const Elf64_Phdr& segment : file.segments()) {
        const agent::Range range{segment.p_vaddr, segment.p_vaddr + segment.p_filesz};
        if (segment.p_type == PT_LOAD && range.contains(address)) {
            return {segment.p_vaddr, file.bytes(segment.p_offset, segment.p_filesz)};
        }
    }
    return {};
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
        instruction.flags = flagsOf(decoded);
        readOperands(decoded, instruction);
    }
    return instructions;
}

}  // namespace pca
