#include "common/image/elf_file.h"

#include <fmt/core.h>

#include <cstring>

#include "common/base/error.h"

namespace pca {
namespace {

struct stat statusOf(const Descriptor& file, const std::string& path) {
    struct stat status {};
    if (fstat(file.get(), &status) != 0) throwSystemError(path);
    if (!S_ISREG(status.st_mode)) throw Error(path + ": it is not a regular file");
    return status;
}

std::string buildIdInNotes(std::span<const std::uint8_t> notes, std::uint64_t alignment) {
    const std::uint64_t mask = alignment == 8 ? 7 : 3;
    for (std::uint64_t offset = 0; offset + sizeof(Elf64_Nhdr) <= notes.size();) {
        Elf64_Nhdr note;
        std::memcpy(&note, &notes[offset], sizeof note);
        const std::uint64_t name = offset + sizeof note;
        const std::uint64_t content = (name + note.n_namesz + mask) & ~mask;
        if (content + note.n_descsz > notes.size()) break;
        if (note.n_type == NT_GNU_BUILD_ID && note.n_namesz == sizeof ELF_NOTE_GNU &&
            std::memcmp(&notes[name], ELF_NOTE_GNU, sizeof ELF_NOTE_GNU) == 0) {
            std::string digits;
            for (const std::uint8_t byte : notes.subspan(content, note.n_descsz)) {
                digits += fmt::format("{:02x}", byte);
            }
            return digits;
        }
        offset = (content + note.n_descsz + mask) & ~mask;
    }
    return {};
}

}  // namespace

ElfFile::ElfFile(Descriptor file, std::string path)
    : file_(std::move(file)),
      path_(std::move(path)),
      status_(statusOf(file_, path_)),
      mapping_(withContext(path_, [&] { return MappedFile(file_, status_.st_size); })) {
    readHeaders();
    buildId_ = readBuildId();
}

void ElfFile::readHeaders() {
    const std::vector<Elf64_Ehdr> start = table<Elf64_Ehdr>(0, 1);
    if (start.empty() || std::memcmp(start.front().e_ident, ELFMAG, SELFMAG) != 0) {
        throw Error(path_ + ": it is not an ELF file");
    }
    header_ = start.front();
    if (header_.e_ident[EI_CLASS] != ELFCLASS64 || header_.e_machine != EM_X86_64) {
        throw Error(path_ + ": it is not built for x86-64");
    }
    segments_ = table<Elf64_Phdr>(header_.e_phoff, header_.e_phnum);

    // A program runs without sections, so a missing or broken table of them is no failure.
    const std::vector<Elf64_Shdr> first = table<Elf64_Shdr>(header_.e_shoff, 1);
    if (header_.e_shoff == 0 || first.empty()) return;
    // Numbers too large for the file's header are in the first section's.
    sections_ = table<Elf64_Shdr>(header_.e_shoff,
                                  header_.e_shnum != 0 ? header_.e_shnum : first.front().sh_size);
    const std::size_t names =
        header_.e_shstrndx != SHN_XINDEX ? header_.e_shstrndx : first.front().sh_link;
    if (names < sections_.size()) sectionNames_ = sections_[names];
}

// Sections come first, since the segments of a separate debug file describe the original.
std::string ElfFile::readBuildId() const {
    for (const Elf64_Shdr& section : sections_) {
        if (section.sh_type != SHT_NOTE) continue;
        std::string id = buildIdInNotes(bytes(section), section.sh_addralign);
        if (!id.empty()) return id;
    }
    for (const Elf64_Phdr& segment : segments_) {
        if (segment.p_type != PT_NOTE) continue;
        std::string id = buildIdInNotes(bytes(segment.p_offset, segment.p_filesz), segment.p_align);
        if (!id.empty()) return id;
    }
    return {};
}

const std::string& ElfFile::path() const {
    return path_;
}

const Descriptor& ElfFile::descriptor() const {
    return file_;
}

const std::string& ElfFile::buildId() const {
    return buildId_;
}

const Elf64_Ehdr& ElfFile::header() const {
    return header_;
}

const std::vector<Elf64_Phdr>& ElfFile::segments() const {
    return segments_;
}

const std::vector<Elf64_Shdr>& ElfFile::sections() const {
    return sections_;
}

const struct stat& ElfFile::status() const {
    return status_;
}

std::optional<Elf64_Shdr> ElfFile::section(std::string_view name) const {
    for (const Elf64_Shdr& section : sections_) {
        if (text(sectionNames_, section.sh_name) == name) return section;
    }
    return std::nullopt;
}

std::span<const std::uint8_t> ElfFile::bytes(std::uint64_t offset, std::uint64_t size) const {
    const std::span<const std::uint8_t> all = mapping_.bytes();
    if (offset > all.size() || size > all.size() - offset) return {};
    return all.subspan(offset, size);
}

std::span<const std::uint8_t> ElfFile::bytes(const Elf64_Shdr& section) const {
    if (section.sh_type == SHT_NOBITS) return {};
    return bytes(section.sh_offset, section.sh_size);
}

std::string_view ElfFile::text(const Elf64_Shdr& strings, std::uint64_t offset) const {
    const std::span<const std::uint8_t> all = bytes(strings);
    if (offset >= all.size()) return {};
    const std::string_view rest(reinterpret_cast<const char*>(&all[offset]), all.size() - offset);
    const std::size_t end = rest.find('\0');
    return end == std::string_view::npos ? std::string_view() : rest.substr(0, end);
}

bool ElfFile::changed() const {
    struct stat now {};
    if (fstat(file_.get(), &now) != 0 || now.st_size != status_.st_size) return true;
    // A new time alone may come from `touch`, and an old one from a coarse clock.
    if (!buildId_.empty()) return readBuildId() != buildId_;
    return now.st_mtim.tv_sec != status_.st_mtim.tv_sec ||
           now.st_mtim.tv_nsec != status_.st_mtim.tv_nsec;
}

void ElfFile::releasePages() const {
    mapping_.release();
}

}  // namespace pca
