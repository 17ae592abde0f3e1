// Answers one family's agents when they map an image: tells the recorder, and sends the plan.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "collector/launch/injection.h"
#include "collector/record/image.h"
#include "collector/record/recorder.h"

namespace pca {

class PlanService {
public:
    PlanService(Recorder& recorder, ImageRegistry& images) : recorder_(recorder), images_(images) {}

    // For the images that the kernel mapped at the exec.
    void sendFirstPlans(const std::shared_ptr<Thread>& thread, pid_t pid,
                        const Injection& injection);
    void sendPlan(const Letter& letter);
    void sendMore(const std::shared_ptr<Thread>& thread);

private:
    // Returns the plan's bytes.
    std::string add(Thread& thread, const std::shared_ptr<Image>& image, const Elf64_Phdr& segment,
                    LoadBias bias, int protection);
    std::string addWhole(Thread& thread, const std::shared_ptr<Image>& image, LoadBias bias);
    void send(const std::shared_ptr<Thread>& thread, std::string_view plans);

    Recorder& recorder_;
    ImageRegistry& images_;
    std::map<std::shared_ptr<Thread>, std::string> unsent_;
};

}  // namespace pca
