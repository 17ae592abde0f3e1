#include "cli/completion.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "analyzer/compare/comparison.h"
#include "analyzer/model/model.h"
#include "analyzer/query/plan.h"
#include "collector/jobs/job.h"
#include "common/base/error.h"
#include "common/base/installation.h"
#include "common/base/printable.h"
#include "common/catalog/name_patterns.h"
#include "common/help/library.h"

namespace pca {
namespace {

using Words = std::vector<std::string>;
using Option = CommandLine::Option;

Words namesOf(const auto& rows, const std::string& before = "", const std::string& after = "") {
    Words names;
    for (const auto& row : rows) names.push_back(before + std::string(row.name) + after);
    return names;
}

void append(Words& words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
}

// The word that is being typed, and what those before it say.
class Completion {
public:
    Completion(const Words& words, const std::vector<Option>& options)
        : command_(words.front()), options_(options), word_(words.back()) {
        for (std::size_t i = 1; i + 1 < words.size() && !program_; ++i) {
            if (pending_ != nullptr) {
                if (std::exchange(pending_, nullptr)->name == "query") query_ = words[i];
            } else if (takesProgram() && (words[i] == "--" || !words[i].starts_with('-'))) {
                program_ = i + (words[i] == "--" ? 2 : 1);
            } else if (const Option* option = optionCalled(words[i])) {
                if (!option->valueName.empty()) pending_ = option;
            } else if (!words[i].starts_with('-')) {
                operands_.push_back(words[i]);
            }
        }
        if (const std::size_t sign = word_.find('=');
            pending_ == nullptr && sign != std::string::npos) {
            pending_ = optionCalled(word_.substr(0, sign));
            if (pending_ != nullptr) settle(sign + 1);
        }
        if (takesProgram() && !program_ && pending_ == nullptr && !word_.starts_with('-'))
            program_ = words.size();
    }

    std::string text() {
        if (program_) return fmt::format("program {}\n", *program_);
        Words words;
        try {
            words = pending_ != nullptr      ? values()
                    : word_.starts_with('-') ? namesOf(options_, "--")
                                             : operands();
        } catch (const Error&) {
            // A datafile that cannot be read has nothing to offer, and the command will say why.
        }
        std::string text = extra_ + "\n";
        for (const std::string& word : std::set(words.begin(), words.end())) {
            if (word.starts_with(word_) && !word.empty() && printable(word) == word)
                text += settled_ + word + "\n";
        }
        return text;
    }

private:
    bool takesProgram() const {
        return command_ == "collect" || command_ == "submit" ||
               (command_ == "scorep" && operands_ == Words{"run"});
    }

    const Option* optionCalled(const std::string& word) const {
        const auto found = std::ranges::find_if(options_, [&](const Option& option) {
            return word == "--" + option.name || word == std::string{'-', option.letter};
        });
        return found == options_.end() ? nullptr : &*found;
    }

    // The first letters of the word stay as they are. No position plus 1 is none of them.
    void settle(std::size_t count) {
        settled_ += word_.substr(0, count);
        word_.erase(0, count);
    }

    Words values() {
        const std::string& name = pending_->name;
        const std::string& kind = pending_->valueName;
        if (kind.find("[,") != std::string::npos && name != "base") settle(word_.rfind(',') + 1);
        if (name == "base") return side();
        if (name == "metric") return metrics();
        if (name == "where") return viewpointNames(true);
        if (name == "by") return viewpointNames(false);
        if (name == "query") return namesOf(queries());
        if (kind.starts_with("RUN"))
            return runs(operands_.empty() ? "" : parseSide(operands_.back()).path,
                        name == "rename" ? "=" : "");
        if (kind == "FILE" || kind == "OUT" || kind == "PATH" || kind == "DIR" || kind == "GLOB")
            extra_ = "files";
        if (name == "operator") {
            Words combinations;
            for (const Query& query : queries()) {
                for (const Metric& metric : query.metrics)
                    combinations.emplace_back(metric.combination);
            }
            return combinations;
        }
        return acceptedChoices();
    }

    // An option that takes one of a table's names lists them in its help, and refuses all else.
    Words acceptedChoices() const {
        const auto refuses = [&](const std::string& word) {
            try {
                pending_->take(word);
                return false;
            } catch (const UsageError&) {
                return true;
            }
        };
        if (!refuses("?")) return {};
        Words words;
        const std::string& help = pending_->help;
        for (std::size_t start = 0, end = 0; start < help.size(); start = end + 1) {
            end = std::min(help.find_first_of(" ,;:.()", start), help.size());
            words.push_back(help.substr(start, end - start));
        }
        std::erase_if(words, [&](const std::string& word) {
            return word.empty() || parseNumber(word) || refuses(word);
        });
        return words;
    }

