#include "common/image/thread_runtime.h"

#include <dwarf.h>

#include "common/base/error.h"
#include "common/image/dwarf_file.h"
#include "common/image/name_sources.h"
#include "common/image/symbol_search.h"

namespace pca {
namespace {

// For libthread_db, glibc describes a field by its bits, its count and its offset.
std::optional<std::uint32_t> findStartRoutine(const ElfFile& image) {
    const auto symbol = findSymbol(image, "_thread_db_pthread_start_routine");
    if (!symbol || symbol->st_shndx == SHN_UNDEF || symbol->st_shndx >= image.sections().size()) {
        return std::nullopt;
    }
    const Elf64_Shdr& home = image.sections()[symbol->st_shndx];
    const auto field =
        image.table<std::uint32_t>(symbol->st_value - home.sh_addr + home.sh_offset, 3);
    return field.empty() ? std::nullopt : std::optional(field.back());
}

std::optional<Die> childNamed(const Die& parent, std::string_view name) {
    std::optional<Die> found;
    parent.forEachChild([&](const Die& child) {
        if (!found && child.hasChildren() == (child.tag() != DW_TAG_member) &&
            child.name() == name) {
            found = child;
        }
    });
    return found;
}

// Throws Error if there is no such member.
std::uint64_t offsetOf(Die record, std::initializer_list<std::string_view> path) {
    std::uint64_t offset = 0;
    for (const std::string_view name : path) {
        const auto member = childNamed(record, name);
        const auto location = member ? member->number(DW_AT_data_member_location) : std::nullopt;
        if (!member || !location) throw Error("unknown layout");
        offset += *location;
        record = member->last(DW_AT_type);
    }
    return offset;
}

std::optional<AdaTaskLayout> findAdaTaskLayout(const ElfFile& image) {
    if (!findSymbol(image, "system__tasking__stages__create_task")) return std::nullopt;
    const NameSources sources = findNameSources(image, true);
    if (!sources.useLines) return std::nullopt;
    try {
        const DwarfFile dwarf(sources.describing(image));
        for (const Die& unit : dwarf.units()) {
            const auto block = childNamed(unit, "system__tasking__ada_task_control_block");
            if (!block) continue;
            return AdaTaskLayout{.parent = offsetOf(*block, {"common", "parent"}),
                                 .priority = offsetOf(*block, {"common", "base_priority"}),
                                 .name = offsetOf(*block, {"common", "task_image"}),
                                 .nameLength = offsetOf(*block, {"common", "task_image_len"}),
                                 .thread = offsetOf(*block, {"common", "ll", "thread"}),
                                 .body = offsetOf(*block, {"common", "task_entry_point"})};
        }
    } catch (const Error&) {
        return std::nullopt;  // its tasks are then shown as threads
    }
    return std::nullopt;
}

}  // namespace

ThreadRuntime findThreadRuntime(const ElfFile& image) {
    const MappedReading reading;
    return {findStartRoutine(image), findAdaTaskLayout(image)};
}

}  // namespace pca
