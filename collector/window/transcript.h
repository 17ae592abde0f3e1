// Turns what a program writes to a terminal into lines of printable text. Colours and cursor
// movements are dropped; a carriage return starts the line again, as progress meters expect.
#pragma once

#include <string>
#include <string_view>

namespace pca {

class Transcript {
public:
    // Returns the lines that these bytes complete, each with its line break.
    std::string add(std::string_view bytes);

    std::string openLine() const;  // may yet change

private:
    enum class State { text, returned, escape, control, command };

    void addText(char byte, std::string& finished);

    State state_ = State::text;
    std::string line_;
};

}  // namespace pca