    bool isAsked(const Query& query) const { return query_.empty() || query_ == query.name; }

    Words metrics() const {
        Words words;
        for (const Query& query : queries()) {
            if (isAsked(query)) append(words, namesOf(query.metrics));
            if (word_.starts_with(std::string(query.name) + ":"))
                append(words, namesOf(query.metrics, std::string(query.name) + ":"));
        }
        return words;
    }

    Words viewpointNames(bool forFilter) const {
        Words words;
        for (const ViewpointInfo& info : viewpoints()) {
            const auto has = [&](const Query& query) {
                return isAsked(query) && hasViewpoint(query, info.id);
            };
            if (std::ranges::any_of(queries(), has) && (forFilter || info.id != Viewpoint::stack))
                words.push_back(std::string(info.name) + (forFilter ? "=" : ""));
        }
        return words;
    }

    static Words runs(const std::string& path, const std::string& after) {
        const Model model({path});
        Words words;
        if (after.empty()) words.emplace_back("all");
        for (const Run& run : model.runs()) {
            words.push_back(std::to_string(run.number) + after);
            if (!run.start.name.empty()) words.push_back(run.start.name + after);
        }
        return words;
    }

    static Words jobIds() {
        Words ids;
        for (const Job& job : savedJobs()) ids.push_back(job.id);
        return ids;
    }

    Words side() {
        const std::size_t colon = word_.rfind(':');
        if (colon == std::string::npos) {
            extra_ = "datafiles";
            return {};
        }
        const std::string path = word_.substr(0, colon);
        settle(colon + 1);
        settle(word_.rfind(',') + 1);
        return runs(path, "");
    }

    Words elements() const {
        const SideOperand operand = parseSide(operands_.back());
        const Model model({operand.path});
        Request request;
        request.runs = operand.runs;
        request.query = query_;
        const Plan plan = makePlan(model, request);
        Words words;
        for (const Routine& routine : plan.profile->places.routines) {
            if (!routine.standIn && (command_ == "callers" || routine.module != Places::noLines))
                words.push_back(routine.name);
        }
        for (const Module& module : plan.profile->places.modules) {
            if (!module.standIn && command_ != "callers") words.emplace_back(baseName(module.path));
        }
        return words;
    }

    Words operands() {
        if (command_ == "help") {
            const HelpLibrary library(helpDirectory());
            Words topics;
            for (const HelpTopic& topic : library.topics()) topics.push_back(topic.id);
            return topics;
        }
        if (command_ == "anc" && operands_.empty()) return {"add", "remove", "list"};
        if (command_ == "scorep") {
            if (operands_.empty()) return {"list", "check", "build", "run"};
            extra_ = "files";
            return {};
        }
        if (command_ == "jobs")
            return operands_.empty() ? Words{"cancel", "resubmit", "forget"} : jobIds();
        if (command_ == "diff") return operands_.size() < 2 ? side() : elements();
        if ((command_ == "source" || command_ == "callers") && !operands_.empty())
            return elements();
        extra_ = command_ == "anc" || command_ == "doctor" || command_ == "elements" ? "files"
                                                                                     : "datafiles";
        return {};
    }

    std::string command_;
    const std::vector<Option>& options_;
    std::string settled_;
    std::string word_;
    Words operands_;
    std::string query_;
    const Option* pending_ = nullptr;  // whose value the word is
    std::optional<std::size_t> program_;
    std::string extra_ = "words";
};

}  // namespace

std::string completionsOf(const Words& words, const Words& commands,
                          const std::function<void(const std::string&, CommandLine&)>& start) {
    std::string text = "words\n";
    if (words.size() == 1) {
        for (const std::string& word :
             words.front().starts_with('-') ? Words{"--help", "--version"} : commands) {
            if (word.starts_with(words.front())) text += word + "\n";
        }
    }
    if (words.size() < 2 || std::ranges::count(commands, words.front()) == 0) return text;
    CommandLine line("", {words.begin() + 1, words.end() - 1});
    line.inspect(
        [&](const std::vector<Option>& options) { text = Completion(words, options).text(); });
    try {
        start(words.front(), line);
    } catch (const HelpShown&) {
        // That is how inspection ends.
    } catch (const UsageError&) {
        // An action that there is not has no options.
    }
    return text;
}

}  // namespace pca
