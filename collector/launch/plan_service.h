// Answers one family's agents when they map an image: tells the recorder, and sends the plan.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "collector/launch/injection.h"
#include "collector/record/instrumenter.h"
#include "collector/record/recorder.h"

namespace pca {

class PlanService {
public:
    // `instrumenter` is null if nothing is counted.
    PlanService(Recorder& recorder, ImageRegistry& images, Instrumenter* instrumenter)
        : recorder_(recorder), images_(images), instrumenter_(instrumenter) {}

    // For the images that the kernel mapped at the exec.
    void sendFirstPlans(const std::shared_ptr<Thread>& thread, pid_t pid,
                        const Injection& injection);
    void sendPlan(const Letter& letter);
    void sendMore(const Letter& letter);

private:
    // Returns the plan's bytes.
    std::string add(Thread& thread, const std::shared_ptr<RunImage>& image,
                    const Elf64_Phdr& segment, LoadBias bias, int protection);
    std::string addWhole(Thread& thread, const std::shared_ptr<RunImage>& image, LoadBias bias);
    void send(const std::shared_ptr<Thread>& thread, std::string plans, std::size_t from = 0);

    Recorder& recorder_;
    ImageRegistry& images_;
    Instrumenter* instrumenter_;
    // With how much of each has been sent.
    std::map<std::shared_ptr<Thread>, std::pair<std::string, std::size_t>> unsent_;
};

}  // namespace pca
