#include "tests/system/strace_log.h"

#include <filesystem>
#include <set>
#include <sstream>

#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/skip.h"

namespace pca::test {
namespace {

// As in: read(3</etc/passwd>, ""..., 4096) = 1200
void addLine(const std::string& line, StraceLog& log) {
    static const std::set<std::string> reads{"read", "readv", "pread64"};
    static const std::set<std::string> writes{"write", "writev", "pwrite64"};
    const std::string service = line.substr(0, line.find('('));
    const std::string result = line.substr(line.rfind(" = ") + 3);
    ++log.calls[service];
    if (result.starts_with("-1 E")) {
        ++log.errors[service];
    } else if (reads.contains(service) || writes.contains(service)) {
        const std::size_t path = line.find('<') + 1;
        Tallies& bytes = reads.contains(service) ? log.bytesRead : log.bytesWritten;
        bytes[line.substr(path, line.find('>') - path)] += std::stod(result);
    }
}

}  // namespace

StraceLog::StraceLog(const Command& program) {
    const Scratch logs;
    outputOf(launched(program, {requireTool("strace"), "-ff", "-qq", "-y", "-s0", "-esignal=none",
                                "-o", logs.path("log")}));
    for (const auto& file : std::filesystem::directory_iterator(logs.path())) {
        std::istringstream lines(readFile(file.path()));
        for (std::string line; std::getline(lines, line);) addLine(line, *this);
    }
    if (--calls["execve"] == 0) calls.erase("execve");
}

}  // namespace pca::test
