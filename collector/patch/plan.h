// Works out what the agent is to do with one executable segment of an image: see image_plan.h.
#pragma once

#include <cstdint>
#include <string>

#include "collector/agent/image_plan.h"
#include "common/base/address.h"
#include "common/image/elf_file.h"

namespace pca {

class Plan {
public:
    Plan(const ElfFile& file, const Elf64_Phdr& segment);

    const agent::ImagePlan& header() const { return header_; }
    std::size_t sitesLeft() const { return sitesLeft_; }

    // As the agent reads it, for one mapping.
    std::string bytesFor(LoadBias bias, int protection) const;

private:
    agent::ImagePlan header_{};
    std::string body_;
    std::size_t sitesLeft_ = 0;
};

}  // namespace pca
