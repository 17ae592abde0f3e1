#include "collector/record/names/callees.h"

#include <array>
#include <string_view>

#include "common/image/plt_stubs.h"
#include "common/image/symbol_names.h"

namespace pca {
namespace {

struct Rule {
    std::string_view start;  // of the symbol
    Callee callee;
    std::string_view end{};
};

// The first that fits decides.
constexpr auto rules = std::to_array<Rule>({
    {"_Unwind_Resume", Callee::resumesUnwinding},
    {"__cxa_call_unexpected", Callee::resumesUnwinding},
    {"__cxa_call_terminate", Callee::resumesUnwinding},
    {"__clang_call_terminate", Callee::resumesUnwinding},
    {"__cxa_begin_catch", Callee::beginsCatch},
    {"__gnat_begin_handler", Callee::beginsCatch},
    {"std::panicking::", Callee::beginsCatch, "::cleanup"},
    {"__cxa_guard_acquire", Callee::guardsStatic},

    {"__stack_chk_fail", Callee::failsCheck},
    {"__cxa_throw_bad_array_new_length", Callee::failsCheck},
    {"__cxa_bad_", Callee::failsCheck},
    {"__asan_report_", Callee::servesCheck, "_noabort"},
    {"__asan_report_", Callee::failsCheck},
    {"__asan_stack_", Callee::servesCheck},
    {"__ubsan_handle_", Callee::failsCheck, "_abort"},
    {"__ubsan_handle_builtin_unreachable", Callee::failsCheck},
    {"__ubsan_handle_missing_return", Callee::failsCheck},
    {"__ubsan_handle_", Callee::servesCheck},
    {"__msan_warning", Callee::failsCheck, "_noreturn"},
    {"__msan_warning", Callee::servesCheck},
    {"_gfortran_runtime_error", Callee::failsCheck},
    {"_gfortran_os_error", Callee::failsCheck},
    {"__gnat_rcheck_", Callee::neverReturns, "_Explicit_Raise"},
    {"__gnat_rcheck_", Callee::failsCheck},
    {"core::panicking::panic", Callee::failsCheck, "::panic"},
    {"core::panicking::panic_const", Callee::failsCheck},
    {"core::panicking::panic_bounds_check", Callee::failsCheck},
    {"core::panicking::panic_misaligned", Callee::failsCheck},
    {"core::panicking::panic_null_pointer", Callee::failsCheck},
    {"runtime.panicIndex", Callee::failsCheck},
    {"runtime.panicSlice", Callee::failsCheck},
    {"runtime.panicdivide", Callee::failsCheck},
    {"runtime.morestack", Callee::servesCheck},

    {"__cxa_throw", Callee::neverReturns},
    {"__cxa_rethrow", Callee::neverReturns},
    {"_ZSt9terminatev", Callee::neverReturns},
    {"__gnat_raise_exception", Callee::neverReturns},
    {"_ZN", Callee::destructor, "D1Ev"},
    {"_ZN", Callee::destructor, "D2Ev"},
});

Callee calleeNamed(std::string_view symbol) {
    // Rust has two encodings, and both hold hashes.
    const bool isRust = symbol.find("9panicking") != std::string_view::npos;
    const std::string decoded = isRust ? decodeSymbol(symbol, Language::rust).name : "";
    if (isRust) symbol = decoded;
    for (const Rule& rule : rules) {
        if (symbol.starts_with(rule.start) && symbol.ends_with(rule.end)) return rule.callee;
    }
    return Callee::ordinary;
}

}  // namespace

Callees::Callees(const ElfFile& image, std::span<const FunctionSymbol> functions) {
    const auto add = [&](std::uint64_t address, Callee callee) {
        if (callee != Callee::ordinary) known_.emplace(address, callee);
    };
    for (const FunctionSymbol& function : functions) {
        add(function.range.start, calleeNamed(function.name));
    }
    for (const PltStub& stub : findPltStubs(image)) add(stub.range.start, calleeNamed(stub.symbol));
    for (const GotSlot& slot : findGotSlots(image)) {
        add(slot.address, slot.symbol.empty() ? at(slot.target) : calleeNamed(slot.symbol));
    }
}

Callee Callees::at(std::uint64_t address) const {
    const auto found = known_.find(address);
    return found == known_.end() ? Callee::ordinary : found->second;
}

Callee Callees::of(const Body& body, const Block& block) const {
    if (block.exit != Exit::call) return Callee::ordinary;
    const Instruction& call = body.lastOf(block);
    if (call.target != 0) return at(call.target);
    if (call.ripOffset != 0) return at(call.reference);

    // Unoptimised Rust loads the address into a register, and then the arguments.
    for (std::uint32_t i = block.first; i < block.first + block.count; ++i) {
        const Instruction& load = body.instructions[i];
        if (load.ripOffset != 0 && at(load.reference) == Callee::failsCheck) {
            return Callee::failsCheck;
        }
    }
    return Callee::ordinary;
}

}  // namespace pca
