#include "collector/launch/plan_service.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

#include "collector/launch/program_file.h"

namespace pca {
namespace {

bool isCode(const Elf64_Phdr& segment) {
    return segment.p_type == PT_LOAD && (segment.p_flags & PF_X) != 0;
}

int protectionOf(const Elf64_Phdr& segment) {
    return PROT_EXEC | ((segment.p_flags & PF_R) != 0 ? PROT_READ : 0) |
           ((segment.p_flags & PF_W) != 0 ? PROT_WRITE : 0);
}

}  // namespace

void PlanService::sendFirstPlans(const std::shared_ptr<Thread>& thread, pid_t pid,
                                 const Injection& injection) {
    std::string plans = addWhole(*thread, images_.vdso(), {injection.vdsoBase()});
    if (const auto program = images_.open(fmt::format("/proc/{}/exe", pid))) {
        plans += addWhole(*thread, program,
                          {injection.programEntry() - program->file->header().e_entry});
        const std::string path = fileAsSeenBy(pid, AT_FDCWD, loaderOf(*program->file));
        if (const auto interpreter = images_.open(path)) {
            plans += addWhole(*thread, interpreter, {injection.interpreterBase()});
        }
    }
    send(thread, std::move(plans));
}

void PlanService::sendPlan(const Letter& letter) {
    const agent::Mail::Mapping& mapping = letter.mail.mapping;
    const auto image = images_.open(pathAsSeenBy(letter.tid, mapping.descriptor, ""));
    if (!image) return send(letter.sender, {});

    // A loader maps a segment from the start of its first page.
    for (const Elf64_Phdr& segment : image->file->segments()) {
        const std::uint64_t lead = segment.p_offset - mapping.offset;
        if (!isCode(segment) || lead >= agent::pageSize ||
            lead + segment.p_filesz > mapping.length) {
            continue;
        }
        const LoadBias bias{mapping.address + lead - segment.p_vaddr};
        return send(letter.sender, add(*letter.sender, image, segment, bias, mapping.protection));
    }
    send(letter.sender, {});
}

void PlanService::sendMore(const Letter& letter) {
    const auto entry = unsent_.extract(letter.sender);
    if (!entry) return send(letter.sender, {});
    auto& [plans, sent] = entry.mapped();
    const std::uint64_t address = letter.mail.mapping.address;
    const std::size_t size = std::min(letter.mail.mapping.length, plans.size() - sent);
    if (address != 0) {
        const auto memory = Descriptor::tryOpen(fmt::format("/proc/{}/mem", letter.tid), O_WRONLY);
        // The agent knows how much should be left, and so sees the failure.
        if (pwrite(memory.get(), &plans[sent], size, static_cast<off_t>(address)) !=
            static_cast<ssize_t>(size)) {
            return recorder_.reply(*letter.sender, UINT64_MAX);
        }
    }
    send(letter.sender, std::move(plans), sent + size);
}

std::string PlanService::add(Thread& thread, const std::shared_ptr<RunImage>& image,
                             const Elf64_Phdr& segment, LoadBias bias, int protection) {
    const PatchPlan& plan = image->planFor(segment, images_.cache());
    recorder_.map(thread, {plan.header().code.shifted(bias.bytes),
                           plan.header().image.shifted(bias.bytes), bias, image});
    const bool counts = instrumenter_ != nullptr && &segment == mainCodeSegment(*image->file);
    const auto rewriting = counts ? instrumenter_->rewritingOf(*image) : nullptr;
    // The named program is listed in any case, to tell whether it has lines.
    if (rewriting || image->namedProgram) recorder_.list(image);
    std::optional<std::uint32_t> first;
    if (rewriting && rewriting->planBytes() != 0)
        first = rewriting->table().size() != 0 ? recorder_.allotCounters(thread, image) : 0;

    const PatchPlan& used =
        first ? image->planFor(segment, images_.cache(), rewriting->doors()) : plan;
    if (used.header().sitesLeft != 0) {
        recorder_.omit({fmt::format("{} of the places in {} that make system calls",
                                    used.header().sitesLeft, image->file->path()),
                        "they have no room for a jump, so those calls are not seen, and time "
                        "blocked there has no stack"});
    }
    return used.bytesFor(bias, protection, first ? rewriting.get() : nullptr, first.value_or(0));
}

std::string PlanService::addWhole(Thread& thread, const std::shared_ptr<RunImage>& image,
                                  LoadBias bias) {
    std::string plans;
    for (const Elf64_Phdr& segment : image->file->segments()) {
        if (isCode(segment)) plans += add(thread, image, segment, bias, protectionOf(segment));
    }
    return plans;
}

void PlanService::send(const std::shared_ptr<Thread>& thread, std::string plans, std::size_t from) {
    const std::size_t sent = from + sizeof agent::Slot::parcel;
    recorder_.reply(*thread, plans.size() - from, std::string_view(plans).substr(from));
    if (plans.size() > sent) unsent_[thread] = {std::move(plans), sent};
}

}  // namespace pca
