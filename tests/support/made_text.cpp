#include "tests/support/made_text.h"

#include <sstream>

namespace pca::test {
namespace {

Language languageOf(const std::string& module) {
    if (module.ends_with(".adb")) return Language::ada;
    if (module.ends_with(".f90")) return Language::fortran;
    return module.ends_with(".c") ? Language::c : Language::cpp;
}

}  // namespace

std::string takeAfter(char mark, std::string& text) {
    const std::size_t at = text.rfind(mark);
    if (at == std::string::npos) return "";
    std::string tail = text.substr(at + 1);
    text.resize(at);
    return tail;
}

MadeFrame parseFrame(std::string text) {
    MadeFrame frame;
    if (const std::string image = takeAfter('!', text); !image.empty()) frame.image = image;
    frame.module = takeAfter('@', text);
    if (const std::string line = takeAfter(':', frame.module); !line.empty()) {
        frame.line = std::stoul(line);
    }
    if (text.ends_with(')')) frame.routine.signature = "(" + takeAfter('(', text);
    frame.routine.name = text;
    frame.routine.language = languageOf(frame.module);
    return frame;
}

Settings takeSettings(std::string& line, Settings defaults) {
    std::istringstream words(takeAfter('|', line));
    for (std::string word; words >> word;) {
        std::string value = takeAfter('=', word);
        defaults[word] = std::move(value);
    }
    line.erase(line.find_last_not_of(' ') + 1);
    return defaults;
}

}  // namespace pca::test
