#include "common/image/line_table.h"

#include <dwarf.h>

#include <algorithm>

namespace pca {
namespace {

// DWARF's state machine, less the registers that nothing here needs.
class LineMachine {
public:
    enum class Step { nothing, row, endOfSequence };

    explicit LineMachine(const LineProgram& program) : program_(program), code_(program.code) {
        reset();
    }

    bool atEnd() const { return code_.atEnd(); }
    const LineRow& row() const { return row_; }
    void reset() { row_ = {.statement = program_.statementsByDefault}; }

    Step step() {
        const std::uint8_t opcode = code_.byte();
        if (opcode > program_.operandCounts.size()) {
            const unsigned special = opcode - firstSpecial();
            advance(special / program_.lineRange);
            row_.line += program_.lineBase + special % program_.lineRange;
            return Step::row;
        }
        switch (opcode) {
            case 0: return extended(ByteCursor(code_.take(code_.unsignedLeb())));
            case DW_LNS_copy: return Step::row;
            case DW_LNS_advance_pc: advance(code_.unsignedLeb()); break;
            case DW_LNS_advance_line: row_.line += code_.signedLeb(); break;
            case DW_LNS_set_file: row_.file = code_.unsignedLeb(); break;
            case DW_LNS_set_column: row_.column = code_.unsignedLeb(); break;
            case DW_LNS_negate_stmt: row_.statement = !row_.statement; break;
            case DW_LNS_const_add_pc: advance((255 - firstSpecial()) / program_.lineRange); break;
            case DW_LNS_fixed_advance_pc: row_.address += code_.fixed(2); break;
            default:
                for (std::uint8_t left = program_.operandCounts[opcode - 1]; left > 0; --left) {
                    code_.unsignedLeb();
                }
        }
        return Step::nothing;
    }

private:
    unsigned firstSpecial() const { return program_.operandCounts.size() + 1; }
    void advance(std::uint64_t count) { row_.address += count * program_.instructionLength; }

    Step extended(ByteCursor instruction) {
        const std::uint8_t opcode = instruction.byte();
        if (opcode == DW_LNE_set_address) {
            row_.address = instruction.fixed(instruction.rest().size());
        }
        return opcode == DW_LNE_end_sequence ? Step::endOfSequence : Step::nothing;
    }

    LineProgram program_;
    ByteCursor code_;
    LineRow row_;
};

}  // namespace

LineTable::LineTable(const LineProgram& program, AddressRange code, Rows kept) {
    try {
        run(program, code, kept);
    } catch (const Error&) {
        // The sequences that were completed stand.
    }
    sequences_.sort();
}

void LineTable::run(const LineProgram& program, AddressRange code, Rows kept) {
    std::size_t first = 0;
    for (LineMachine machine(program); !machine.atEnd();) {
        const LineMachine::Step step = machine.step();
        if (step == LineMachine::Step::nothing) continue;
        const LineRow& row = machine.row();
        const bool begun = rows_.size() > first;

        if (step == LineMachine::Step::endOfSequence) {
            if (begun && code.holds(rows_[first].address)) {
                sequences_.add({rows_[first].address, row.address}, {first, rows_.size()});
                first = rows_.size();
            }
            rows_.resize(first);
            machine.reset();
        } else if (kept == Rows::all) {
            rows_.push_back(row);
        } else if (begun && rows_.back().address == row.address) {
            rows_.back() = row;  // the earlier rows there have no instructions
        } else if (!begun || rows_.back().line != row.line || rows_.back().file != row.file) {
            rows_.push_back(row);
        }
    }
}

const LineRow* LineTable::find(std::uint64_t address) const {
    const Sequence* const sequence = sequences_.find(address);
    if (sequence == nullptr) return nullptr;
    return std::ranges::upper_bound(rows_.data() + sequence->firstRow + 1,
                                    rows_.data() + sequence->endRow, address, {},
                                    &LineRow::address) -
           1;
}

// A sequence begins with its first row, which may come after the start of the range.
std::span<const LineRow> LineTable::within(AddressRange range) const {
    const Sequence* sequence = sequences_.find(range.start);
    if (sequence == nullptr) sequence = sequences_.find(range.end - 1);
    if (sequence == nullptr) return {};
    const std::span rows(rows_.data() + sequence->firstRow, rows_.data() + sequence->endRow);
    const auto first = std::ranges::lower_bound(rows, range.start, {}, &LineRow::address);
    return {first, std::ranges::lower_bound(first, rows.end(), range.end, {}, &LineRow::address)};
}

}  // namespace pca
