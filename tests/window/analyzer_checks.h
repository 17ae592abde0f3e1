// What the tests of the Analyzer ask of it again and again.
#pragma once

#include "tests/window/driver.h"

namespace pca::test {

// Waits until no chart is on its way, and the command at the foot has this in it.
std::string awaitCommand(const Driver& window, const std::string& part);
void showChart(const Driver& window, const std::string& tab);
void awaitSelected(const Driver& window, const std::string& part);
void awaitRowCount(const Driver& window, std::size_t count);

std::string outputOfShell(const Desktop& desktop, const std::string& line);
// That command must print the title and the rows that the window shows.
void assertAgreesWithCommand(const Desktop& desktop, const Driver& window);

// Answers a file dialog.
void giveFile(const Driver& window, const std::string& dialog, const std::string& name);

}  // namespace pca::test
