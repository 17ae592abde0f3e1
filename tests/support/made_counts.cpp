#include <sstream>

#include "common/datafile/content_hash.h"
#include "common/datafile/names_builder.h"
#include "tests/support/made_run.h"
#include "tests/support/made_text.h"

namespace pca::test {
namespace {

// Each line of the text has an address of its own, and a body starts at its first codepath.
FileAddress addressOf(std::size_t line) {
    return FileAddress{0x1000 + 0x10 * line};
}

class CodeReader {
public:
    CodeReader(const std::vector<std::string>& code, Probes& probes) : probes_(probes) {
        for (std::size_t i = 0; i < code.size(); ++i) {
            entries_[code[i].substr(0, code[i].find('@'))] = addressOf(i + 1);
        }
        for (std::size_t i = 0; i < code.size(); ++i) {
            std::string line = code[i];
            settings_ = takeSettings(line, {{"probing", "0"}, {"generated", "0"}});
            shape += line + "\n";
            if (line.starts_with(' ')) {
                readCodepath(line, i);
            } else {
                readBody(line, addressOf(i + 1));
            }
        }
        map.modules = names_.names().modules;
        map.routines = names_.names().routines;
    }

    CodeMap map;
    std::vector<Counts> snapshots;
    std::string shape;

private:
    std::uint32_t routineOf(MadeFrame& frame) {
        frame.routine.module = names_.addModule({frame.module});
        frame.routine.line =
            openings_
                .try_emplace(frame.routine.name + frame.routine.signature + frame.module,
                             frame.line)
                .first->second;
        return names_.addRoutine(frame.routine);
    }

    void count(Counted what, FileAddress address, const std::string& list,
               std::uint32_t instructions = 0) {
        std::istringstream numbers(list);
        std::size_t index = 0;
        for (std::string number; std::getline(numbers, number, ','); ++index) {
            if (index >= snapshots.size())
                snapshots.push_back({1, probes_.image, 1000 * (index + 1), {}, {}, {}, {}});
            if (number == "0") continue;
            Counts& counts = snapshots[index];
            counts.what.push_back(what);
            counts.address.push_back(address);
            counts.instructions.push_back(instructions);
            counts.count.push_back(std::stoull(number));
        }
    }

    void readBody(const std::string& line, FileAddress entry) {
        body_ = parseFrame(line);
        map.bodies.entry.push_back(entry);
        map.bodies.routine.push_back(routineOf(body_));
        map.bodies.generated.push_back(std::stoi(settings_["generated"]));
        map.bodies.codepaths.push_back(0);
        probes_.body.push_back(entry);
        probes_.probing.push_back(static_cast<Probing>(std::stoi(settings_["probing"])));
        count(Counted::entries, entry, settings_["entries"]);
    }

    void readPiece(std::string word) {
        CodeMap::Pieces& pieces = map.pieces;
        pieces.statement.push_back(!word.starts_with('~'));
        if (word.starts_with('~')) word.erase(0, 1);
        const std::string instructions = takeAfter('*', word);
        const std::string instance = takeAfter('#', word);
        MadeFrame frame = instance.empty() ? body_ : parseFrame(word);
        pieces.routine.push_back(routineOf(frame));
        pieces.instructions.push_back(instructions.empty() ? 1 : std::stoul(instructions));
        pieces.instance.push_back(instance.empty() ? 0 : std::stoul(instance));
        pieces.module.push_back(frame.routine.module);
        pieces.line.push_back(instance.empty() ? std::stoul(word) : frame.line);
    }

    void readCodepath(const std::string& line, std::size_t index) {
        CodeMap::Codepaths& paths = map.codepaths;
        ++map.bodies.codepaths.back();
        paths.address.push_back(addressOf(index));
        paths.exit.push_back(Exit::fallsThrough);
        paths.target.emplace_back();
        if (settings_.contains("call")) {
            paths.exit.back() = Exit::call;
            paths.target.back() = entries_[settings_["call"]];
        } else if (settings_.contains("branch")) {
            paths.exit.back() = Exit::branch;
            paths.target.back() = addressOf(index + std::stoi(settings_["branch"]));
        }
        paths.noise.push_back(settings_.contains("noise"));
        paths.noisyBranch.push_back(0);
        paths.pieces.push_back(0);
        std::istringstream words(line);
        for (std::string word; words >> word; ++paths.pieces.back()) readPiece(word);

        count(Counted::executions, addressOf(index), settings_["runs"]);
        count(Counted::fallThrough, addressOf(index), settings_["fall"]);
        if (settings_.contains("broken"))
            count(Counted::brokenOff, addressOf(index), "1", std::stoul(settings_["broken"]));
    }

    Probes& probes_;
    NamesBuilder names_;
    std::map<std::string, FileAddress> entries_;
    std::map<std::string, std::uint32_t> openings_;  // a routine opens where it is first named
    Settings settings_;
    MadeFrame body_;
};

}  // namespace

MadeRun MadeRun::ofCounts(const std::vector<std::string>& code, const std::string& image) {
    MadeRun run(std::vector<std::string>{});
    run.start.queries = {"counts"};
    run.roster.threads = {{1, 1, 101, "t1"}, {2, 1, 102, "t2"}, {3, 1, 103, "t3"}};
    run.addCounts(code, image);
    return run;
}

void MadeRun::addCounts(const std::vector<std::string>& code, const std::string& image) {
    Probes& added = probes.emplace_back();
    added.image = roster.images.size() + 1;
    added.usual = Probing::notChosen;
    CodeReader reader(code, added);
    const auto key = static_cast<std::uint64_t>(hashContent(reader.shape + image));
    added.code = CodeKey{key};
    roster.images.push_back({added.image, ImageKey{key}, image, "", true, true, added.image == 1});
    maps[added.code] = std::move(reader.map);
    counts.insert(counts.end(), reader.snapshots.begin(), reader.snapshots.end());
}

}  // namespace pca::test
