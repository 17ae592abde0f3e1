// Datafiles by their decoded frames and as bare bytes, and Cube profiles by their members.

#include <fmt/core.h>

#include <cstring>
#include <filesystem>
#include <span>

#include "analyzer/import/import.h"
#include "common/datafile/column_codec.h"
#include "common/datafile/frame.h"
#include "common/datafile/record_layout.h"
#include "tests/fuzz/target.h"
#include "tests/support/made_cube.h"
#include "tests/support/made_mpi.h"
#include "tests/support/paths.h"
#include "tests/unit/made_calls.h"

namespace pca::test {
namespace {

// ---- Seeds

const std::string sourceText = "#include <a.h>\n\nint main() {\n\twork();  // LCOV_EXCL_LINE\n}\n";
const std::string inMain = "main@/src/a.c:3";
const std::string inWork = "main@/src/a.c:4;work@/src/a.c:10";

void addTimes(const std::string& path, int milliseconds) {
    MadeRun run({fmt::format("{} {}", milliseconds, inMain), "20 " + inWork + ";+sq@/src/a.h:2",
                 "20 " + inWork + ";read!/lib/libc.so | state=blocked service=0 thread=2",
                 "10 <cut>;work@/src/a.c:11;work@/src/a.c:10 | state=waiting",
                 "5 - | state=system"});
    run.builtFrom("/src/a.c", std::string(milliseconds / 30, '\n') + sourceText, true);
    run.events = {{1000, 40000}, {"early", "late"}};
    run.appendTo(path);
}

void addCounts(const std::string& path) {
    MadeRun run = MadeRun::ofCounts(
        {inMain + " | entries=1", " 3*2 4*3 | runs=1,2 call=work",
         " 4 sq@/src/a.h:2#1*4 ~9 | runs=3 branch=2 fall=1", " 5 | runs=1 broken=1", " 5 | noise",
         "work@/src/a.c:10 | entries=1,2", " 10 11 | runs=3", "idle@/src/b.c:1 | probing=3", " 1"});
    run.builtFrom("/src/a.c", sourceText, true);
    run.appendTo(path);
}

void addSystemCalls(const std::string& path) {
    MadeCalls made({inMain, inWork});
    made.add({.stack = 0, .service = 0, .result = 700, .file = 1, .offset = 100});
    made.add({.stack = 1, .service = 1, .result = 9, .file = 3, .thread = 2, .physical = 8});
    made.add({.stack = 1, .service = 2, .result = -2});
    made.addFaults(0, 1, 4096, 3);
    made.addFaults(1, 2, 5000, 2, 1);
    made.addSwitches(1, 2, 3, 4);
    made.appendTo(path);
}

void addMpi(const std::string& path) {
    MadeMpi made(2, {"* 1 MPI_Init " + inMain, "0 30 - " + inWork + " samples=3",
                     "0 5 MPI_Isend " + inWork + " send=1 tag=7 bytes=64",
                     "0 5 MPI_Wait " + inWork + " done=1 tag=7 order=0 lead=5",
                     "1 35 MPI_Recv " + inMain + " receive=0 tag=7 bytes=64",
                     "* 9 MPI_Bcast " + inMain + " joint=from-root root=0",
                     "* 2 MPI_Barrier " + inMain + " joint=all", "* 1 MPI_Finalize " + inMain});
    made.pauses.pauses = {{noRank, 2000, 3000}};
    made.appendTo(path);
}

std::vector<std::string> madeDatafiles(const Scratch& scratch) {
    addTimes(scratch.path("times"), 30);
    addTimes(scratch.path("times"), 90);
    addCounts(scratch.path("counts"));
    MadeRun::ofCalls({"1 " + inMain, "5 " + inWork, "2 " + inWork + ";" + inMain})
        .appendTo(scratch.path("calls"));
    addSystemCalls(scratch.path("system"));
    addMpi(scratch.path("mpi"));
    std::vector<std::string> files;
    for (const char* name : {"times", "counts", "calls", "system", "mpi"})
        files.push_back(readFile(scratch.path(name)));
    for (const char* name : {"v1", "v1-counts", "v1-system", "v1-mpi", "v1-cube"})
        files.push_back(readFile(sourcePath(fmt::format("tests/golden/{}.pca", name))));
    return files;
}

// ---- A piece is a frame: its kind and owner as two more columns before those of its archive.

constexpr std::size_t labelColumns = 2;
using Numbers = std::vector<std::uint64_t>;

Numbers numbersIn(const std::string& column) {
    Numbers numbers;
    ColumnDecoder(joinPieces({column})).column(numbers);
    return numbers;
}

std::string columnOf(const Numbers& numbers) {
    ColumnEncoder encoder;
    encoder.column(numbers);
    return splitPieces(encoder.bytes()).front();
}

std::vector<Pieces> frameSeeds(const Scratch& scratch) {
    std::vector<Pieces> seeds;
    for (const std::string& file : madeDatafiles(scratch)) {
        Pieces& frames = seeds.emplace_back();
        std::string_view rest = std::string_view(file).substr(fileHeaderSize);
        while (const std::optional<FrameHeader> header = parseFrameHeader(rest)) {
            const std::string_view payload = rest.substr(sizeof *header, header->payloadLength);
            frames.push_back(joinPieces({columnOf({static_cast<std::uint64_t>(header->kind)}),
                                         columnOf({header->owner})}) +
                             unpackArchive(*header, payload).value());
            rest.remove_prefix(frameSize(*header));
        }
    }
    return seeds;
}

// Neighbours of one length are taken for a table, which gains or loses a row.
void changeRows(Pieces& columns, std::size_t first, Dice& dice) {
    const std::size_t rows = numbersIn(columns[first]).size();
    if (rows == 0) return;
    while (first > labelColumns && numbersIn(columns[first - 1]).size() == rows) --first;
    const std::size_t row = dice.below(rows);
    const std::size_t change = dice.below(5);
    for (std::string& column : std::span(columns).subspan(first)) {
        Numbers numbers = numbersIn(column);
        if (numbers.size() != rows) return;
        if (change < 2) numbers.push_back(numbers[row]);
        if (change % 2 == 1) numbers.erase(numbers.begin() + row);
        if (change == 4) numbers.clear();
        column = columnOf(numbers);
    }
}

void changeColumn(std::string& frame, Dice& dice) {
    Pieces columns = splitPieces(frame);
    if (columns.size() <= labelColumns || dice.oneIn(50)) return mutateBytes(frame, dice);
    const std::size_t index = labelColumns + dice.below(columns.size() - labelColumns);
    Numbers numbers = numbersIn(columns[index]);
    if (numbers.empty() || dice.oneIn(10)) {
        mutateBytes(columns[index], dice);
    } else if (dice.oneIn(6)) {
        changeRows(columns, index, dice);
    } else {
        std::uint64_t& number = dice.among(numbers);
        number = dice.number(number) & (dice.oneIn(3) ? UINT32_MAX : UINT64_MAX);
        columns[index] = columnOf(numbers);
    }
    frame = joinPieces(columns);
}

bool isReadable(const std::string& frame) {
    const Pieces columns = splitPieces(frame);
    if (columns.size() < labelColumns) return false;
    const std::string archive = joinPieces({columns.begin() + labelColumns, columns.end()});
#define PCA_ROW(number, name, Record, Owner, version) \
    if (numbersIn(columns[0]) == Numbers{number}) return decodeRecord<Record>(archive).has_value();
    PCA_FRAME_KINDS(PCA_ROW)
#undef PCA_ROW
    return false;
}

// Decoding is quick and a report is not, so the frames that get no further are mostly tried here.
void mutateFrame(std::string& frame, Dice& dice) {
    const std::string old = frame;
    do {
        changeColumn(frame = old, dice);
    } while (!isReadable(frame) && !dice.oneIn(30));
}

std::string datafileOf(const Pieces& frames) {
    std::string file = makeFileHeader();
    for (const std::string& frame : frames) {
        const Pieces columns = splitPieces(frame);
        if (columns.size() < labelColumns) continue;
        const Numbers kind = numbersIn(columns[0]);
        const Numbers owner = numbersIn(columns[1]);
        if (kind.empty() || owner.empty()) continue;
        file += makeFrame(static_cast<FrameKind>(kind[0]), 1, owner[0],
                          joinPieces({columns.begin() + labelColumns, columns.end()}));
    }
    return file;
}

// Now and then the frames are the parts of two ranks, which the reader has to join.
void readFrames(const Pieces& frames, Dice& dice, const Scratch& scratch) {
    const std::string file = datafileOf(frames);
    if (!dice.oneIn(8)) return askOfEachQuery(scratch.write("fuzz.pca", file), dice);
    for (const std::uint32_t rank : {0, 1}) {
        const PartStart start{rank, static_cast<std::uint32_t>(dice.number(2)), dice.below(2),
                              dice.number(0), dice.number(0)};
        const std::optional<FrameHeader> first = parseFrameHeader(file.substr(fileHeaderSize));
        scratch.write(fmt::format("ranks.pca.parts/{:016x}.{}", 1, rank),
                      file + makeFrame(FrameKind::partStart, 1, first ? first->owner : 0,
                                       encodeRecord(start)));
    }
    askOfEachQuery(scratch.write("ranks.pca", ""), dice);
}

// ---- A piece is a whole file, and they are joined as by `cat`.

std::vector<Pieces> envelopeSeeds(const Scratch& scratch) {
    std::vector<Pieces> seeds;
    for (const std::string& file : madeDatafiles(scratch)) seeds.push_back({file});
    return seeds;
}

void readEnvelopes(const Pieces& files, Dice& dice, const Scratch& scratch) {
    std::string bytes;
    for (const std::string& file : files) bytes += file;
    askOfEachQuery(scratch.write("fuzz.pca", bytes), dice);
}

// ---- A piece is a member's name, a 0 and its content.

std::vector<Pieces> cubeSeeds(const Scratch& /*scratch*/) {
    MadeCube cube;
    cube.nodes = {{"main"}, {"work", 0, 12}, {"MPI_Recv", 1, 21}, {"MPI_Barrier", 0}};
    cube.ranks = 2;
    const std::vector<std::vector<double>> amounts{{1, 2}, {3, 1}, {0, 5}, {2, 2}};
    cube.metrics = {{"time", "DOUBLE", true, "sec", amounts},
                    {"visits", "UINT64", false, "occ", amounts},
                    {"min_time", "MINDOUBLE", false, "sec", amounts}};
    std::vector<Pieces> seeds;
    for (const MadeCube::Form& form :
         {MadeCube::Form{}, {.bigEndian = true, .dense = true}, {.compressed = true}}) {
        Pieces& pieces = seeds.emplace_back();
        for (const auto& [name, content] : cube.members(form))
            pieces.push_back(name + '\0' + content);
        cube.nodes[2].region = "MPID_Progress_wait";
    }
    return seeds;
}

void mutateMember(std::string& member, Dice& dice) {
    if (member.starts_with("anchor")) {
        mutateText(member, dice);
        if (dice.oneIn(4)) {
            const std::size_t type = member.find("<dtype>", dice.below(member.size()));
            if (type == std::string::npos) return;
            member.replace(type, member.find('<', type + 1) - type,
                           "<dtype>" + dice.word({"INT8", "UINT16", "INT32", "TAU_ATOMIC", "RATE",
                                                  "NDOUBLES(2)", "MAXDOUBLE", "HISTOGRAM(2)"}));
        }
    } else {
        (dice.oneIn(4) ? mutateBytes : mutateInPlace)(member, dice);
    }
}

// The layers of tar and gzip are spoilt after they are packed.
void importCube(const Pieces& pieces, Dice& dice, const Scratch& scratch) {
    const auto spoilt = [&](std::string bytes) {
        if (!dice.oneIn(8)) return bytes;
        if (dice.oneIn(4)) bytes.resize(dice.below(bytes.size()));
        for (std::size_t count = dice.below(30); count > 0; --count) mutateInPlace(bytes, dice);
        return bytes;
    };
    TarMembers members;
    for (const std::string& piece : pieces) {
        const std::string name = std::string(piece.c_str()).substr(0, 99);
        const std::string content = piece.substr(std::min(name.size() + 1, piece.size()));
        members.emplace_back(
            name, name == "anchor.xml" && dice.oneIn(4) ? spoilt(gzipped(content)) : content);
    }
    const std::string tar = spoilt(tarOf(members));
    ImportRequest request;
    request.path = scratch.write("fuzz.cubex", dice.oneIn(4) ? spoilt(gzipped(tar)) : tar);
    request.output = scratch.path("fuzz.pca");
    std::filesystem::remove(request.output);
    importMeasurement(request);
    askOfEachQuery(request.output, dice);
}

}  // namespace

const FuzzTarget datafileTarget{"datafile", frameSeeds, mutateFrame, readFrames};
const FuzzTarget envelopeTarget{"envelope", envelopeSeeds, mutateBytes, readEnvelopes};
const FuzzTarget cubeTarget{"cube", cubeSeeds, mutateMember, importCube};

}  // namespace pca::test
