#include "tests/unit/sample_records.h"

namespace pca::test {

SampleRecords::SampleRecords() {
    start = {"first",        "caf\xe9\n", {"./solver", "", "-n 5"},
             "/home/solver", "node7",     {"cpu", "elapsed"},
             -1'700'000'000, 4000,        10000};
    end = {2'600'000, -1, 9, "the program ran on"};
    edit = {"renamed", true};
    roster = {{{1, image, "/home/solver/solver", "00ff", true, true, true},
               {2, ImageKey{1}, "[vdso]", "", false, false, false}},
              {{1, 0, 4'194'304, "solver"}, {2, 1, 300, "sh"}},
              {{1, 1, 4'194'304, "solver", 0, 0}, {2, 2, 300, "sh", 1500, 2500}},
              {{"/usr/bin/sudo", "setuid"}}};
    stacks = {5,
              {0, 5, 2},
              {1, markerImage, 2},
              {FileAddress{0x1139}, FileAddress{1}, FileAddress{~0UL}}};
    slices = {{1, 2, 1},
              {4000, ~0UL, 0},
              {4000, 1, 0},
              {7, 0, 0xffffffff},
              {ThreadState::user, ThreadState::blocked, ThreadState::waiting},
              {noService, 0, 435},
              {1, 0, 128}};
    names = {{{"/home/solver/grid.cpp", hash}, {"relative.h", {}}},
             {{"solver::relax", "(double) const", Language::cpp, 0, 40},
              {"write", "", Language::unknown, noIndex, 0}},
             {FileAddress{0x1139}, FileAddress{0x1200}, FileAddress{0x9000}},
             {2, 0, 1},
             {0, 0, 1},
             {1, 0, noIndex},
             {7, 44, 0}};
    source.text = std::string("int a;\r\n\0\xff", 10);
}

void SampleRecords::appendTo(DatafileWriter& writer) const {
    writer.append(run, start);
    writer.append(run, end);
    writer.append(run, edit);
    writer.append(run, roster);
    writer.append(run, stacks);
    writer.append(run, slices);
    writer.append(image, names);
    writer.append(hash, source);
}

SampleCountRecords::SampleCountRecords() {
    constexpr FileAddress first{0x1139};
    constexpr FileAddress second{0x1150};
    constexpr FileAddress last{~0UL};
    map.modules = {{"/home/solver/grid.cpp", ContentHash{0x8000000e12345678}}, {"relative.h", {}}};
    map.routines = {{"solver::relax", "(double) const", Language::cpp, 0, 40},
                    {"clamp", "", Language::c, 1, 7}};
    map.bodies = {{first, last}, {0, 1}, {0, splitOff}, {2, 1}};
    map.codepaths = {{first, second, last},
                     {Exit::branch, Exit::tailCall, Exit::leaves},
                     {second, last, {}},
                     {0, 1, 0},
                     {1, 0, 0},
                     {2, 1, 1}};
    map.pieces = {{0, 300, 1, 2},     {0, 1, 0, 1},  {0, 1, 0, 0},
                  {0, 1, noIndex, 1}, {40, 8, 0, 7}, {1, 1, 0, 1}};
    probes = {3, code, Probing::lines, {last, first}, {Probing::noRoom, Probing::entries}};
    counts = {2,
              3,
              2'600'000,
              {Counted::entries, Counted::fallThrough, Counted::brokenOff},
              {second, first, last},
              {0, 0, 299},
              {1, ~0UL, 128}};
    calls = {2, 2'600'000, {7, 0xffffffff}, {0, 9}, {1, ~0UL}};
    events = {{1500, 0}, {"caf\xe9\n", ""}};
}

void SampleCountRecords::appendTo(DatafileWriter& writer) const {
    writer.append(code, map);
    writer.append(run, probes);
    writer.append(run, counts);
    writer.append(run, calls);
    writer.append(run, events);
}

}  // namespace pca::test
