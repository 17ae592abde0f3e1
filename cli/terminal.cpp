#include "cli/terminal.h"

#include <langinfo.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <clocale>
#include <cstdio>
#include <cstdlib>

#include "common/base/error.h"
#include "common/base/printable.h"
#include "common/base/release_with.h"

namespace pca {
namespace {

constexpr long narrowest = 20;
constexpr long widest = 10'000;

bool localeIsUtf8() {
    const Owned<std::remove_pointer_t<locale_t>, freelocale> locale(
        newlocale(LC_CTYPE_MASK, "", nullptr));
    return locale && std::string_view(nl_langinfo_l(CODESET, locale.get())) == "UTF-8";
}

}  // namespace

Terminal terminalOfOutput() {
    Terminal terminal;
    terminal.unicode = localeIsUtf8();
    winsize size{};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0) {
        terminal.height = size.ws_row;
    }
    const char* variable = std::getenv("COLUMNS");
    long columns = variable != nullptr ? std::strtol(variable, nullptr, 10) : 0;
    if (columns <= 0) columns = size.ws_col;
    if (columns > 0) terminal.width = std::clamp(columns, narrowest, widest);
    return terminal;
}

std::size_t rowsThatFit(const Terminal& terminal) {
    constexpr std::size_t usualRows = 30;
    constexpr std::size_t leastRows = 10;
    constexpr std::size_t otherLines = 11;  // the heading, the titles, the rest and the prompt
    return terminal.height ? std::max(*terminal.height, otherLines + leastRows) - otherLines
                           : usualRows;
}

void writeOutput(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() ||
        std::fflush(stdout) != 0) {
        throwSystemError("writing to standard output");
    }
}

void writeMessage(std::string_view message) {
    std::string text = "pca: ";
    for (std::size_t start = 0; start <= message.size();) {
        const std::size_t end = std::min(message.find('\n', start), message.size());
        text += printable(message.substr(start, end - start)) + "\n";
        start = end + 1;
    }
    // There is nowhere left to report a failure of standard error.
    static_cast<void>(std::fputs(text.c_str(), stderr));
}

}  // namespace pca
