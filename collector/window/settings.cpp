#include "collector/window/settings.h"

#include <fcntl.h>
#include <unistd.h>
#include <wordexp.h>

#include <filesystem>

#include "common/base/descriptor.h"
#include "common/base/error.h"
#include "common/base/shell_quote.h"
#include "common/catalog/queries.h"

namespace pca {
namespace {

namespace fs = std::filesystem;

fs::path directoryOf(const ApplicationSettings& application) {
    return application.directory.empty() ? fs::current_path() : fs::absolute(application.directory);
}

// A user who types the name of a program in the directory means that one, PATH or no PATH.
std::string programWord(const std::string& program, const fs::path& directory) {
    std::error_code ignored;
    const fs::path beside = directory / program;
    const bool isBeside = program.find('/') == std::string::npos &&
                          fs::is_regular_file(beside, ignored) && access(beside.c_str(), X_OK) == 0;
    return isBeside ? "./" + program : program;
}

std::vector<std::string> assignments(const std::string& text, const std::string& directory) {
    std::vector<std::string> words = shellWords(text, directory);
    for (const std::string& word : words) {
        if (word.starts_with('=') || word.find('=') == std::string::npos) {
            throw Error(shellQuote(word) + " is not of the form NAME=VALUE");
        }
    }
    return words;
}

// From just after "$'" to the closing quote, with the octal escapes that shellQuote writes.
std::string unescaped(const std::string& text, std::size_t& at) {
    std::string bytes;
    for (; at < text.size() && text[at] != '\''; ++at) {
        if (text[at] != '\\') {
            bytes += text[at];
            continue;
        }
        const std::string digits = text.substr(at + 1, 3);
        if (digits.size() < 3 || digits.find_first_not_of("01234567") != std::string::npos) {
            throw Error(
                "in $'...', write a special character as three octal digits, such as \\011");
        }
        bytes += static_cast<char>(std::stoi(digits, nullptr, 8));
        at += digits.size();
    }
    if (at == text.size()) throw Error("a quote is not closed");
    return bytes;
}

// wordexp lacks $'...', and takes empty quotes at the start of a word for a word of their own.
// shellQuote writes both.
std::string withPlainQuotes(const std::string& text) {
    std::string plain;
    char quote = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (!quote && text.compare(at, 2, "$'") == 0) {
            for (const char byte : unescaped(text, at += 2)) {
                plain += byte == '\'' ? "\\'" : std::string{'\'', byte, '\''};
            }
        } else if (!quote && text.compare(at, 3, "''\\") == 0) {
            ++at;
        } else if (text[at] == '\\' && quote != '\'') {
            plain += text.substr(at++, 2);
        } else {
            if (quote ? text[at] == quote : text[at] == '\'' || text[at] == '"') {
                quote = quote ? '\0' : text[at];
            }
            plain += text[at];
        }
    }
    return plain;
}

}  // namespace

std::vector<std::string> shellWords(const std::string& text, const std::string& directory) {
    const std::string plain = withPlainQuotes(text);
    const Descriptor here = Descriptor::open(".", O_PATH);
    if (chdir(directory.c_str()) != 0) throwSystemError(directory);
    wordexp_t result{};
    const int failure = wordexp(plain.c_str(), &result, WRDE_NOCMD);
    std::vector<std::string> words;
    if (failure == 0) {
        words.assign(result.we_wordv, result.we_wordv + result.we_wordc);
        wordfree(&result);
    }
    if (fchdir(here.get()) != 0) throwSystemError("returning from " + directory);
    if (failure == WRDE_SYNTAX) throw Error("a quote or a bracket is not closed");
    if (failure != 0) {
        throw Error(
            "any of | & ; < > ( ) { } ` must be quoted. For a pipe or a redirection, make sh the "
            "program, with the arguments -c 'COMMAND'");
    }
    return words;
}

std::string defaultDatafile(const std::string& program) {
    const std::string name = fs::path(program).filename();
    return name.empty() ? "" : name + ".pca";
}

std::string datafilePath(const ApplicationSettings& application) {
    const std::string name =
        application.datafile.empty() ? defaultDatafile(application.program) : application.datafile;
    return name.empty() ? "" : directoryOf(application) / name;
}

CollectCall collectCall(const ApplicationSettings& application, const Question& question,
                        const RunOptions& options) {
    if (application.program.empty()) {
        throw Error("Program: type the name of the program to measure, or choose it with Browse");
    }
    CollectCall call{{}, directoryOf(application), {}, application.inputFile};
    if (access((call.directory + "/.").c_str(), X_OK) != 0) {
        throwSystemError("Directory: " + call.directory);
    }
    call.environment = withContext(
        "Environment", [&] { return assignments(application.environment, call.directory); });

    call.arguments = {"collect", "-q", std::string(question.collected)};
    const auto add = [&](const char* option, const std::string& value) {
        if (!value.empty()) call.arguments.insert(call.arguments.end(), {option, value});
    };
    add("-o", application.datafile);
    add("--name", options.name);
    add("--comment", options.comment);
    if (!queryNamed(question.query).isExact() &&
        (options.cpuInterval != defaultInterval || options.elapsedInterval != defaultInterval)) {
        add("--interval", "cpu=" + std::to_string(options.cpuInterval) +
                              ",elapsed=" + std::to_string(options.elapsedInterval));
    }
    add("--", programWord(application.program, call.directory));
    const auto arguments =
        withContext("Arguments", [&] { return shellWords(application.arguments, call.directory); });
    call.arguments.insert(call.arguments.end(), arguments.begin(), arguments.end());
    return call;
}

std::string shellLineOf(const CollectCall& call) {
    std::string line;
    std::error_code ignored;
    if (!fs::equivalent(call.directory, ".", ignored)) {
        line = "cd " + shellQuote(call.directory) + " && ";
    }
    if (!call.environment.empty()) line += "env " + shellLine(call.environment) + ' ';
    line += "pca " + shellLine(call.arguments);
    return call.inputFile.empty() ? line : line + " < " + shellQuote(call.inputFile);
}

}  // namespace pca
