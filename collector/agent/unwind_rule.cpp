#include "collector/agent/unwind_rule.h"

#include <dwarf.h>

#include <array>

namespace pca::agent {
namespace {

using Kind = UnwindRule::Kind;

// Runs a description's call frame instructions as far as one pc.
class RuleFinder {
public:
    RuleFinder(const FrameDescription& description, std::uint64_t pc)
        : description_(description), pc_(pc), location_(description.code.start) {}

    UnwindRule find() {
        run(description_.commonInstructions);
        run(description_.instructions);
        if (row_.outermost) return Kind::outermost;
        return understood_ && !row_.switchesStacks ? row_.rule : UnwindRule{};
    }

private:
    struct Row {
        UnwindRule rule;
        bool outermost = false;
        bool switchesStacks = false;  // as longjmp does
    };

    void run(Range instructions) {
        ByteCursor cursor(instructions);
        while (!cursor.atEnd() && location_ <= pc_ && understood_) step(cursor);
    }

    void step(ByteCursor& cursor) {
        const auto opcode = cursor.read<std::uint8_t>();
        const unsigned operand = opcode & 0x3f;
        switch (opcode & 0xc0) {
            case DW_CFA_advance_loc: return advance(operand);
            case DW_CFA_offset: return savedAt(operand, cursor.readUnsigned());
            case DW_CFA_restore: return restore(operand);
            default: break;
        }
        switch (opcode) {
            case DW_CFA_nop: return;
            case DW_CFA_advance_loc1: return advance(cursor.read<std::uint8_t>());
            case DW_CFA_advance_loc2: return advance(cursor.read<std::uint16_t>());
            case DW_CFA_advance_loc4: return advance(cursor.read<std::uint32_t>());
            case DW_CFA_remember_state: remembered_[depth_++ % remembered_.size()] = row_; return;
            case DW_CFA_restore_state: row_ = remembered_[--depth_ % remembered_.size()]; return;
            case DW_CFA_def_cfa_offset: return setOffset(cursor.readUnsigned());
            case DW_CFA_def_cfa_offset_sf: return setOffset(factored(cursor.readSigned()));
            case DW_CFA_def_cfa_expression: return defineByExpression(block(cursor));
            case DW_CFA_GNU_args_size: cursor.readUnsigned(); return;
            default: return stepOnColumn(opcode, cursor.readUnsigned(), cursor);
        }
    }

    void stepOnColumn(std::uint8_t opcode, std::uint64_t target, ByteCursor& cursor) {
        switch (opcode) {
            case DW_CFA_def_cfa: setOffset(cursor.readUnsigned()); return setBase(target);
            case DW_CFA_def_cfa_sf: setOffset(factored(cursor.readSigned())); [[fallthrough]];
            case DW_CFA_def_cfa_register: return setBase(target);
            case DW_CFA_offset_extended: return savedAt(target, cursor.readUnsigned());
            case DW_CFA_offset_extended_sf: return savedAt(target, cursor.readSigned());
            case DW_CFA_restore_extended:
            case DW_CFA_same_value: return restore(target);
            case DW_CFA_undefined: row_.outermost |= target == column::returnAddress; return;
            case DW_CFA_register: return movedTo(target, cursor.readUnsigned());
            case DW_CFA_expression: return savedByExpression(target, block(cursor));
            case DW_CFA_val_expression: block(cursor); return;
            default: understood_ = false;
        }
    }

    static ByteCursor block(ByteCursor& cursor) {
        return ByteCursor(cursor.take(cursor.readUnsigned()));
    }
    std::uint64_t factored(std::uint64_t value) const { return value * description_.dataAlignment; }
    void advance(std::uint64_t units) { location_ += units * description_.codeAlignment; }
    void setOffset(std::uint64_t offset) { row_.rule.offset = static_cast<std::int32_t>(offset); }

    void setBase(std::uint64_t base) {
        row_.rule.kind = base < column::returnAddress ? Kind::direct : Kind::none;
        row_.rule.base = base;
    }

    void setPlace(std::uint64_t target, unsigned place) {
        if (target == column::rbp) row_.rule.rbp = place;
        if (target == column::rbx) row_.rule.rbx = place;
    }

    void savedAt(std::uint64_t target, std::uint64_t offset) {
        const std::uint64_t words = -factored(offset) / 8;
        if (target == column::returnAddress) restore(target);
        setPlace(target, words < UnwindRule::whereRbpPoints ? words : UnwindRule::unchanged);
    }

    void restore(std::uint64_t target) {
        if (target == column::returnAddress) row_.rule.returnColumn = column::returnAddress;
        setPlace(target, UnwindRule::unchanged);
    }

    void movedTo(std::uint64_t target, std::uint64_t holder) {
        if (target == column::returnAddress) row_.rule.returnColumn = holder;
        row_.switchesStacks |= target == column::rsp;
    }

    void savedByExpression(std::uint64_t target, ByteCursor expression) {
        const bool atRbp = expression.read<std::uint8_t>() == DW_OP_breg0 + column::rbp &&
                           expression.readSigned() == 0 && expression.atEnd();
        setPlace(target, atRbp ? UnwindRule::whereRbpPoints : UnwindRule::unchanged);
    }

    // Compilers and linkers write two shapes: a load from the frame, and the PLT's.
    void defineByExpression(ByteCursor expression) {
        setBase(expression.read<std::uint8_t>() - DW_OP_breg0);
        setOffset(expression.readSigned());
        if (expression.atEnd() || row_.rule.kind == Kind::none) return;

        const auto operation = expression.read<std::uint8_t>();
        if (operation == DW_OP_deref) {
            row_.rule.kind = Kind::indirect;
            const bool adds =
                !expression.atEnd() && expression.read<std::uint8_t>() == DW_OP_plus_uconst;
            row_.rule.addend = adds ? expression.readUnsigned() / 8 : 0;
        } else if (operation == DW_OP_breg0 + column::returnAddress) {
            // "rip 15 and N ge 3 shl plus": from byte N of its 16, an entry has pushed a word.
            expression.take(3);
            const unsigned pushedFrom = expression.read<std::uint8_t>() - DW_OP_lit0;
            expression.take(4);
            if (pc_ % 16 >= pushedFrom) row_.rule.offset += 8;
        } else {
            row_.rule.kind = Kind::none;
        }
        if (!expression.atEnd() || expression.failed()) row_.rule.kind = Kind::none;
    }

    const FrameDescription& description_;
    std::uint64_t pc_;
    std::uint64_t location_;
    Row row_;
    std::array<Row, 8> remembered_;
    unsigned depth_ = 0;
    bool understood_ = true;
};

}  // namespace

UnwindRule findUnwindRule(const FrameTables& tables, std::uint64_t pc) {
    const auto description = precedingFrameDescription(tables, pc);
    if (!description || !description->code.contains(pc)) return {};
    if (description->signalFrame) return Kind::signalFrame;
    return RuleFinder(*description, pc).find();
}

}  // namespace pca::agent
