// Walks a stack. It is a pure function of registers and a Target, so tests run it on made-up ones.
//
// A Target has `UnwindRule ruleAt(pc)`, `bool read(address, std::uint64_t& word)`, and
// `distrust()`, which is called when the walk leaves the ground that unwind rules vouch for.
#pragma once

#include <cstdint>

#include "collector/agent/registers.h"
#include "collector/agent/unwind_rule.h"

namespace pca::agent {

template <class Target>
class Unwinder {
public:
    // `stackTop` is the stack pointer that the thread began with.
    Unwinder(const Registers& registers, std::uint64_t stackTop, Target& target)
        : target_(target), stackTop_(stackTop) {
        interruptedAt(registers);
    }

    // Inside the current instruction: for a caller, inside its call.
    std::uint64_t address() const { return pc_; }
    std::uint64_t stackPointer() const { return sp_; }
    bool reachedStart() const { return reachedStart_; }
    // Those of the first frame but the stack pointer, with a bit for each DWARF number.
    std::uint32_t registersUsed() const { return registersUsed_; }

    // False if there is no caller, or none can be found.
    bool step() {
        switch (rule().kind) {
            case UnwindRule::Kind::direct:
            case UnwindRule::Kind::indirect: return stepByRule(rule());
            case UnwindRule::Kind::signalFrame: return stepOverSignal();
            case UnwindRule::Kind::outermost: reachedStart_ = true; return false;
            default: return stepWithoutRule();
        }
    }

private:
    static constexpr std::uint64_t largestGuessedFrame = 16 << 20;
    static constexpr std::uint64_t userSpaceEnd = std::uint64_t{1} << 56;
    static constexpr unsigned mostSignalFrames = 256;

    // Most frames save these registers and few need them, so they are read only when one does.
    struct Saved {
        enum class Is : std::uint8_t { inRegister, atAddress, known } is;
        std::uint64_t value;
    };

    // It is kept as a word, since the compiler would store its fields one by one and stall on them.
    UnwindRule rule() const { return __builtin_bit_cast(UnwindRule, rule_); }
    void setRule(UnwindRule rule) { rule_ = __builtin_bit_cast(std::uint64_t, rule); }

    void interruptedAt(const Registers& registers) {
        all_ = registers;
        haveAll_ = true;
        pc_ = registers.rip;
        sp_ = registers.rsp;
        bp_ = {Saved::Is::inRegister, registers.rbp};
        bx_ = {Saved::Is::inRegister, registers.rbx};
        setRule(target_.ruleAt(pc_));
    }

    bool returnTo(std::uint64_t returnAddress, std::uint64_t sp) {
        reachedStart_ = returnAddress == 0;
        haveAll_ = false;
        pc_ = returnAddress - 1;
        sp_ = sp;
        if (pc_ >= userSpaceEnd) return false;
        setRule(target_.ruleAt(pc_));
        if (rule().kind == UnwindRule::Kind::none && isEntry(target_.ruleAt(returnAddress))) {
            // No call left this: makecontext begins a stack with a return to a routine's start.
            pc_ = returnAddress;
            setRule(UnwindRule::Kind::outermost);
        }
        return true;
    }

    static bool isEntry(UnwindRule rule) {
        return rule.kind == UnwindRule::Kind::direct && rule.base == column::rsp &&
               rule.offset == 8;
    }

    bool valueOf(unsigned number, std::uint64_t& value) {
        if (number == column::rsp) {
            value = sp_;
            return true;
        }
        if (number == column::rbp) return valueOf(number, bp_, value);
        if (number == column::rbx) return valueOf(number, bx_, value);
        registersUsed_ |= 1U << number;
        if (haveAll_) value = all_.byDwarfNumber(number);
        return haveAll_;
    }

    bool valueOf(unsigned number, Saved& saved, std::uint64_t& value) {
        if (saved.is == Saved::Is::inRegister) registersUsed_ |= 1U << number;
        if (saved.is == Saved::Is::atAddress && !target_.read(saved.value, saved.value))
            return false;
        saved.is = Saved::Is::known;
        value = saved.value;
        return true;
    }

    bool restore(unsigned place, std::uint64_t cfa, Saved& saved) {
        if (place == UnwindRule::unchanged) return true;
        std::uint64_t address = cfa - std::uint64_t{8} * place;
        if (place == UnwindRule::whereRbpPoints && !valueOf(column::rbp, address)) return false;
        saved = {Saved::Is::atAddress, address};
        return true;
    }

    bool stepByRule(UnwindRule rule) {
        std::uint64_t cfa = 0;
        if (!valueOf(rule.base, cfa)) return false;
        cfa += rule.offset;
        if (rule.kind == UnwindRule::Kind::indirect) {
            if (!target_.read(cfa, cfa)) return false;
            cfa += std::uint64_t{8} * rule.addend;
        }
        // Only an interrupted frame can be empty, as vfork's is. This also ends every loop.
        if (cfa < sp_ + (haveAll_ ? 0 : 8)) return false;
        if (cfa - sp_ > largestGuessedFrame) target_.distrust();

        std::uint64_t returnAddress = 0;
        const bool found = rule.returnColumn == column::returnAddress
                               ? target_.read(cfa - 8, returnAddress)
                               : haveAll_ && valueOf(rule.returnColumn, returnAddress);
        guessed_ = false;
        return found && restore(rule.rbx, cfa, bx_) && restore(rule.rbp, cfa, bp_) &&
               returnTo(returnAddress, cfa);
    }

    bool stepOverSignal() {
        target_.distrust();
        std::array<std::uint64_t, sizeof(Registers) / 8> words{};
        std::uint64_t address = sp_ + offsetof(Context, registers);
        for (std::uint64_t& word : words) {
            if (!target_.read(address, word)) return false;
            address += 8;
        }
        interruptedAt(__builtin_bit_cast(Registers, words));
        return ++signalFrames_ < mostSignalFrames && pc_ < userSpaceEnd;
    }

    // Go and JITs keep frame pointers. Hand-written code without rules is mostly a frameless leaf.
    bool stepWithoutRule() {
        // The dynamic linker's entry code has no rules and no caller.
        reachedStart_ = stackTop_ - sp_ <= 16;
        std::uint64_t frame = 0;
        if (reachedStart_ || !valueOf(column::rbp, frame)) return false;
        reachedStart_ = guessed_ && frame == 0;
        if (reachedStart_) return false;

        std::uint64_t returnAddress = 0;
        if (haveAll_ && target_.read(sp_, returnAddress) &&
            target_.ruleAt(returnAddress - 1).kind != UnwindRule::Kind::none) {
            return returnTo(returnAddress, sp_ + 8);
        }
        target_.distrust();
        guessed_ = true;
        bp_ = {Saved::Is::atAddress, frame};
        return frame % 8 == 0 && frame - sp_ <= largestGuessedFrame &&
               target_.read(frame + 8, returnAddress) && returnTo(returnAddress, frame + 16);
    }

    Target& target_;
    std::uint64_t stackTop_;
    std::uint64_t pc_ = 0, sp_ = 0;
    Saved bp_{}, bx_{};
    std::uint32_t registersUsed_ = 0;
    std::uint64_t rule_ = 0;  // at pc_
    Registers all_{};
    bool haveAll_ = false;  // the frame was interrupted, and made no call
    bool guessed_ = false;
    bool reachedStart_ = false;
    unsigned signalFrames_ = 0;
};

}  // namespace pca::agent
