#include "collector/window/transcript.h"

#include "common/base/printable.h"

namespace pca {
namespace {

constexpr std::size_t longestLine = 2000;
constexpr std::size_t tabWidth = 8;

bool continuesCharacter(char byte) {
    return (byte & 0xc0) == 0x80;
}

}  // namespace

std::string Transcript::add(std::string_view bytes) {
    std::string finished;
    for (const char byte : bytes) {
        // No sequence spans lines, so binary output cannot hide what follows it.
        if (byte == '\n') state_ = State::text;
        switch (state_) {
            case State::escape:
                if (byte >= ' ' && byte <= '/') break;
                state_ = byte == '[' ? State::control : byte == ']' ? State::command : State::text;
                break;
            case State::control:
                if (byte >= '@' && byte <= '~') state_ = State::text;
                break;
            case State::command:
                if (byte == '\a') state_ = State::text;
                if (byte == '\x1b') state_ = State::escape;
                break;
            case State::returned:
                if (byte == '\r') break;
                line_.clear();
                state_ = State::text;
                [[fallthrough]];
            case State::text: addText(byte, finished);
        }
    }
    return finished;
}

void Transcript::addText(char byte, std::string& finished) {
    const bool isFull = line_.size() >= longestLine + (continuesCharacter(byte) ? 3 : 0);
    if (byte == '\n' || isFull) {
        finished += openLine() + '\n';
        line_.clear();
    }
    if (byte == '\r') {
        state_ = State::returned;
    } else if (byte == '\x1b') {
        state_ = State::escape;
    } else if (byte == '\t') {
        line_.append(tabWidth - displayWidth(openLine()) % tabWidth, ' ');
    } else if (byte == '\b') {
        while (!line_.empty() && continuesCharacter(line_.back())) line_.pop_back();
        if (!line_.empty()) line_.pop_back();
    } else if (byte != '\n' && byte != '\a') {
        line_ += byte;
    }
}

std::string Transcript::openLine() const {
    return printable(line_);
}

}  // namespace pca
