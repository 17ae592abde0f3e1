// The pieces of machine code in templates.S. A large image takes a million of them, which is too
// many to put through an encoder while the program waits.
#pragma once

#include <cstdint>
#include <span>

extern "C" const std::uint8_t pcaTemplateCount[], pcaTemplateSkipRedZone[], pcaTemplatePushFlags[],
    pcaTemplatePopFlags[], pcaTemplateUnskipRedZone[], pcaTemplateJump[], pcaTemplateShortJump[],
    pcaTemplateBranch[], pcaTemplateShortBranch[], pcaTemplateCallAhead[],
    pcaTemplateMoveReturnAddress[], pcaTemplatePopTarget[], pcaTemplateJumpToTarget[],
    pcaTemplateTouchStack[], pcaTemplateEnterRoutine[], pcaTemplateEnterLeaf[],
    pcaTemplateLeaveRoutine[], pcaTemplateCompareTopRoutine[],
    pcaTemplateResumeRoutineUnlessEqual[], pcaTemplateCompareEvent[], pcaTemplateTrapUnlessEqual[],
    pcaTemplateTrap[];

namespace pca {

// Each begins with its length.
inline std::span<const std::uint8_t> bytesOf(const std::uint8_t* codeTemplate) {
    return {codeTemplate + 1, *codeTemplate};
}

}  // namespace pca
