#include "collector/window/live_run.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

#include <array>
#include <cstdlib>

#include "collector/window/terminal_keeper.h"
#include "common/base/error.h"
#include "common/base/installation.h"
#include "common/motif/detached_process.h"

namespace pca {

LiveRun::LiveRun(const CollectCall& call) {
    const std::string pca = siblingProgram("pca");
    const Descriptor terminal(posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC));
    if (!terminal || unlockpt(terminal.get()) != 0) throwSystemError("opening a pseudo-terminal");
    const winsize size{.ws_row = 24, .ws_col = 100, .ws_xpixel = 0, .ws_ypixel = 0};
    ioctl(terminal.get(), TIOCSWINSZ, &size);

    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
        throwSystemError("making a socket");
    }
    socket_ = Descriptor(ends[0]);
    {
        const Descriptor keepersEnd(ends[1]);
        detach([&] { keepTerminal(keepersEnd.get(), terminal.get(), pca, call); },
               {keepersEnd.get(), terminal.get()});
    }
    std::array<char, 32> started{};
    if (recv(socket_.get(), started.data(), started.size() - 1, 0) <= 0) {
        throw Error("starting pca: no more processes can be made");
    }
    pid_ = std::atoi(&started[1]);
}

LiveRun::News LiveRun::takeNews() {
    News news;
    std::string packet(largestPacket, '\0');
    while (news.output.size() < largestPacket && !news.status) {
        const ssize_t size = recv(socket_.get(), packet.data(), packet.size(), MSG_DONTWAIT);
        // A keeper that ends with input unread causes this once, ahead of its last packets.
        if (size < 0 && errno == ECONNRESET) continue;
        news.last = size == 0;
        if (size <= 0) break;
        const std::string bytes = packet.substr(1, size - 1);
        if (static_cast<Packet>(packet[0]) == Packet::ended) {
            news.status = std::stoi(bytes);
        } else {
            news.output += bytes;
        }
    }
    return news;
}

void LiveRun::type(const std::string& keys) const {
    if (keys.size() >= largestPacket) throw Error("That is too much input for one line.");
    sendPacket(socket_.get(), Packet::input, keys);
}

void LiveRun::endProgram() const {
    sendPacket(socket_.get(), Packet::endProgram);
}

void LiveRun::stopCollecting() const {
    sendPacket(socket_.get(), Packet::stopCollecting);
}

}  // namespace pca
